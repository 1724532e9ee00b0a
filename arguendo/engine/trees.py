"""The `Model` for tree ensembles."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arguendo.engine.answer import Answer, Query
from arguendo.engine.ensemble import Condition, Ensemble
from arguendo.engine.kernel.forest import Forest
from arguendo.schema import Schema, Value


class Point(NamedTuple):
    values: Mapping[str, Value]
    bins: NDArray[np.int32]
    scores: list[float]  # with a last 0, which the index `ZERO` reads


class TreeModel:
    def __init__(self, ensemble: Ensemble, schema: Schema) -> None:
        self.ensemble = ensemble
        self.schema = schema
        self.forest = Forest(ensemble)

    def place(self, values: Mapping[str, Value]) -> Point:
        bins = np.array([axis.bin(values[axis.name]) for axis in self.ensemble.axes], np.int32)
        return Point(values, bins, [*self.forest.scores(bins[None])[0].tolist(), 0.0])

    def outcome(self, point: Point) -> Value:
        regions = self.ensemble.regions
        return next(each.outcome for each in regions if _margin(point, each.conditions) >= 0)

    def runner_up(self, point: Point) -> Value:
        own = self.outcome(point)
        others = (region for region in self.ensemble.regions if region.outcome != own)
        return max(others, key=lambda region: _margin(point, region.conditions)).outcome

    def search(self, point: Point, query: Query) -> Answer:
        raise NotImplementedError

    def flip(self, point: Point, features: frozenset[str], time_limit: float) -> Answer:
        raise NotImplementedError


def _margin(point: Point, conditions: tuple[Condition, ...]) -> float:
    return min(
        point.scores[plus] - point.scores[minus] - bound for plus, minus, bound in conditions
    )
