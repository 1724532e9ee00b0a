"""Structured arguments. One rule gives every attack: a claim denies another's premise."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from arguendo.argumentation.objections import Point, Reason


class Topic(StrEnum):
    """What a statement asserts, of the thing that it is about."""

    DECIDED = auto()  # the decision holds
    JUSTIFIED = auto()
    FORCED = auto()  # some of the record's values force the outcome
    MAY_USE_PROTECTED = auto()
    RELEVANT = auto()  # of a feature
    CHANGEABLE = auto()  # of a feature
    ADVISABLE = auto()  # of a set of features
    UNAFFECTED = auto()  # of an objection: the decision does not have that fault
    FOUNDED = auto()  # of an objection: no check or policy speaks against it
    CONFIRMED = auto()  # of an open argument's subject
    DOUBTFUL = auto()  # of the same: nobody has confirmed it
    PROVED = auto()  # of a reason


class Statement(NamedTuple):
    topic: Topic
    about: Hashable = None
    true: bool = True

    def __invert__(self) -> "Statement":
        return Statement(self.topic, self.about, not self.true)


class Part(StrEnum):
    """The part that an argument plays in a dispute."""

    DECISION = auto()
    CHALLENGE = auto()
    REASON = auto()
    UNPROVED = auto()
    OBJECTION = auto()
    REBUTTAL = auto()
    UNCONFIRMED = auto()
    RULING = auto()
    ADVICE = auto()


@dataclass(frozen=True)
class Argument:
    """Its `source` holds the evidence, and with its part tells it from every other argument."""

    part: Part
    source: Point | Reason | frozenset[str] | None
    claim: Statement = field(compare=False)
    premises: tuple[Statement, ...] = field(default=(), compare=False)


def attacks(arguments: Sequence[Argument]) -> Iterator[tuple[Argument, Argument]]:
    deniers = defaultdict(list)
    for argument in arguments:
        deniers[~argument.claim].append(argument)
    for target in arguments:
        for premise in target.premises:
            for attacker in deniers.get(premise, ()):
                yield attacker, target
