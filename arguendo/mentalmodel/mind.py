"""What the person has been told, knows, believes and cares about, and how evidence moves that."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from arguendo.plumbing.frozen import replace

# Knowledge tracing: the chance that they can predict a feature's what-ifs.
UNTOLD = 0.2  # with no evidence
LEARNT = 0.55  # that one telling teaches it
SLIP = 0.1  # that they know it and still answer wrongly
GUESS = 0.5  # that they don't and still answer rightly
KNOWN = 0.85  # from here on it counts as known

# How firmly a belief is held, by where it came from.
WONDERED, ANSWERED, TOLD, ASSERTED = 0.3, 0.5, 0.7, 0.9

# What is left of an interest each time the talk turns to something else.
FADING = 0.8


class Sway(StrEnum):
    """How one feature, by itself, can change this case's outcome."""

    UP = auto()  # by going up
    DOWN = auto()
    SOMEHOW = auto()
    NONE = auto()

    def agrees(self, other: "Sway") -> bool:
        pair = {self, other}
        return len(pair) == 1 or (Sway.SOMEHOW in pair and Sway.NONE not in pair)


class Belief(NamedTuple):
    sway: Sway
    firmness: float


class Detail(IntEnum):
    GROUPS = 0
    FEATURES = 1
    FULL = 2


@dataclass(frozen=True)
class MentalModel:
    told: frozenset[Hashable] = frozenset()
    knowledge: Mapping[str, float] = field(default_factory=dict)
    beliefs: Mapping[str, Belief] = field(default_factory=dict)
    cares: Mapping[str, float] = field(default_factory=dict)  # from -1, for none at all, to 1
    tested: Mapping[str, bool] = field(default_factory=dict)  # the last answer on each feature
    detail: Detail = Detail.FEATURES

    def knows(self, name: str) -> float:
        return self.knowledge.get(name, UNTOLD)

    def tell(self, *facts: Hashable) -> "MentalModel":
        return replace(self, told=self.told.union(facts))

    def teach(self, name: str, sway: Sway) -> "MentalModel":
        """They are told a feature's effect. A firm belief to the contrary halves its uptake."""
        belief = self.beliefs.get(name)
        uptake = 1 - belief.firmness / 2 if belief and not belief.sway.agrees(sway) else 1
        known = self.knows(name) + (1 - self.knows(name)) * LEARNT * uptake
        return self._know(name, known, Belief(sway, TOLD * uptake))

    def infer(self, name: str, belief: Belief) -> "MentalModel":
        """They show a belief. It takes the place of one that is held less firmly."""
        held = self.beliefs.get(name)
        if held and held.firmness > belief.firmness:
            return self
        known = UNTOLD if held and not held.sway.agrees(belief.sway) else self.knows(name)
        return self._know(name, known, belief)

    def mark(self, name: str, right: bool, expected_flip: bool) -> "MentalModel":
        """Bayes' rule on a quiz answer, which also shows what they believe."""
        knowing = self.knows(name) * (1 - SLIP if right else SLIP)
        guessing = (1 - self.knows(name)) * (GUESS if right else 1 - GUESS)
        shown = Belief(Sway.SOMEHOW if expected_flip else Sway.NONE, ANSWERED)
        held = self.beliefs.get(name)
        belief = Belief(held.sway, max(held.firmness, ASSERTED)) if held and right else shown
        # A right answer is followed by the truth, which teaches as any telling does.
        known = knowing / (knowing + guessing)
        known += (1 - known) * LEARNT * right
        return replace(self._know(name, known, belief), tested={**self.tested, name: right})

    def care(self, names: Iterable[str], degree: float = 1) -> "MentalModel":
        if not (named := dict.fromkeys(names, degree)):
            return self
        faded = {name: each * FADING if each > 0 else each for name, each in self.cares.items()}
        return replace(self, cares=faded | named)

    def grant(self, names: Iterable[str]) -> "MentalModel":
        """They say that they know these already."""
        return replace(self, knowledge={**self.knowledge, **dict.fromkeys(names, 1 - SLIP)})

    def forget(self, names: Iterable[str]) -> "MentalModel":
        """They say that they don't know these."""
        gone = set(names)
        return replace(
            self,
            knowledge={name: each for name, each in self.knowledge.items() if name not in gone},
            beliefs={name: each for name, each in self.beliefs.items() if name not in gone},
            tested={name: each for name, each in self.tested.items() if name not in gone},
        )

    def afresh(self) -> "MentalModel":
        """The case has changed, so only their interests and their level of detail still hold."""
        return MentalModel(cares=self.cares, detail=self.detail)

    def least_sure(self, names: Iterable[str]) -> list[str]:
        """First the features that they are as likely to know as not. Ties keep their order."""
        return sorted(
            names, key=lambda name: (self.tested.get(name, True), abs(self.knows(name) - 0.5))
        )

    def _know(self, name: str, known: float, belief: Belief) -> "MentalModel":
        return replace(
            self, knowledge={**self.knowledge, name: known}, beliefs={**self.beliefs, name: belief}
        )
