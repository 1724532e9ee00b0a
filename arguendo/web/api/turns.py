"""The route that takes a turn, which is the busiest by far."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.routing import APIRoute
from pydantic import ValidationError

from arguendo.dialogue import codec
from arguendo.language.hearing.listener import LONGEST_LINE
from arguendo.review.refusals import TooLarge
from arguendo.web import access, shapes

_JSON = "application/json"
_KEY: dict[str, Any] = {"name": "Idempotency-Key", "in": "header", "schema": {"type": "string"}}


def add_turns(app: FastAPI) -> None:
    app.router.add_api_route(
        "/api/conversations/{id}/turns",
        take_turn,
        methods=["POST"],
        tags=["applicant"],
        response_model=shapes.Turn,
        openapi_extra={"parameters": [_KEY]},
        route_class_override=_Direct,
    )


async def take_turn(body: shapes.Said, ticket: access.Holder, request: Request) -> Response:
    """Say a line, or send moves as a button does. The turn is stored before it is answered."""
    if len(body.text or "") > LONGEST_LINE:
        raise TooLarge(f"That line is too long. Keep it to {LONGEST_LINE:,} characters.")
    said = [*map(codec.move, body.moves)] if body.moves else body.text or ""
    state, key = request.app.state, request.headers.get(_KEY["name"])
    reply = await state.floor.run(partial(state.office.conversations.take, ticket, said, key))
    return Response(reply, media_type=_JSON)


class _Direct(APIRoute):
    """Calls `take_turn` itself, as FastAPI takes a quarter of a turn's time to find its arguments.

    A body that is not plainly valid is left to FastAPI, so it is refused as on any other route.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        usual = super().get_route_handler()

        async def handle(request: Request) -> Response:
            if (body := await _valid(request)) is None:
                return await usual(request)
            ticket = await access.ticket(request.path_params["id"], request)
            async with request.app.state.door.queue(ticket):
                return await take_turn(body, ticket, request)

        return handle


async def _valid(request: Request) -> shapes.Said | None:
    if request.headers.get("content-type", "").partition(";")[0] != _JSON:
        return None
    try:
        return shapes.Said.model_validate_json(await request.body())
    except ValidationError:
        return None
