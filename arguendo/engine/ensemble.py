"""A tree model and its pipeline as one flat ensemble over the raw columns: plain data."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from arguendo.engine.compiled import ZERO, Compiled, Condition, Region
from arguendo.schema import Schema

if TYPE_CHECKING:
    from arguendo.engine.model import Model

__all__ = ["LEAF", "NODE", "ZERO", "Condition", "Ensemble", "Region"]

LEAF = -1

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


@dataclass(frozen=True, eq=False)
class Ensemble(Compiled):
    """`scores = (base + the leaf of each tree, in order) / divisor`, rounded as the model does."""

    roots: NDArray[np.int32]  # a tree's nodes lie together, and each comes before its children
    nodes: NDArray[np.void]
    sets: NDArray[np.uint64]  # the bit sets of the splits that test by set
    leaves: NDArray[np.float64]  # leaves x scores
    cover: NDArray[np.float64]  # the training weight that reached each node
    base: NDArray[np.float64]
    divisor: float
    single: bool  # the model adds in float32

    @property
    def width(self) -> int:
        return len(self.base)

    def bind(self, schema: Schema) -> "Model":
        from arguendo.engine.trees import TreeModel  # which imports this module

        return TreeModel(self, schema)
