"""Speech for the browser and the thin client, and the page that mirrors a device.

A socket carries one spoken conversation. Each message gets exactly one in return, so a client sends
all the sound that has come while it waited, and never falls behind. docs/device.md lists them.
"""

import asyncio
import json
import logging
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Depends, FastAPI, Request, WebSocket, WebSocketDisconnect
from fastapi.responses import HTMLResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field, ValidationError

from arguendo.dialogue.moves import Move
from arguendo.errors import ArguendoError, InputError
from arguendo.language.hearing.listener import LONGEST_LINE
from arguendo.review import mirrors
from arguendo.review.heads import Ticket
from arguendo.review.office import Office
from arguendo.review.refusals import TooLarge, Unauthorised
from arguendo.web.access import TheOffice
from arguendo.web.pages.rendering import render
from arguendo.web.settings import Settings, problem

if TYPE_CHECKING:
    from arguendo.speech.session import Session, Speech

_log = logging.getLogger(__name__)
_router = APIRouter(tags=["voice"])

LARGEST_MESSAGE = 2**21  # bytes: over a minute of sound
LONGEST_CLAUSE = 200  # characters
GREETING, IDLE = 10, 600  # seconds to wait for the first message, and for any other


class Hello(BaseModel):
    token: str  # sent here, as a browser's socket can't set a header, and addresses are logged
    mirror: str | None = Field(default=None, min_length=32, max_length=200)


class Order(BaseModel):
    do: Literal["opening", "listen", "answer", "read", "pronounce"]
    text: str = Field(default="", max_length=LONGEST_LINE)


def add_voice(app: FastAPI, settings: Settings) -> None:
    """Loads the models now, so that a missing one stops the start and not a conversation."""
    from arguendo.speech.models import DEFAULT_VOICE, Models
    from arguendo.speech.session import Speech

    app.state.speech = Speech(Models(settings.voice_models, settings.voice_name or DEFAULT_VOICE))
    # Speech has threads of its own, so that however much there is, typed turns still get one.
    app.state.voices = CapacityLimiter(2 * (os.cpu_count() or 1))
    app.include_router(_router)


@_router.get("/mirror", include_in_schema=False)
async def mirror_page(request: Request) -> HTMLResponse:
    return render(request, "mirror")


@_router.get("/api/mirror")
def mirror(
    bearer: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())], office: TheOffice
) -> dict[str, str | None]:
    """The `id` of the conversation that a device holds, or null. The token is `mirror:KEY`."""
    return {"id": mirrors.shown(office.db, bearer.credentials)}


@_router.websocket("/api/conversations/{id}/voice")
async def voice(socket: WebSocket, id: str) -> None:
    await socket.accept()
    state = socket.app.state
    line = Line(id, state.office, state.speech, state.door.requests.spend)
    try:
        with suppress(TimeoutError, WebSocketDisconnect):
            while True:
                message = await asyncio.wait_for(socket.receive(), IDLE if line.open else GREETING)
                if message["type"] == "websocket.disconnect":
                    return
                request = message.get("text") or message.get("bytes") or b""
                reply = await to_thread.run_sync(line.serve, request, limiter=state.voices)
                if isinstance(reply, bytes):
                    await socket.send_bytes(reply)
                else:
                    await socket.send_json(reply)
                if not line.open:
                    await socket.close()
                    return
    finally:
        await to_thread.run_sync(line.close)


class Line:
    """One socket's side of a session. `spend` counts a request against the ticket's limit."""

    def __init__(
        self, id: str, office: Office, speech: "Speech", spend: Callable[[Ticket], None]
    ) -> None:
        self._office, self._speech, self._spend = office, speech, spend
        self._ticket = Ticket(id, "")
        self._mirror: str | None = None
        self._session: Session | None = None

    @property
    def open(self) -> bool:
        return self._session is not None

    def serve(self, request: str | bytes) -> bytes | dict[str, Any]:
        try:
            if len(request) > LARGEST_MESSAGE:
                raise TooLarge(f"That is too large. Send at most {LARGEST_MESSAGE:,} bytes.")
            if not self._session:
                return self._greet(Hello.model_validate_json(request))
            if isinstance(request, bytes):
                return {"over": self._session.hear(request)}
            return self._obey(self._session, Order.model_validate_json(request))
        except ValidationError as error:
            return {"detail": problem(error.errors()[0]), "gone": False}
        except ArguendoError as error:
            if gone := isinstance(error, Unauthorised):
                self._session = None
            return {"detail": str(error), "gone": gone}
        except Exception:
            _log.exception("Could not answer a voice request")
            return {"detail": "Something went wrong on our side. Try again.", "gone": False}

    def close(self) -> None:
        if self._mirror:
            mirrors.hide(self._office.db, self._ticket, self._mirror)

    def _greet(self, hello: Hello) -> dict[str, Any]:
        from arguendo.speech.session import Session

        self._ticket, self._mirror = Ticket(self._ticket.id, hello.token), hello.mirror
        self._spend(self._ticket)
        conversations = self._office.conversations
        visit = partial(conversations.visit, self._ticket)

        def take(said: str | Sequence[Move]) -> Any:
            return json.loads(conversations.take(self._ticket, said))

        self._session = Session(self._speech, visit, take, mirrored=bool(hello.mirror))
        return {}

    def _obey(self, session: "Session", order: Order) -> bytes | dict[str, Any]:
        self._spend(self._ticket)
        if self._mirror and order.do in ("opening", "listen"):
            mirrors.show(self._office.db, self._ticket, self._mirror)
        match order.do:
            case "opening":
                return asdict(session.opening(kept=True))
            case "listen":
                session.listen()
                return {}
            case "answer":
                return asdict(session.answer())
            case "read":
                return asdict(session.read(order.text))
            case "pronounce":
                if len(order.text) > LONGEST_CLAUSE:
                    raise InputError(f"A clause has at most {LONGEST_CLAUSE} characters.")
                return session.pronounce(order.text)
