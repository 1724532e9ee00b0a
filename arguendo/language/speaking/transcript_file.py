"""The JSON transcript: the page, the full log, and the claims that can be checked."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Annotated, Any, Final, Literal

from pydantic import Field, TypeAdapter, ValidationError, with_config

from arguendo.corpora.domain import Domain
from arguendo.dialogue import answers as a
from arguendo.dialogue.checking import Finding, check
from arguendo.dialogue.claiming import Replay, claims
from arguendo.dialogue.claims import Claim
from arguendo.dialogue.dialogue import Turn, opened
from arguendo.dialogue.exchange import Exchange
from arguendo.dialogue.minutes import minutes
from arguendo.dialogue.moves import Kind, Move
from arguendo.dialogue.plain import as_data
from arguendo.dialogue.scene import Role, Scene
from arguendo.engine import checks
from arguendo.engine.case import Case, Decision
from arguendo.errors import InputError, ModelError
from arguendo.language.speaking.speaker import speak
from arguendo.language.speaking.transcript import page
from arguendo.language.speaking.transcript_page import Page
from arguendo.language.speaking.words import Words, printable

FORMAT = "arguendo-transcript"
VERSION: Final = 2


@dataclass(frozen=True)
class Logged:
    words: str | None  # exactly as typed; None for a button or a ruling
    moves: tuple[dict[str, Any], ...]
    reply: str
    undone: bool
    claims: tuple[Claim, ...]


@with_config(extra="forbid", allow_inf_nan=False)
@dataclass(frozen=True)
class Transcript:
    format: str
    version: Literal[1, 2]
    fingerprint: str
    role: Role
    record: a.Values
    page: Page
    claims: Annotated[tuple[Claim, ...], Field(min_length=1)]  # those of the page
    turns: tuple[Logged, ...]
    decision: Decision = Case.decision

    @classmethod
    def of(cls, w: Words, scene: Scene, log: Sequence[Turn]) -> "Transcript":
        replay, kept = (
            Replay(scene.opened, scene.role, scene.lodge),
            {*map(id, scene.state.history)},
        )
        turns = (
            Logged(
                turn.words,
                tuple(as_data(turn.moves)),
                speak(w, turn.answers),
                any(not each.aside and id(each) not in kept for each in turn.exchanges),
                replay.claims(turn),
            )
            for turn in log
        )
        taken = minutes(scene)
        own = claims(scene.record, scene.state, Exchange(Move(Kind.SUMMARY), (taken,)))
        head = taken.fingerprint, scene.role, scene.record.values
        body = page(w, taken), tuple(own), tuple(turns)
        return cls(FORMAT, VERSION, *head, *body, scene.record.decision)

    @classmethod
    def read(cls, path: Path) -> "Transcript":
        remedy = "Give a file saved by `arguendo chat --transcript FILE.json`."
        try:
            data = json.loads(path.read_bytes())
        except OSError as error:
            raise InputError(f"Can't read {path}: {error.strerror}. {remedy}") from None
        except (ValueError, RecursionError):
            raise InputError(f"{path} is damaged, or is not JSON. {remedy}") from None
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise InputError(f"{path} is not a transcript. {remedy}")
        if isinstance(version := data.get("version"), int) and version > VERSION:
            raise InputError(f"{path} is a version {version} transcript. Upgrade Arguendo.")
        try:
            return TypeAdapter(cls).validate_python(data)
        except ValidationError as error:
            place = printable(".".join(map(str, error.errors()[0]["loc"])))
            raise InputError(f"{path} is damaged at {place}. Restore the original.") from None

    def json(self) -> str:
        return json.dumps(as_data(self), indent=1, allow_nan=False) + "\n"

    def verify(self, domain: Domain, seconds: float) -> Iterator[tuple[int, int, Claim, Finding]]:
        """Each claim with its turn and its number, both from 1. The page is turn 0."""
        if self.fingerprint not in domain.versions:
            raise ModelError(
                f"The transcript is about model {printable(self.fingerprint[:12])}, but "
                f"{domain.name} is {domain.fingerprint[:12]}. Name the domain that decided."
            )
        record, seconds = self._case(domain.version(self.fingerprint)), checks.seconds(seconds)
        found: dict[str, Finding] = {}  # a dispute makes the same claims turn after turn
        for turn, made in enumerate((self.claims, *(each.claims for each in self.turns))):
            for number, claim in enumerate(made, 1):
                if (key := repr(claim)) not in found:
                    found[key] = check(record, claim, seconds)
                yield turn, number, claim, found[key]

    def _case(self, domain: Domain) -> Case:
        if domain.schema.medium != "table":
            return domain.case(self.record, *astuple(self.decision))
        if any(each.hidden and each.name not in self.record for each in domain.schema.features):
            raise InputError(
                "This is the applicant's copy, which lacks the hidden values that a check needs. "
                "Verify the reviewer's copy."
            )
        record = Case(domain.model, domain.rows, self.record, self.decision)
        return opened(record, self.role)
