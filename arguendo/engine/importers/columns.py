"""The raw columns that a model reads, and made-up rows of them to probe it with."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.compose import ColumnTransformer

from arguendo.engine.importers.core import Core
from arguendo.engine.importers.pipeline import Feed, Parts, branches
from arguendo.errors import InputError, ModelError
from arguendo.schema import Value, plain


@dataclass(eq=False)
class Column:
    name: str
    cells: "pd.Series[Any]"
    seen: list[Any]  # its distinct values in the table, in order
    categories: list[Value] | None
    blank: Any  # how a missing value is spelled: an encoder tells None from NaN
    encoded: bool = False  # an encoder has listed every category that the model knows

    @property
    def usual(self) -> Any:
        """A value that the model is sure to take."""
        values = self.seen or self.categories
        return values[len(values) // 2] if values else self.blank

    @property
    def strangers(self) -> list[Any]:
        """Two values that are neither in the table nor known to the model."""
        known: list[Any] = self.categories or self.seen
        if any(isinstance(each, str) for each in known):
            return ["(unseen)", "~unseen"]
        top = int(max(known, default=0))
        return [top + 1, abs(top) * 2 + 1000]

    def spell(self, values: Sequence[Any] | np.ndarray[Any, Any]) -> Any:
        """`values` in this column's own type, as far as they fit it."""
        dtype = self.cells.dtype
        if self.categories is None:
            return np.asarray(values, np.float32 if str(dtype).lower() == "float32" else float)
        cells = pd.Series(values, dtype=object)
        if isinstance(dtype, pd.CategoricalDtype):
            extra = [each for each in cells.dropna().unique() if each not in dtype.categories]
            return pd.Categorical(cells, [*dtype.categories, *extra], dtype.ordered)
        if dtype == np.dtype(object) or isinstance(self.usual, str):
            return cells
        return cells.infer_objects()


class Table:
    """The user's rows, as the model takes them."""

    def __init__(self, parts: Parts, core: Core, data: pd.DataFrame) -> None:
        if not isinstance(data, pd.DataFrame) or data.empty:
            raise InputError("data must be a pandas DataFrame with at least one row.")
        reader = parts.front[0][1] if parts.front else core.estimator
        chosen, self.labels = _select(reader, data)
        self.columns = [_column(data[label]) for label in chosen]
        self.parts = parts
        for step in parts.steps():
            if hasattr(step.transformer, "categories_"):
                self._adopt(step.feed, dict(enumerate(step.transformer.categories_)))
        if core.categories:
            self._adopt(parts.transform, core.categories)

    def rows(self, positions: Any) -> Any:
        """Some of the table's own rows."""
        return self._frame([each.cells.iloc[positions].array for each in self.columns])

    def probe(self, values: Mapping[Column, Any]) -> Any:
        """Rows with these values, and the usual value wherever none is given."""
        length = max(map(len, values.values()), default=1)
        cells = []
        for column in self.columns:
            given = values.get(column, [])
            spelled = pd.Series(column.spell(_padded(given, column)))
            cells.append(spelled.iloc[np.minimum(np.arange(length), len(given))].array)
        return self._frame(cells, length)

    def one_by_one(self, values: Mapping[Column, Sequence[Any]]) -> Any:
        """The usual row, then a row for each of these values, differing from it in that alone."""
        start, staggered = 1, {}
        for column, given in values.items():
            staggered[column] = [column.usual] * start + list(given)
            start += len(given)
        return self.probe(staggered)

    def _frame(self, cells: list[Any], length: int = 0) -> Any:
        frame = pd.DataFrame(
            {at: pd.Series(each, dtype=_dtype(each)) for at, each in enumerate(cells)}
        )
        return frame.set_axis(self.labels, axis=1) if self.labels else frame.to_numpy()

    def _adopt(self, feed: Feed, known: Mapping[int, Iterable[Any]]) -> None:
        """Give an encoder's categories to the raw columns that reach it unaltered."""
        others = {column: _other(column) for column in self.columns}
        fed = feed(self.one_by_one({column: [other] for column, other in others.items()}))
        cells = np.asarray(fed.toarray() if sparse.issparse(fed) else fed, dtype=object)
        for position, categories in known.items():
            usual, *changed = map(_plain, cells[:, position])
            for (column, other), cell in zip(others.items(), changed, strict=True):
                if usual == column.usual != other == cell:
                    _learn(column, list(categories))


