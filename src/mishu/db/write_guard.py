"""Makes sure that a turn's writes happen only once, whichever skill or command makes them.

The turn's first write also reserves the conversation and the message's id, in the same transaction. So a turn that
has lost a race fails before it changes anything, and can run again. One that has written never runs again.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

Connection = TypeVar("Connection")


@dataclass
class WriteGuard:
    reserve: Callable[[Any], None]
    """Called with the connection of the first write. It raises if the turn has lost a race."""
    on_written: Callable[[], None]
    has_written: bool = False
    loaded: str = ""
    """The stored state that the turn began from, as JSON, once it has written."""


class ReadOnlyError(Exception):
    """A write was begun inside `read_only`."""


_ACTIVE: ContextVar[WriteGuard | None] = ContextVar("write_guard", default=None)
_IS_READ_ONLY: ContextVar[bool] = ContextVar("is_read_only", default=False)


@contextmanager
def read_only(holds: bool = True) -> Iterator[None]:
    """Refuse every write in the block, repeatable or not. With False, allow writes again."""
    token = _IS_READ_ONLY.set(holds)
    try:
        yield
    finally:
        _IS_READ_ONLY.reset(token)


@contextmanager
def guarded_by(guard: WriteGuard | None) -> Iterator[None]:
    token = _ACTIVE.set(guard)
    try:
        yield
    finally:
        _ACTIVE.reset(token)


def repeatable() -> AbstractContextManager[None]:
    """Exempt writes that have an idempotency key of their own, so that a turn which a crash cut off can finish them."""
    return guarded_by(None)


@contextmanager
def guarding(transaction: AbstractContextManager[Connection]) -> Iterator[Connection]:
    """Run the transaction, with the turn's reservation if it is a turn's first write."""
    if _IS_READ_ONLY.get():
        raise ReadOnlyError
    guard = _ACTIVE.get()
    first = guard if guard and not guard.has_written else None
    with transaction as connection:
        if first:
            first.reserve(connection)
        yield connection
    if first:
        first.has_written = True
        first.on_written()
