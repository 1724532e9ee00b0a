"""Recourse that is likely to outlast the model that gives it.

The least change lands just past the cutoff, and on whatever quirk of the fit is nearest, so the
next fit often undoes it. Advice clears the cutoff by a margin, and heeds a model that came later.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from time import monotonic

from arguendo.engine.answer import Answer, Query
from arguendo.engine.checks import checked_values
from arguendo.engine.derived.queries import by_sources
from arguendo.engine.derived.values import changed, completed, recorded
from arguendo.engine.model import Model, Point
from arguendo.errors import InputError
from arguendo.plumbing.frozen import replace
from arguendo.schema import Extent, Interval, Value

SHARES = (1, 0.8, 0.6, 0.4, 0.2)  # of the margin, tried in turn
TRIES = 3  # at each share, for an answer with no change that only the margin needs
FURTHER = (1.5, 2.5)  # multiples of it, at which two models may come to agree
ROUNDS = 2  # in which each of them may add to the changes


def advise(model: Model, point: Point, query: Query) -> Answer:
    """The answer that goes furthest toward the margin with no needless change."""
    own = Adviser(model, point, monotonic() + query.time_limit)
    least = by_sources(model, point, query)
    if not least.changes:
        return least
    best = own.with_margin(least, query)
    if (later := own.successor()) is None:
        return best
    for changes in _candidates(own, later, query, best):
        ours, theirs = own.check(changes, query), later.check(changes, query)
        if ours.exists and theirs.exists:
            idle, widen = (
                best.idle if changes is best.changes else (),
                partial(_shared, ours, theirs),
            )
            return _ranked(replace(ours, idle=idle, widen=widen, current=True), least, query)
    return replace(best, current=False)


def checked(model: Model, point: Point, answer: Answer) -> Answer:
    """`answer`, saying whether it holds under the model that has replaced this one."""
    later = Adviser(model, point).successor() if answer.changes else None
    if later is None:
        return answer
    return replace(answer, current=later.gives(answer.changes) == answer.outcome)


class Adviser:
    """One case, before one model."""

    def __init__(self, model: Model, point: Point, deadline: float = math.inf) -> None:
        self.model, self.point, self.deadline = model, point, deadline

    def successor(self) -> "Adviser | None":
        """The same case before the model that has replaced this one, if any has and can take it."""
        if (later := self.model.whole.successor) is None:
            return None
        given = recorded(later.schema, self.point.values)
        try:
            values = checked_values(later.schema, completed(later.schema, given))
            return Adviser(later, later.place(values), self.deadline)
        except InputError:
            return None

    def moved(self, changes: Mapping[str, Value]) -> "Adviser | None":
        """The case with these changes, if the model can take them."""
        schema = self.model.whole.schema
        try:
            known = {k: schema[k].check(v) for k, v in changes.items() if k in schema.positions}
            point = self.model.place(changed(schema, self.point.values, known))
        except InputError:
            return None
        return Adviser(self.model, point, self.deadline)

    def gives(self, changes: Mapping[str, Value]) -> Value:
        moved = self.moved(changes)
        return None if moved is None else self.model.outcome(moved.point)

    def search(self, query: Query, share: float) -> Answer:
        if (seconds := (self.deadline - monotonic()) / 2) <= 0:
            return Answer("unknown")
        margin = share * self.model.whole.margin
        answer = by_sources(
            self.model, self.point, replace(query, time_limit=seconds, margin=margin)
        )
        return replace(answer, margin=margin)

    def with_margin(self, least: Answer, query: Query) -> Answer:
        """It may take one change more than the least, where the outcome itself needs each."""
        most = len(least.changes) + 1 if query.objective == "fewest" else math.inf
        for share in SHARES if self.model.whole.margin else ():
            untried = replace(query, most=most)
            for _ in range(TRIES):
                answer = self.search(untried, share)
                if not answer.exists or len(answer.changes) > most:
                    break
                if self.model.schema.margin > 1 or self._needs_each(answer.changes, query):
                    return _ranked(answer, least, query)
                untried = replace(untried, after=(*untried.after, frozenset(answer.changes)))
        return least

    def _needs_each(self, changes: Mapping[str, Value], query: Query) -> bool:
        tied = {name for link in self.model.schema.links for name in link.features}
        free = changes.keys() - query.required - query.ranges.keys() - tied
        rests = ({k: each for k, each in changes.items() if k != name} for name in free)
        return all(self.gives(rest) != query.foil for rest in rests)

    def check(self, changes: Mapping[str, Value], query: Query) -> Answer:
        """The answer that makes just these changes, if they give the foil."""
        names = self.model.schema.names
        if self.gives(changes) != query.foil:
            return Answer("impossible")
        pins: dict[str, Extent] = {name: (changes[name],) for name in names if name in changes}
        frozen = frozenset(names).difference(changes)
        pinned = Query(query.foil, "fewest", query.time_limit, frozen, frozenset(), pins, False, ())
        return self.model.search(self.point, pinned)


def _candidates(
    own: Adviser, later: Adviser, query: Query, best: Answer
) -> Iterator[dict[str, Value]]:
    """Changes that may satisfy both models. The later will decide, so its choice comes first."""
    shared = set(own.model.schema.names).intersection(later.model.schema.names)
    asked = query.required.union(query.ranges)
    theirs = replace(
        query,
        frozen=frozenset(later.model.schema.names) - (shared - query.frozen),
        after=tuple(each for each in query.after if each <= shared),
    )
    for share in (1, *FURTHER):
        if asked <= shared and (changes := later.search(theirs, share).changes):
            yield changes
        if changes := best.changes if share == 1 else own.search(query, share).changes:
            yield changes
    if not asked:
        yield from _in_turns(((later, theirs), (own, query)), best.changes)


def _in_turns(
    parties: Sequence[tuple[Adviser, Query]], changes: dict[str, Value]
) -> Iterator[dict[str, Value]]:
    """Each model adds what it still needs to the changes that the other one wants."""
    for adviser, query in [*parties] * ROUNDS:
        if (moved := adviser.moved(changes)) is None:
            return
        more = moved.search(replace(query, after=()), 0).changes
        own = adviser.point.values
        changes = {name: each for name, each in (changes | more).items() if each != own.get(name)}
        if not any(each <= changes.keys() for each in query.after):
            yield changes


def _ranked(answer: Answer, least: Answer, query: Query) -> Answer:
    """`answer`, with the status that it has among all that give the outcome, by any margin."""
    fewest = query.objective == "fewest"
    as_good = len(answer.changes) == len(least.changes) if fewest else answer.effort <= least.effort
    status = least.status if as_good else "found"
    return replace(answer, status=status, lower_bound=least.lower_bound)


def _shared(ours: Answer, theirs: Answer) -> dict[str, Extent]:
    """The values over which both answers hold."""
    extents = dict(ours.holds)
    for name in extents.keys() & theirs.holds.keys():
        one, other = extents[name], theirs.holds[name]
        if isinstance(one, Interval) and isinstance(other, Interval):
            extents[name] = Interval(max(one.low, other.low), min(one.high, other.high))
        else:
            listed = other if isinstance(one, Interval) else one
            assert isinstance(listed, tuple)
            extents[name] = tuple(each for each in listed if each in one and each in other)
    return extents
