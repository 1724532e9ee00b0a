"""What every compiled model has: raw columns, scores, and a rule from scores to outcomes."""

import hashlib
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np

from arguendo.engine.axes import Axis, NumberAxis
from arguendo.engine.link import CURVES, Floats, Link
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Schema, Value, unknown

if TYPE_CHECKING:
    from arguendo.engine.model import Model

ZERO = -1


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
class Compiled(ABC):
    """A model and its pipeline as plain data. Annotations play no part in it."""

    exact: ClassVar[bool] = True  # false for a black box, which can only be tried

    axes: tuple[Axis, ...]
    regions: tuple[Region, ...] = field(kw_only=True)
    desired: Value = field(default=None, kw_only=True)
    link: Link = field(default=Link("score", "nothing"), kw_only=True)

    @property
    @abstractmethod
    def width(self) -> int:
        """The number of scores."""

    @abstractmethod
    def bind(self, schema: Schema) -> "Model":
        """The model that answers questions under these annotations."""

    @property
    def is_code(self) -> bool:
        """Whether opening it, once saved, would run its maker's code."""
        return False

    def anonymous(self) -> "Compiled":
        """This model without any row of the table, if it holds some."""
        return self

    def check(self) -> None:
        """Raise ValueError unless the parts fit together. The kernel takes that on trust."""
        require(len(self.axes) > 0 and len(self.outcomes) > 1, "features or outcomes")
        require(self.desired in self.outcomes, "desired outcome")
        require(all(curve in CURVES for curve, _ in self.link.stages), "link")
        for _, conditions in self.regions:
            indices = [index for each in conditions for index in (each.plus, each.minus)]
            require(len(indices) > 0 and set(indices) <= {ZERO, *range(self.width)}, "outcomes")
        for axis in self.axes:
            require(not isinstance(axis, NumberAxis) or (np.diff(axis.cuts) > 0).all(), "cuts")

    @cached_property
    def outcomes(self) -> tuple[Value, ...]:
        """The model's own labels, in its own order."""
        return tuple(dict.fromkeys(region.outcome for region in self.regions))

    @cached_property
    def fingerprint(self) -> str:
        """The SHA-256 of the content, as it was when compiled."""
        digest = hashlib.sha256()
        for each in fields(self):
            part = getattr(self, each.name)
            digest.update(part.tobytes() if isinstance(part, np.ndarray) else repr(part).encode())
        return digest.hexdigest()

    @property
    def scale(self) -> str:
        """What the scores are, such as "probability", "log-odds", "prediction", "path length"."""
        return self.link.scale

    def toward(self, outcome: Value) -> Floats:
        """Weights over the scores, whose dot product with them grows toward `outcome`.

        A range of predictions lies in no one direction; its weight is that of a higher score.
        """
        if outcome not in self.outcomes:
            raise unknown("outcome", outcome, self.outcomes)
        position = self.outcomes.index(outcome)
        if self.width > 1:
            return np.eye(1, self.width, position).ravel()
        rises = any(each.minus == ZERO for each in self.regions[position].conditions)
        return np.array([1.0 if rises else -1.0])

    def probabilities(self, scores: Floats) -> Floats | None:
        """For each row of scores, the model's final probability of each outcome, if it has any."""
        return self.link(scores).astype(float) if self.link.gives == "probabilities" else None

    def prediction(self, scores: Floats) -> Floats | None:
        """For each row of scores, the regression in original units or the anomaly score."""
        return self.link(scores)[:, 0].astype(float) if self.link.gives == "prediction" else None


def require(sound: Any, part: str) -> None:
    if not sound:
        raise ValueError(f"bad {part}")


def require_array(array: Any, dtype: Any, shape: tuple[int, ...], part: str) -> None:
    require(array.dtype == dtype and array.shape == shape and array.flags.c_contiguous, part)
