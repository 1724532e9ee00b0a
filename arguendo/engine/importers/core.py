"""The estimator at the end of a pipeline, read into terms that no library owns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from arguendo.engine.link import Floats, Link
from arguendo.schema import Value

Indices: TypeAlias = NDArray[np.int32]


@dataclass(frozen=True)
class Tree:
    """Splits on the estimator's inputs. A node comes before its children."""

    left: Indices  # negative at a leaf
    right: Indices
    input: Indices
    limit: Floats  # the greatest float64 to go left
    missing_left: NDArray[np.bool_]
    values: Floats  # nodes x scores; only those of leaves count
    cover: Floats
    members: Mapping[int, Sequence[int]] = field(default_factory=dict)  # codes that go left


@dataclass(frozen=True)
class Trees:
    """As in `Ensemble`."""

    trees: Sequence[Tree]
    base: Floats
    divisor: float = 1
    single: bool = False


def dense(inputs: Any) -> Floats:
    return np.asarray(inputs.toarray() if sparse.issparse(inputs) else inputs, dtype=float)


@dataclass(frozen=True)
class Core:
    estimator: Any  # with scikit-learn's predict methods
    form: Trees
    link: Link
    classes: tuple[Value, ...] = ()
    # Whether one score gives the second of two classes. By default, the likelier class wins.
    second: Callable[[Floats], NDArray[np.bool_]] | None = None
    encode: Callable[[Any], Floats] = dense  # what the estimator is given -> what it splits on
    categories: Mapping[int, Sequence[Any]] = field(default_factory=dict)  # its own, by position
    blanks: Mapping[int, tuple[float, float]] = field(default_factory=dict)  # read as missing
    marker: float | None = None  # the number that was declared to mean "missing"


def last_to_round_to(limits: Floats) -> Floats:
    """The greatest float64 whose float32 cast does not exceed each limit."""
    with np.errstate(over="ignore"):
        below = limits.astype(np.float32)
        below = np.where(below > limits, np.nextafter(below, -np.inf), below)
        tie: Floats = (below.astype(float) + np.nextafter(below, np.inf)) / 2
        return np.where(tie.astype(np.float32) > below, np.nextafter(tie, -np.inf), tie)
