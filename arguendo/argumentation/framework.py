"""An abstract argumentation framework (Dung 1995): arguments, and attacks between them."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Generic, TypeVar

from arguendo.argumentation.grounded import Label, grounded_labels
from arguendo.errors import InputError

A = TypeVar("A", bound=Hashable)


class Framework(Generic[A]):
    """Immutable. Arguments are any hashable data; clingo sees only their positions."""

    def __init__(self, arguments: Iterable[A], attacks: Iterable[tuple[A, A]]) -> None:
        self._arguments = tuple(dict.fromkeys(arguments))
        self._positions = positions = {a: i for i, a in enumerate(self._arguments)}
        attackers: list[list[int]] = [[] for _ in positions]
        try:
            for source, target in attacks:
                attackers[positions[target]].append(positions[source])
        except KeyError as error:
            raise InputError(
                f"an attack names {error.args[0]!r}, which is not an argument: add it to them"
            ) from None
        self._attackers = [sorted(set(sources)) for sources in attackers]

    @property
    def arguments(self) -> tuple[A, ...]:
        """In the order given, without repeats."""
        return self._arguments

    @property
    def attacks(self) -> tuple[tuple[A, A], ...]:
        """Pairs of attacker and target, ordered by target, without repeats."""
        names = self._arguments
        return tuple(
            (names[b], names[a]) for a, sources in enumerate(self._attackers) for b in sources
        )

    def attackers(self, argument: A) -> tuple[A, ...]:
        return tuple(self._arguments[b] for b in self._attackers[self._positions[argument]])

    def labelling(self) -> Mapping[A, Label]:
        """The grounded labelling. Each call solves afresh, so keep the result."""
        return dict(zip(self._arguments, grounded_labels(self._attackers), strict=True))
