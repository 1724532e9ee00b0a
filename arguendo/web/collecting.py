"""Full collections of garbage, each of which stops a worker while it walks every conversation."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic, process_time

FULL_COLLECTION = 300
"""Seconds between full collections, where conversations leave nothing for them."""
BUSY = 0.1
"""A worker that has used this share of a core puts one off, for up to `LONGEST_WAIT` seconds."""
LONGEST_WAIT = 3600


@contextmanager
def by_the_clock() -> Iterator[None]:
    """Python's own come too often under load, to find nothing.

    Counting turns would keep each replaced model in memory for months, on a quiet site.
    """

    def collect() -> None:
        used, last = process_time(), monotonic()
        while not stop.wait(FULL_COLLECTION):
            busy = process_time() - used > BUSY * FULL_COLLECTION
            if not busy or monotonic() - last > LONGEST_WAIT:
                gc.collect()
                last = monotonic()
            used = process_time()

    stop, usual = Event(), gc.get_threshold()
    Thread(target=collect, name="collector", daemon=True).start()
    gc.set_threshold(*usual[:2], 2**30)
    try:
        yield
    finally:
        stop.set()
        gc.set_threshold(*usual)
