"""Hears a line, takes the turn and words the reply."""

import logging
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Literal, TypeAlias, get_args

from arguendo.argumentation import Framework
from arguendo.argumentation.dispute import Dispute, Verdict
from arguendo.conversation.appeals import Nowhere, Store, lodge
from arguendo.conversation.points import Raised, raised
from arguendo.conversation.reply import Reply
from arguendo.dialogue import answers as a
from arguendo.dialogue.dialogue import Dialogue, Turn, opened
from arguendo.dialogue.exchange import Exchange
from arguendo.dialogue.explaining import decision
from arguendo.dialogue.minutes import Minutes, minutes
from arguendo.dialogue.moves import Kind, Move
from arguendo.dialogue.precedents import Precedent
from arguendo.dialogue.protocol import Stage
from arguendo.dialogue.scene import Role, Terms
from arguendo.dialogue.suggesting import suggestions
from arguendo.engine.case import Case
from arguendo.errors import InputError, extra
from arguendo.language.hearing import Listener, backends
from arguendo.language.hearing.intents import Unavailable
from arguendo.language.picturing import Picture, notebook, pictures
from arguendo.language.speaking import Words, speak
from arguendo.language.speaking.blur import Blur
from arguendo.language.speaking.disputes import caption
from arguendo.language.speaking.explanations import rows
from arguendo.language.speaking.steering import utterance
from arguendo.language.speaking.transcript import page, unveiled
from arguendo.language.speaking.transcript_page import Section
from arguendo.plumbing.frozen import cached_property, replace
from arguendo.schema import unknown

_log = logging.getLogger(__name__)

Format: TypeAlias = Literal["markdown", "html", "json"]


