"""The one interface through which everything is explained, whatever the kind of model."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Protocol, TypeAlias

from numpy.typing import NDArray

from arguendo.engine.answer import Answer, Query
from arguendo.engine.axes import NumberAxis
from arguendo.engine.compiled import Compiled, Condition
from arguendo.engine.judged import Judged
from arguendo.engine.link import Floats
from arguendo.engine.margins import usual_margin
from arguendo.engine.rows import Mask, Rows
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Schema, Value

Points: TypeAlias = NDArray[Any]
"""Rows x features, in the form that a model works on. Only that model reads the cells."""

Point: TypeAlias = Any
"""One case for its model: its row of `Points` as `.cells`, and as `.scores` a list of its scores
with a last 0, which the index `ZERO` reads."""


class Model(Protocol):
    """Subclass it to inherit the methods that have a body."""

    schema: Schema
    compiled: Compiled
    sample_size: int  # how many rows' Shapley values a person would wait for
    successor: "Model | None" = None  # the model that decides new cases, if this one no longer does

    def __hash__(self) -> int:
        return id(self)  # what is worked out for a model is kept under it

    def place(self, values: Mapping[str, Value]) -> Point:
        """The point for a value of every feature. Raises InputError if the model can't take one."""

    def place_rows(self, rows: Rows) -> tuple[Points, Mask]:
        """A point for each row, and which rows the model takes. The others get harmless cells."""

    def scores(self, points: Points) -> Floats:
        """Rows x scores."""

    def shapley(self, points: Points, weights: Floats) -> tuple[float, Floats]:
        """The base value of `scores @ weights`, and its Shapley values as rows x features."""

    def sweep(self, point: Point, name: str) -> tuple[NumberAxis, Floats]:
        """Cut a number's line into bins, and give the point's scores with a value from each.

        Within a bin the outcome is the same, and the scores show every rise and fall.
        """

    def search(self, point: Point, query: Query) -> Answer:
        """The best counterfactual among the values that can be shown."""

    def flip(self, point: Point, features: frozenset[str], time_limit: float) -> Answer:
        """Any possible values of `features` that give any other outcome: `found`, or not.

        Step, range, direction and `fixed` are ignored, as each could hide a real flip. So
        `impossible` proves that the other values force the outcome.
        """

    @property
    def whole(self) -> "Model":
        """The model with all its features, where this one hides some."""
        return self

    @cached_property
    def margin(self) -> float:
        """How far past the cutoff advice aims, on the scale of the scores."""
        return self.schema.margin and self.schema.margin * usual_margin(self.compiled, self.schema)

    def rebound(self, **parts: Any) -> "Model":
        """This model under a schema with other parts."""
        return self.compiled.bind(replace(self.schema, **parts))

    def judge(self, points: Points) -> Judged:
        return Judged(self.compiled, self.scores(points))

    def outcome(self, point: Point) -> Value:
        regions = self.compiled.regions
        return next(each.outcome for each in regions if _margin(point, each.conditions) >= 0)

    def runner_up(self, point: Point) -> Value:
        """The outcome that comes closest to replacing the point's own."""
        own = self.outcome(point)
        others = (region for region in self.compiled.regions if region.outcome != own)
        return max(others, key=lambda region: _margin(point, region.conditions)).outcome


def _margin(point: Point, conditions: tuple[Condition, ...]) -> float:
    scores: list[float] = point.scores
    return min(scores[plus] - scores[minus] - bound for plus, minus, bound in conditions)
