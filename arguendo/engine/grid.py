"""Turns a tree model's bins back into values that a person can be shown.

A *possible* value lies within the feature's limits, is whole if the feature is, and is not the
model's marker for a missing value. A *grid* value is also a multiple of the step, within the range.
"""

import math
from collections.abc import Collection, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from arguendo.engine.axes import MISSING, Axis, NumberAxis
from arguendo.errors import InputError
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Extent, Feature, Interval, Value

Floats: TypeAlias = NDArray[np.float64]


class Steps:
    """The multiples of a step. Each is the float nearest its decimal, so it prints cleanly."""

    def __init__(self, step: Fraction) -> None:
        self.step = step
        self.over, self.under = step.numerator, step.denominator

    def value(self, index: int) -> float:
        return index * self.over if self.under == 1 else index * self.over / self.under

    def floor(self, number: float) -> int:
        """The index of the last multiple that is at most `number`."""
        top, bottom = number.as_integer_ratio()
        index = top * self.under // (bottom * self.over)
        return index + (self.value(index + 1) <= number)  # 3/10 is above the float 0.3

    def ceil(self, number: float) -> int:
        return -self.floor(-number)

    def floors(self, numbers: Floats) -> Floats:
        """The last multiple that is at most each number. Infinities stay."""
        over, under = float(self.over), float(self.under)
        index = np.floor(numbers * under / over)
        index += (index + 1) * over / under <= numbers
        index -= index * over / under > numbers
        return np.minimum(index * over / under, numbers)


class Grid:
    """One feature, as its model's axis divides it."""

    def __init__(self, feature: Feature, axis: Axis) -> None:
        self.feature = feature
        self.axis = axis
        self.marker = axis.marker if isinstance(axis, NumberAxis) else None
        self.finest = Fraction(1) if feature.whole else None  # the step of possible values

    @cached_property
    def categories(self) -> dict[Value, int]:
        """The bin of each of the feature's categories that the model takes, in their order."""
        bins = {}
        for value in self.feature.values:
            with suppress(InputError):
                bins[value] = self.axis.bin(value)
        return {value: bin for value, bin in bins.items() if bin != MISSING}

    @cached_property
    def bins(self) -> tuple[int, ...]:
        """Every bin that holds a possible value, in rising order."""
        if self.feature.categories:
            return tuple(sorted(set(self.categories.values())))
        least, most = self.possible
        return tuple(np.flatnonzero(least <= most).tolist())

    @cached_property
    def steps(self) -> Steps:
        step = Fraction(str(self.feature.step))
        return Steps(Fraction(step.numerator) if self.feature.whole else step)

    @cached_property
    def possible(self) -> tuple[Floats, Floats]:
        """The least and the most possible number of each bin. If it has none, least > most."""
        return self._ends(Steps(self.finest) if self.finest else None, self.feature.limits)

    @cached_property
    def stepped(self) -> tuple[Floats, Floats]:
        """The least and the most grid number of each bin. If it has none, least > most."""
        return self._ends(self.steps, self.feature.limits, self.feature.range)

    def values(self) -> Iterator[Value]:
        """Every category, or every grid number in rising order. The range must be finite."""
        if self.feature.categories:
            yield from self.categories
            return
        for least, most in zip(*(ends.tolist() for ends in self.stepped), strict=True):
            if least <= most:
                indices = range(self.steps.ceil(least), self.steps.floor(most) + 1)
                yield from (each for each in map(self.steps.value, indices) if each != self.marker)

    def value(self, bin: int, near: Value = None) -> Value:
        """A possible value of one of `bins`, as round as it can be and then nearest to `near`."""
        if self.feature.categories:
            return next(value for value, own in self.categories.items() if own == bin)
        least, most = (float(ends[bin]) for ends in self.possible)
        return self.round(least, most, near if isinstance(near, int | float) else 0)

    def extent(self, bins: Collection[int], holding: Value = None) -> Extent:
        """How some of `bins` are shown: their categories, or the stretch from first to last.

        Its ends are rounded inward, though never past `holding`. An end is infinite where no
        possible value lies beyond it.
        """
        if self.feature.categories:
            return tuple(value for value, bin in self.categories.items() if bin in bins)
        return self.stretch(min(bins), max(bins), holding)

    def stretch(self, first: int, last: int, holding: Value = None) -> Interval:
        """The extent of a number's bins from `first` to `last`."""
        least, most = float(self.possible[0][first]), float(self.possible[1][last])
        kept = holding if isinstance(holding, int | float) and least <= holding <= most else None
        low, high = -math.inf, math.inf
        if first > self.bins[0]:
            low = self.round(least, most if kept is None else kept, least)
        if last < self.bins[-1]:
            high = self.round(max(low, least) if kept is None else kept, most, most)
        return Interval(low, high)

    def round(self, least: float, most: float, near: float) -> float:
        """The number from `least` to `most` nearest to `near`: on the step, or as little finer."""
        near = min(max(near, least), most)
        for steps in self.finer():
            index = steps.floor(near)
            around = map(steps.value, (index, index + 1, index - 1))
            if fit := [each for each in around if least <= each <= most and each != self.marker]:
                return min(fit, key=lambda each: abs(each - near))
        return near

    def finer(self) -> Iterator[Steps]:
        """The step, and then ever smaller powers of ten."""
        yield self.steps
        power = math.ceil(math.log10(self.steps.step)) - 1
        for exponent in range(power, -1 if self.feature.whole else power - 17, -1):
            yield Steps(Fraction(10) ** exponent)

    def _ends(self, steps: Steps | None, *within: Interval) -> tuple[Floats, Floats]:
        assert isinstance(self.axis, NumberAxis)
        cuts = np.array(self.axis.cuts, np.float64)
        least = np.concatenate([[np.inf, -np.inf], np.nextafter(cuts, np.inf)])
        most = np.concatenate([[-np.inf], cuts, [np.inf]])
        for low, high in map(closed, (*within, Interval(self.axis.least, self.axis.most))):
            least, most = np.maximum(least, low), np.minimum(most, high)
        least, most = -self._down(-least, steps, -1), self._down(most, steps, 1)
        most[(least == np.inf) | (most == -np.inf)] = -np.inf
        least[most == -np.inf] = np.inf
        return least + 0.0, most + 0.0  # no negative zero

    def _down(self, numbers: Floats, steps: Steps | None, sign: int) -> Floats:
        """Round down to the steps, and on past the marker. `sign` is -1 for mirrored numbers."""
        numbers = steps.floors(numbers) if steps else numbers
        if self.marker is not None:
            below = np.nextafter([sign * float(self.marker)], -np.inf)
            numbers[numbers == sign * self.marker] = (steps.floors(below) if steps else below)[0]
        return numbers


def closed(interval: Interval) -> tuple[float, float]:
    """The least and the most float of an interval."""
    low, high = interval.low, interval.high
    return (
        math.nextafter(low, math.inf) if interval.open_low else low,
        math.nextafter(high, -math.inf) if interval.open_high else high,
    )