class Conversation:
    """One person's conversation about one case. With no `store`, an appeal is a file.

    An applicant is spoken to as the subject of the case, and never sees another person's record.
    Pass the `log` of an earlier conversation about the case to carry on from it. `standing`
    holds the rules that reviewers have made. With `vague`, thresholds are said in words.
    `hearing` names the back end: "embedded", "encoder", or the URL of a Rasa server.
    """

    def __init__(
        self,
        case: Case,
        role: Role = "applicant",
        *,
        store: Store | None = None,
        log: Iterable[Turn] = (),
        standing: Iterable[Precedent] = (),
        vague: bool = False,
        hearing: str = backends.EMBEDDED,
    ) -> None:
        if role not in get_args(Role):
            raise unknown("role", role, get_args(Role))
        self._hearing = hearing
        if hearing != backends.EMBEDDED:
            backends.ranker(hearing)  # a missing extra is named now, and not at the first line
        self._whole = case
        record = opened(case, role)
        self.words = Words(record.schema, role, Blur(record.values) if vague else None)
        # Not a method: with no cycle, a server frees a conversation as soon as it drops it.
        self._dialogue = Dialogue(record, role, partial(_lodge, self.words, store))
        self._dialogue.terms = Terms(vague=vague)
        self.follow(standing)
        self.replay(log)

    @property
    def case(self) -> Case:
        """The case as this role may see it, with any corrections."""
        return self._dialogue.scene.case

    @property
    def dispute(self) -> Dispute:
        return self._dialogue.state.dispute

    @property
    def verdict(self) -> Verdict:
        return self.dispute.verdict

    @property
    def vague(self) -> bool:
        return self._dialogue.terms.vague

    @property
    def budget(self) -> int | None:
        """How many more questions may be put to the model. An appeal needs none."""
        return self._dialogue.terms.budget

    @budget.setter
    def budget(self, left: int | None) -> None:
        self._dialogue.terms = replace(self._dialogue.terms, budget=left)

    def follow(self, standing: Iterable[Precedent]) -> None:
        """Take these as the standing rules, from the next turn on."""
        upheld = frozenset(each.objection for each in standing)
        self._dialogue.terms = replace(self._dialogue.terms, upheld=upheld)

    def replay(self, turns: Iterable[Turn]) -> None:
        """Catch up with turns that were taken elsewhere. No search is run again."""
        for turn in turns:
            self._dialogue.replay([turn])
            self._note(turn)

    def greeting(self) -> str:
        return speak(self.words, [decision(self._dialogue.record, opening=True)])

    @cached_property
    def listener(self) -> Listener:
        """Built when first needed, so that a front end can show its first screen before that."""
        return backends.listener(self._dialogue.record.schema, self._hearing)

    def hear(self, text: str) -> tuple[Move, ...]:
        """How a line would be understood now. No turn is taken."""
        return self._heard(text)[0]

    def _heard(self, text: str) -> tuple[tuple[Move, ...], str]:
        """The moves and, if the embedded back end had to stand in, a sentence that says so."""
        context = self._dialogue.context
        try:
            return self.listener.hear(text, context), ""
        except Unavailable as error:
            _log.warning("%s", error)
            embedded = backends.listener(self._dialogue.record.schema, backends.EMBEDDED)
            return embedded.hear(text, context), self.words("problem.unavailable")

    def rehearse(self, *moves: Move) -> Reply:
        """What `play` would reply. No turn is taken, and no appeal is made."""
        role = self._dialogue.role
        double = Conversation(self._whole, role, store=Nowhere(), log=self.log, vague=self.vague)
        double._dialogue.terms = self._dialogue.terms
        return double.play(*moves)

    def say(self, text: str) -> Reply:
        taken = self.length
        try:
            moves, notice = self._heard(text)
            reply = self._take(moves, text)
            return replace(reply, text=f"{notice}\n{reply.text}") if notice else reply
        except Exception as error:  # in hearing or in wording; the dialogue guards its own answers
            self._dialogue.log_fault("Could not take a turn", error)
            failed = Exchange(Move(Kind.UNKNOWN), (a.Remark(a.Cue.FAILED),))
            if self.length == taken:  # every line is a turn, which a server stores
                self._dialogue.replay([Turn((failed.move,), (failed,), text)])
            return self._reply((failed.move,), failed.answers)

    def play(self, *moves: Move) -> Reply:
        """Take a turn without words, as a button or a form does."""
        return self._take(moves, None)

    def _take(self, moves: tuple[Move, ...], words: str | None) -> Reply:
        turn = self._dialogue.play(moves, words)
        self._note(turn)
        reply = self._reply(moves, turn.answers)
        return replace(reply, pictures=partial(self.pictures, self.length))

    def _note(self, turn: Turn) -> None:
        if self.words.blur:
            self.words.blur.note(turn, self.case.values)

    def _reply(self, moves: tuple[Move, ...], answers: Sequence[a.Answer]) -> Reply:
        state = self._dialogue.state
        ways = [each.changes for each in answers if isinstance(each, a.Way)]
        marks = [each.correct for each in answers if isinstance(each, a.Marked)]
        return Reply(
            speak(self.words, answers),
            moves,
            dict(ways[-1]) if ways and not self.vague else {},
            state.dispute.verdict,
            dict(state.pending.changes) if isinstance(state.pending, a.Question) else None,
            marks[-1] if marks else None,
        )

    def rule(self, point: int, *, upheld: bool) -> Reply:
        """A reviewer's ruling on an open point, numbered as in the transcript."""
        return self.play(Move(Kind.UPHOLD if upheld else Kind.REJECT, count=point))

    def points(self) -> list[Raised]:
        conceded = self._dialogue.state.person.conceded
        return list(raised(self.words.general, self.dispute, conceded))

    def standing(self, point: int) -> Precedent:
        """An upheld point as a rule for everyone's arguments."""
        if not 1 <= point <= len(self.dispute.points):
            raise InputError(f"There is no point {point}. See the transcript for their numbers.")
        return Precedent.of(self.dispute.points[point - 1])

    @property
    def log(self) -> tuple[Turn, ...]:
        return tuple(self._dialogue.log)

    @property
    def length(self) -> int:
        """Of the log, without copying it."""
        return len(self._dialogue.log)

    def turn(self, number: int) -> Turn:
        """One turn of the log, counted from 1."""
        if not 1 <= number <= self.length:
            raise InputError(f"There is no turn {number}. Count from 1, up to {self.length}.")
        return self._dialogue.log[number - 1]

    @property
    def ended(self) -> bool:
        """Whether the person has said goodbye. They can still carry on."""
        return self._dialogue.state.stage is Stage.END

    def suggestions(self) -> list[str]:
        """Lines that the person might say next."""
        return [utterance(self.words, move) for move in suggestions(self._dialogue.scene)]

    def details(self) -> list[tuple[str, str]]:
        """The case as rows of label and value, with any corrections."""
        record = a.Record(self._dialogue.record.values, self._dialogue.state.corrections)
        return list(rows(self.words, record))

    def pictures(self, number: int) -> tuple[Picture, ...]:
        """Those of a turn of the log, counted from 1, drawn from the case as it was then."""
        turn, then = self.turn(number), self
        if number < self.length:
            role = self._dialogue.role
            then = Conversation(self._whole, role, log=self.log[:number], vague=self.vague)
            then.budget = self.budget
        return pictures(then, turn)

    def interact(self) -> None:
        """Chat in a notebook's cell, until a blank line or a goodbye."""
        with extra("notebook"):
            from IPython.display import display

        display({"text/html": self._repr_html_()}, raw=True)
        while line := input("> ").strip():
            display(self.say(line))
            if self.ended:
                break

    def _repr_html_(self) -> str:
        parts = [notebook.replied(self.greeting())]
        for number, turn in enumerate(self.log, 1):
            parts.append(notebook.said(turn.words) if turn.words else "")
            parts.append(notebook.replied(speak(self.words, turn.answers), self.pictures(number)))
        return "".join(parts)

    def framework(self) -> Framework[str]:
        """The dispute so far, with each argument named in words."""
        dispute = self.dispute
        names = {each: caption(self.words, each, dispute) for each in dispute.framework.arguments}
        attacks = ((names[source], names[target]) for source, target in dispute.framework.attacks)
        return Framework(names.values(), attacks)

    def summary(self) -> str:
        """What "summary" would say, without taking a turn."""
        return speak(self.words, [minutes(self._dialogue.scene)])

    def transcript(
        self,
        format: Format = "markdown",
        *,
        reviewer: bool = False,
        preface: Sequence[Section] = (),
    ) -> str:
        """The record of the dispute. As JSON it comes with the full log, and can be verified.

        Only the `reviewer`'s copy has hidden features, and the thresholds that `vague` withholds.
        """
        if format not in get_args(Format):
            raise unknown("format", format, get_args(Format))
        scene = self._dialogue.scene
        w = Words(scene.record.schema, scene.role) if reviewer else self.words
        written = page(w, minutes(scene))
        if reviewer and scene.record.schema.withheld:
            written = unveiled(written, self._whole)
        written = replace(written, sections=(*preface, *written.sections))
        if format != "json":
            return written.html() if format == "html" else written.markdown()
        if w.blur:
            raise InputError("A JSON transcript has exact thresholds. Choose markdown or html.")
        # Chatting starts sooner without all that checks claims.
        from arguendo.language.speaking.transcript_file import Transcript

        record = (
            scene.record.values
            if scene.record.schema.withheld and not reviewer
            else scene.record.source
        )
        return replace(Transcript.of(w, scene, self.log), page=written, record=record).json()


def _lodge(w: Words, store: Store | None, minutes: Minutes) -> a.Receipt:
    return lodge(page(w, minutes).markdown(), store)
