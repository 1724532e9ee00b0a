"""The one clock by which every tool is timed."""

import signal
import time
from contextlib import contextmanager


class OutOfTime(BaseException):
    """Not an Exception, so that no tool swallows it."""


class Watch:
    """Keeps the CPU and wall seconds of its last `with` block, even one that was cut short."""

    def __init__(self):
        self.seconds = self.wall = 0.0

    def __enter__(self):
        self._begun = time.perf_counter(), time.process_time()
        return self

    def __exit__(self, *_):
        self.seconds = time.process_time() - self._begun[1]
        self.wall = time.perf_counter() - self._begun[0]


@contextmanager
def limit(seconds):
    """Raise OutOfTime in Python code that runs for longer."""

    def expire(*_):
        raise OutOfTime

    signal.signal(signal.SIGALRM, expire)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
