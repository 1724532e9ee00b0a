"""The reviewer's side of appeals: the queue, the evidence, questions and rulings."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, TypeAlias

import sqlalchemy as sa

from arguendo.argumentation.dispute import Verdict
from arguendo.conversation import Conversation, Format, Raised
from arguendo.review import credentials, describing, heads, history, lodging, saving
from arguendo.review.cases import Row
from arguendo.review.database import Database
from arguendo.review.heads import Head
from arguendo.review.lodging import UNDECIDED, Appeal, Decision, Status
from arguendo.review.refusals import Conflict, Missing
from arguendo.review.seats import Seat, Seats
from arguendo.review.tables import LENGTH, appeals, cases, conversations, now, turns

Stage: TypeAlias = Literal["open", "closed", "all"]
"""Which part of a queue to list."""

_STAGES = {"open": UNDECIDED, "closed": ~UNDECIDED, "all": sa.true()}
_JUDGED_TURN = (turns.c.conversation_id == conversations.c.id) & (
    turns.c.number == sa.func.coalesce(appeals.c.heard, LENGTH)
)
_LISTED = (
    sa.select(appeals, cases.c.reference.label("case"), cases.c.title, turns.c.verdict)
    .join_from(appeals, cases)
    .join_from(appeals, conversations)
    .join_from(conversations, turns, _JUDGED_TURN)
)


@dataclass(frozen=True)
class Queued:
    reference: str
    status: Status
    lodged: datetime
    due: datetime
    overdue: bool
    case: str | None
    title: str
    verdict: Verdict


@dataclass(frozen=True)
class Queue:
    total: int
    items: list[Queued]


@dataclass(frozen=True)
class Dossier(Appeal):
    """An appeal with its evidence. Nothing is hidden from a reviewer."""

    case: str | None
    title: str
    model: str
    outcome: describing.Outcome  # as recorded
    modelled: describing.Outcome  # the model's own
    verdict: Verdict
    details: list[describing.Detail]  # as on record
    hidden: list[str]  # the names of those that the person must not learn
    points: list[Raised]
    transcript: str
    turns: list[dict[str, Any]]
    revision: str  # it changes with the points and the history


class Appeals:
    def __init__(self, db: Database, seats: Seats) -> None:
        self._db, self._seats = db, seats

    def queue(self, stage: Stage, offset: int, limit: int) -> Queue:
        """Undecided appeals by their due date, and others with the latest first."""
        order = appeals.c.due if stage == "open" else appeals.c.lodged.desc()
        page = _LISTED.where(_STAGES[stage]).order_by(order).offset(offset).limit(limit)
        with self._db.read() as c:
            count = sa.select(sa.func.count(appeals.c.reference)).where(_STAGES[stage])
            return Queue(c.execute(count).scalar_one(), [*map(_queued, c.execute(page))])

    def dossier(self, reference: str) -> Dossier:
        with self._seated(reference) as (head, seat), self._db.read() as c:
            row = lodging.find(c, reference)
            case, chat, appeal = seat.case, _as_heard(seat, row), lodging.show(c, row)
            return Dossier(
                **vars(appeal),
                case=head.reference,
                title=head.title,
                model=head.model,
                outcome=describing.outcome(case.schema, case.decided),
                modelled=describing.outcome(case.schema, case.outcome),
                verdict=chat.verdict,
                details=describing.details(Conversation(case, "analyst")),
                hidden=[each.name for each in case.schema.features if each.hidden],
                points=chat.points(),
                transcript=describing.transcript(chat, [appeal], reviewer=True),
                turns=[t for t in saving.posted(c, head.id) if t["number"] <= chat.length],
                revision=_revision(chat, appeal),
            )

    @contextmanager
    def visit(self, reference: str) -> Iterator[Conversation]:
        """Lends the person's conversation, to be read."""
        with self._seated(reference) as (_, seat):
            with self._db.read() as c:
                row = lodging.find(c, reference)
            yield _as_heard(seat, row)

    def transcript(self, reference: str, format: Format) -> str:
        with self.visit(reference) as chat, self._db.read() as c:
            appeal = lodging.show(c, lodging.find(c, reference))
            return describing.transcript(chat, [appeal], format, reviewer=True)

    def case_id(self, reference: str) -> str:
        with self._db.read() as c:
            return str(lodging.find(c, reference).case_id)

    def rule(self, reference: str, by: str, point: int, upheld: bool, seen: str | None) -> None:
        """Accept or reject an open point. `seen` is its text as the reviewer read it."""

        def attempt() -> None:
            with self._seated(reference) as (head, seat):
                text, before = _open_point(seat.chat, point, seen).text, seat.chat.dispute
                seat.chat.rule(point, upheld=upheld)
                facts = {"upheld": upheld, "verdict": seat.chat.verdict}

                def note(c: sa.Connection) -> None:
                    lodging.find_undecided(c, reference)
                    history.record(c, "appeal.point", reference, head.case_id, by, text, **facts)

                saving.save(self._db, head, seat, before, note)

        saving.persistently(attempt)

    def ask(self, reference: str, by: str, question: str) -> None:
        with self._db.write(exclusive=True) as c:
            case_id = lodging.find_undecided(c, reference).case_id
            lodging.change(c, reference, status="waiting")
            history.record(c, "appeal.question", reference, case_id, by, question)

    def decide(
        self, reference: str, by: str, decision: Decision, reason: str, seen: str | None
    ) -> None:
        """Final, though the person can appeal anew. `seen` is the revision that was read."""
        with self._seated(reference) as (head, seat), self._db.write(exclusive=True) as c:
            appeal = lodging.show(c, lodging.find_undecided(c, reference))
            if seen not in (None, _revision(seat.chat, appeal)):
                raise Conflict("This appeal has changed since you read it. Read it, then rule.")
            lodging.change(c, reference, status=decision, ruled=now(), heard=head.turns)
            history.record(
                c, "appeal.ruled", reference, head.case_id, by, reason, decision=decision
            )

    @contextmanager
    def _seated(self, reference: str) -> Iterator[tuple[Head, Seat]]:
        with self._db.read() as c:
            conversation = lodging.find(c, reference).conversation_id
        with self._seats.lock(conversation):
            with self._db.read() as c:
                head = heads.read(c, conversation)
            with self._seats.sit(head) as seat:
                yield head, seat


