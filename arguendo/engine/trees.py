"""The `Model` for tree ensembles."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arguendo.engine.answer import Answer, Query
from arguendo.engine.axes import NumberAxis
from arguendo.engine.derived import variants
from arguendo.engine.ensemble import Ensemble
from arguendo.engine.kernel import paths
from arguendo.engine.kernel.forest import Forest
from arguendo.engine.kernel.shapley import Shapley
from arguendo.engine.link import Floats
from arguendo.engine.model import Model, Points
from arguendo.engine.rows import Mask, Rows
from arguendo.engine.search import Space, counterfactual, flip
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Schema, Value

SAMPLE_NODES = 100_000_000
"""Nodes times rows in a sample's Shapley values: under a second of work."""


class Point(NamedTuple):
    values: Mapping[str, Value]
    bins: NDArray[np.int32]
    scores: list[float]  # with a last 0, which the index `ZERO` reads

    @property
    def cells(self) -> NDArray[np.int32]:
        return self.bins


class TreeModel(Model):
    def __init__(self, ensemble: Ensemble, schema: Schema) -> None:
        self.compiled = self.ensemble = ensemble
        self.schema = schema
        self.forest = Forest(ensemble)
        self.sample_size = min(max(SAMPLE_NODES // len(ensemble.nodes), 64), 1000)

    def place(self, values: Mapping[str, Value]) -> Point:
        bins = np.array([axis.bin(values[axis.name]) for axis in self.ensemble.axes], np.int32)
        return Point(values, bins, [*self.forest.scores(bins[None])[0].tolist(), 0.0])

    def place_rows(self, rows: Rows) -> tuple[Points, Mask]:
        columns = [rows.columns[axis.name] for axis in self.ensemble.axes]
        bins, taken = zip(*map(self.ensemble.cells, range(len(columns)), columns), strict=True)
        return np.ascontiguousarray(np.array(bins, np.int32).T), np.asarray(np.all(taken, axis=0))

    def scores(self, points: Points) -> Floats:
        return paths.table_scores(self.forest, points)

    def scores_with(self, point: Point, features: list[int], cells: Points) -> Floats:
        """The point's scores, with the cells of some features as in each row of `cells`."""
        points = np.tile(point.cells, (len(cells), 1))
        points[:, features] = cells
        return self.scores(points)

    def shapley(self, points: Points, weights: Floats) -> tuple[float, Floats]:
        return self._shapley.base(weights), self._shapley.values(points, weights)

    def sweep(self, point: Point, name: str) -> tuple[NumberAxis, Floats]:
        if self.schema.followers([name]):
            near = variants.Variants(self, point)
            return variants.sweep(near, name, lambda columns: np.column_stack(near.cells(columns)))
        position = self.schema.position(name)
        axis = self.ensemble.axes[position]
        assert isinstance(axis, NumberAxis)
        scores = paths.sweep(self.forest, point.bins, position, axis.size)
        # Most cuts lie on paths that this point never takes.
        felt = np.flatnonzero((scores[2:] != scores[1:-1]).any(axis=1))
        cuts = tuple(map(axis.cuts.__getitem__, felt.tolist()))
        return replace(axis, cuts=cuts), np.concatenate([scores[:2], scores[felt + 2]])

    def search(self, point: Point, query: Query) -> Answer:
        return counterfactual(self._space, point, query)

    def flip(self, point: Point, features: frozenset[str], time_limit: float) -> Answer:
        return flip(self._space, point, features, time_limit)

    @cached_property
    def _space(self) -> Space:
        return Space(self)

    @cached_property
    def _shapley(self) -> Shapley:
        return Shapley(self.forest, self.ensemble.cover)
