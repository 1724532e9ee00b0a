"""One raw column: the values that the table and the model know it to take."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from arguendo.engine import rows
from arguendo.engine.axes import Axis, NumberAxis
from arguendo.errors import InputError, ModelError
from arguendo.schema import Value, plain


@dataclass(eq=False)
class Column:
    name: str
    cells: "pd.Series[Any]"
    seen: list[Any]  # its distinct values in the table, in order
    categories: list[Value] | None
    blank: Any  # how a missing value is spelled: an encoder tells None from NaN
    single: bool  # the pipeline works on it in float32
    marker: Any = None  # the value that stands for a missing value
    encoded: bool = False  # an encoder has listed every category that the model knows

    @classmethod
    def of(cls, cells: "pd.Series[Any]") -> "Column":
        name, distinct = str(cells.name), cells.dropna().drop_duplicates()
        try:
            seen: list[Any] = [plain(each) for each in distinct.tolist()]
        except InputError:
            raise ModelError(
                f"The column {name} holds values such as {distinct.iloc[0]!r}. Turn them into "
                "numbers, text or booleans before the model sees them."
            ) from None
        seen.sort(key=lambda each: (isinstance(each, str), each))
        blank = cells[cells.isna()].iloc[0] if cells.dtype == object and cells.hasnans else np.nan
        categories: list[Value] | None = None
        if isinstance(cells.dtype, pd.CategoricalDtype):
            categories = [plain(each) for each in cells.dtype.categories]
        elif seen and isinstance(seen[-1], bool):
            categories = [False, True]
        elif seen and isinstance(seen[-1], str):
            categories = seen
        return cls(name, cells, seen, categories, blank, str(cells.dtype).lower() == "float32")

    @property
    def usual(self) -> Any:
        """A value that the model is sure to take."""
        values = self.seen or self.categories
        return values[len(values) // 2] if values else self.blank

    @property
    def other(self) -> Any:
        """A value besides the usual one; a stranger only if no encoder stands to refuse it."""
        known = (self.encoded and self.categories) or self.seen
        others = (each for each in reversed(known) if each != self.usual)
        return next(others, self.usual if self.encoded else self.strangers[0])

    @property
    def strangers(self) -> list[Any]:
        """Two values that are neither in the table nor known to the model."""
        known: list[Any] = self.categories or self.seen
        if any(isinstance(each, str) for each in known):
            return ["(unseen)", "~unseen"]
        top = int(max(known, default=0))
        return [top + 1, abs(top) * 2 + 1000]

    def learn(self, categories: Iterable[Any]) -> None:
        """Take the categories of an encoder that this column reaches unaltered."""
        known = [plain(each) for each in categories]
        if self.cells.dtype.kind in "iu":
            known = [int(each) if isinstance(each, float) else each for each in known]
        if None in known and pd.isna(self.blank):
            self.blank = next(each for each in categories if pd.isna(each))
        own = {each: each for each in (self.encoded and self.categories) or self.seen}
        listed = dict.fromkeys([*(own.get(each, each) for each in known), *own])  # 1, not 1.0
        self.categories = [each for each in listed if each not in (None, self.marker)]
        self.encoded = True

    def mark(self, marker: Any) -> None:
        """Take the value that an imputer reads as missing."""
        self.blank = self.marker = marker
        self.seen = [each for each in self.seen if each != marker]
        if self.categories:
            self.categories = [each for each in self.categories if each != marker]

    def spell(self, values: Any, length: int) -> "pd.Series[Any]":
        """`values` and then the usual value, in this column's own type as far as they fit it."""
        dtype, rest = self.cells.dtype, length - len(values)
        if self.categories is None:
            kind = np.float32 if self.single else float
            return pd.Series(np.append(values, np.full(rest, self.usual)), dtype=kind)
        cells = pd.Series([*values, self.usual], dtype=object)
        if isinstance(dtype, pd.CategoricalDtype):
            extra = [each for each in cells.dropna().unique() if each not in dtype.categories]
            cells = cells.astype(pd.CategoricalDtype([*dtype.categories, *extra], dtype.ordered))
        elif dtype != np.dtype(object):
            cells = cells.infer_objects()
        return cells.iloc[np.minimum(np.arange(length), len(values))].reset_index(drop=True)


def as_rows(cells: "pd.Series[Any]", axis: Axis) -> rows.Column:
    """The cells as a compiled model takes them."""
    if isinstance(axis, NumberAxis):
        return rows.Column(cells.to_numpy(float, na_value=np.nan))
    codes, distinct = pd.factorize(cells)
    return rows.Column(codes.astype(np.int64), tuple(map(plain, distinct)))
