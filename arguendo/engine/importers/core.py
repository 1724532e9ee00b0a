"""The estimator at the end of a pipeline, read into terms that no library owns."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from arguendo.engine.floats import HUGE
from arguendo.engine.link import Floats, Link
from arguendo.errors import ModelError

Flags: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.integer[Any]]

LOG_ODDS = Link("log-odds", "probabilities")
BINARY = LOG_ODDS.then("logistic").then("pair")
SOFTMAX = LOG_ODDS.then("softmax")
PREDICTION = Link("prediction", "prediction")
LOG_PREDICTION = Link("log of the prediction", "prediction")


@dataclass(frozen=True)
class Tree:
    """Splits on the estimator's inputs. A node comes before its children."""

    left: Indices  # negative at a leaf
    right: Indices
    input: Indices
    limit: Floats  # the greatest float64 to go left
    missing_left: Flags
    values: Floats  # nodes x scores; only those of leaves count
    cover: Floats
    members: Mapping[int, Sequence[int]] = field(default_factory=dict)  # codes that go left

    @property
    def leaves(self) -> Floats:
        return self.values[self.left < 0]


@dataclass(frozen=True)
class Trees:
    """As in `Ensemble`."""

    trees: Sequence[Tree]
    base: Floats
    divisor: float = 1
    single: bool = False

    def span(self) -> tuple[float, float]:
        """No score lies outside these."""
        ends = np.sum([(each.leaves.min(), each.leaves.max()) for each in self.trees], axis=0)
        low, high = (self.base[0] + ends) / self.divisor
        return low, high

    def codes(self, input: int) -> list[int]:
        """The categories of an input that any split lists."""
        lists = (
            codes
            for tree in self.trees
            for node, codes in tree.members.items()
            if tree.input[node] == input
        )
        return sorted({code for codes in lists for code in codes})


@dataclass(frozen=True)
class Weights:
    """`scores = base + inputs @ weights`."""

    weights: Floats
    base: Floats

    def span(self) -> tuple[float, float]:
        return -HUGE, HUGE


def dense(inputs: Any) -> Floats:
    return np.asarray(inputs.toarray() if sparse.issparse(inputs) else inputs, dtype=float)


@dataclass(frozen=True)
class Core:
    form: Trees | Weights
    link: Link
    classes: Sequence[Any] = ()
    # Whether a lone score gives the second of two classes. By default, the likelier class wins.
    second: Callable[[Floats], Flags] | None = None
    encode: Callable[[Any], Floats] = dense  # what the estimator is given -> what it splits on
    # The categories that it encodes by itself, by position in what it is given.
    categories: Mapping[int, Sequence[Any]] = field(default_factory=dict)
    typed: frozenset[int] = frozenset()  # the positions that must have pandas' category type
    # For some inputs, the least and the most of the numbers that it reads as missing.
    blanks: Mapping[int, tuple[float, float]] = field(default_factory=dict)
    marker: float | None = None  # the number that was declared to mean "missing"


def one_score(values: Any, position: int, width: int) -> Floats:
    """The node values of a tree that adds to just one of the scores."""
    wide = np.zeros((len(values), width))
    wide[:, position] = values
    return wide


def last_to_round_to(limits: Floats) -> Floats:
    """The greatest float64 whose float32 cast does not exceed each limit."""
    below = limits.astype(np.float32)
    below = np.where(below > limits, np.nextafter(below, -np.inf), below)
    tie: Floats = (below.astype(float) + np.nextafter(below, np.inf)) / 2
    return np.where(tie.astype(np.float32) > below, np.nextafter(tie, -np.inf), tie)


def several_targets() -> ModelError:
    return ModelError("The model predicts several targets. Fit one model to each.")


def summary(error: Exception) -> str:
    """Another library's error, short enough to quote in one line of ours."""
    line = str(error).strip().partition("\n")[0]
    return textwrap.shorten(line, 200, placeholder="...").rstrip(".") or type(error).__name__
