"""Stores a turn with all that follows from it, unless another worker got there first."""

import json
from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

import sqlalchemy as sa

from arguendo.argumentation import Label
from arguendo.argumentation.dispute import Dispute, Verdict
from arguendo.argumentation.objections import Ground
from arguendo.dialogue import codec
from arguendo.review import heads, history, lodging
from arguendo.review.database import Database
from arguendo.review.heads import Head
from arguendo.review.prepared import Statement, Values
from arguendo.review.refusals import Conflict
from arguendo.review.seats import Seat
from arguendo.review.tables import contests, now, turns

T = TypeVar("T")

ATTEMPTS = 50

_INSERT, _CONTEST = turns.insert(), contests.insert()
_UNCONTEST = contests.delete().where(contests.c.conversation_id == sa.bindparam("id"))


class Stale(Exception):
    """The head that a turn was based on has changed."""


def persistently(attempt: Callable[[], T]) -> T:
    """Each failure means that some other turn was stored, so there is always progress."""
    for _ in range(ATTEMPTS):
        try:
            return attempt()
        except (Stale, sa.exc.IntegrityError):
            continue
    raise Conflict("Too many turns arrived at once. Send this one again.")


def save(
    db: Database,
    head: Head,
    seat: Seat,
    before: Dispute,
    also: Callable[[sa.Connection], None] | None,
    *,
    key: str | None = None,
    request: str | None = None,
    reply: str | None = None,
) -> None:
    """Store the seat's last turn as the one after `head`, when the dispute was as `before`.

    `also` runs in the same transaction.
    """
    dispute, turn = seat.chat.dispute, seat.chat.turn(head.turns + 1)
    row = {
        "conversation_id": head.id,
        "number": head.turns + 1,
        "at": now(),
        "verdict": dispute.verdict,
        "case_id": head.case_id,
        "spent": head.spent if seat.metered and turn.queries else None,
        "queries": turn.queries,
        "key": key,
        "request": request,
        "log": codec.dumps(turn),
        "reply": reply,
    }
    steps: list[tuple[Statement, Values]] = [(_INSERT, row)]
    if dispute is not before and (found := _contests(dispute)) != _contests(before):
        steps.append((_UNCONTEST, {"id": head.id}))
        rows = ((head.id, *place, won) for place, won in found.items())
        steps += ((_CONTEST, dict(zip(contests.c.keys(), each, strict=True))) for each in rows)
    if also is None:
        db.store(steps)
        return
    with db.write(exclusive=True) as c:
        for step in steps:
            c.execute(*step)
        also(c)


def save_appeal(head: Head, reference: str, days: float, c: sa.Connection) -> None:
    latest = heads.read(c, head.id)
    if (latest.appeal, latest.appeal_status) != (head.appeal, head.appeal_status):
        raise Stale
    if head.appeal:
        history.record(c, "appeal.amended", reference, head.case_id)
    else:
        lodging.lodge(c, reference, head.case_id, head.id, days)


def posted(c: sa.Connection, conversation: str) -> list[dict[str, Any]]:
    """The replies to the person's own turns, as they were sent."""
    query = sa.select(turns.c.reply).filter_by(conversation_id=conversation)
    query = query.where(turns.c.reply.is_not(None))
    return [json.loads(each) for each in c.scalars(query.order_by(turns.c.number))]


def _contests(dispute: Dispute) -> dict[tuple[str, str], bool]:
    """Each feature and ground in a point, and whether the point is one that defeats the model."""
    line = dispute.line() if dispute.verdict is Verdict.DEFEATED else ()
    winners = [each.source for each in line if dispute.labels[each] is Label.IN]
    found: dict[tuple[str, str], bool] = defaultdict(bool)
    for point in dispute.points:
        objection, named = point.objection, point.objection.features
        if objection.ground is Ground.PROTECTED:  # it attacks the use of them all
            named = named or tuple(dispute.forbidden)
        for name in named:
            found[name, objection.ground] |= point in winners
    return found
