"""The state of a dialogue: a fold over what was said, which never runs a search again."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from arguendo.argumentation.dispute import Dispute
from arguendo.argumentation.objections import Ground, Objection, Point
from arguendo.dialogue import answers as a
from arguendo.dialogue.commitments import EngineStore, PersonStore
from arguendo.dialogue.moves import Awaiting, Kind, Move
from arguendo.dialogue.protocol import Act, Stage, advance
from arguendo.mentalmodel import Fact, MentalModel
from arguendo.schema import Value

T = TypeVar("T", bound=a.Answer)


@dataclass(frozen=True)
class Exchange:
    """A move as it was carried out (a "yes" becomes what was offered), and its answers."""

    move: Move
    answers: tuple[a.Answer, ...]

    @property
    def lead(self) -> a.Answer:
        """The answer that says what happened."""
        return next(each for each in self.answers if not isinstance(each, a.Assuming))

    @property
    def aside(self) -> bool:
        """Whether it leaves the dialogue as it was, with any question still open."""
        match self.lead:
            case a.Again() | a.Help() | a.Unusable() | a.Refused():
                return True
            case a.Remark(cue=cue):
                return cue in _ASIDES
        return self.move.kind is Kind.SUMMARY or self.move == Move(Kind.RECORD)


_ASIDES = {a.Cue.FAILED, a.Cue.NOT_UNDERSTOOD, a.Cue.UNDONE, a.Cue.NOTHING_TO_UNDO}


@dataclass(frozen=True)
class State:
    dispute: Dispute
    stage: Stage = Stage.START
    person: PersonStore = field(default_factory=PersonStore)
    engine: EngineStore = field(default_factory=EngineStore)
    rulings: Mapping[Objection, bool] = field(default_factory=dict)  # they outlast a retraction
    mind: MentalModel = field(default_factory=MentalModel)
    inquiry: Move | None = None  # what "more" continues
    offer: Mapping[str, Value] = field(default_factory=dict)
    supposed: Mapping[str, Value] = field(default_factory=dict)
    focus: tuple[str, ...] = ()
    pending: a.Prompt | a.Question | None = None
    history: tuple[Exchange, ...] = ()

    def after(self, exchange: Exchange) -> "State":
        if exchange.aside:
            return self
        state = replace(
            self,
            stage=advance(self.stage, _acts(exchange)),
            mind=self.mind.mention(exchange.move.features),
            focus=exchange.move.features or self.focus,
            pending=None,
            history=(*self.history, exchange),
        )
        for answer in exchange.answers:
            state = state.absorb(answer)
        return state

    def absorb(self, answer: a.Answer) -> "State":
        match answer:
            case a.Factors(values=values, against=against):
                facts = map(Fact.factor, values)
                more = Move(
                    Kind.REASONS, outcome=answer.outcome, side="against" if against else None
                )
                return replace(self, mind=self.mind.tell(*facts), inquiry=more)
            case a.Way():
                return self._offered(answer)
            case a.NoWay(question=question):
                return replace(self, inquiry=question)
            case a.Supposed(changes=changes) | a.Marked(changes=changes, correct=None):
                return replace(self, supposed=changes, focus=self.focus or tuple(changes))
            case a.Marked(changes=changes, correct=correct):
                return replace(self, supposed=changes, mind=self.mind.mark(changes, bool(correct)))
            case a.Argued():
                return self._argued(answer)
            case a.Accepted(objection=objection):
                conceded = self.person.conceded | {objection}
                return replace(self, person=replace(self.person, conceded=conceded))
            case a.Question(changes=changes):
                return replace(self, pending=answer, focus=tuple(changes))
            case a.Prompt():
                return replace(self, pending=answer)
        return self

    def said(self, kind: type[T]) -> Iterator[T]:
        """Every answer of that type that has not been undone, oldest first."""
        answers = (answer for exchange in self.history for answer in exchange.answers)
        return (answer for answer in answers if isinstance(answer, kind))

    @property
    def corrections(self) -> dict[str, Value]:
        """The values that the person has corrected, unless a reviewer has rejected that."""
        return {
            name: value
            for each in self.person.objections
            if each.ground is Ground.WRONG_DATA and self.rulings.get(each) is not False
            for name, value in each.changes
        }

    @property
    def countered(self) -> Point | None:
        """The point that the engine has just rebutted."""
        if self.stage is not Stage.COUNTERED:
            return None
        return next(filter(None, (_rebutted(each.lead) for each in reversed(self.history))))

    def _offered(self, way: a.Way) -> "State":
        return replace(
            self,
            engine=replace(self.engine, ways=(*self.engine.ways, way)),
            mind=self.mind.tell(Fact.way(way.changes)),
            inquiry=way.question,
            offer=way.changes,
            supposed=way.changes,
            focus=tuple(way.changes),
        )

    def _argued(self, argued: a.Argued) -> "State":
        rebutted = {point.objection for point in argued.dispute.points if point.rebuttal}
        person = PersonStore(argued.objections, self.person.conceded & rebutted)
        state = replace(self, dispute=argued.dispute, person=person, rulings=argued.rulings)
        if state.corrections == self.corrections:
            return state
        return replace(state, engine=EngineStore(), mind=self.mind.forget(), offer={}, supposed={})


def _rebutted(answer: a.Answer) -> Point | None:
    match answer:
        case a.Argued(event="raised", subjects=subjects, dispute=dispute):
            return next((each for each in map(dispute.point, subjects) if each.rebuttal), None)
        case a.Repeated(point=point) | a.Insisted(point=point) if point.rebuttal:
            return point
    return None


def _acts(exchange: Exchange) -> tuple[Act, ...]:
    """What an exchange amounts to in the protocol."""
    match first := exchange.lead:
        case a.Argued(event="raised") | a.Repeated() | a.Insisted():
            return Act.ARGUE, Act.ACKNOWLEDGE, Act.COUNTER if _rebutted(first) else Act.CONCEDE
        case a.Accepted() | a.Argued(event="retracted"):
            return (Act.ACCEPT,)
        case a.Question():
            return (Act.TAKE_QUIZ,)
        case a.Marked():
            return Act.ANSWER, Act.MARK
        case a.Prompt(awaiting=awaiting) if awaiting is not Awaiting.CONSENT:
            return (Act.CLARIFY,)
        case a.Remark(cue=a.Cue.FAREWELL):
            return (Act.END,)
        case a.Remark(cue=a.Cue.ASK_ON | a.Cue.DROPPED):
            return Act.AFFIRM, Act.REAFFIRM
    return (Act.EXPLAIN,)
