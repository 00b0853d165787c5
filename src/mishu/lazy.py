"""Values that are worked out when they are first asked for."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

K = TypeVar("K")
T = TypeVar("T")


class Memo(dict[K, T]):
    """A function's results by its argument. Indexing it takes less time than calling a `functools.cache`."""

    def __init__(self, compute: Callable[[K], T]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> T:
        return self.setdefault(key, self._compute(key))


def once(compute: Callable[[], T]) -> Callable[[], T]:
    """Like `functools.cache`, whose wrapper takes too long to build for something that is made in every turn."""
    found: list[T] = []

    def get() -> T:
        if not found:
            found.append(compute())
        return found[0]

    return get


class cached_property(functools.cached_property[T]):  # noqa: N801
    """For values that turns build. In Python 3.11, that of `functools` makes all threads share one lock."""

    if not TYPE_CHECKING:

        def __get__(self, instance, _owner=None):
            if instance is None:
                return self
            object.__setattr__(instance, self.attrname, value := self.func(instance))
            return value
