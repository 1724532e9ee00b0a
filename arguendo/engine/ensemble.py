"""A tree model and its pipeline as one flat ensemble over the raw columns: plain data."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arguendo.engine.axes import Axis
from arguendo.schema import Value

LEAF = -1
ZERO = -1

NODE = np.dtype(
    [
        ("feature", "i2"),
        ("by_set", "u1"),
        ("missing_left", "u1"),
        ("test", "i4"),
        ("left", "i4"),
        ("right", "i4"),
    ]
)
"""The layout of `Node` in kernel/forest.pxd, which explains each field."""


class Condition(NamedTuple):
    """`scores[plus] - scores[minus] >= bound`, where the index `ZERO` stands for 0.

    A strict inequality is written with the next float above its bound.
    """

    plus: int
    minus: int
    bound: float


class Region(NamedTuple):
    """Scores that meet all the conditions give this outcome. Regions partition the scores."""

    outcome: Value
    conditions: tuple[Condition, ...]


@dataclass(frozen=True, eq=False)
class Ensemble:
    """`scores = (base + the leaf of each tree, in order) / divisor`, rounded as the model does."""

    axes: tuple[Axis, ...]
    roots: NDArray[np.int32]  # a tree's nodes lie together, and each comes before its children
    nodes: NDArray[np.void]
    sets: NDArray[np.uint64]  # the bit sets of the splits that test by set
    leaves: NDArray[np.float64]  # leaves x scores
    cover: NDArray[np.float64]  # the training weight that reached each node
    base: NDArray[np.float64]
    divisor: float
    single: bool  # the model adds in float32
    regions: tuple[Region, ...]
