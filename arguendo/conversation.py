"""Words in, words out: the one door for every front end.

>>> from arguendo import Conversation, Domain
>>> chat = Conversation(Domain.load("credit").persona(1))
>>> chat.say("why, despite my age?").moves[0].despite
('age',)
"""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from pathlib import Path
from typing import Literal, Protocol, TypeAlias, get_args

from arguendo.argumentation import Framework
from arguendo.argumentation.dispute import Verdict
from arguendo.dialogue import answers as a
from arguendo.dialogue.dialogue import Dialogue, Turn
from arguendo.dialogue.minutes import Minutes, minutes
from arguendo.dialogue.moves import Kind, Move
from arguendo.dialogue.protocol import Stage
from arguendo.dialogue.scene import Role
from arguendo.dialogue.suggesting import suggestions
from arguendo.engine.case import Case
from arguendo.errors import InputError
from arguendo.language.hearing import Listener
from arguendo.language.speaking import Words, speak
from arguendo.language.speaking.disputes import caption
from arguendo.language.speaking.explanations import rows
from arguendo.language.speaking.steering import utterance
from arguendo.language.speaking.transcript import page
from arguendo.schema import Value, unknown

_log = logging.getLogger(__name__)

Format: TypeAlias = Literal["markdown", "html", "json"]

PRIVATE = 0o600
"""The mode of a transcript file, which holds a person's record."""

# A listener keeps no state and takes a while to build, so a domain's conversations share one.
_listener = lru_cache(maxsize=16)(Listener)


class Store(Protocol):
    """Where appeals go."""

    def lodge(self, transcript: str) -> str:
        """Put an appeal before a reviewer, and return the reference to give the person."""


@dataclass(frozen=True)
class Reply:
    text: str
    moves: tuple[Move, ...]  # how the line was understood
    changes: Mapping[str, Value]  # the counterfactual that this reply offers
    verdict: Verdict
    quiz: Mapping[str, Value] | None  # the changes that an open quiz question asks about
    correct: bool | None  # whether the quiz answer just given was right

    def __str__(self) -> str:
        return self.text


class Conversation:
    """One person's conversation about one case. With no `store`, an appeal is a file.

    An applicant is spoken to as the subject of the case, and never sees another person's record.
    Pass the `log` of an earlier conversation about the case to carry on from it.
    """

    def __init__(
        self,
        case: Case,
        role: Role = "applicant",
        *,
        store: Store | None = None,
        log: Iterable[Turn] = (),
    ) -> None:
        if role not in get_args(Role):
            raise unknown("role", role, get_args(Role))
        self._store = store
        self._words = Words(case.schema, role)
        self._dialogue = Dialogue(case, role, self._lodge, log)

    def greeting(self) -> str:
        return speak(self._words, [a.Decided(self._dialogue.record.outcome, opening=True)])

    @cached_property
    def listener(self) -> Listener:
        """Built when first needed, so that a front end can show its first screen before that."""
        return _listener(self._dialogue.record.schema)

    def say(self, text: str) -> Reply:
        try:
            return self._take(self.listener.hear(text, self._dialogue.context), text)
        except Exception:  # in hearing or in wording; the dialogue guards its own answers
            _log.exception("Could not take a turn")
            return self._reply((Move(Kind.UNKNOWN),), [a.Remark(a.Cue.FAILED)])

    def play(self, *moves: Move) -> Reply:
        """Take a turn without words, as a button or a form does."""
        return self._take(moves, None)

    def _take(self, moves: tuple[Move, ...], words: str | None) -> Reply:
        return self._reply(moves, self._dialogue.play(moves, words).answers)

    def _reply(self, moves: tuple[Move, ...], answers: Sequence[a.Answer]) -> Reply:
        state = self._dialogue.state
        ways = [each.changes for each in answers if isinstance(each, a.Way)]
        marks = [each.correct for each in answers if isinstance(each, a.Marked)]
        return Reply(
            speak(self._words, answers),
            moves,
            dict(ways[-1]) if ways else {},
            state.dispute.verdict,
            dict(state.pending.changes) if isinstance(state.pending, a.Question) else None,
            marks[-1] if marks else None,
        )

    def rule(self, point: int, *, upheld: bool) -> Reply:
        """A reviewer's ruling on an open point, numbered as in the transcript."""
        return self.play(Move(Kind.UPHOLD if upheld else Kind.REJECT, count=point))

    @property
    def log(self) -> tuple[Turn, ...]:
        return tuple(self._dialogue.log)

    @property
    def ended(self) -> bool:
        """Whether the person has said goodbye. They can still carry on."""
        return self._dialogue.state.stage is Stage.END

    def suggestions(self) -> list[str]:
        """Lines that the person might say next."""
        return [utterance(self._words, move) for move in suggestions(self._dialogue.scene)]

    def details(self) -> list[tuple[str, str]]:
        """The case as rows of label and value, with any corrections."""
        record = a.Record(self._dialogue.record.values, self._dialogue.state.corrections)
        return list(rows(self._words, record))

    def framework(self) -> Framework[str]:
        """The dispute so far, with each argument named in words."""
        dispute = self._dialogue.state.dispute
        names = {each: caption(self._words, each, dispute) for each in dispute.framework.arguments}
        attacks = ((names[source], names[target]) for source, target in dispute.framework.attacks)
        return Framework(names.values(), attacks)

    def summary(self) -> str:
        """What "summary" would say, without taking a turn."""
        return speak(self._words, [minutes(self._dialogue.scene)])

    def transcript(self, format: Format = "markdown") -> str:
        """The page for a reviewer. As JSON it comes with the full log, and can be verified."""
        if format not in get_args(Format):
            raise unknown("format", format, get_args(Format))
        if format == "json":  # chatting starts sooner without all that checks claims
            from arguendo.language.speaking.transcript_file import Transcript

            return Transcript.of(self._words, self._dialogue.scene, self._dialogue.log).json()
        written = page(self._words, minutes(self._dialogue.scene))
        return written.html() if format == "html" else written.markdown()

    def _lodge(self, minutes: Minutes) -> a.Receipt:
        transcript = page(self._words, minutes).markdown()
        if self._store:
            return a.Receipt(self._store.lodge(transcript), sent=True)
        return a.Receipt(str(_write_appeal(transcript)), sent=False)


def _write_appeal(transcript: str) -> Path:
    """A new file in the working folder."""
    for number in count(1):
        path = Path(f"arguendo-appeal-{number}.md")
        try:
            path.touch(PRIVATE, exist_ok=False)
            path.write_text(transcript, encoding="utf-8")
            break
        except FileExistsError:
            continue
        except OSError as error:
            raise InputError(
                f"The appeal was not saved as {path}: {error.strerror}. "
                "Make sure that this folder can be written to, then appeal again."
            ) from error
    return path
