import dataclasses

import pytest

from mishu.immutable import immutable, replace


def value_class(decorate):
    @decorate
    class Value:
        name: str
        sizes: tuple[int, ...] = ()
        notes: list[str] = dataclasses.field(default_factory=list, init=False, repr=False, compare=False)

    return Value


def test_it_prints_as_a_frozen_dataclass_does():
    # Some stored digests are of a repr.
    assert repr(value_class(immutable)("甲", (1,))) == repr(value_class(dataclasses.dataclass(frozen=True))("甲", (1,)))


def test_values_are_equal_by_their_class_and_compared_fields():
    kind = value_class(immutable)
    noted = kind("a")
    noted.notes.append("left out")
    assert len({noted, kind("a"), kind("b"), value_class(immutable)("a")}) == 3


def test_a_copy_is_built_afresh_from_its_arguments():
    value = value_class(immutable)("a", (1,))
    value.notes.append("cached")
    assert vars(replace(value, name="b")) == {"name": "b", "sizes": (1,), "notes": []}
    with pytest.raises(TypeError):
        replace(value, colour="red")
