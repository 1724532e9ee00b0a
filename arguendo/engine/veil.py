"""A model as an applicant may see it: the hidden features keep their values and have no names."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from arguendo.engine.answer import Answer, Query
from arguendo.engine.axes import NumberAxis
from arguendo.engine.link import Floats
from arguendo.engine.model import Model, Point, Points
from arguendo.engine.rows import Mask, Rows
from arguendo.errors import InputError
from arguendo.schema import Value


class Veiled(Model):
    """Its schema lacks the hidden features, so nothing that explains it can name one.

    Its points are those of the whole model, and still hold their values.
    """

    def __init__(self, whole: Model) -> None:
        self._whole = whole
        self.schema = whole.schema.disclosed
        self.compiled = whole.compiled
        self.sample_size = whole.sample_size
        self._hidden = [each for each in whole.schema.features if each.hidden]
        self._shown = [whole.schema.position(name) for name in self.schema.names]

    @property
    def whole(self) -> Model:
        return self._whole

    def rebound(self, **parts: Any) -> Model:
        if "features" in parts:
            shown = {each.name: each for each in parts["features"]}
            features = self._whole.schema.features
            parts["features"] = tuple(shown.get(each.name, each) for each in features)
        return Veiled(self._whole.rebound(**parts))

    def place(self, values: Mapping[str, Value]) -> Point:
        try:
            return self._whole.place(values)
        except InputError as error:
            if any(each.name in str(error) for each in self._hidden):
                raise InputError("The model can't take those values. Try others.") from None
            raise

    def place_rows(self, rows: Rows) -> tuple[Points, Mask]:
        return self._whole.place_rows(rows)

    def scores(self, points: Points) -> Floats:
        return self._whole.scores(points)

    def shapley(self, points: Points, weights: Floats) -> tuple[float, Floats]:
        base, values = self._whole.shapley(points, weights)
        return base, values[:, self._shown]

    def sweep(self, point: Point, name: str) -> tuple[NumberAxis, Floats]:
        return self._whole.sweep(point, name)

    def search(self, point: Point, query: Query) -> Answer:
        frozen = query.frozen.union(each.name for each in self._hidden)
        return self._whole.search(point, replace(query, frozen=frozen))

    def flip(self, point: Point, features: frozenset[str], time_limit: float) -> Answer:
        return self._whole.flip(point, features, time_limit)
