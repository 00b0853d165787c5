"""What an import did with each document, and who may read it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Literal

from mishu.company.people import Person
from mishu.company.sources import Audience, DocumentListing, Library
from mishu.features.knowledge.documents.succession import Succession
from mishu.tables.faults import quoted
from mishu.tables.messages import message
from mishu.tables.options import ImportReport

Outcome = Literal["added", "replaced", "unchanged"]

_MOST_NAMED = 10


@dataclass(frozen=True, slots=True)
class Placement:
    path: Path
    name: str
    outcome: Outcome
    audience: Audience
    earlier: DocumentListing | None = None
    """The stored document that the file was taken for."""
    beside: str | None = None
    """Another document of the same file name, which stays."""
    readers_from: str | None = None
    """The document whose readers it kept, if none were stated."""


@dataclass
class DocumentReport(ImportReport):
    placements: list[Placement] = field(default_factory=list)

    def lines(self, staff: Iterable[Person]) -> Iterator[str]:
        """Write the report as lines for the command line."""
        names = {person.id: f"{person.name} ({person.id})" for person in staff}
        by_audience: dict[Audience, list[str]] = defaultdict(list)
        for one in self.placements:
            by_audience[one.audience].append(one.name)
            if one.earlier and one.outcome == "replaced":
                origin = one.earlier.origin or one.path.as_posix()
                key = "document-replaced" if origin == one.path.as_posix() else "document-replaced-from"
                title = quoted(one.earlier.title)
                yield message(key, path=str(one.path), document=quoted(one.name), title=title, origin=origin)
            if one.beside:
                yield message("document-beside", path=str(one.path), document=one.name, other=one.beside)
            if one.readers_from and one.readers_from != one.name:
                yield message("document-readers-from", document=one.name, other=one.readers_from)
        for audience, documents in by_audience.items():
            readers = [*sorted(audience.departments), *(names.get(key, key) for key in sorted(audience.people))]
            yield message("readable-by", readers=readers or message("everyone"), documents=first_few(documents))
        if kept := sum(bool(one.readers_from) for one in self.placements):
            yield message("stayed-restricted", count=kept)


def notes_on_scope(library: Library, report: DocumentReport, today: date) -> Iterator[str]:
    """Say which of the imported documents belong to an office, and which editions answers will come from."""
    succession, imported = Succession(library), {one.name for one in report.placements}
    by_office: dict[str, list[str]] = defaultdict(list)
    for source in succession.documents:
        if source.name in imported and source.office is not None:
            by_office[source.office].append(source.name)
    for office, names in by_office.items():
        yield message("office-only" if office else "main-office-only", office=office, documents=first_few(names))
    for family in succession.families:
        if imported.isdisjoint(one.name for one in family):
            continue
        current = succession.current(family, today)
        names = [one.name for one in current]
        if len(current) > 1:
            yield message("editions-unordered", documents=first_few(names))
        for one in (one for one in family if one not in current):
            if one.ends <= today:
                yield message("edition-repealed", document=one.name)
            elif one.is_draft:
                yield message("edition-draft", document=one.name, current=first_few(names))
            elif one.starts > today:
                yield message("edition-coming", document=one.name, current=first_few(names), day=str(one.starts))
            else:
                yield message("edition-replaced", document=one.name, current=first_few(names))


def first_few(names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        return message("names-and-more", names=names[:_MOST_NAMED], count=len(names) - _MOST_NAMED)
    return message("names", names=names)
