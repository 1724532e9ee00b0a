"""Full collections of garbage, each of which stops a worker while it walks every conversation."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

FULL_COLLECTION = 300
"""Seconds between full collections, where conversations leave nothing for them."""


@contextmanager
def by_the_clock() -> Iterator[None]:
    """Python's own come too often under load, to find nothing.

    Counting turns would keep each replaced model in memory for months, on a quiet site.
    """

    def collect() -> None:
        while not stop.wait(FULL_COLLECTION):
            gc.collect()

    stop, usual = Event(), gc.get_threshold()
    Thread(target=collect, name="collector", daemon=True).start()
    gc.set_threshold(*usual[:2], 2**30)
    try:
        yield
    finally:
        stop.set()
        gc.set_threshold(*usual)
