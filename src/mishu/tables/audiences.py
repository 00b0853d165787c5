"""Turns the people and departments that an administrator names into an audience."""

from collections.abc import Sequence

from mishu.company.people import Person
from mishu.company.sources import Audience
from mishu.errors import MishuError
from mishu.language.folding import search_key
from mishu.tables import values
from mishu.tables.faults import BadValueError, quoted
from mishu.tables.messages import message
from mishu.tables.references import people_references


def resolve_audience(staff: Sequence[Person], people: Sequence[str], departments: Sequence[str]) -> Audience:
    """Return the audience that the names stand for. Each text is a name or a list of names.

    A name that fits nobody is an error, since an empty audience is everyone.
    """
    references = people_references(staff)
    ids = set()
    for name in (name for text in people for name in _names(text, bool(references.matches(text)))):
        try:
            ids.add(references.one(name))
        except BadValueError as error:
            raise MishuError(message("bad-reader", name=quoted(name), problem=error)) from error

    spellings: dict[str, set[str]] = {}
    for department in filter(None, {person.department for person in staff}):
        spellings.setdefault(search_key(department), set()).add(department)
    chosen: set[str] = set()
    for name in (name for text in departments for name in _names(text, search_key(text) in spellings)):
        if search_key(name) not in spellings:
            known = sorted(map(min, spellings.values()))
            key = "unknown-department" if known else "no-departments"
            raise MishuError(message(key, name=quoted(name), known=known))
        chosen |= spellings[search_key(name)]
    return Audience(frozenset(ids), frozenset(chosen))


def _names(text: str, is_known: bool) -> Sequence[str]:
    return [text] if is_known else values.items(text) or [text]


def readers_of(audience: Audience) -> list[str]:
    return [*sorted(audience.departments), *sorted(audience.people)]


def describe(audience: Audience) -> str:
    return ", ".join(readers_of(audience)) or "everyone"
