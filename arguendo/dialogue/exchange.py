"""A move with its answers, and what the two amount to in the protocol."""

from dataclasses import dataclass

from arguendo.argumentation.objections import Point
from arguendo.dialogue import answers as a
from arguendo.dialogue.moves import Awaiting, Kind, Move, bare, queries
from arguendo.dialogue.protocol import Act

_ASIDES = {a.Cue.FAILED, a.Cue.NOT_UNDERSTOOD, a.Cue.UNDONE, a.Cue.NOTHING_TO_UNDO}


@dataclass(frozen=True)
class Exchange:
    """A move as it was carried out (a "yes" becomes what was offered), and its answers."""

    move: Move
    answers: tuple[a.Answer, ...]

    @property
    def lead(self) -> a.Answer:
        """The answer that says what happened."""
        return next(each for each in self.answers if not isinstance(each, a.LeadIn))

    @property
    def aside(self) -> bool:
        """Whether it leaves the dialogue as it was, with any question still open."""
        match self.lead:
            case a.Again() | a.Help() | a.Mind() | a.Unusable() | a.Refused():
                return True
            case a.Remark(cue=cue):
                return cue in _ASIDES
        return self.move.kind is Kind.SUMMARY or self.move == bare(Kind.RECORD)

    @property
    def queries(self) -> int:
        """How many questions were put to the model."""
        spent = a.Spent in map(type, self.answers)
        return 0 if spent or isinstance(self.lead, (a.Prompt, a.Refused)) else queries(self.move)

    @property
    def rebutted(self) -> Point | None:
        match self.lead:
            case a.Argued(event="raised", subjects=subjects, dispute=dispute):
                return next((each for each in map(dispute.point, subjects) if each.rebuttal), None)
            case a.Repeated(point=point) | a.Insisted(point=point) if point.rebuttal:
                return point
        return None

    @property
    def acts(self) -> tuple[Act, ...]:
        match self.lead:
            case a.Argued(event="raised") | a.Repeated() | a.Insisted():
                return Act.ARGUE, Act.ACKNOWLEDGE, Act.COUNTER if self.rebutted else Act.CONCEDE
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
        resumed = isinstance(self.answers[-1], a.Question)
        return (Act.EXPLAIN, Act.TAKE_QUIZ) if resumed else (Act.EXPLAIN,)
