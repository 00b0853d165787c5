"""Keeps Python's garbage collector from searching the objects of a start, which live as long as the process."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# Python's default of 700 makes it search the libraries' objects over and over, which is an eighth of a start.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


@contextmanager
def starting() -> Iterator[None]:
    """Collect nothing during the block, and seldom after it."""
    gc.disable()
    try:
        yield
    finally:
        # This pair moves every object to the oldest generation without looking at it.
        gc.freeze()
        gc.unfreeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()


def skip_last_collections() -> None:
    """Python searches every object several times as it exits, which would add half a second to each command."""
    gc.freeze()
