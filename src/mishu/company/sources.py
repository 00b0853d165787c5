"""The types of the knowledge base: documents, their sections and their audiences."""

import unicodedata
from collections.abc import Collection, Iterable
from datetime import date
from pathlib import PurePosixPath
from typing import Literal, Protocol

from mishu.company.people import Person
from mishu.immutable import immutable
from mishu.language.folding import search_key

SourceKind = Literal["document", "messages", "summary", "minutes"]


@immutable
class Audience:
    """Who may read a source. Empty, it is everyone."""

    people: frozenset[str] = frozenset()
    departments: frozenset[str] = frozenset()

    @property
    def is_everyone(self) -> bool:
        return not (self.people or self.departments)

    def admits(self, person: Person) -> bool:
        departments = set(map(search_key, self.departments))
        return self.is_everyone or person.id in self.people or search_key(person.department or "") in departments


@immutable
class Section:
    """A stretch of a document. Stored fingerprints hash its `repr`, so its name and fields must not change."""

    text: str
    headings: tuple[str, ...] = ()
    page: int | None = None
    url: str | None = None
    """Where the words came from, such as a channel's message."""


@immutable
class Document:
    name: str
    """Its identity. For a file, that is its name without the ending, with a label added if another has it."""
    title: str
    sections: tuple[Section, ...]
    audience: Audience
    kind: SourceKind = "document"
    day: date | None = None
    last_day: date | None = None
    """For a source that covers several days."""
    channel: str | None = None
    origin: str | None = None
    """The path of the file that it came from, or just the file's name if it was uploaded."""
    link: str | None = None
    """The path of its own page in the web app, if it is a copy of something that has one."""
    office: str | None = None
    """The name of the office whose rule it is, which is empty for the main one. None is the whole company."""


@immutable
class DocumentListing:
    name: str
    title: str
    kind: SourceKind
    day: date | None
    audience: Audience
    passages: int
    origin: str | None = None
    office: str | None = None


def file_stem(origin: str) -> str:
    """A file's name without its ending, which is what a citation calls its document."""
    # macOS spells an accented letter in a file's name as two characters.
    return unicodedata.normalize("NFC", PurePosixPath(origin).stem)


class Library(Protocol):
    def put(self, documents: Iterable[Document]) -> None:
        """Store the documents. Each replaces the one of the same name."""

    def remove(self, names: Collection[str]) -> list[str]:
        """Remove documents by name, and return the names that existed."""

    def set_audience(self, name: str, audience: Audience) -> None: ...

    def set_office(self, name: str, office: str | None) -> None: ...

    def lines_with(self, words: Collection[str]) -> dict[str, list[str]]:
        """The lines that hold any of these lower-case words, by document. Chats and minutes are left out."""

    def text_of(self, name: str) -> list[str]:
        """The headings, table head and text of each passage in turn, for an import to compare with."""

    def listed(self) -> list[DocumentListing]:
        """Every source, for an administrator."""
