"""Remembers look-ups for the length of one turn, and those in the directory until it changes.

The directory is here the tables of people, their names, moves and rosters, and rooms. On SQLite, triggers count every
change to them, and each turn compares that count with the cache's. A database server has no such triggers.
"""

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar

from mishu.db.scoped import Scoped

Source = TypeVar("Source")
T = TypeVar("T")
Cache = dict[Hashable, Any]

_MOST_ENTRIES = 20_000
_DIRECTORY = object()

_cache: ContextVar[Cache | None] = ContextVar("read_cache", default=None)


class DirectoryCache:
    """One process's look-ups in the directory. A turn that began before a change fills only the outdated entries."""

    def __init__(self) -> None:
        self._latest: tuple[int | None, Cache] = None, {}

    def at(self, version: int) -> Cache:
        known, entries = self._latest
        if known != version or len(entries) > _MOST_ENTRIES:
            self._latest = version, (entries := {})
        return entries


def caching_reads(directory: Cache | None = None) -> AbstractContextManager[None]:
    return Scoped(_cache, {} if directory is None else {_DIRECTORY: directory})


def reading_afresh() -> AbstractContextManager[None]:
    """For a write: it must see the rows as they are, and it outdates whatever the turn remembered."""
    if cache := _cache.get():
        cache.clear()
    return Scoped(_cache, None)


def directory_cache() -> Cache | None:
    """Return the cache that outlasts the turn, if there is one. Nobody may change what others put in it."""
    return (cache := _cache.get()) and cache.get(_DIRECTORY)


def cached_by_id(read: Callable[[Source, str], T], in_directory: bool = False) -> Callable[[Source, str], T]:
    """Decorate a look-up whose result nobody changes. Its first argument is only where it reads from."""

    @wraps(read)
    def cached(source: Source, key: str, /) -> T:
        if (cache := _cache.get()) is None:
            return read(source, key)
        if in_directory:
            cache = cache.get(_DIRECTORY, cache)
        if (entry := (read, key)) not in cache:
            cache[entry] = read(source, key)
        found: T = cache[entry]
        return found

    return cached


def cached_in_directory(read: Callable[[Source, str], T]) -> Callable[[Source, str], T]:
    """The same for a look-up that reads only the directory's tables."""
    return cached_by_id(read, in_directory=True)
