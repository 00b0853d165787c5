"""Makes sure that a turn's writes happen only once, whichever skill or command makes them.

The turn's first write also reserves the conversation and the message's id, in the same transaction. So a turn that
has lost a race fails before it changes anything, and can run again. One that has written never runs again.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

from mishu.db.scoped import Scoped

Connection = TypeVar("Connection")


@dataclass
class WriteGuard:
    reserve: Callable[[Any], str | bytes]
    """Called with the connection of the first write. It returns `loaded`, or raises if the turn has lost a race."""
    on_written: Callable[[], None]
    has_written: bool = False
    loaded: str | bytes = ""
    """The stored state that the turn began from, as JSON, once it has written."""


class ReadOnlyError(Exception):
    """A write was begun inside `read_only`."""


_ACTIVE: ContextVar[WriteGuard | None] = ContextVar("write_guard", default=None)
_IS_READ_ONLY: ContextVar[bool] = ContextVar("is_read_only", default=False)


def read_only(holds: bool = True) -> AbstractContextManager[None]:
    """Refuse every write in the block, repeatable or not. With False, allow writes again."""
    return Scoped(_IS_READ_ONLY, holds)


def guarded_by(guard: WriteGuard | None) -> AbstractContextManager[None]:
    return Scoped(_ACTIVE, guard)


def repeatable() -> AbstractContextManager[None]:
    """Exempt writes that have an idempotency key of their own, so that a turn which a crash cut off can finish them."""
    return guarded_by(None)


def guarding(transaction: AbstractContextManager[Connection]) -> AbstractContextManager[Connection]:
    """Return the transaction, with the turn's reservation if it is a turn's first write."""
    if _IS_READ_ONLY.get():
        raise ReadOnlyError
    guard = _ACTIVE.get()
    return _reserving(transaction, guard) if guard and not guard.has_written else transaction


@contextmanager
def _reserving(transaction: AbstractContextManager[Connection], guard: WriteGuard) -> Iterator[Connection]:
    with transaction as connection:
        guard.loaded = guard.reserve(connection)
        yield connection
    guard.has_written = True
    guard.on_written()
