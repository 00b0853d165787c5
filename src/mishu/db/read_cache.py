"""Remembers look-ups for the length of one turn, whose parts ask for the same person again and again."""

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar

from mishu.db.scoped import Scoped

Source = TypeVar("Source")
T = TypeVar("T")

_cache: ContextVar[dict[Hashable, Any] | None] = ContextVar("read_cache", default=None)


def caching_reads() -> AbstractContextManager[None]:
    return Scoped(_cache, {})


def reading_afresh() -> AbstractContextManager[None]:
    """For a write: it must see the rows as they are, and it outdates whatever was remembered."""
    if cache := _cache.get():
        cache.clear()
    return Scoped(_cache, None)


def remembered(key: Hashable, read: Callable[..., T], *arguments: object) -> T:
    """Return what `read` gave for this key earlier in the turn, or else call it. Nobody may change the result."""
    if (cache := _cache.get()) is None:
        return read(*arguments)
    if key not in cache:
        cache[key] = read(*arguments)
    found: T = cache[key]
    return found


def cached_by_id(read: Callable[[Source, str], T]) -> Callable[[Source, str], T]:
    """Decorate a look-up whose result nobody changes. Its first argument is only where it reads from."""

    @wraps(read)
    def cached(source: Source, key: str, /) -> T:
        return remembered((read, key), read, source, key)

    return cached
