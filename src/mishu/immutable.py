"""Value classes that are quick to build and to copy."""

import dataclasses
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

from mishu.lazy import Memo

__all__ = ["immutable", "replace"]

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def immutable(cls: type[T]) -> type[T]:
    """A frozen dataclass, except that the type checker refuses assignments, and not the running program.

    A frozen one takes three times as long to build, and a turn builds hundreds.
    """
    # Each method that `dataclass` writes is compiled apart, which for all these classes was a tenth of a start.
    cls.__doc__ = cls.__doc__ or cls.__name__
    made: Any = dataclasses.dataclass(repr=False, eq=False)(cls)
    compared = attrgetter("__class__", *(field.name for field in dataclasses.fields(made) if field.compare))
    made.__eq__ = lambda self, other: compared(self) == compared(other) if type(other) is type(self) else NotImplemented
    made.__hash__ = lambda self: hash(compared(self))
    made.__repr__ = _describe
    return cls


def _describe(value: Any) -> str:
    shown = (f"{field.name}={getattr(value, field.name)!r}" for field in dataclasses.fields(value) if field.repr)
    return f"{type(value).__qualname__}({', '.join(shown)})"


if TYPE_CHECKING:
    from dataclasses import replace
else:

    def _list_arguments(cls):
        fields = [field for field in dataclasses.fields(cls) if field.init]
        places = {} if any(field.kw_only for field in fields) else {field.name: n for n, field in enumerate(fields)}
        # With the class at the end, the getter gives a tuple even for one field.
        return attrgetter(*places, "__class__"), places

    _ARGUMENTS = Memo(_list_arguments)

    def replace(value, /, **changes):
        """`dataclasses.replace`, which inspects every field in every call."""
        read, places = _ARGUMENTS[type(value)]
        if not (places and places.keys() >= changes.keys()):
            return dataclasses.replace(value, **changes)
        *arguments, cls = read(value)
        for name in changes:
            arguments[places[name]] = changes[name]
        return cls(*arguments)
