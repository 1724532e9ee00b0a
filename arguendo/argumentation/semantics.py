"""The semantics, and how the searches combine to answer for each."""

from collections.abc import Callable, Iterator
from enum import StrEnum

from arguendo.argumentation.encodings import complete, conflict_free, stable
from arguendo.argumentation.graph import Graph, guess, simplify
from arguendo.argumentation.program import Deadline
from arguendo.argumentation.searches import Complete, Encoded, Only, Preferred, Search, Widest
from arguendo.errors import InputError
from arguendo.plumbing.frozen import cached_property


class Semantics(StrEnum):
    GROUNDED = "grounded"
    COMPLETE = "complete"
    PREFERRED = "preferred"
    STABLE = "stable"
    SEMI_STABLE = "semi-stable"
    STAGE = "stage"
    IDEAL = "ideal"


def search(graph: Graph, semantics: str, time_limit: float | None) -> Search:
    if semantics not in _SEARCHES:
        raise InputError(f"{semantics!r} is not a semantics: use one of {', '.join(Semantics)}")
    return _SEARCHES[semantics](graph, Deadline(time_limit))


class _Simplified:
    """Searches only what simplifying leaves of a graph, and only if the question needs it."""

    def __init__(self, graph: Graph, make: Callable[[Graph], Search]) -> None:
        self._grounded, self._rest = simplify(graph)
        self._make = make

    def one(self) -> set[int] | None:
        return self._whole(self._search.one())

    def witness(self, argument: int, member: bool) -> set[int] | None:
        if argument in self._rest:
            return self._whole(self._search.witness(argument, member))
        return self.one() if (argument in self._grounded) == member else None

    def all(self) -> Iterator[set[int]]:
        return (self._grounded | part for part in self._search.all())

    @cached_property
    def _search(self) -> Search:
        return self._make(self._rest) if self._rest else Only(set())

    def _whole(self, part: set[int] | None) -> set[int] | None:
        return None if part is None else self._grounded | part


class _GuessOr:
    """A guess that turns out stable, and so preferred too, saves starting clingo."""

    def __init__(self, graph: Graph, otherwise: Callable[[], Search]) -> None:
        self._graph = graph
        self._otherwise = otherwise

    def one(self) -> set[int] | None:
        guessed, is_stable = guess(self._graph)
        return guessed if is_stable else self._search.one()

    def witness(self, argument: int, member: bool) -> set[int] | None:
        guessed, is_stable = guess(self._graph, [argument] if member else self._graph[argument])
        if is_stable and (argument in guessed) == member:
            return guessed
        return self._search.witness(argument, member)

    def all(self) -> Iterator[set[int]]:
        return self._search.all()

    @cached_property
    def _search(self) -> Search:
        return self._otherwise()


class _StableOr:
    """Where there are stable extensions, they are the semi-stable and the stage ones."""

    def __init__(self, graph: Graph, deadline: Deadline, otherwise: Callable[[], Search]) -> None:
        self._stable = _stable(graph, deadline)
        self._otherwise = otherwise

    def one(self) -> set[int] | None:
        found = self._stable.one()
        return self._otherwise().one() if found is None else found

    def witness(self, argument: int, member: bool) -> set[int] | None:
        found = self._stable.witness(argument, member)
        if found is None and self._stable.one() is None:
            return self._otherwise().witness(argument, member)
        return found

    def all(self) -> Iterator[set[int]]:
        return (self._otherwise() if self._stable.one() is None else self._stable).all()


def _grounded(graph: Graph, deadline: Deadline) -> Search:
    return _Simplified(graph, lambda rest: Only(set()))


def _complete(graph: Graph, deadline: Deadline) -> Search:
    return _Simplified(graph, lambda rest: Complete(rest, deadline))


def _preferred(graph: Graph, deadline: Deadline) -> Search:
    return _Simplified(graph, lambda rest: _GuessOr(rest, lambda: Preferred(rest, deadline)))


def _stable(graph: Graph, deadline: Deadline) -> Search:
    return _Simplified(graph, lambda rest: _GuessOr(rest, lambda: Encoded(rest, stable, deadline)))


def _semi_stable(graph: Graph, deadline: Deadline) -> Search:
    return _Simplified(
        graph, lambda rest: _StableOr(rest, deadline, lambda: Widest(rest, complete, deadline))
    )


def _stage(graph: Graph, deadline: Deadline) -> Search:
    return _StableOr(graph, deadline, lambda: Widest(graph, conflict_free, deadline))


def _ideal(graph: Graph, deadline: Deadline) -> Search:
    return _Simplified(graph, lambda rest: Only(Preferred(rest, deadline).ideal()))


_SEARCHES: dict[str, Callable[[Graph, Deadline], Search]] = {
    Semantics.GROUNDED: _grounded,
    Semantics.COMPLETE: _complete,
    Semantics.PREFERRED: _preferred,
    Semantics.STABLE: _stable,
    Semantics.SEMI_STABLE: _semi_stable,
    Semantics.STAGE: _stage,
    Semantics.IDEAL: _ideal,
}
