"""Turns are taken in order, and none that is slow or fails keeps the others waiting."""

import asyncio
import time
from functools import partial
from threading import Barrier, Event

import pytest

from arguendo.web import floor
from arguendo.web.floor import Floor


def together(works, on=None):
    async def run():
        shared = on or Floor(1)
        return await asyncio.gather(*map(shared.run, works), return_exceptions=True)

    return asyncio.run(run())


def test_turns_are_taken_in_order_of_arrival(monkeypatch):
    monkeypatch.setattr(floor, "PATIENCE", 60)
    taken = []
    together([partial(taken.append, number) for number in range(200)])
    assert taken == list(range(200))


def test_slow_turns_go_on_side_by_side():
    everyone = Barrier(10)
    assert sorted(together([partial(everyone.wait, 60)] * 10)) == list(range(10))


def test_more_slow_turns_than_threads_wait_and_are_all_taken(monkeypatch):
    monkeypatch.setattr(floor, "THREADS", 2)
    assert together([lambda: time.sleep(3 * floor.PATIENCE) or 1] * 7) == [1] * 7


def test_an_error_reaches_only_its_own_turn():
    failed, answered = together([lambda: 1 / 0, lambda: "answer"])
    assert (type(failed), answered) == (ZeroDivisionError, "answer")


def test_it_outlives_its_threads_and_an_event_loop(monkeypatch):
    monkeypatch.setattr(floor, "LINGER", 0.001)
    kept, go = Floor(1), Event()
    with pytest.raises(TimeoutError):
        asyncio.run(asyncio.wait_for(kept.run(go.wait), 0.01))
    go.set()
    for number in range(50):
        time.sleep(number / 25_000)
        assert together([partial(int, number)], kept) == [number]
