"""How a tree model sees a raw column: as bins, within each of which every split agrees."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from typing import TypeAlias

from arguendo.errors import InputError
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Value, unknown

MISSING = 0
"""The bin of a missing value, on every axis."""


@dataclass(frozen=True)
class NumberAxis:
    """Bin `b`, from 1, holds the numbers in `(cuts[b - 2], cuts[b - 1]]`; the end bins are open.

    Cuts are exact for a raw float64: scaling, the model's float32 cast and its choice of `<` or
    `<=` are already folded into them.
    """

    name: str
    cuts: tuple[float, ...]
    takes_missing: bool
    marker: float | None = None  # a number that the model reads as missing
    least: float = -math.inf  # the pipeline takes nothing smaller, as before a logarithm
    most: float = math.inf

    @property
    def size(self) -> int:
        return len(self.cuts) + 2

    def bin(self, value: Value) -> int:
        if value is None or value == self.marker:
            return _missing(self)
        if isinstance(value, str):
            raise InputError(f"{self.name} must be a number, not {value!r}.")
        if not self.least <= value <= self.most:
            side = "low" if value < self.least else "high"
            raise InputError(
                f"{self.name} is {value}, too {side} for the model's pipeline to take."
            )
        return bisect_left(self.cuts, value) + 1


@dataclass(frozen=True)
class CategoryAxis:
    """Bin `b`, from 1, holds `categories[b - 1]`. The last bin holds every unseen category."""

    name: str
    categories: tuple[Value, ...]
    takes_missing: bool
    takes_unseen: bool
    marker: Value = None  # a value that the model reads as missing

    @property
    def size(self) -> int:
        return len(self.categories) + 2

    @cached_property
    def _bins(self) -> dict[Value, int]:
        return {category: bin for bin, category in enumerate(self.categories, 1)}

    def bin(self, value: Value) -> int:
        if value is None or value == self.marker:
            return _missing(self)
        if value in self._bins or self.takes_unseen:
            return self._bins.get(value) or self.size - 1
        raise unknown(f"{self.name} that the model knows as", value, self.categories)


Axis: TypeAlias = NumberAxis | CategoryAxis


def _missing(axis: Axis) -> int:
    if not axis.takes_missing:
        raise InputError(f"{axis.name} is missing, and the model needs it. Give it a value.")
    return MISSING
