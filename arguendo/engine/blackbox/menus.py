"""The values that a search may give one feature."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count

import numpy as np

from arguendo.engine.answer import Query
from arguendo.engine.axes import Axis
from arguendo.engine.blackbox.opaque import alike, cell
from arguendo.engine.grid import Grid, Steps, closed
from arguendo.engine.link import Floats
from arguendo.errors import InputError
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Interval, Value


@dataclass(frozen=True, eq=False)
class Menu:
    """Some cells other than the case's own: those `listed`, or else steps from `low` to `high`."""

    own: float
    stays: bool = True  # the feature may keep its own cell
    listed: Floats = field(default_factory=lambda: np.empty(0))
    steps: Steps | None = None
    low: float = 0
    high: float = 0
    complete: bool = True  # no value that the question allows is left out

    @cached_property
    def size(self) -> float:
        """How many cells would have to be tried to have tried them all."""
        if not self.complete:
            return math.inf
        if not self.steps:
            return len(self.listed)
        return self.steps.floor(self.high) - self.steps.ceil(self.low) + 1

    def spread(self, most: float) -> Floats:
        """All the listed cells, or about that many round numbers."""
        if not self.steps:
            return self.listed
        rungs = ladder(self.steps, self.low, self.high, most)
        return np.asarray(rungs[rungs != self.own])

    def short_of(self, end: float, most: int, share: float) -> Floats:
        """Round numbers on that last share of the way from the case's own to `end`."""
        if not self.steps or math.isnan(self.own):
            return np.empty(0)
        start = end + share * (self.own - end)
        low, high = max(min(start, end), self.low), min(max(start, end), self.high)
        return replace(self, low=low, high=high).spread(most)

    def nearest(self, cells: Floats) -> Floats:
        """For each of some cells, the closest that is allowed."""
        home = self.own if self.stays else self.first
        if not self.steps:
            return np.where(np.isin(cells, self.listed), cells, home)
        stepped = np.clip(self.steps.floors(np.nan_to_num(cells)), self.low, self.high)
        return np.where(np.isnan(cells) | (cells == self.own), home, stepped)

    @cached_property
    def first(self) -> float:
        """The cell that is least of a change."""
        cells = self.spread(64)
        return float(cells[np.abs(np.nan_to_num(cells - self.own)).argmin()])

    @cached_property
    def empty(self) -> bool:
        return not len(self.spread(2))


def ladder(steps: Steps, low: float, high: float, most: float) -> Floats:
    """The first and last multiple of the step, and up to `most` of the roundest between them."""
    first, last = steps.ceil(low), steps.floor(high)
    if first > last:
        return np.empty(0)
    strides = (digit * 10**power for power in count() for digit in (1, 2, 5))
    stride = next(each for each in strides if last - first <= most * each)
    indices = sorted({first, *range(-(-first // stride) * stride, last, stride), last})
    return np.array([steps.value(index) for index in indices], float)


def shown(grid: Grid, value: Value, query: Query) -> Menu:
    """What a counterfactual may use."""
    feature, own = grid.feature, cell(grid.axis, value)
    extent = query.ranges.get(feature.name)
    stays = feature.name not in query.required and (extent is None or value in extent)
    if feature.name in query.frozen:
        return Menu(own, stays)
    heading = _heading(grid, value) if query.actionable else Interval()
    if isinstance(extent, tuple) or feature.categories:
        offered = extent if isinstance(extent, tuple) else grid.categories
        kept = (
            each
            for each in offered
            if (extent is None or each in extent)
            and (heading == Interval() or (feature.ranks(each) and feature.rank(each) in heading))
        )
        return Menu(own, stays, _cells(grid.axis, kept, own))
    spans = feature.range, feature.limits, heading, extent or Interval()
    return _numbers(own, stays, grid.steps, *spans)


def possible(grid: Grid, own: float, most: int) -> Menu:
    """Every possible value, if there are at most `most`. Otherwise the usual ones."""
    feature = grid.feature
    if feature.categories:
        return Menu(own, True, _cells(grid.axis, grid.categories, own))
    low, high = closed(feature.limits)
    if low == high:
        return Menu(own, True, _cells(grid.axis, [low], own))
    if feature.whole and high - low <= most:
        return _numbers(own, True, Steps(Fraction(1)), feature.limits)
    return replace(_numbers(own, True, grid.steps, feature.range, feature.limits), complete=False)


def _numbers(own: float, stays: bool, steps: Steps, *within: Interval) -> Menu:
    lows, highs = zip(*map(closed, within), strict=True)
    low, high = max(lows), min(highs)
    if not (bounded := math.isfinite(high - low)):  # look as far again from zero, at least
        known = [each for each in (low, high, own, 0) if math.isfinite(each)]
        reach = 2 * max(1, *map(abs, known))
        low, high = max(low, -reach), min(high, reach)
    low, high = steps.value(steps.ceil(low)), steps.value(steps.floor(high))
    if low > high:
        return Menu(own, stays)
    return Menu(own, stays, steps=steps, low=low, high=high, complete=bounded)


def _heading(grid: Grid, value: Value) -> Interval:
    """The ranks that the feature's direction leaves open. From no known rank, all are."""
    feature = grid.feature
    if not (feature.direction and feature.ranks(value)):
        return Interval()
    rank = feature.rank(value)
    return Interval(low=rank) if feature.direction == "up" else Interval(high=rank)


def _cells(axis: Axis, values: Iterable[Value], own: float) -> Floats:
    cells = []
    for value in values:
        with suppress(InputError):
            cells.append(cell(axis, value))
    listed = np.array(cells, float)
    return listed[~alike(listed, np.array(own))]
