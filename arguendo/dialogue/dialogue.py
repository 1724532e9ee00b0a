"""One dialogue about one case: moves in, typed answers out, and a log that can be replayed."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from arguendo.argumentation.dispute import Dispute
from arguendo.dialogue import answers as a
from arguendo.dialogue.answering import resolve
from arguendo.dialogue.exchange import Exchange
from arguendo.dialogue.explaining import decision
from arguendo.dialogue.guarding import guarded
from arguendo.dialogue.minutes import Minutes
from arguendo.dialogue.moves import Awaiting, Context, Kind, Move, Task
from arguendo.dialogue.scene import Role, Scene, Terms
from arguendo.dialogue.settling import overdue
from arguendo.dialogue.state import State
from arguendo.dialogue.survey import survey
from arguendo.dialogue.weighing import weigh
from arguendo.engine.blackbox.guard import Fault
from arguendo.engine.case import Case
from arguendo.engine.media.case import in_parts
from arguendo.engine.media.exhibit import Parts
from arguendo.errors import InputError
from arguendo.plumbing.faults import whereabouts
from arguendo.plumbing.frozen import replace

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Turn:
    """One line of the person's: how it was understood, and what came of each move."""

    moves: tuple[Move, ...]
    exchanges: tuple[Exchange, ...]
    words: str | None = None  # exactly as typed

    @property
    def answers(self) -> tuple[a.Answer, ...]:
        return tuple(answer for exchange in self.exchanges for answer in exchange.answers)

    @property
    def queries(self) -> int:
        return sum(exchange.queries for exchange in self.exchanges)


def opened(case: Case, role: Role) -> Case:
    """The case as someone in this role may see it."""
    return case.disclosed() if role == "applicant" else case


