"""A partial model of the person. It orders and shortens true statements, and never alters one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal, NamedTuple

# Seconds of reading, from the response times that Lage et al. (2019) measured.
LINE_COST = 1.1
CONCEPT_COST = 6.0

# A known fact is worth just too little to beat a new one of its length, and no less.
KNOWN_WORTH = 0.99


class Fact(NamedTuple):
    """Something that can be told about a case: a main factor, or a way to another outcome."""

    kind: Literal["factor", "way"]
    features: frozenset[str]

    @classmethod
    def factor(cls, name: str) -> "Fact":
        return cls("factor", frozenset([name]))

    @classmethod
    def way(cls, names: Iterable[str]) -> "Fact":
        return cls("way", frozenset(names))

    @property
    def cost(self) -> float:
        return LINE_COST + CONCEPT_COST * len(self.features)


class Grasp(IntEnum):
    """How well the person knows a feature's effect. The lowest most needs a question."""

    MISTAKEN = 0
    UNTESTED = 1  # it has come up
    UNTOLD = 2
    SHOWN = 3


@dataclass(frozen=True)
class MentalModel:
    told: frozenset[Fact] = frozenset()
    grasp: Mapping[str, Grasp] = field(default_factory=dict)

    def tell(self, *facts: Fact) -> "MentalModel":
        mentioned = (name for fact in facts for name in sorted(fact.features))
        return replace(self.mention(mentioned), told=self.told.union(facts))

    def mention(self, features: Iterable[str]) -> "MentalModel":
        return replace(self, grasp={**dict.fromkeys(features, Grasp.UNTESTED), **self.grasp})

    def mark(self, features: Iterable[str], right: bool) -> "MentalModel":
        grasp = Grasp.SHOWN if right else Grasp.MISTAKEN
        return replace(self, grasp={**self.grasp, **dict.fromkeys(features, grasp)})

    def forget(self) -> "MentalModel":
        """The case has been corrected, so what was told of it may no longer hold."""
        return replace(self, told=frozenset())

    def knows(self, fact: Fact) -> bool:
        return fact in self.told

    def worth(self, fact: Fact) -> float:
        """Novelty per second of reading."""
        return (KNOWN_WORTH if self.knows(fact) else 1.0) / fact.cost

    def least_sure(self, features: Iterable[str]) -> list[str]:
        """The features in the order in which to ask about them; ties keep their order."""
        return sorted(features, key=lambda name: self.grasp.get(name, Grasp.UNTOLD))
