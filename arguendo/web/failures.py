"""Every refusal as a status, with one line in `detail`."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.requests import ClientDisconnect

from arguendo.errors import ArguendoError, InputError
from arguendo.review import refusals as r
from arguendo.web.settings import problem

_STATUS = {
    r.Unauthorised: 401,
    r.Forbidden: 403,
    r.Missing: 404,
    r.Conflict: 409,
    r.TooLarge: 413,
    InputError: 422,
    r.TooMany: 429,
    r.Unavailable: 503,
}


class Failure(BaseModel):
    detail: str


def handle_failures(app: FastAPI) -> None:
    for kind in _STATUS:
        app.exception_handler(kind)(_refused)
    app.exception_handler(RequestValidationError)(_invalid)
    app.exception_handler(ClientDisconnect)(_cut_off)


async def _refused(_: Request, error: ArguendoError) -> JSONResponse:
    status = next(status for kind, status in _STATUS.items() if isinstance(error, kind))
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    if status in (429, 503):
        headers["Retry-After"] = str(getattr(error, "wait", 1))
    return JSONResponse({"detail": str(error)}, status, headers)


async def _invalid(_: Request, error: RequestValidationError) -> JSONResponse:
    first = error.errors()[0]
    detail = "The body is not valid JSON." if first["type"] == "json_invalid" else problem(first)
    return JSONResponse({"detail": detail}, 422)


async def _cut_off(_: Request, __: ClientDisconnect) -> JSONResponse:
    """Nobody reads this, but it keeps a phone that lost its signal from counting as a fault."""
    return JSONResponse({"detail": "The body did not arrive whole."}, 400)
