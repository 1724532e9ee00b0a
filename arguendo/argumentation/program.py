"""A ground logic program that clingo solves again and again, against a deadline."""

import math
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple, cast

import clingo

from arguendo.argumentation.encodings import Encoding
from arguendo.argumentation.graph import Graph
from arguendo.errors import ArguendoError, InputError

# The rules leave clasp few equivalences to find, and hard frameworks prefer ever rarer restarts.
_OPTIONS = ("--models=0", "--heuristic=Domain", "--eq=0", "--restarts=x,100,1.5")
_QUICK = 200  # conflicts that a search may take before it gets a thread
_POLL = 0.05  # seconds between looks at the clock and at Ctrl-C


class TimeLimitError(ArguendoError, TimeoutError):
    """The search ran out of time, so the answer is not known."""


class Deadline:
    def __init__(self, seconds: float | None) -> None:
        if seconds is not None and not seconds > 0:
            raise InputError(f"the time limit is {seconds}: give a positive number of seconds")
        self._seconds = seconds
        self._end = math.inf if seconds is None else time.monotonic() + seconds

    def check(self) -> None:
        if time.monotonic() > self._end:
            raise TimeLimitError(f"no answer within {self._seconds:g} s: raise the time limit")


class Answer(NamedTuple):
    members: set[int]
    steered: bool  # found with the preference on, and so maximal in the preferred literals


class Program:
    def __init__(self, graph: Graph, encode: Encoding, deadline: Deadline) -> None:
        self._deadline = deadline
        self._control = clingo.Control([*_OPTIONS, f"--solve-limit={_QUICK}"])
        with self._control.backend() as rules:
            self.atoms = encode(rules, graph)

    def require_any(self, literals: Iterable[int]) -> None:
        with self._control.backend() as rules:
            rules.add_rule([], [-literal for literal in literals])

    def preference(self, literals: Iterable[int]) -> int:
        """A switch that has the search decide these literals first, and as true.

        One is then false only where those before it force that, so the first answer set makes
        true a subset-maximal part of them.
        """
        true, false = clingo.HeuristicType.True_, clingo.HeuristicType.False_
        switch = self._switch()
        with self._control.backend() as rules:
            for literal in literals:
                rules.add_heuristic(abs(literal), true if literal > 0 else false, 1, 0, [switch])
        return switch

    def solve(self, assume: Sequence[int] = (), prefer: int | None = None) -> Answer | None:
        """One answer set in which the assumed literals hold, or None if there is none.

        Most searches are over in less time than a thread takes to start, so the first try is
        brief and has none. Only that try is steered: a forced order makes hard searches harder.
        """
        self._deadline.check()
        with self._on(prefer), self._control.solve(assume, yield_=True) as search:
            if (model := search.model()) is not None:
                return Answer(self._members(model), steered=prefer is not None)
            if search.get().unsatisfiable:
                return None
        with closing(self.solve_all(assume)) as answers:
            members = next(answers, None)
        return None if members is None else Answer(members, steered=False)

    def solve_any(
        self, literals: Iterable[int], assume: Sequence[int], prefer: int
    ) -> Answer | None:
        """Like `solve`, requiring one of the literals for this call alone."""
        switch = self._switch()
        self.require_any([-switch, *literals])
        with self._on(switch):
            return self.solve(assume, prefer)

    def solve_all(self, assume: Sequence[int] = ()) -> Generator[set[int], None, None]:
        """The members in each answer set in turn."""
        settings = cast(clingo.Configuration, self._control.configuration.solve)
        settings.solve_limit = "umax"
        try:
            # Searching on clingo's own thread leaves this one free for the clock and for Ctrl-C.
            with self._control.solve(assume, yield_=True, async_=True) as search:
                while (model := self._await(search)) is not None:
                    yield self._members(model)
                    search.resume()
        finally:
            settings.solve_limit = str(_QUICK)

    def _await(self, search: clingo.SolveHandle) -> clingo.Model | None:
        while True:
            self._deadline.check()
            if search.wait(_POLL):
                return search.model()

    def _members(self, model: clingo.Model) -> set[int]:
        return {a for a, literal in self.atoms.member.items() if model.is_true(literal)}

    def _switch(self) -> int:
        with self._control.backend() as rules:
            atom: int = rules.add_atom()
            rules.add_external(atom, clingo.TruthValue.False_)
        return atom

    @contextmanager
    def _on(self, switch: int | None) -> Iterator[None]:
        if switch is not None:
            self._control.assign_external(switch, True)
        yield
        if switch is not None:
            self._control.assign_external(switch, False)
