"""A linear model and its pipeline as one sum over the raw columns: plain data."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from arguendo.engine.axes import MISSING, NumberAxis
from arguendo.engine.compiled import Compiled, require, require_array
from arguendo.engine.link import CURVES, Floats, Stage
from arguendo.engine.rows import REFUSED, Column, Mask
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Schema

if TYPE_CHECKING:
    from arguendo.engine.model import Model


@dataclass(frozen=True, eq=False)
class Linear(Compiled):
    """`scores = base + a term for each feature`.

    A term is the level of the value's bin, plus, for a number, `slope * curve(value)`. Every
    curve rises, so within a bin a term moves one way.
    """

    levels: Floats  # the bins of all the axes x scores
    slopes: Floats  # features x scores
    curves: tuple[Stage, ...]
    base: Floats
    means: Floats  # features x scores: each term's mean over the table
    rounding: float  # the model adds in its own order, so its scores may differ by this much

    @property
    def width(self) -> int:
        return len(self.base)

    def bind(self, schema: Schema) -> "Model":
        from arguendo.engine.linear.following import FollowingModel  # these import this module
        from arguendo.engine.linear.model import LinearModel

        return (FollowingModel if schema.derived else LinearModel)(self, schema)

    def ignoring(self, axes: tuple[NumberAxis, ...]) -> "Linear":
        """The same model over more features, which play no part in it."""
        more = ((0, len(axes)), (0, 0))
        return replace(
            self,
            axes=(*self.axes, *axes),
            levels=np.pad(self.levels, ((0, sum(axis.size for axis in axes)), (0, 0))),
            slopes=np.pad(self.slopes, more),
            curves=(*self.curves, *[Stage("affine", (1.0, 0.0))] * len(axes)),
            means=np.pad(self.means, more),
        )

    def cells(self, feature: int, column: Column) -> tuple[Floats, Mask]:
        """A column's cells as `term` takes them, and which of them the model takes."""
        axis = self.axes[feature]
        bins = column.bins(axis)
        if isinstance(axis, NumberAxis):
            return np.where(bins > MISSING, column.numbers(), np.nan), bins != REFUSED
        return np.maximum(bins, MISSING).astype(float), bins != REFUSED

    def term(self, feature: int, cells: Floats) -> Floats:
        """Cells x scores. A cell is a number, NaN where it is missing, or a category's bin."""
        axis, levels = self.axes[feature], self._levels[feature]
        if not isinstance(axis, NumberAxis):
            return levels[cells.astype(np.intp)]
        present = ~np.isnan(cells)
        terms: Floats = levels[(np.searchsorted(axis.cuts, cells) + 1) * present]
        terms[present] += np.outer(self.curves[feature](cells[present]), self.slopes[feature])
        return terms

    def check(self) -> None:
        super().check()
        require_array(self.base, float, (max(self.base.size, 1),), "base")
        require_array(self.levels, float, (sum(a.size for a in self.axes), self.width), "levels")
        require_array(self.slopes, float, (len(self.axes), self.width), "slopes")
        require_array(self.means, float, self.slopes.shape, "means")
        require(np.isfinite(self.levels.sum() + self.slopes.sum() + self.base.sum()), "scores")
        require(len(self.curves) == len(self.axes), "curves")
        require(all(each.curve in CURVES for each in self.curves), "curves")

    @cached_property
    def _levels(self) -> list[Floats]:
        return np.split(self.levels, np.cumsum([axis.size for axis in self.axes[:-1]], dtype=int))
