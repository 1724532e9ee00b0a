"""Searches among all float64s, by numbering them in order."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from arguendo.engine.link import Floats

Ranks: TypeAlias = NDArray[np.int64]

HUGE = 1e30
"""Beyond any raw value, and still safe to scale and to cast to float32."""

LADDER = np.unique(np.outer([-1, 0, 1], np.geomspace(1 / HUGE, HUGE, 121))) + 0.0
"""Numbers of every size and either sign."""


def between(low: float, high: float) -> Floats:
    """Sorted numbers from `low` to `high`, both evenly spaced and of every size."""
    return np.union1d(np.linspace(low, high, 257), np.clip(LADDER, low, high))


def rank(numbers: Any) -> Ranks:
    """Neighbouring floats get neighbouring ranks."""
    size: Ranks = np.abs(numbers, dtype=float).view(np.int64)
    return np.where(np.signbit(numbers), -size, size)


def unrank(ranks: Ranks) -> Floats:
    size = np.abs(ranks).view(float)
    return np.where(ranks < 0, -size, size)


def halfway(low: Ranks, high: Ranks) -> Ranks:
    return np.asarray((low >> 1) + (high >> 1) + (low & high & 1))  # their sum could overflow


def first(holds: Callable[[float], bool], low: float, high: float) -> float:
    """The least float in `(low, high]` that `holds`, as `high` does and `low` does not."""
    below, above = rank([low]), rank([high])
    while below + 1 < above:
        middle = halfway(below, above)
        below, above = (below, middle) if holds(unrank(middle).item()) else (middle, above)
    return float(unrank(above).item())
