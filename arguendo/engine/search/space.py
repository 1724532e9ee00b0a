"""What all the searches of one model share."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from arguendo.engine.derived.values import changed, number
from arguendo.engine.grid import Grid
from arguendo.engine.kernel.search import Goal, Scale, Search, Terrain
from arguendo.engine.search.dimension import Dimension
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import OneHot, Value

if TYPE_CHECKING:
    from arguendo.engine.trees import Point, TreeModel


class Space:
    """A model's features and outcomes in the kernel's terms. Each part is made when first used."""

    def __init__(self, model: "TreeModel") -> None:
        self.model = model
        self.schema = schema = model.schema
        self.terrain = Terrain(model.forest)
        linked = {name for link in schema.links for name in link.features}
        dummies = {name for one in schema.links if isinstance(one, OneHot) for name in one.features}
        numeric = linked.union(schema.derived, *(each.inputs for each in schema.derived.values()))
        self.dimensions = [
            Dimension(Grid(feature, axis), feature.name in numeric, feature.name in dummies)
            for feature, axis in zip(schema.features, model.ensemble.axes, strict=True)
        ]
        self.linked = frozenset(map(schema.position, linked))
        self.outcomes = tuple(dict.fromkeys(region.outcome for region in model.ensemble.regions))
        self._goals: dict[tuple[Value, bool], Goal] = {}

    @cached_property
    def shown(self) -> list[Scale | None]:
        return [None if each.feature.derived else each.shown for each in self.dimensions]

    @cached_property
    def still(self) -> list[Scale | None]:
        """Scales that let nothing move. A link needs its features' values even then."""
        return [
            dimension.subset({}) if position in self.linked else None
            for position, dimension in enumerate(self.dimensions)
        ]

    def goal(self, outcome: Value, wanted: bool = True, margin: float = 0) -> Goal:
        """The scores that give an outcome by a margin or, if it is not `wanted`, all others."""
        if margin:
            return Goal(self.terrain, self._regions(outcome, wanted, margin))
        if (outcome, wanted) not in self._goals:
            self._goals[outcome, wanted] = Goal(self.terrain, self._regions(outcome, wanted, 0))
        return self._goals[outcome, wanted]

    def start(
        self, point: "Point", goal: Goal, scales: list[Scale | None], seconds: float
    ) -> Search:
        values = map(point.values.__getitem__, self.schema.names)
        search = Search(self.terrain, goal, point.bins, scales, values, seconds)
        if self.schema.derived:
            self._follow(search, point.values, scales)
        return search

    def link(self, search: Search, values: Mapping[str, Value], changed: Collection[str]) -> None:
        """Add the links. One that `values` break is waived, unless it ties a `changed` feature."""
        for link in self.schema.links:
            positions = [self.schema.positions[name] for name in link.features]
            waived = not link.holds(values) and not any(name in changed for name in link.features)
            if isinstance(link, OneHot):
                search.link(positions, True, link.optional, 0, waived)
            else:
                search.link(positions, False, False, link.offset, waived)

    def changes(self, moves: Mapping[int, float]) -> dict[str, Value]:
        names, dimensions = self.schema.names, self.dimensions
        return {names[at]: dimensions[at].value(place) for at, place in moves.items()}

    def effort(self, point: "Point", changes: Mapping[str, Value]) -> float:
        total = 0.0
        for name, value in changes.items():
            total += self.dimensions[self.schema.positions[name]].effort(point.values[name], value)
        return total

    def moved(self, point: "Point", changes: Mapping[str, Value]) -> "Point":
        return self.model.place(changed(self.schema, point.values, changes))

    def _follow(
        self, search: Search, values: Mapping[str, Value], scales: list[Scale | None]
    ) -> None:
        """Have each derived feature obey its formula, unless a scale lets it move by itself."""
        positions = self.schema.positions
        behind: dict[str, set[int]] = {}
        for name, formula in self.schema.derived.items():
            if scales[positions[name]] is None:
                behind[name] = {
                    source
                    for each in formula.inputs
                    for source in behind.get(each, [positions[each]])
                    if scales[source] is not None
                }
                dimension = self.dimensions[positions[name]]
                search.follow(
                    positions[name],
                    dimension.results,
                    dimension.grid.axis.takes_missing,
                    [(kind, positions.get(operand, operand)) for kind, operand in formula.steps],
                    sorted(behind[name]),
                    {positions[each]: number(values[each]) for each in (name, *formula.inputs)},
                )

    def _regions(
        self, outcome: Value, wanted: bool, margin: float
    ) -> Sequence[Collection[tuple[int, int, float]]]:
        regions = self.model.ensemble.regions
        own = [
            [(plus, minus, bound + margin) for plus, minus, bound in each.conditions]
            for each in regions
            if each.outcome == outcome
        ]
        if wanted:
            return own
        if len(own) != 1:
            return [each.conditions for each in regions if each.outcome != outcome]
        # To leave a region is to fail one condition, and a lone condition is bounded best.
        return [[(minus, plus, math.nextafter(-bound, math.inf))] for plus, minus, bound in own[0]]
