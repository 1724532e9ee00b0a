"""Conversations resumed from the database, and kept in memory while they are in use.

The database alone is the truth. A seat is checked against it on every use, so any worker can
take any turn.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock
from weakref import WeakValueDictionary

import sqlalchemy as sa
from cachetools import TTLCache

from arguendo.conversation import Conversation
from arguendo.corpora.domain import Domain
from arguendo.dialogue import codec
from arguendo.dialogue.scene import Role
from arguendo.engine.case import Case
from arguendo.errors import InputError
from arguendo.review import credentials, standing
from arguendo.review.cases import Cases, fetch
from arguendo.review.database import Database
from arguendo.review.heads import Head
from arguendo.review.policy import Policy
from arguendo.review.refusals import Missing
from arguendo.review.tables import turns

ROOM = 100_000
"""How many turns are kept in memory, at about 5 kB each. A case counts as `CASE` turns."""
CASE = 100
IDLE = 600
"""Seconds for which an unused conversation is kept."""

_LOG = (
    sa.select(turns.c.log)
    .where(turns.c.conversation_id == sa.bindparam("id"))
    .where(turns.c.number.between(sa.bindparam("first"), sa.bindparam("last")))
    .order_by(turns.c.number)
)


@dataclass
class Clerk:
    """A conversation's store. It only names an appeal, which is then saved with its turn."""

    role: Role
    undecided: str | None = None  # an appeal that waits for its ruling is amended, not repeated
    elsewhere: bool = False  # that appeal puts another conversation before the reviewer
    lodged: str | None = None

    def lodge(self, transcript: str) -> str:
        if self.role != "applicant":
            raise InputError("Only the person whose case it is can appeal. Rule at the desk.")
        if self.elsewhere:
            raise InputError(
                f"Appeal {self.undecided} is already open, from another conversation about this "
                "case. To add to it, write to the reviewer."
            )
        self.lodged = self.undecided or self.lodged or credentials.reference()
        return self.lodged


@dataclass
class Seat:
    domain: Domain  # the current one when it was made, which its advice is checked against
    case: Case  # in full, with any hidden features
    chat: Conversation
    clerk: Clerk
    metered: bool  # its queries count against the case's budget
    rules: int = 0  # the revision of the standing rules that it follows


class Seats:
    def __init__(self, db: Database, cases: Cases, policy: Policy) -> None:
        self._db, self._cases, self._policy = db, cases, policy
        self._kept: TTLCache[str, Seat] = TTLCache(
            ROOM, IDLE, getsizeof=lambda seat: CASE + seat.chat.length
        )
        self._locks: WeakValueDictionary[str, Lock] = WeakValueDictionary()
        self._guard = Lock()

    def lock(self, conversation: str) -> Lock:
        """Hold this while reading a conversation's head and sitting at it."""
        with self._guard:
            return self._locks.setdefault(conversation, Lock())

    @contextmanager
    def sit(self, head: Head) -> Iterator[Seat]:
        """After an error the seat is dropped, as it may hold a turn that was never stored."""
        with self._guard:
            seat = self._kept.pop(head.id, None)
        if seat is None or seat.domain is not self._cases.current():
            seat = self._empty(head)
        if (seat.chat.length, seat.rules) != (head.turns, head.rules):
            seat = self._catch_up(seat, head)
        seat.clerk.undecided, seat.clerk.lodged = head.appeal, None
        seat.clerk.elsewhere = head.appealed_in not in (None, head.id)
        seat.chat.budget = max(self._policy.budget - head.spent, 0) if seat.metered else None
        yield seat
        with self._guard:
            self._kept[head.id] = seat

    def forget(self, conversations: Iterable[str]) -> None:
        with self._guard:
            for each in conversations:
                self._kept.pop(each, None)

    def _empty(self, head: Head) -> Seat:
        domain = self._cases.current()
        with self._db.read() as c:
            case = self._cases.open(fetch(c, head.case_id))
        applicant, clerk = head.role == "applicant", Clerk(head.role)
        vague, hearing = applicant and self._policy.vague, self._policy.hearing
        chat = Conversation(case, head.role, store=clerk, vague=vague, hearing=hearing)
        return Seat(domain, case, chat, clerk, metered=applicant and not head.public)

    def _catch_up(self, seat: Seat, head: Head) -> Seat:
        if seat.chat.length > head.turns:  # the database was restored from a backup
            seat = self._empty(head)
        span = {"id": head.id, "first": seat.chat.length + 1, "last": head.turns}
        with self._db.read() as c:
            missed = c.scalars(_LOG, span).all()
            if seat.rules != head.rules:
                seat.chat.follow(standing.in_force(c))
                seat.rules = head.rules
        seat.chat.replay(map(codec.loads, missed))
        if seat.chat.length < head.turns:
            raise Missing("This conversation has been erased.")
        return seat
