"""Runs the app under uvicorn, with a log that holds no personal data."""

import gc
import logging
import socket
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial

import uvicorn
from fastapi import FastAPI

from arguendo.errors import InputError
from arguendo.language.hearing import backends
from arguendo.plumbing.faults import whereabouts
from arguendo.web.app import create_app
from arguendo.web.collecting import by_the_clock
from arguendo.web.settings import Settings
from arguendo.web.voice import LARGEST_MESSAGE
from arguendo.web.workers import BALANCED, Listen, bind, helped

KEEP_ALIVE = 75
"""Seconds. Longer than a proxy's usual 60, or it would send on connections that are closing."""
GRACE = 10
"""Seconds for requests to finish, once the server is told to stop."""


def impersonal(record: logging.LogRecord) -> bool:
    """Keep a fault's type and place, but not its message, which may quote a person's data."""
    if record.exc_info:
        record.exc_text = whereabouts(error) if (error := record.exc_info[1]) else ""
        record.exc_info = None
    return True


LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": [impersonal]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"arguendo": {"level": "INFO"}},
}


class Server:
    """The app is made here first, so that any mistake is reported before a worker starts."""

    def __init__(self, domain: str, db: str, settings: Settings, trust: bool = False) -> None:
        self._factory = partial(_ready, domain, db, settings, trust)
        self.app = self._factory()

    def run(self, listener: socket.socket, workers: int) -> None:
        with helped(listener, workers - 1, partial(_work, self._factory)):
            run(self.app, listener)


def _ready(domain: str, db: str, settings: Settings, trust: bool) -> FastAPI:
    """With the phrases loaded, or the first line would hold everyone up for half a second."""
    app = create_app(domain, db, settings, trust)
    backends.listener(app.state.office.domain.schema.disclosed, settings.hearing)
    return app


def _work(factory: Callable[[], FastAPI], listen: Listen) -> None:
    run(factory(), listen())


def run(app: FastAPI, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app,
        ws_max_size=2 * LARGEST_MESSAGE,  # so that one a little too large is told why
        ws_per_message_deflate=False,
        log_config=LOGGING,
        access_log=False,  # it would name addresses and paths
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE,
        timeout_graceful_shutdown=GRACE,
    )
    gc.freeze()  # every request waits for a full collection, so spare it what start-up has made
    # Each text or picture has a model of its own, in cycles that only a full collection frees.
    office = getattr(app.state, "office", None)  # a study has none
    with by_the_clock() if office and office.domain.schema.medium == "table" else nullcontext():
        uvicorn.Server(config).run([listener])


def listening(host: str, port: int, workers: int = 1) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # Bind alone first, or a second server would quietly share the port with the first.
        bind((host, port), family, shared=False).close()
        return bind((host, port), family, shared=BALANCED and workers > 1)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise InputError(
            f"Can't listen on {host} port {port}: {cause}. Choose another --port or --host."
        ) from None


def address(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    host = {"0.0.0.0": "localhost", "::": "localhost"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
