"""The dispute over one decision, as a Dung framework whose grounded labelling is the verdict.

The challenge "it is not justified" attacks the decision, and every reason attacks the challenge.
An objection attacks the decision itself, the reasons that use a feature, or a piece of advice.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache

from arguendo.argumentation import Framework, Label
from arguendo.argumentation.objections import Evidence, Ground, Objection, Point, Reason, Standing
from arguendo.argumentation.structure import Argument, Part, Statement, Topic, attacks
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Value


class Verdict(StrEnum):
    STANDS = auto()
    DEFEATED = auto()
    UNDECIDED = auto()


_VERDICTS = {
    Label.IN: Verdict.STANDS,
    Label.OUT: Verdict.DEFEATED,
    Label.UNDECIDED: Verdict.UNDECIDED,
}


@dataclass(frozen=True)
class Dispute:
    """The live objections and the reasons that survive a check. Their order plays no part."""

    outcome: Value
    features: tuple[str, ...]
    forbidden: frozenset[str]
    points: tuple[Point, ...] = ()
    reasons: tuple[Reason, ...] = (Reason(frozenset()),)
    contested: frozenset[str] = frozenset()
    flip: Evidence | None = None  # contested values that change the outcome, if there are any
    advice: tuple[frozenset[str], ...] = ()
    overruled: bool = False  # the model did not decide, so no check of it settles anything
    rule: str = ""  # the policy rule that did

    @cached_property
    def framework(self) -> Framework[Argument]:
        arguments = list(self._arguments())
        return Framework(arguments, attacks(arguments))

    @cached_property
    def labels(self) -> Mapping[Argument, Label]:
        return self.framework.labelling()

    @property
    def verdict(self) -> Verdict:
        return _VERDICTS[self.labels[self._decision]]

    def point(self, objection: Objection) -> Point:
        """The point that a live objection makes, or the smallest that it is part of."""
        within = (each for each in self.points if {*objection.parts} <= {*each.objection.parts})
        return min(within, key=lambda point: len(point.objection.changes))

    def line(self) -> tuple[Argument, ...]:
        """The fewest arguments that settle the decision's label, nearest to it first.

        An argument is in because all its attackers are out, out because one attacker is in, and
        undecided because of its undecided attackers.
        """
        line = [self._decision]
        for argument in line:
            attackers, label = self.framework.attackers(argument), self.labels[argument]
            if label is Label.OUT:
                winners = (each for each in attackers if self.labels[each] is Label.IN)
                attackers = (min(winners, key=lambda each: len(self.framework.attackers(each))),)
            elif label is Label.UNDECIDED:
                attackers = tuple(each for each in attackers if self.labels[each] is label)
            line.extend(each for each in attackers if each not in line)
        return tuple(line[1:])

    @cached_property
    def _decision(self) -> Argument:
        faults = (_claim(point.objection) for point in self.points)
        premises = (~fault for fault in faults if fault.topic is Topic.UNAFFECTED)
        justified = Statement(Topic.JUSTIFIED)
        return Argument(Part.DECISION, None, Statement(Topic.DECIDED), (justified, *premises))

    def _arguments(self) -> Iterator[Argument]:
        yield self._decision
        yield Argument(
            Part.CHALLENGE, None, ~Statement(Topic.JUSTIFIED), (~Statement(Topic.FORCED),)
        )
        for reason in self.reasons:
            yield from self._reason(reason)
        for point in self.points:
            yield from _objection(point)
        for changed in self.advice:
            premises = tuple(Statement(Topic.CHANGEABLE, name) for name in sorted(changed))
            yield Argument(Part.ADVICE, changed, Statement(Topic.ADVISABLE, changed), premises)

    def _reason(self, reason: Reason) -> Iterator[Argument]:
        proved = Statement(Topic.PROVED, reason)
        premises = [proved, *_relevant(self.features, reason.aside)]
        if self.forbidden - reason.aside:
            premises.append(Statement(Topic.MAY_USE_PROTECTED))
        yield Argument(Part.REASON, reason, Statement(Topic.FORCED), tuple(premises))
        if not reason.proved:
            yield from _open(Part.UNPROVED, reason, ~proved)


@lru_cache(maxsize=64)
def _relevant(features: tuple[str, ...], aside: frozenset[str]) -> tuple[Statement, ...]:
    return tuple(Statement(Topic.RELEVANT, name) for name in features if name not in aside)


def _claim(objection: Objection) -> Statement:
    match objection.ground:
        case Ground.PROTECTED:
            return ~Statement(Topic.MAY_USE_PROTECTED)
        case Ground.IRRELEVANT:
            return ~Statement(Topic.RELEVANT, objection.feature)
        case Ground.CANNOT:
            return ~Statement(Topic.CHANGEABLE, objection.feature)
        case _:
            return ~Statement(Topic.UNAFFECTED, objection)


def _objection(point: Point) -> Iterator[Argument]:
    claim, founded = _claim(point.objection), Statement(Topic.FOUNDED, point.objection)
    if point.standing is Standing.OPEN:
        yield from _open(Part.OBJECTION, point, claim, point.upheld)
        return
    yield Argument(Part.OBJECTION, point, claim, (founded,))
    if point.rebuttal:
        yield Argument(Part.REBUTTAL, point, ~founded)


def _open(
    part: Part, source: Point | Reason, claim: Statement, upheld: bool | None = None
) -> Iterator[Argument]:
    """An argument and its "unconfirmed" attack each other, until a ruling attacks one of them."""
    confirmed, doubtful = Statement(Topic.CONFIRMED, source), Statement(Topic.DOUBTFUL, source)
    yield Argument(part, source, claim, (confirmed,))
    yield Argument(Part.UNCONFIRMED, source, ~confirmed, (~claim, doubtful))
    if upheld is not None:
        yield Argument(Part.RULING, source, ~doubtful if upheld else ~confirmed)
