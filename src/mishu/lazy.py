"""Values that are worked out when they are first asked for."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

__all__ = ["Memo", "cached_property", "once"]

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


if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property:  # noqa: N801
        """For values that turns build. In Python 3.11, that of `functools` makes all threads share one lock."""

        def __init__(self, compute):
            self._compute, self.__doc__ = compute, compute.__doc__

        def __get__(self, instance, _owner=None):
            if instance is None:
                return self
            object.__setattr__(instance, self._compute.__name__, value := self._compute(instance))
            return value
