"""All that must be known of a conversation before a turn, read in one query."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from arguendo.dialogue.scene import Role
from arguendo.review import credentials, links
from arguendo.review.database import Database
from arguendo.review.lodging import PREVAILING, Status
from arguendo.review.refusals import Missing, Unauthorised
from arguendo.review.tables import (
    LAST_TURN,
    appeals,
    cases,
    conversations,
    now,
    rules,
    tokens,
    turns,
)


@dataclass(frozen=True)
class Ticket:
    """A conversation, and a token that claims to open it."""

    id: str
    token: str = field(repr=False)


class Head(NamedTuple):
    """In the order of the query's columns."""

    id: str
    case_id: str
    role: Role
    public: bool
    reference: str | None
    title: str
    model: str
    turns: int
    spent: int  # of the case's budget
    rules: int  # the revision of the standing rules
    appeal: str | None
    appeal_status: Status | None
    appealed_in: str | None
    # Only for the holder of a ticket:
    expires: datetime | None = None
    request: str | None = None
    reply: str | None = None


_paid, _retried = turns.alias(), turns.alias()
_SPENT = (
    sa.select(_paid.c.spent + _paid.c.queries)
    .where(_paid.c.case_id == cases.c.id, _paid.c.spent.is_not(None))
    .order_by(_paid.c.spent.desc())
    .limit(1)
)
_HEAD = (
    sa.select(
        *conversations.c["id", "case_id", "role"],
        *cases.c["public", "reference", "title", "model"],
        sa.func.coalesce(turns.c.number, 0).label("turns"),
        sa.func.coalesce(_SPENT.scalar_subquery(), 0).label("spent"),
        # Rules are only ever added or withdrawn, so this grows with every change to them.
        sa.select(sa.func.count() + sa.func.count(rules.c.withdrawn)).label("rules"),
        appeals.c.reference.label("appeal"),
        appeals.c.status.label("appeal_status"),
        appeals.c.conversation_id.label("appealed_in"),
    )
    .join_from(conversations, cases)
    .outerjoin_from(conversations, turns, LAST_TURN)
    .outerjoin_from(conversations, appeals, (appeals.c.case_id == cases.c.id) & PREVAILING)
    .where(conversations.c.id == sa.bindparam("id"))
)
_ADMITTED = (
    _HEAD.add_columns(tokens.c.expires, _retried.c.request, _retried.c.reply)
    .join_from(conversations, tokens)
    .outerjoin_from(
        conversations,
        _retried,
        (_retried.c.conversation_id == conversations.c.id)
        & (_retried.c.key == sa.bindparam("key")),
    )
    .where(tokens.c.digest == sa.bindparam("digest"))
)


def admit(db: Database, ticket: Ticket, key: str | None = None) -> Head:
    """The head, with the `request` and `reply` of any turn that was stored under `key`."""
    asked = {"id": ticket.id, "digest": credentials.digest(ticket.token), "key": key}
    row = db.first(_ADMITTED, asked)
    if row is None or not _current(db, head := Head(*row)):
        raise Unauthorised("This token does not open this conversation, or no longer does.")
    return head


def _current(db: Database, head: Head) -> bool:
    if head.expires is None or not _expired(head):
        return True
    if head.role != "applicant":
        return False
    with db.read() as c:
        return links.admits(c, head.case_id, head.expires)


def _expired(head: Head) -> bool:
    return head.expires is not None and head.expires <= now()


def closed(head: Head) -> str | None:
    """Why an admitted ticket can take no more turns, if it can't."""
    if head.role == "applicant" and head.appeal_status == "overturned":
        return "A reviewer has overturned this decision, so there is nothing more to argue."
    if _expired(head):
        return "Your link has expired, so this chat is closed. You can still follow your appeal."
    return None


def read(c: sa.Connection, conversation: str) -> Head:
    """For a reviewer, who needs no token."""
    if row := c.execute(_HEAD, {"id": conversation}).first():
        return Head(**row._asdict())
    raise Missing("This conversation has been erased.")