class Dialogue:
    """`lodge` files an appeal. `log` holds the turns of an earlier dialogue, to resume it."""

    def __init__(
        self,
        case: Case,
        role: Role,
        lodge: Callable[[Minutes], a.Receipt],
        log: Iterable[Turn] = (),
    ) -> None:
        self._opened = case = opened(case, role)
        self.terms = Terms()
        self.role = role
        self.state = State(weigh(case))
        self.log: list[Turn] = []
        self.appeals: dict[a.Receipt, Dispute] = {}  # outside the state: undo can't recall one
        self._lodge = lodge
        self._earlier: list[State] = []  # the state before each turn that can be undone
        self._regrouped: tuple[Parts, Case] = ((), case)
        self._corrected: tuple[tuple[Case, a.Values], Case] = ((case, {}), case)
        self._surveys = survey(case), survey(case)  # held, so that they last between turns
        self._scene: Scene | None = None
        self.replay(log)

    def replay(self, turns: Iterable[Turn]) -> None:
        for turn in turns:
            self._take(turn.moves, turn.exchanges, turn.words)

    def play(self, moves: Sequence[Move], words: str | None = None) -> Turn:
        rulings = overdue(self.scene) if self.terms.upheld else ()
        return self._take(moves, map(self._exchange, chain(rulings, moves)), words)

    @property
    def record(self) -> Case:
        """What was decided on, in the parts that the person has chosen for it."""
        if (parts := self.state.parts) != self._regrouped[0]:
            self._regrouped = parts, in_parts(self._opened, parts)
        return self._regrouped[1]

    @property
    def scene(self) -> Scene:
        if self._scene and self._scene.state is self.state and self._scene.terms is self.terms:
            return self._scene
        record, corrections = key = self.record, self.state.corrections
        if key != self._corrected[0]:
            self._corrected = key, record.what_if(corrections) if corrections else record
            self._surveys = survey(record), survey(self._corrected[1])
        cases = self._opened, record, self._corrected[1]
        self._scene = Scene(*cases, self.state, self.role, self._lodge, self.appeals, self.terms)
        return self._scene

    @property
    def context(self) -> Context:
        state, case = self.state, self.scene.case
        last = state.history[-1].move if state.history else None
        awaiting, choices = None, tuple[Move, ...]()
        if isinstance(state.pending, a.Prompt):
            awaiting, choices = state.pending.awaiting, state.pending.choices
        elif state.pending:
            awaiting = Awaiting.OUTCOME if state.pending.task is Task.SIMULATE else Awaiting.TRUTH
        # "200 less than that" would give a threshold away.
        untold = state.offer if self.terms.vague else {}
        return Context(
            case.values,
            self.record.decided if self.record.overruled else case.outcome,
            {} if untold else state.offer,
            {name: each for name, each in state.supposed.items() if untold.get(name, ()) != each},
            state.focus,
            last,
            awaiting,
            choices,
        )

    def log_fault(self, what: str, error: Exception, level: int = logging.ERROR) -> None:
        """At a terminal the person sees the log, and a fault's message may quote a hidden value."""
        if self._opened.schema.withheld:
            _log.log(level, "%s\n%s", what, whereabouts(error.__cause__ or error))
        else:
            _log.log(level, "%s", what, exc_info=error)

    def _take(
        self, moves: Sequence[Move], exchanges: Iterable[Exchange], words: str | None = None
    ) -> Turn:
        """Fold in each exchange before drawing the next, which may depend on it."""
        taken: list[Exchange] = []
        marked = False
        try:
            for exchange in exchanges:
                taken.append(exchange)
                marked = self._fold(exchange, marked)
        finally:  # if Ctrl-C stops a later move, the log must still match the state
            if taken:
                self.log.append(Turn(tuple(moves), tuple(taken), words))
        return Turn(tuple(moves), tuple(taken), words)

    def _fold(self, exchange: Exchange, marked: bool) -> bool:
        """`marked`, and the result, say whether undo has a state from this turn to return to."""
        before, self.state = self.state, self.state.after(exchange)
        match exchange.lead:
            case a.Remark(cue=a.Cue.UNDONE):
                self.state = self._earlier.pop()
                return False
            case a.Argued(event="ruled"):
                self._earlier.clear()  # a ruling is not the person's to undo
                return False
            case a.Appealed(receipt=receipt):
                self.appeals.setdefault(receipt, before.dispute)
        if self.state is not before and not marked:
            self._earlier.append(before)
        return marked or self.state is not before

    def _exchange(self, move: Move) -> Exchange:
        move = resolve(self.state, move)
        if move.kind is Kind.UNDO:
            return Exchange(move, self._undo())
        if move.kind is Kind.REPEAT:
            said = (
                each
                for each in reversed(self.log)
                if Kind.REPEAT not in (m.kind for m in each.moves)
            )
            last = next((each.answers for each in said), (decision(self.record),))
            return Exchange(move, (a.Again(last),))
        try:
            return self._paid(Exchange(move, guarded(self.scene, move)))
        except InputError as error:
            return Exchange(move, (a.Refused(str(error)),))
        except Fault as fault:
            self.log_fault(f"The model failed on a {move.kind} move", fault, logging.WARNING)
            return Exchange(move, (a.Refused(str(fault)),))
        except Exception as error:
            # A fault of ours is said to be one, and never ends the conversation.
            self.log_fault(f"Could not answer a {move.kind} move", error)
            return Exchange(move, (a.Remark(a.Cue.FAILED),))

    def _paid(self, exchange: Exchange) -> Exchange:
        if (budget := self.terms.budget) is not None:
            self.terms = replace(self.terms, budget=max(budget - exchange.queries, 0))
        return exchange

    def _undo(self) -> tuple[a.Answer, ...]:
        if not self._earlier:
            return (a.Remark(a.Cue.NOTHING_TO_UNDO),)
        earlier, undone = self._earlier[-1], a.Remark(a.Cue.UNDONE)
        if any(
            each.move.kind is Kind.APPEAL for each in self.state.history[len(earlier.history) :]
        ):
            return undone, a.Remark(a.Cue.APPEAL_STAYS)
        return (undone, earlier.pending) if earlier.pending else (undone,)