def _as_heard(seat: Seat, appeal: Row) -> Conversation:
    """The person may talk on after a ruling, but that is no part of what was ruled on."""
    chat = seat.chat
    if appeal.heard in (None, chat.length):
        return chat
    return Conversation(seat.case, log=chat.log[: appeal.heard], vague=chat.vague)


def _revision(chat: Conversation, appeal: Appeal) -> str:
    """Mere questions leave it alone, or a person could put off a ruling by chatting."""
    points = [(each.text, each.words, each.status) for each in chat.points()]
    return credentials.digest(json.dumps([points, len(appeal.history)]))[:16]


def _queued(row: Row) -> Queued:
    dates = row.lodged, row.due, lodging.overdue(row)
    return Queued(row.reference, row.status, *dates, row.case, row.title, Verdict(row.verdict))


def _open_point(chat: Conversation, number: int, seen: str | None) -> Raised:
    """The person may go on arguing while a reviewer reads, which can renumber the points."""
    point = next((each for each in chat.points() if each.number == number), None)
    if seen is not None and (point is None or point.text != seen):
        raise Conflict("The points have changed since you read them. Reload the appeal.")
    if point is None:
        raise Missing(f"This appeal has no point {number}.")
    if point.status not in ("open", "upheld", "rejected"):
        raise Conflict(f"Point {number} is {point.status}, so it takes no ruling.")
    return point
