"""The `Model` for linear models."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import NamedTuple

import numpy as np

from arguendo.engine.answer import Answer, Query
from arguendo.engine.axes import NumberAxis
from arguendo.engine.compiled import Condition
from arguendo.engine.grid import Grid
from arguendo.engine.linear import lines, menus
from arguendo.engine.linear.form import Linear
from arguendo.engine.linear.menus import Menu, cell
from arguendo.engine.linear.needs import Needs, margins_of
from arguendo.engine.linear.search import Search
from arguendo.engine.link import Floats
from arguendo.engine.model import Model, Points
from arguendo.engine.rows import Mask, Rows
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import AtMost, Link, Schema, Value


class Point(NamedTuple):
    values: Mapping[str, Value]
    cells: Floats
    scores: list[float]  # with a last 0, which the index `ZERO` reads


class LinearModel(Model):
    compiled: Linear
    sample_size = 10_000

    def __init__(self, linear: Linear, schema: Schema) -> None:
        self.compiled = linear
        self.schema = schema
        self.grids = list(map(Grid, schema.features, linear.axes))

    def place(self, values: Mapping[str, Value]) -> Point:
        cells = np.array([cell(axis, values[axis.name]) for axis in self.compiled.axes], float)
        return Point(values, cells, [*self.scores(cells[None])[0].tolist(), 0.0])

    def place_rows(self, rows: Rows) -> tuple[Points, Mask]:
        columns = [rows.columns[axis.name] for axis in self.compiled.axes]
        cells, taken = zip(*map(self.compiled.cells, range(len(columns)), columns), strict=True)
        return np.column_stack(cells), np.asarray(np.all(taken, axis=0))

    def scores(self, points: Points) -> Floats:
        return sum(map(self.compiled.term, range(points.shape[1]), points.T), self.compiled.base)

    def shapley(self, points: Points, weights: Floats) -> tuple[float, Floats]:
        """Terms don't interact, so each one's Shapley value is its distance from its mean."""
        linear = self.compiled
        terms = [linear.term(feature, cells) @ weights for feature, cells in enumerate(points.T)]
        means = linear.means @ weights
        return float(linear.base @ weights + means.sum()), np.column_stack(terms) - means

    def sweep(self, point: Point, name: str) -> tuple[NumberAxis, Floats]:
        return lines.sweep(self, point, name)

    def search(self, point: Point, query: Query) -> Answer:
        deadline = monotonic() + query.time_limit
        conditions = dict(self.compiled.regions)[query.foil]
        margins = margins_of(point.scores, conditions) - query.margin
        if self.outcome(point) != query.foil:
            margins -= self.compiled.rounding
        needs = Needs(
            self.compiled, point.values, margins, conditions, self.schema.links, query.after
        )
        offers = [menus.shown(grid, point.values[grid.feature.name], query) for grid in self.grids]
        search = self._search(needs, offers, query.objective == "fewest", deadline, {query.foil})
        with suppress(TimeoutError):
            search.finish()
        if search.best is None:
            return (
                Answer("impossible")
                if search.proven
                else Answer("unknown", lower_bound=search.lower_bound())
            )
        answer = self._answer(point, search)
        return replace(
            answer,
            status="optimal"
            if search.proven or search.fewest
            else "found",  # counts are tried in order
            lower_bound=search.lower_bound(),
            idle=self._idle(needs, answer, query.required.union(query.ranges)),
        )

    def flip(self, point: Point, features: frozenset[str], time_limit: float) -> Answer:
        """A line crosses any cutoff somewhere. Past a range with no limit, that is `remote`."""
        deadline = monotonic() + time_limit
        near = self._flip(point, features, self._near_grids, deadline)
        if near.status != "impossible":
            return near
        far = self._flip(point, features, self.grids, deadline)
        return replace(far, remote=far.exists)

    @cached_property
    def _near_grids(self) -> list[Grid]:
        features = (replace(each, limits=menus.near(each)) for each in self.schema.features)
        return list(map(Grid, features, self.compiled.axes))

    def _flip(
        self, point: Point, features: frozenset[str], grids: list[Grid], deadline: float
    ) -> Answer:
        links = list(self.schema.links)
        offers = [
            menus.possible(grids[position], point.values, links)
            if name in features
            else menus.listed(self.grids[position], point.values[name], [], may_stay=True)
            for position, name in enumerate(self.schema.names)
        ]
        # Two numbers that both move may meet their link at values that neither menu offers.
        sure = [
            own for own in links if not (isinstance(own, AtMost) and {*own.features} <= features)
        ]
        with suppress(TimeoutError):
            if found := self._any_other(point, offers, links, deadline):
                return found
            if sure == links or not self._any_other(point, offers, sure, deadline):
                return Answer("impossible")
        return Answer("unknown")

    def _any_other(
        self, point: Point, offers: list[Menu], links: list[Link], deadline: float
    ) -> Answer | None:
        """Changes that break any one condition of the point's own outcome."""
        own = self.outcome(point)
        for plus, minus, bound in dict(self.compiled.regions)[own]:
            broken = [Condition(minus, plus, -bound)]
            margins = margins_of(point.scores, broken) - self.compiled.rounding
            needs = Needs(self.compiled, point.values, margins, broken, links)
            search = self._search(
                needs, offers, True, deadline, set(self.compiled.outcomes) - {own}
            )
            if search.improve():
                return self._answer(point, search)
        return None

    def _search(
        self,
        needs: Needs,
        offers: list[Menu],
        fewest: bool,
        deadline: float,
        wanted: Collection[Value],
    ) -> Search:
        dials = needs.dials(dict(zip(self.schema.names, offers, strict=True)))
        return Search(dials, needs.amounts, fewest, deadline, partial(self._gives, needs, wanted))

    def _answer(self, point: Point, search: Search) -> Answer:
        assert search.best is not None
        found, effort = search.best
        changes = {name: found[name] for name in self.schema.names if name in found}
        changed = self.place({**point.values, **changes})
        widen = partial(lines.widen, self, changed, changes)
        return Answer("found", changes, self.outcome(changed), effort, widen=widen)

    def _idle(self, needs: Needs, answer: Answer, asked: frozenset[str]) -> tuple[str, ...]:
        """Changes that were asked for and that could all be taken back together."""
        kept = answer.changes
        for name in filter(asked.__contains__, answer.changes):
            rest = {other: value for other, value in kept.items() if other != name}
            if self._gives(needs, {answer.outcome}, rest):
                kept = rest
        return tuple(name for name in answer.changes if name not in kept)

    def _gives(self, needs: Needs, wanted: Collection[Value], changes: Mapping[str, Value]) -> bool:
        values = {**needs.values, **changes}
        return needs.allows(changes) and self.outcome(self.place(values)) in wanted
