"""What becomes of a linear model's conditions as one value of a case moves along its line."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from arguendo.engine.axes import NumberAxis
from arguendo.engine.compiled import Condition
from arguendo.engine.floats import HUGE, first
from arguendo.engine.grid import Grid
from arguendo.engine.linear.menus import cell, samples
from arguendo.engine.linear.needs import margins_of, weights
from arguendo.engine.link import Floats
from arguendo.schema import Extent, Interval, Value

if TYPE_CHECKING:
    from arguendo.engine.linear.model import LinearModel, Point


class Line:
    """One feature of a point, and some conditions that the point meets by `margins`."""

    def __init__(
        self,
        model: "LinearModel",
        point: "Point",
        name: str,
        conditions: Sequence[Condition],
        margins: Floats,
    ) -> None:
        feature = model.schema.position(name)
        self.grid = model.grids[feature]
        self.term = partial(model.compiled.term, feature)
        self.own = self.term(point.cells[feature, None])
        self.weights = weights(conditions, model.compiled.width)
        self.start = margins

    def margins(self, cells: Floats) -> Floats:
        """Cells x conditions."""
        return self.start + (self.term(cells) - self.own) @ self.weights

    def recut(self, starts: Sequence[float] = ()) -> Grid:
        """A number's grid, cut also wherever a margin changes sign and before each of `starts`."""
        axis = self.grid.axis
        assert isinstance(axis, NumberAxis)
        lows = np.append(max(axis.least, -HUGE), np.nextafter(axis.cuts, np.inf))
        highs = np.append(axis.cuts, min(axis.most, HUGE))
        met = self.margins(highs) >= 0

        def turned(bin: int, condition: int, number: float) -> bool:
            return bool(
                (self.margins(np.array([number]))[0, condition] >= 0) == met[bin, condition]
            )

        crossings = np.argwhere((self.margins(lows) >= 0) != met).tolist()
        turns = [
            first(partial(turned, bin, each), lows[bin], highs[bin]) for bin, each in crossings
        ]
        cuts = np.union1d(axis.cuts, np.nextafter([*turns, *starts], -np.inf))
        return Grid(self.grid.feature, replace(axis, cuts=tuple(cuts.tolist())))

    def categories(self) -> tuple[Extent, Floats]:
        """The categories that keep every margin, and the least that they leave of each."""
        values = list(self.grid.categories)
        margins = self.margins(np.array([cell(self.grid.axis, each) for each in values], float))
        fine = np.flatnonzero((margins >= 0).all(axis=1))
        return tuple(values[each] for each in fine), margins[fine].min(axis=0)

    def stretch(self, value: Value) -> tuple[Extent, Floats]:
        """The numbers around `value` that keep every margin, and the least that they leave."""
        grid = self.recut()
        ends = np.array(grid.possible)[:, grid.bins].clip(-HUGE, HUGE)
        bad = np.flatnonzero((self.margins(ends[0]) < 0).any(axis=1))
        own = grid.bins.index(grid.axis.bin(value))
        low, high = bad[bad < own].max(initial=-1) + 1, bad[bad > own].min(initial=len(grid.bins))
        stretch = grid.stretch(grid.bins[low], grid.bins[high - 1], value)
        corners = ends[:, low:high].ravel().clip(stretch.low, stretch.high)
        return stretch, self.margins(corners).min(axis=0)


def sweep(model: "LinearModel", point: "Point", name: str) -> tuple[NumberAxis, Floats]:
    conditions = [each for _, own in model.compiled.regions for each in own]
    line = Line(model, point, name, conditions, margins_of(point.scores, conditions))
    grid = line.recut(samples(line.grid))
    marks = np.full(grid.axis.size, np.nan)
    for bin in grid.bins:
        least, most = (ends[bin] for ends in grid.stepped)
        marks[bin] = least if -math.inf < least <= most else grid.value(bin)
    assert isinstance(grid.axis, NumberAxis)
    return grid.axis, np.array(point.scores[:-1]) + line.term(marks) - line.own


def widen(
    model: "LinearModel", changed: "Point", changes: Mapping[str, Value]
) -> dict[str, Extent]:
    """Each change in turn takes what room the earlier ones, at their worst, have left."""
    conditions = dict(model.compiled.regions)[model.outcome(changed)]
    room = margins_of(changed.scores, conditions) - model.compiled.rounding
    linked = {name for link in model.schema.links for name in link.features}
    extents: dict[str, Extent] = {}
    for name, value in changes.items():
        line = Line(model, changed, name, conditions, np.maximum(room, 0))
        feature = line.grid.feature
        if feature.categories and value in line.grid.categories and name not in linked:
            extents[name], room = line.categories()
        elif feature.categories or not isinstance(value, int | float) or value == line.grid.marker:
            extents[name] = (value,)
        elif name in linked or (feature.whole and value % 1):
            extents[name] = Interval(value, value)
        else:
            extents[name], room = line.stretch(value)
    return extents
