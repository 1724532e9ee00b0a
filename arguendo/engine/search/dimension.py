"""One feature as the kernel sees it: its values as places on a line, and the cost of a move."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import cast

from arguendo.engine.axes import MISSING
from arguendo.engine.grid import Grid
from arguendo.engine.kernel.search import Scale
from arguendo.errors import InputError
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Value


class Dimension:
    """A number is its own place, as is a category in a link or a formula. Others go by rank."""

    def __init__(self, grid: Grid, linked: bool, dummy: bool) -> None:
        self.grid = grid
        self.feature = feature = grid.feature
        self.dummy = dummy
        self.listed = dummy or bool(feature.categories)
        ranks: dict[Value, float] = {value: rank for rank, value in enumerate(feature.values)}
        self.places = ranks if ranks and not linked else None
        width = feature.range.high - feature.range.low
        self.width = width if 0 < width < math.inf else 1
        self.slope = feature.effort * (feature.ordered if ranks else 1 / self.width)

    @cached_property
    def options(self) -> dict[Value, int]:
        """The bin of each possible value of a listed feature."""
        return self.grid.categories if self.feature.categories else self._bins((0, 1))

    @cached_property
    def possible(self) -> Scale:
        """Every possible value, for proofs."""
        return self.subset(self.options) if self.listed else self._numbers(stepped=False)

    @cached_property
    def results(self) -> Scale:
        """Every number that a formula may give it."""
        grid = Grid(replace(self.feature, whole=False, categories=()), self.grid.axis)
        return Scale.of_numbers(*grid.possible, None, grid.marker, 0, 0, 0)

    @cached_property
    def shown(self) -> Scale:
        """The values that a counterfactual may use."""
        return self.among(self.options) if self.listed else self._numbers(stepped=True)

    def among(self, values: Iterable[Value]) -> Scale:
        """Those of `values` that a counterfactual may use."""
        if self.feature.categories:
            return self.subset(
                {each: self.options[each] for each in values if each in self.options}
            )
        return self.subset(self._bins(filter(self._on_grid, values)))

    def subset(self, bins: dict[Value, int]) -> Scale:
        cells = sorted([(self.place(value), bin) for value, bin in bins.items()])
        size, flat = self.grid.axis.size, bool(self.feature.categories)
        return Scale.of_list(cells, self.places, size, self.feature.effort, self.slope, flat)

    def place(self, value: Value) -> float:
        return self.places[value] if self.places else cast(float, value)

    def value(self, place: float) -> Value:
        if self.places:
            return self.feature.values[int(place)]
        if self.feature.categories:
            return self.feature.check(place)
        return int(place) if self.grid.steps.under == 1 and place.is_integer() else place + 0.0

    def effort(self, old: Value, new: Value) -> float:
        if self.feature.categories or old is None or new is None or old == self.grid.marker:
            return self.feature.effort
        return self.feature.effort * abs(cast(float, new) - cast(float, old)) / self.width

    def _numbers(self, stepped: bool) -> Scale:
        grid, feature = self.grid, self.feature
        least, most = grid.stepped if stepped else grid.possible
        step = grid.steps.step if stepped else grid.finest
        middle = (feature.range.low + feature.range.high) / 2
        middle = middle if math.isfinite(middle) else 0
        return Scale.of_numbers(least, most, step, grid.marker, feature.effort, self.slope, middle)

    def _on_grid(self, value: Value) -> bool:
        steps = self.grid.steps
        number = cast(float, value)
        return value in self.feature.range and steps.value(steps.floor(number)) == number

    def _bins(self, numbers: Iterable[Value]) -> dict[Value, int]:
        bins = {}
        for number in numbers:
            with suppress(InputError):
                bins[number] = self.grid.axis.bin(self.feature.check(number))
        return {number: bin for number, bin in bins.items() if bin != MISSING}