def _dtype(cells: Any) -> Any:
    wrapped = type(cells).__name__ == "NumpyExtensionArray"
    return cells.dtype.numpy_dtype if wrapped else cells.dtype


def _padded(given: Any, column: Column) -> Any:
    if column.categories is None:
        return np.append(given, column.usual)
    return [*given, column.usual]


def _plain(cell: Any) -> Any:
    return None if pd.isna(cell) else cell


def _other(column: Column) -> Any:
    """A value besides the usual one; a stranger only if no encoder stands to refuse it."""
    known = column.categories or column.seen
    fallback = column.usual if column.encoded else column.strangers[0]
    return next((each for each in reversed(known) if each != column.usual), fallback)


def _learn(column: Column, categories: list[Any]) -> None:
    known = [plain(each) for each in categories if not pd.isna(each)]
    own = {each: each for each in column.categories or column.seen}  # 1 and 1.0: the table's
    if column.cells.dtype.kind in "iu":
        known = [int(each) if isinstance(each, float) else each for each in known]
    column.categories = list(dict.fromkeys([*(own.get(each, each) for each in known), *own]))
    column.blank = next((each for each in categories if pd.isna(each)), column.blank)
    column.encoded = True


def _select(reader: Any, data: pd.DataFrame) -> tuple[list[Any], list[str]]:
    """The table's columns that the first step reads, and its names for them if it has any."""
    if data.columns.has_duplicates:
        twice = data.columns[data.columns.duplicated()][0]
        raise InputError(f"The table has two columns named {twice!r}. Rename or drop one.")
    names = list(getattr(reader, "feature_names_in_", []))
    if not names:
        count = getattr(reader, "n_features_in_", data.shape[1])
        if count != data.shape[1]:
            raise ModelError(
                f"The model takes {count} unnamed columns, and the table has {data.shape[1]}. "
                "Give exactly those that it was fitted on, in the same order."
            )
        return list(data.columns), []
    if isinstance(reader, ColumnTransformer):
        used = {name for _, _, columns in branches(reader) for name in columns}
        names = [name for name in names if name in used]
    labels = {str(label).replace(" ", "_"): label for label in data.columns}  # as LightGBM does
    labels |= {str(label): label for label in data.columns}
    if absent := [name for name in names if name not in labels]:
        raise ModelError(
            f"The model needs the column{'s' * (len(absent) > 1)} {', '.join(absent)}, which the "
            "table lacks. Give the table that it was fitted on."
        )
    return [labels[name] for name in names], names


def _column(cells: "pd.Series[Any]") -> Column:
    name, present = str(cells.name), cells.dropna()
    try:
        seen: list[Any] = [plain(each) for each in present.unique().tolist()]
    except (InputError, TypeError):
        raise ModelError(
            f"The column {name} holds {cells.dtype} values. Turn them into numbers, text or "
            "booleans before the model sees them."
        ) from None
    seen.sort(key=lambda each: (isinstance(each, str), each))
    blank = cells[cells.isna()].iloc[0] if cells.dtype == object and cells.hasnans else np.nan
    categories: list[Value] | None = None
    if isinstance(cells.dtype, pd.CategoricalDtype):
        categories = [plain(each) for each in cells.dtype.categories]
    elif seen and all(isinstance(each, bool) for each in seen):
        categories = [False, True]
    elif seen and isinstance(seen[-1], str):
        categories = seen
    return Column(name, cells, seen, categories, blank)
