"""A black box over the columns of a table."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from arguendo.engine.axes import Axis, NumberAxis
from arguendo.engine.blackbox import packing, scoring
from arguendo.engine.blackbox.calling import Returned, call, estimate, is_pipeline
from arguendo.engine.blackbox.guard import Guard
from arguendo.engine.blackbox.opaque import Opaque
from arguendo.engine.compiled import require, require_array
from arguendo.engine.judged import Judged
from arguendo.engine.link import Floats
from arguendo.engine.rows import Positions
from arguendo.errors import ModelError
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Value

if TYPE_CHECKING:
    import pandas as pd

    from arguendo.engine.blackbox.shortcut import Shortcut

BATCH = 1024
RECHECKED = 16  # background points, when a saved model is opened


@dataclass(frozen=True, eq=False)
class BlackBox(Opaque):
    code: NDArray[np.uint8]  # see `packing`
    headers: list[Value]  # the columns' names, as the model knows them
    dtypes: list[str]
    method: str  # the one that gives its numbers, if it has any besides `predict`
    # What settles the outcome. "both": `predict` does, but the greatest number is a good guess.
    decides: Literal["predict", "numbers", "both"]
    cutoff: float | None  # the probability that wins the desired outcome
    reason: str  # why it was not compiled, if it is of a kind that can be

    @cached_property
    def model(self) -> Any:
        return packing.unpack(self.code)

    def __getstate__(self) -> dict[str, Any]:
        """Another process unpacks a model of its own."""
        packing.check_packed(self.code)
        return {
            key: each
            for key, each in vars(self).items()
            if key not in ("model", "_guard", "_shortcut")
        }

    @property
    def is_code(self) -> bool:
        return packing.is_code(self.code)

    def holding(self, model: Any) -> "BlackBox":
        """This form, which will call `model` itself and not a copy."""
        vars(self)["model"] = model
        return self

    def ask(self, points: Floats, deadline: float = math.inf, sure: bool = True) -> Floats:
        return self._guard(points, partial(self._scores, sure=sure), BATCH, deadline)

    def check(self) -> None:
        super().check()
        count = len(self.known)
        require_array(self.background, float, (max(count, 1), len(self.axes)), "background")
        require(len(self.headers) == len(self.dtypes) == len(self.axes), "columns")
        require(set(self.known.tolist()) <= set(range(len(self.outcomes))), "outcomes")

    def recheck(self) -> None:
        """Other versions of its libraries may have made it another model."""
        _ = self.model  # with no deadline on loading it
        outcomes = Judged(self, self.ask(self.background[:RECHECKED])).outcomes
        if (outcomes != self.known[:RECHECKED]).any():
            raise ModelError(
                "The saved model no longer gives the outcomes that it gave. Install the library "
                "versions that saved it, or make the domain again."
            )

    def anonymous(self) -> "BlackBox":
        """Each column of the background is shuffled, so that no row is anyone's."""
        shuffled = np.random.default_rng().permuted(self.background, axis=0)
        known = Judged(self, self.ask(shuffled)).outcomes
        other = replace(self, background=shuffled, known=known).holding(self.model)
        vars(other)["fingerprint"] = self.fingerprint
        return other

    def table(self, points: Floats) -> "pd.DataFrame":
        import pandas as pd

        columns = map(_column, self.axes, self.dtypes, points.T)
        return pd.DataFrame(dict(zip(self.headers, columns, strict=True)), copy=False)

    @cached_property
    def _guard(self) -> Guard:
        return Guard()

    def _scores(self, points: Floats, sure: bool) -> Floats:
        rows, link, count = len(points), self.link, len(self.outcomes)
        predicts = self.decides == "predict" or (sure and self.decides == "both")
        first, numbers = self._call(points, predicts)
        if link == scoring.PREDICTION:
            return scoring.per_outcome(scoring.numbers(first, rows), 1, link)
        if link != scoring.CHOICE:
            given = first if numbers is None else numbers
            own = scoring.per_outcome(scoring.numbers(given, rows), count, link)
        if not predicts:
            return scoring.ranked(own, self._greatest(own), link)
        chosen = scoring.positions(scoring.labels(first, rows), self.outcomes)
        return scoring.ranked(
            np.eye(count)[chosen] if link == scoring.CHOICE else own, chosen, link
        )

    def _call(self, points: Floats, predicts: bool) -> Returned:
        if (shortcut := self._shortcut) and not np.isnan(points).any():
            return estimate(shortcut.rest, shortcut(points), self.method, predicts)
        return call(self.model, self.table(points), self.method, predicts)

    @cached_property
    def _shortcut(self) -> "Shortcut | None":
        if not is_pipeline(self.model):
            return None
        from arguendo.engine.blackbox.shortcut import Shortcut  # which imports scikit-learn

        return Shortcut.of(self)

    def _greatest(self, own: Floats) -> Positions:
        if self.cutoff is None:
            return np.asarray(own.argmax(axis=1))
        desired = self.outcomes.index(self.desired)
        rivals = np.where(np.arange(own.shape[1]) == desired, -1, own)
        return np.where(own[:, desired] >= self.cutoff, desired, rivals.argmax(axis=1))


def _column(axis: Axis, dtype: str, cells: Floats) -> Any:
    """The cells in the table's own type, as far as they fit it."""
    import pandas as pd

    if isinstance(axis, NumberAxis):
        whole = dtype == "int64" and not (cells % 1).any()
        return cells.astype(dtype if whole or dtype == "float32" else float)
    codes = np.where(np.isnan(cells), -1, cells).astype(np.intp)
    if dtype.endswith("category"):
        return pd.Categorical.from_codes(codes, pd.Index(axis.categories), dtype != "category")
    if dtype not in ("object", "None"):
        return np.array([*axis.categories, *[np.nan] * int(codes.min() < 0)])[codes]
    blank = axis.marker or (None if dtype == "None" else np.nan)
    return pd.Series(np.array([*axis.categories, blank], object)[codes], dtype=object, copy=False)
