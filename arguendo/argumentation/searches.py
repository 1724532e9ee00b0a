"""One search for each kind of semantics, over numbered arguments.

A search may add rules as it goes, so each question gets a new one.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Protocol

from arguendo.argumentation.encodings import Encoding, complete, with_range
from arguendo.argumentation.graph import Graph, ancestors, guess, undirected
from arguendo.argumentation.program import Deadline, Program


class Search(Protocol):
    def one(self) -> set[int] | None:
        """Any extension, or None if there is none."""

    def witness(self, argument: int, member: bool) -> set[int] | None:
        """An extension that holds the argument (or lacks it), or None if there is none."""

    def all(self) -> Iterator[set[int]]: ...


class Only:
    """A semantics with a single extension, already known."""

    def __init__(self, extension: set[int]) -> None:
        self._extension = extension

    def one(self) -> set[int]:
        return self._extension

    def witness(self, argument: int, member: bool) -> set[int] | None:
        return self._extension if (argument in self._extension) == member else None

    def all(self) -> Iterator[set[int]]:
        yield self._extension


class Encoded:
    """Extensions are the answer sets of an encoding."""

    def __init__(self, graph: Graph, encode: Encoding, deadline: Deadline) -> None:
        self._program = Program(graph, encode, deadline)

    def one(self) -> set[int] | None:
        return self._find([])

    def witness(self, argument: int, member: bool) -> set[int] | None:
        return self._find([self._literal(argument, member)])

    def all(self) -> Iterator[set[int]]:
        return self._program.solve_all()

    def _find(self, assume: Sequence[int]) -> set[int] | None:
        answer = self._program.solve(assume)
        return None if answer is None else answer.members

    def _literal(self, argument: int, member: bool) -> int:
        literal = self._program.atoms.member[argument]
        return literal if member else -literal


class Complete:
    """The empty set is complete in a simplified graph, which settles most questions."""

    def __init__(self, graph: Graph, deadline: Deadline) -> None:
        self._graph = graph
        self._encoded = partial(Encoded, graph, complete, deadline)

    def one(self) -> set[int]:
        return set()

    def witness(self, argument: int, member: bool) -> set[int] | None:
        if not member:
            return set()
        guessed, _ = guess(self._graph, [argument])
        return guessed if argument in guessed else self._encoded().witness(argument, member)

    def all(self) -> Iterator[set[int]]:
        return self._encoded().all()


class _Maximal(Encoded, ABC):
    """The sets of an encoding that cover a subset-maximal part of the arguments."""

    def __init__(self, graph: Graph, encode: Encoding, deadline: Deadline) -> None:
        super().__init__(graph, encode, deadline)
        self._graph = graph
        self._covered = self._program.atoms.covered
        self._greedy = self._program.preference(self._covered.values())

    def witness(self, argument: int, member: bool) -> set[int] | None:
        wanted = self._literal(argument, member)
        scope = None
        while (found := self._find([wanted])) is not None:
            # No wanted set covers more, so it is an extension unless an unwanted one does.
            rival = self._find([-wanted, *self._as_much_as(found)])
            if rival is None or self._cover(rival) == self._cover(found):
                return found
            # Rule out the rival and all that it outdoes, whatever they hold beyond the scope.
            scope = scope or self._bearing_on(argument)
            self._program.require_any(self._covered[a] for a in scope - self._cover(rival))
        return None

    def all(self) -> Iterator[set[int]]:
        while (found := self.one()) is not None:
            yield from self._ties(found)
            self._program.require_any(self._more_than(found))

    def _find(self, assume: Sequence[int]) -> set[int] | None:
        """A set that is maximal among those in which the assumed literals hold."""
        answer = self._program.solve(assume, self._greedy)
        members = None
        while answer is not None:
            members = answer.members
            if answer.steered:
                break
            kept = [*assume, *self._as_much_as(members)]
            answer = self._program.solve_any(self._more_than(members), kept, self._greedy)
        return members

    def _as_much_as(self, members: set[int]) -> list[int]:
        return [self._covered[a] for a in self._cover(members)]

    def _more_than(self, members: set[int]) -> list[int]:
        return [self._covered[a] for a in self._graph.keys() - self._cover(members)]

    def _attacked_by(self, members: set[int]) -> set[int]:
        return {a for a, sources in self._graph.items() if not members.isdisjoint(sources)}

    @abstractmethod
    def _cover(self, members: set[int]) -> set[int]: ...

    @abstractmethod
    def _ties(self, members: set[int]) -> Iterable[set[int]]:
        """All the sets with the same cover as this maximal one."""

    @abstractmethod
    def _bearing_on(self, argument: int) -> set[int]:
        """The arguments that settle its acceptance: differences elsewhere needn't be tried."""


class Preferred(_Maximal):
    """Complete sets with maximal members."""

    def __init__(self, graph: Graph, deadline: Deadline) -> None:
        super().__init__(graph, complete, deadline)

    def ideal(self) -> set[int]:
        """The largest admissible set that no admissible set attacks.

        It lies within any preferred extension, so shrink one until nothing attacks it.
        """
        atoms = self._program.atoms
        candidate = self.one()
        while candidate:
            hits = [atoms.attacked[a] for a in candidate]
            rival = self._program.solve_any(hits, [], self._program.preference(hits))
            if rival is None:
                return candidate
            spared = candidate - self._attacked_by(rival.members)
            if not spared:
                break
            candidate = self._find([-atoms.member[a] for a in self._graph.keys() - spared])
        return set()

    def _cover(self, members: set[int]) -> set[int]:
        return members

    def _ties(self, members: set[int]) -> Iterable[set[int]]:
        return [members]

    def _bearing_on(self, argument: int) -> set[int]:
        return ancestors(self._graph, argument)


class Widest(_Maximal):
    """Sets with a maximal range, which is their members and their targets."""

    def __init__(self, graph: Graph, encode: Encoding, deadline: Deadline) -> None:
        super().__init__(graph, with_range(encode), deadline)

    def _cover(self, members: set[int]) -> set[int]:
        return members | self._attacked_by(members)

    def _ties(self, members: set[int]) -> Iterable[set[int]]:
        return self._program.solve_all(self._as_much_as(members))

    def _bearing_on(self, argument: int) -> set[int]:
        return ancestors(undirected(self._graph), argument)
