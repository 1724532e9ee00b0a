"""Lets turns at the interpreter in order of arrival."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
Outcome: TypeAlias = tuple[Any, BaseException | None]

PATIENCE = 0.03  # seconds
LINGER = 0.2  # seconds for which a thread waits for another turn
THREADS = 40


@dataclass
class _Place:
    until: float = inf  # when its thread will have been too long over one turn
    held: bool = True


class Floor:
    """Threads that share an interpreter slow each other, so only a few take turns from the queue.

    A turn that outlasts `PATIENCE` is searching or waiting. It goes on in its thread, and another
    thread takes the place.
    """

    def __init__(self, places: int) -> None:
        self._places = [_Place(held=False) for _ in range(places)]
        self._queue: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Outcome]]] = SimpleQueue()
        self._threads = ThreadPoolExecutor(THREADS, "turn")
        self._watching: asyncio.AbstractEventLoop | None = None

    async def run(self, work: Callable[[], T]) -> T:
        loop = asyncio.get_running_loop()
        done: asyncio.Future[Outcome] = loop.create_future()
        self._queue.put((work, done))
        if self._watching is not loop:
            self._watch(loop)
        result: T
        result, error = await done
        if error:
            raise error
        return result

    def _watch(self, loop: asyncio.AbstractEventLoop) -> None:
        """Keeps the places filled for as long as a turn is waiting."""
        self._watching = None if self._queue.empty() else loop
        if self._watching:
            for number, place in enumerate(self._places):
                if not place.held or place.until < monotonic():
                    place.held, self._places[number] = False, _Place()
                    self._threads.submit(self._serve, self._places[number])
            loop.call_later(PATIENCE / 3, self._watch, loop)

    def _serve(self, place: _Place) -> None:
        with suppress(Empty):
            while place.held:
                work, done = self._queue.get(timeout=LINGER)
                place.until = monotonic() + PATIENCE
                outcome = _outcome(work)
                place.until = inf
                with suppress(RuntimeError):  # the loop has closed
                    done.get_loop().call_soon_threadsafe(_settle, done, outcome)
        place.held = False


def _outcome(work: Callable[[], Any]) -> Outcome:
    try:
        return work(), None
    except BaseException as error:  # a user's model may raise anything
        return None, error


def _settle(done: asyncio.Future[Outcome], outcome: Outcome) -> None:
    if not done.cancelled():
        done.set_result(outcome)
