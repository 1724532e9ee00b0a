"""The one interface through which everything is explained, whatever the kind of model."""

from collections.abc import Mapping
from typing import Any, Protocol, TypeAlias

from arguendo.engine.answer import Answer, Query
from arguendo.schema import Schema, Value

Point: TypeAlias = Any
"""A case's values in the form that its model works on. Only that model looks inside."""


class Model(Protocol):
    schema: Schema

    def place(self, values: Mapping[str, Value]) -> Point:
        """The point for a value of every feature. Raises InputError if the model can't take one."""

    def outcome(self, point: Point) -> Value: ...

    def runner_up(self, point: Point) -> Value:
        """The outcome that comes closest to replacing the point's own."""

    def search(self, point: Point, query: Query) -> Answer:
        """The best counterfactual among the values that can be shown."""

    def flip(self, point: Point, features: frozenset[str], time_limit: float) -> Answer:
        """Any possible values of `features` that give any other outcome: `found`, or not.

        Step, range, direction and `fixed` are ignored, as each could hide a real flip. So
        `impossible` proves that the other values force the outcome.
        """
