"""A device's key, as a token that opens whichever conversation the device now holds."""

import sqlalchemy as sa

from arguendo.review import credentials, heads
from arguendo.review.database import Database
from arguendo.review.heads import Ticket
from arguendo.review.tables import tokens

PREFIX = "mirror:"
"""Makes a token of a key. No other token has it, so a key can't displace one."""


def show(db: Database, ticket: Ticket, key: str) -> None:
    """The key lasts no longer than the ticket does."""
    digest = credentials.digest(PREFIX + key)
    heads.admit(db, ticket)
    with db.write(exclusive=True) as c:
        own = c.execute(tokens.select().filter_by(digest=credentials.digest(ticket.token))).first()
        c.execute(tokens.delete().filter_by(digest=digest))
        if own:  # else it was revoked just now
            c.execute(tokens.insert(), {**own._asdict(), "digest": digest})


def hide(db: Database, ticket: Ticket, key: str) -> None:
    digest = credentials.digest(PREFIX + key)
    with db.write() as c:
        c.execute(tokens.delete().filter_by(digest=digest, conversation_id=ticket.id))


def shown(db: Database, token: str) -> str | None:
    """The conversation's id, if the device holds one."""
    query = sa.select(tokens.c.conversation_id).filter_by(digest=credentials.digest(token))
    with db.read() as c:
        conversation: str | None = c.scalar(query)
    return conversation
