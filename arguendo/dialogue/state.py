"""The state of a dialogue: a fold over what was said, which never runs a search again."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from arguendo.argumentation.dispute import Dispute
from arguendo.argumentation.objections import Changes, Ground, Objection, Point
from arguendo.dialogue import answers as a
from arguendo.dialogue import learning
from arguendo.dialogue.box_answers import Regrouped, Tuned
from arguendo.dialogue.commitments import EngineStore, PersonStore
from arguendo.dialogue.exchange import Exchange
from arguendo.dialogue.moves import Kind, Move
from arguendo.dialogue.protocol import Stage, advance
from arguendo.engine.blackbox.surrogate import Tuning
from arguendo.engine.media.exhibit import Parts
from arguendo.mentalmodel import MentalModel
from arguendo.plumbing.frozen import replace
from arguendo.schema import Value

T = TypeVar("T", bound=a.Answer)


@dataclass(frozen=True)
class Quiz:
    broached: bool = False  # it has been offered or asked for
    last: tuple[str, ...] = ()  # the features of the last question
    lean: int = 0  # how many more of its cases flipped the outcome than kept it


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
    heard: frozenset[Changes] = frozenset()  # the what-ifs whose outcome has been given or asked
    cues: frozenset[a.Cue] = frozenset()  # the remarks made so far
    quiz: Quiz = field(default_factory=Quiz)
    tuning: Tuning = field(default_factory=Tuning)
    parts: Parts = ()  # of a text or a picture, once it has been regrouped
    history: tuple[Exchange, ...] = ()
    kinds: frozenset[Kind] = frozenset()  # of the moves in the history

    def after(self, exchange: Exchange) -> "State":
        if exchange.aside:
            return self
        kind = exchange.move.kind
        state = replace(
            self,
            stage=advance(self.stage, exchange.acts),
            mind=learning.from_move(self.mind, exchange.move),
            inquiry=exchange.move if kind is Kind.TEACH else self.inquiry,
            focus=exchange.move.features or self.focus,
            pending=None,
            history=(*self.history, exchange),
            kinds=self.kinds if kind in self.kinds else self.kinds | {kind},
        )
        for answer in exchange.answers:
            state = state.absorb(answer)
        return state

    def absorb(self, answer: a.Answer) -> "State":
        state = self._after_answer(answer)
        return replace(state, mind=learning.from_answer(state.mind, answer))

    def _after_answer(self, answer: a.Answer) -> "State":
        match answer:
            case a.Factors(outcome=outcome, against=against):
                side: Literal["against"] | None = "against" if against else None
                return replace(self, inquiry=Move(Kind.REASONS, outcome=outcome, side=side))
            case a.Way():
                return self._offered(answer)
            case a.NoWay(question=question):
                ends = self.engine.dead_ends
                ends = (*ends, answer) if answer.proven and answer not in ends else ends
                return replace(self, inquiry=question, engine=replace(self.engine, dead_ends=ends))
            case a.Supposed(changes=changes):
                return replace(self._suppose(changes), focus=self.focus or tuple(changes))
            case a.Argued():
                return self._argued(answer)
            case a.Accepted(objection=objection):
                conceded = self.person.conceded | {objection}
                return replace(self, person=replace(self.person, conceded=conceded))
            case a.Question() | a.Marked() | a.Prompt():
                return self._asked(answer)
            case Tuned() | Regrouped():
                return self._reshaped(answer)
            case a.Remark(cue=cue):
                return replace(self, cues=self.cues | {cue})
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
        return next(filter(None, (each.rebutted for each in reversed(self.history))))

    def _suppose(self, changes: a.Values) -> "State":
        return replace(self, supposed=changes, heard=self.heard | {(*changes.items(),)})

    def _offered(self, way: a.Way) -> "State":
        return replace(
            self._suppose(way.changes),
            engine=replace(self.engine, ways=(*self.engine.ways, way)),
            inquiry=way.question,
            offer=way.changes,
            focus=tuple(way.changes),
        )

    def _asked(self, answer: a.Question | a.Marked | a.Prompt) -> "State":
        quiz = self.quiz
        if isinstance(answer, a.Prompt):
            broached = quiz.broached or answer.choices[0].kind is Kind.QUIZ
            return replace(self, pending=answer, quiz=replace(quiz, broached=broached))
        if isinstance(answer, a.Marked):
            return replace(self, quiz=replace(quiz, lean=quiz.lean + (1 if answer.flips else -1)))
        names = tuple(answer.changes)
        quiz = Quiz(True, names, quiz.lean)
        return replace(self._suppose(answer.changes), pending=answer, focus=names, quiz=quiz)

    def _reshaped(self, answer: Tuned | Regrouped) -> "State":
        """What was told of the old parts may not hold of the new. Objections stay."""
        if isinstance(answer, Tuned):
            return replace(self, tuning=answer.tuning)
        state = replace(self, parts=answer.parts, dispute=answer.dispute, focus=answer.new)
        state = replace(state, engine=EngineStore(), offer={}, supposed={}, heard=frozenset())
        return replace(state, inquiry=None, mind=MentalModel(detail=self.mind.detail))

    def _argued(self, argued: a.Argued) -> "State":
        rebutted = {point.objection for point in argued.dispute.points if point.rebuttal}
        person = PersonStore(argued.objections, self.person.conceded & rebutted)
        state = replace(self, dispute=argued.dispute, person=person, rulings=argued.rulings)
        if state.corrections == self.corrections:
            return state
        state = replace(state, engine=EngineStore(), offer={}, supposed={}, heard=frozenset())
        return replace(state, mind=self.mind.afresh())
