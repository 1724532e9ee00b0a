"""Stored conversations. A turn is on disk before its reply is handed back."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import sqlalchemy as sa

from arguendo.argumentation.dispute import Verdict
from arguendo.conversation import Conversation, Format
from arguendo.dialogue.moves import Kind, Move
from arguendo.dialogue.scene import Role
from arguendo.errors import InputError
from arguendo.language.speaking.steering import utterance
from arguendo.review import credentials, describing, heads, links, lodging, saving
from arguendo.review.accounts import Account
from arguendo.review.cases import Cases, Filed, fetch
from arguendo.review.database import Database
from arguendo.review.heads import Head, Ticket
from arguendo.review.policy import Policy
from arguendo.review.refusals import Conflict, Forbidden
from arguendo.review.seats import Seat, Seats
from arguendo.review.tables import LAST_TURN, conversations, now, tokens, turns
from arguendo.schema import Medium, Value

MOST_TURNS = 1000
"""In one conversation. After that it takes only an appeal."""

_APPEAL = (Move(Kind.APPEAL),)


@dataclass(frozen=True)
class View:
    """A conversation as its holder may see it."""

    id: str
    role: Role
    title: str
    reference: str | None
    greeting: str
    outcome: describing.Outcome
    verdict: Verdict
    quiz: dict[str, Value] | None
    details: list[describing.Detail]
    features: list[describing.Feature]
    values: dict[str, Value]  # with any corrections
    suggestions: list[str]
    budget: int | None
    turns: list[dict[str, Any]]  # one for each that was posted, as it was answered
    appeals: list[lodging.Appeal]
    kind: Medium
    explained: bool  # false if the model did not decide, and so tells this person nothing
    closed: str | None  # why it takes no more turns


class Conversations:
    def __init__(self, db: Database, cases: Cases, seats: Seats, policy: Policy) -> None:
        self._db, self._cases, self._seats, self._policy = db, cases, seats, policy

    def start(self, filed: Filed, role: Role = "applicant") -> Ticket:
        with self._db.write(exclusive=filed.reference is not None) as c:
            return _ticket(c, _begin(c, self._cases.file(c, filed).id, role))

    def enter(self, link: str, *, resume: bool) -> Ticket:
        """By a private link. To `resume` is to join the case's latest conversation, if any."""
        with self._db.write(exclusive=True) as c:
            way = links.follow(c, link)
            latest = _latest(c, way.case_id) if resume else None
            conversation = latest or _begin(c, way.case_id, "applicant")
            return _ticket(c, conversation, link_id=way.id, expires=way.expires)

    def question(self, case_id: str, analyst: Account) -> Ticket:
        """An analyst's conversation about the whole case, for as long as they are signed in."""
        with self._db.write(exclusive=True) as c:
            conversation = _begin(c, fetch(c, case_id).id, "analyst")
            return _ticket(c, conversation, session=analyst.session, expires=analyst.expires)

    def applicant(self, ticket: Ticket) -> Head:
        """The conversation's head, if the ticket is that of the person whose case it is."""
        head = heads.admit(self._db, ticket)
        if head.role != "applicant":
            raise Forbidden("Only the person whose case it is can do that.")
        return head

    @contextmanager
    def visit(self, ticket: Ticket) -> Iterator[Conversation]:
        """Lends the conversation, to be read. Only `take` may add a turn."""
        with self._admitted(ticket) as head, self._seats.sit(head) as seat:
            yield seat.chat

    def view(self, ticket: Ticket) -> View:
        with self._admitted(ticket) as head, self._seats.sit(head) as seat, self._db.read() as c:
            chat, posted = seat.chat, saving.posted(c, head.id)
            return View(
                head.id,
                head.role,
                head.title,
                head.reference,
                chat.greeting(),
                describing.outcome(chat.case.schema, seat.case.decided),
                chat.verdict,
                posted[-1]["quiz"] if posted and posted[-1]["number"] == head.turns else None,
                describing.details(chat),
                describing.features(chat.case.schema),
                dict(chat.case.values),
                chat.suggestions(),
                chat.budget,
                posted,
                lodging.of_case(c, head.case_id) if head.role == "applicant" else [],
                chat.case.schema.medium,
                explained=head.role != "applicant" or seat.case.decided == seat.case.outcome,
                closed=heads.closed(head),
            )

    def transcript(self, ticket: Ticket, format: Format) -> str:
        with self._admitted(ticket) as head, self._seats.sit(head) as seat, self._db.read() as c:
            appeals = lodging.of_case(c, head.case_id)
            return describing.transcript(seat.chat, appeals, format, reviewer=False)

    def take(self, ticket: Ticket, said: str | Sequence[Move], key: str | None = None) -> str:
        """The reply, as JSON. A turn sent again with the same `key` is not taken twice."""
        said = said if isinstance(said, str) else tuple(said)
        key = credentials.digest(key) if key else None
        return saving.persistently(lambda: self._take(ticket, said, key))

    def _take(self, ticket: Ticket, said: str | tuple[Move, ...], key: str | None) -> str:
        request = credentials.digest(repr(said)) if key else None
        with self._admitted(ticket, key) as head:
            if head.reply is not None:
                if head.request != request:
                    raise InputError("That Idempotency-Key came with another turn. Use a new one.")
                return head.reply
            if reason := heads.closed(head):
                raise Conflict(reason)
            if head.turns >= MOST_TURNS and (said != _APPEAL or head.appeal):
                raise Conflict("This conversation is full. You can still appeal, or start another.")
            with self._seats.sit(head) as seat:
                before, reply = seat.chat.dispute, _answer(head, seat, said)
                lodged, stored = seat.clerk.lodged, json.dumps(reply, allow_nan=False)
                days = self._policy.appeal_days
                also = partial(saving.save_appeal, head, lodged, days) if lodged else None
                saving.save(
                    self._db, head, seat, before, also, key=key, request=request, reply=stored
                )
                return stored

    @contextmanager
    def _admitted(self, ticket: Ticket, key: str | None = None) -> Iterator[Head]:
        with self._seats.lock(ticket.id):
            yield heads.admit(self._db, ticket, key)


def _answer(head: Head, seat: Seat, said: str | tuple[Move, ...]) -> dict[str, Any]:
    chat = seat.chat
    if isinstance(said, str):
        words, reply = said, chat.say(said)
    else:
        words = "\n".join(move.words or utterance(chat.words, move) for move in said)
        reply = chat.play(*said)
    return reply.json() | {
        "number": head.turns + 1,
        "at": now().isoformat().replace("+00:00", "Z"),
        "said": words,
        "suggestions": chat.suggestions(),
        "budget": chat.budget,
        "appeal": seat.clerk.lodged,
    }


def _begin(c: sa.Connection, case_id: str, role: Role) -> str:
    conversation = credentials.identifier()
    c.execute(conversations.insert(), {"id": conversation, "case_id": case_id, "role": role})
    return conversation


def _latest(c: sa.Connection, case_id: str) -> str | None:
    query = sa.select(conversations.c.id).filter_by(case_id=case_id, role="applicant")
    query = query.outerjoin_from(conversations, turns, LAST_TURN).where(
        sa.func.coalesce(turns.c.number, 0) < MOST_TURNS
    )
    active = sa.func.coalesce(turns.c.at, conversations.c.created)
    latest: str | None = c.scalar(query.order_by(active.desc()).limit(1))
    return latest


def _ticket(c: sa.Connection, conversation: str, **source: Any) -> Ticket:
    token = credentials.token()
    row = {"digest": credentials.digest(token), "conversation_id": conversation}
    c.execute(tokens.insert(), row | source)
    return Ticket(conversation, token)
