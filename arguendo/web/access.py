"""Who is asking, as dependencies for routes.

Every credential is a bearer token. With no cookie, another site can't make a browser act for it.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Annotated
from weakref import WeakValueDictionary

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from arguendo.review.accounts import Account, Role
from arguendo.review.heads import Ticket
from arguendo.review.office import Office
from arguendo.review.refusals import Forbidden, Unauthorised
from arguendo.web.limits import Limit
from arguendo.web.settings import Settings


class Door:
    """The limits on one app."""

    def __init__(self, settings: Settings) -> None:
        self.requests = Limit(settings.requests_per_minute)
        self.starts = Limit(settings.starts_per_minute)
        self.sign_ins = Limit(settings.sign_ins_per_minute)
        # Higher, so that guessing from one address can't lock an account's owner out.
        self.guesses = Limit(3 * settings.sign_ins_per_minute)
        self._queues: WeakValueDictionary[Ticket, asyncio.Lock] = WeakValueDictionary()

    def queue(self, ticket: Ticket) -> asyncio.Lock:
        """One person's requests wait here in order of arrival, and so tie up one thread at most."""
        self.requests.spend(ticket)
        return self._queues.setdefault(ticket, asyncio.Lock())


# These are async so that FastAPI does not hand each to a thread.


async def _office(request: Request) -> Office:
    office: Office = request.app.state.office
    return office


async def _settings(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


async def _door(request: Request) -> Door:
    door: Door = request.app.state.door
    return door


TheOffice = Annotated[Office, Depends(_office)]
TheSettings = Annotated[Settings, Depends(_settings)]
TheDoor = Annotated[Door, Depends(_door)]
_SCHEME = HTTPBearer(auto_error=False)
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_SCHEME)]


def _token(bearer: HTTPAuthorizationCredentials | None) -> str:
    if bearer is None:
        raise Unauthorised("This needs a token. Send it as `Authorization: Bearer TOKEN`.")
    return bearer.credentials


async def ticket(id: str, request: Request) -> Ticket:
    return Ticket(id, _token(await _SCHEME(request)))


async def _holder(id: str, bearer: Bearer, door: TheDoor) -> AsyncIterator[Ticket]:
    held = Ticket(id, _token(bearer))
    async with door.queue(held):
        yield held


def _holding(*roles: Role) -> Callable[..., Account]:
    def identify(bearer: Bearer, office: TheOffice) -> Account:
        account = office.accounts.identify(_token(bearer))
        if account.role not in roles:
            raise Forbidden(f"This needs an account with the role {' or '.join(roles)}.")
        return account

    return identify


Holder = Annotated[Ticket, Depends(_holder, scope="function")]
"""The ticket is checked by whichever method of `office.conversations` it is given to."""
Reviewer = Annotated[Account, Depends(_holding("reviewer", "admin"))]
Operator = Annotated[Account, Depends(_holding("site", "admin"))]
Admin = Annotated[Account, Depends(_holding("admin"))]
