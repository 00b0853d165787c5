"""People, and the names by which they are called."""

from collections.abc import Collection, Iterator
from datetime import date
from typing import Literal, Protocol

from mishu.immutable import immutable
from mishu.language.folding import fold
from mishu.language.locale import Locale
from mishu.language.names import split_name

NameKind = Literal["id", "full", "given", "english"]


@immutable
class Person:
    id: str
    name: str
    english_name: str | None = None
    email: str | None = None
    department: str | None = None
    hired: date | None = None
    manager: str | None = None
    deputy: str | None = None
    office: str | None = None
    active: bool = True
    """False for someone who has left. They stay in old records."""
    language: Locale | None = None
    last_day: date | None = None
    """Of employment. They are deactivated once it has passed."""
    weekly_hours: float | None = None
    """Fewer than a full week's make a part-timer, whose leave is prorated."""
    earlier_service_months: int | None = None
    """With other employers, before the hire date."""
    extension: str | None = None

    @property
    def leaving_day(self) -> date | None:
        """Their last day, unless they were hired again after it."""
        return None if self.last_day and self.hired and self.hired > self.last_day else self.last_day

    def has_left_by(self, day: date) -> bool:
        return self.leaving_day is not None and self.leaving_day < day

    def name_keys(self) -> Iterator[tuple[str, NameKind]]:
        """Every folded word that means this person, the surest first."""
        yield name_key(self.id), "id"
        name = name_key(self.name)
        yield name, "full"
        surname, given = split_name(name)
        if surname and len(given) > 1:
            yield given, "given"
        if english := name_key(self.english_name or ""):
            yield english, "english"
            yield english.split()[0], "english"


def name_key(name: str) -> str:
    words = fold(name).split()
    # Spreadsheets pad two-character names with a space to line them up.
    return (" " if name.isascii() or any(word.isascii() for word in words) else "").join(words)


@immutable
class NameMatch:
    key: str
    kind: NameKind
    person: Person


class Directory(Protocol):
    def get(self, person_id: str) -> Person | None:
        """Return the person with this id, even if they are deactivated."""

    def named(self, keys: Collection[str]) -> list[NameMatch]:
        """The active people called by any of these folded words, in directory order."""


def find_people(directory: Directory, words: str) -> list[Person]:
    """Return the person with this id, or else everyone who has this name."""
    if person := directory.get(words):
        return [person]
    return [match.person for match in directory.named([name_key(words)])]
