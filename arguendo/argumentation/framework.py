"""An abstract argumentation framework (Dung 1995): arguments, and attacks between them."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from arguendo.argumentation import drawing, writing
from arguendo.argumentation.grounded import Label, grounded_labels
from arguendo.argumentation.semantics import search
from arguendo.errors import InputError, extra

if TYPE_CHECKING:
    import networkx

A = TypeVar("A", bound=Hashable)

MOST_SHOWN = 60
"""A notebook draws a framework of up to this many arguments."""


@dataclass(frozen=True)
class Acceptance(Generic[A]):
    """True if the argument is accepted. A credulous yes and a sceptical no have a witness."""

    accepted: bool
    witness: frozenset[A] | None

    def __bool__(self) -> bool:
        return self.accepted


class Framework(Generic[A]):
    """Immutable. Arguments are any hashable data; clingo sees only their positions.

    A question that outlasts its `time_limit`, in seconds, raises `TimeLimitError`.
    """

    def __init__(self, arguments: Iterable[A], attacks: Iterable[tuple[A, A]]) -> None:
        self._arguments = tuple(dict.fromkeys(arguments))
        self._positions = positions = {a: i for i, a in enumerate(self._arguments)}
        attackers: list[list[int]] = [[] for _ in positions]
        for source, target in attacks:
            try:
                attackers[positions[target]].append(positions[source])
            except KeyError as error:
                raise _unknown(error.args[0]) from None
        self._graph = {
            a: sorted(set(sources)) if len(sources) > 1 else sources
            for a, sources in enumerate(attackers)
        }

    def __repr__(self) -> str:
        attacks = sum(map(len, self._graph.values()))
        return f"<Framework of {len(self._arguments)} arguments and {attacks} attacks>"

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if len(self._arguments) <= MOST_SHOWN else None

    @property
    def arguments(self) -> tuple[A, ...]:
        """In the order given, without repeats."""
        return self._arguments

    @property
    def attacks(self) -> tuple[tuple[A, A], ...]:
        """Pairs of attacker and target, ordered by target, without repeats."""
        names = self._arguments
        return tuple((names[b], names[a]) for a, sources in self._graph.items() for b in sources)

    def attackers(self, argument: A) -> tuple[A, ...]:
        return tuple(self._arguments[b] for b in self._graph[self._position(argument)])

    def labelling(self) -> Mapping[A, Label]:
        """The grounded labelling. A large one is solved afresh each time, so keep the result."""
        return dict(zip(self._arguments, grounded_labels(self._graph), strict=True))

    def extension(self, semantics: str, *, time_limit: float | None = None) -> frozenset[A] | None:
        """One extension, or None where there is none, which happens only under "stable"."""
        found = search(self._graph, semantics, time_limit).one()
        return None if found is None else self._named(found)

    def extensions(
        self, semantics: str, *, time_limit: float | None = None
    ) -> Iterator[frozenset[A]]:
        """Every extension, each found when it is asked for. The time limit runs from this call."""
        return map(self._named, search(self._graph, semantics, time_limit).all())

    def credulous(
        self, argument: A, semantics: str, *, time_limit: float | None = None
    ) -> Acceptance[A]:
        """Is the argument in some extension? If so, the witness is one."""
        witness = self._witness(argument, True, semantics, time_limit)
        return Acceptance(witness is not None, witness)

    def sceptical(
        self, argument: A, semantics: str, *, time_limit: float | None = None
    ) -> Acceptance[A]:
        """Is the argument in every extension? If not, the witness is one that lacks it."""
        witness = self._witness(argument, False, semantics, time_limit)
        return Acceptance(witness is None, witness)

    def to_networkx(self, caption: Callable[[A], str] = str) -> "networkx.DiGraph[A]":
        """The arguments as nodes, each with its `caption` and its grounded `label`."""
        with extra("networkx"):
            import networkx

        graph: networkx.DiGraph[A] = networkx.DiGraph()
        for argument, label in self.labelling().items():
            graph.add_node(argument, caption=caption(argument), label=label.value)
        graph.add_edges_from(self.attacks)
        return graph

    def to_dot(self, caption: Callable[[A], str] = str) -> str:
        """Graphviz source, showing the grounded labelling."""
        return writing.dot(self._graph, self._captions(caption), grounded_labels(self._graph))

    def to_svg(self, caption: Callable[[A], str] = str) -> str:
        """A self-contained picture of the grounded labelling, with the first argument top left."""
        return drawing.svg(self._graph, self._captions(caption), grounded_labels(self._graph))

    def to_apx(self, caption: Callable[[A], str] = str) -> str:
        """ASPARTIX facts, with the captions as names. A repeated caption gets a number."""
        return writing.apx(self._graph, self._captions(caption))

    def _witness(
        self, argument: A, member: bool, semantics: str, time_limit: float | None
    ) -> frozenset[A] | None:
        position = self._position(argument)
        found = search(self._graph, semantics, time_limit).witness(position, member)
        return None if found is None else self._named(found)

    def _position(self, argument: A) -> int:
        if argument not in self._positions:
            raise _unknown(argument)
        return self._positions[argument]

    def _named(self, positions: set[int]) -> frozenset[A]:
        return frozenset(map(self._arguments.__getitem__, positions))

    def _captions(self, caption: Callable[[A], str]) -> list[str]:
        return [writing.printable(caption(argument)) for argument in self._arguments]


def _unknown(argument: object) -> InputError:
    return InputError(f"{argument!r} is not one of the framework's arguments: name one that is")
