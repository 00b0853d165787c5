"""Keeps work that takes the processor for long from holding up other people's quick turns."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

on_slow_work: ContextVar[Callable[[], object] | None] = ContextVar("on_slow_work", default=None)
"""Tells whoever queues turns to start the next one. It is called on the turn's thread, perhaps several times."""

# A quick turn competes for the interpreter with every thread that runs, so only a few may.
_places = threading.Semaphore(min(max((os.cpu_count() or 1) - 1, 1), 3))


@contextmanager
def slow_work() -> Iterator[None]:
    """Let the next turn start, and wait for a place. The block must call no other system, and must not nest."""
    if listener := on_slow_work.get():
        listener()
    with _places:
        yield
