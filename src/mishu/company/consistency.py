"""What must hold across the staff directory: one person to an id and to an address, and no loop of managers."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal

from mishu.company.people import Person
from mishu.immutable import immutable

_MOST_NAMED = 10


@immutable
class Inconsistency:
    person: Person
    field: Literal["id", "email", "manager"]
    others: list[str]
    """The id of someone who has the same value, or the first ids along the loop."""


def inconsistencies(stored: Mapping[str, Person], changed: Sequence[Person]) -> Iterator[Inconsistency]:
    """Yield the inconsistencies that the change brings in. An old one must not block other edits."""
    after = {**stored, **{person.id: person for person in changed}}
    yield from _shared("id", lambda person: person.id.casefold(), stored, after)
    # A leaver can't sign in, so their address may pass to someone else.
    yield from _shared("email", lambda person: ((person.active and person.email) or "").casefold(), stored, after)
    moved = {person.id for person in changed if person.id not in stored or person.manager != stored[person.id].manager}
    for loop in _loops(after):
        if cause := next((person_id for person_id in loop if person_id in moved), None):
            at = loop.index(cause)
            yield Inconsistency(after[cause], "manager", [*loop[at:], *loop[: at + 1]][:_MOST_NAMED])


def _shared(
    field: Literal["id", "email"],
    key: Callable[[Person], str],
    stored: Mapping[str, Person],
    after: Mapping[str, Person],
) -> Iterator[Inconsistency]:
    def is_new(person: Person) -> bool:
        return person.id not in stored or key(stored[person.id]) != key(person)

    holders = defaultdict(list)
    for person in sorted(after.values(), key=is_new):
        if value := key(person):
            holders[value].append(person)
    for first, *rest in holders.values():
        yield from (Inconsistency(person, field, [first.id]) for person in rest if is_new(person))


def _loops(people: Mapping[str, Person]) -> Iterator[list[str]]:
    seen: set[str] = set()
    for start in people:
        path: list[str] = []
        at: str | None = start
        while at and at in people and at not in seen:
            seen.add(at)
            path.append(at)
            at = people[at].manager
        if at and at in path:
            yield path[path.index(at) :]
