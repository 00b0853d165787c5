"""The documents of the knowledge base, and who may read them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from mishu.assistant import Assistant, component
from mishu.clock import Clock
from mishu.company.audit import AuditLog, differences
from mishu.company.directory import StoredDirectory
from mishu.company.office import Offices
from mishu.company.roles import Actor, require
from mishu.company.sources import Audience, DocumentListing, Library
from mishu.errors import MishuError
from mishu.features.knowledge.documents.offices import OfficeChoice, office_choices, shown_office, stored_office
from mishu.features.knowledge.documents.report import Outcome, Placement, notes_on_scope
from mishu.language.folding import search_key
from mishu.language.locale import Locale
from mishu.refusals import ConflictError, InvalidError, NotFoundError
from mishu.schemas import Form, Line, Note, Page, Paging
from mishu.tables.audiences import resolve_audience
from mishu.tables.faults import on_page, refusal_of


class DocumentQuery(Paging):
    text: Line = ""
    """Part of a name or a title."""


class AudienceForm(Form):
    everyone: bool = False
    departments: list[Line] = Field(default=[], max_length=500)
    people: Note = ""
    """Ids or names, with commas between."""


class UploadForm(AudienceForm):
    same_name: Literal["auto", "replace", "keep", "ask"] = "auto"
    """For a file with a stored document's name and another text. `auto` replaces only what it plainly revises."""
    office: Line = ""
    """An office's name, `main` or `all`. By default, a document keeps its own or its earlier edition's."""


class DocumentName(Form):
    name: Line


class AudienceChange(AudienceForm, DocumentName):
    pass


class OfficeAssignment(DocumentName):
    office: Line
    """An office's name, `main` or `all`."""


class DocumentView(BaseModel):
    name: str
    title: str
    day: date | None
    passages: int
    everyone: bool
    departments: list[str]
    people: list[str]
    office: str
    """The office whose rule it is: its name, `main` or `all`."""


class LoadedDocument(BaseModel):
    file: str
    name: str
    outcome: Outcome
    replaced: str | None
    """The title of the document that it replaced."""
    beside: str | None
    """Another document of the same file name, which stays."""
    readers: list[str]
    """The names of departments and people, or none for everyone."""
    everyone: bool
    readers_from: str | None
    """The document whose readers it kept, if none were stated."""


class Loaded(BaseModel):
    added: int
    updated: int
    documents: list[LoadedDocument]
    notes: list[str]
    faults: list[str]
    """The files that were left out, each with its cause."""


@dataclass(frozen=True)
class DocumentService:
    library: Library
    directory: StoredDirectory
    audit: AuditLog
    offices: Offices
    clock: Clock

    def search(self, actor: Actor, query: DocumentQuery) -> Page[DocumentView]:
        wanted = search_key(query.text)
        found = [one for one in self._documents(actor) if wanted in search_key(f"{one.name} {one.title}")]
        return query.of(list(map(_view, found[(query.page - 1) * query.size :][: query.size])), len(found))

    def departments(self, actor: Actor) -> list[str]:
        require(actor, "administrator")
        return sorted({person.department for person in self.directory.everyone() if person.department})

    def office_choices(self, actor: Actor) -> list[str]:
        require(actor, "administrator")
        return office_choices(self.offices)

    def add(self, actor: Actor, paths: Sequence[Path], form: UploadForm, locale: Locale = "en") -> Loaded:
        """Add documents. With no audience, one keeps its own or its earlier edition's, or is for everyone."""
        from mishu.features.knowledge.documents.loading import NameTakenError, import_documents

        before = {one.name: one for one in self._documents(actor)}
        audience, office = self._audience(form), OfficeChoice(self.offices, form.office)
        try:
            report = import_documents(self.library, paths, audience, None, form.same_name, uploaded=True, office=office)
        except NameTakenError as error:
            stored = (f"{old.name} · {old.title} · {', '.join(self._readers(old.audience))}" for old in error.stored)
            raise ConflictError("document_exists", documents="\n".join(one.rstrip(" ·") for one in stored)) from error
        report.notes += notes_on_scope(self.library, report, self.offices.day_at(None, self.clock()))
        notes, faults = ([on_page(line, locale, *paths) for line in lines] for lines in (report.notes, report.faults))
        if not report.added + report.updated:
            raise InvalidError("bad_file", faults="\n".join(faults))
        self.audit.record(actor, "import.documents", ", ".join(path.name for path in paths))
        for one in self._documents(actor):
            self._record_readers(actor, before.get(one.name, one), one)
        documents = list(map(self._loaded, report.placements))
        return Loaded(added=report.added, updated=report.updated, documents=documents, notes=notes, faults=faults)

    def set_audience(self, actor: Actor, change: AudienceChange) -> DocumentView:
        before = self._find(actor, change.name)
        # An empty audience is everyone, which nobody should get by leaving the form blank.
        if (audience := self._audience(change)) is None:
            raise InvalidError("audience_needed")
        self.library.set_audience(change.name, audience)
        after = self._find(actor, change.name)
        self._record_readers(actor, before, after)
        return _view(after)

    def set_office(self, actor: Actor, change: OfficeAssignment) -> DocumentView:
        before = _view(self._find(actor, change.name))
        self.library.set_office(change.name, stored_office(self.offices, change.office))
        after = _view(self._find(actor, change.name))
        changes = differences({"office": before.office}, {"office": after.office})
        self.audit.record(actor, "documents.office", change.name, changes)
        return after

    def remove(self, actor: Actor, name: str) -> None:
        self.library.remove([self._find(actor, name).name])
        self.audit.record(actor, "documents.remove", name)

    def _loaded(self, placement: Placement) -> LoadedDocument:
        return LoadedDocument(
            file=placement.path.name,
            name=placement.name,
            outcome=placement.outcome,
            replaced=placement.earlier.title if placement.earlier and placement.outcome == "replaced" else None,
            beside=placement.beside,
            readers=self._readers(placement.audience),
            everyone=placement.audience.is_everyone,
            readers_from=placement.readers_from,
        )

    def _readers(self, audience: Audience) -> list[str]:
        people = (person.name if (person := self.directory.get(key)) else key for key in sorted(audience.people))
        return [*sorted(audience.departments), *people]

    def _record_readers(self, actor: Actor, before: DocumentListing, after: DocumentListing) -> None:
        if before.audience != after.audience:
            old, new = (_view(one).model_dump(include={"everyone", "departments", "people"}) for one in (before, after))
            self.audit.record(actor, "documents.audience", after.name, differences(old, new))

    def _documents(self, actor: Actor) -> list[DocumentListing]:
        """List only documents. Minutes and chats belong to those who took part, and can't be opened up here."""
        require(actor, "administrator")
        return [source for source in self.library.listed() if source.kind == "document"]

    def _find(self, actor: Actor, name: str) -> DocumentListing:
        if found := next((one for one in self._documents(actor) if one.name == name), None):
            return found
        raise NotFoundError("no_document")

    def _audience(self, form: AudienceForm) -> Audience | None:
        if not (form.people or form.departments):
            return Audience() if form.everyone else None
        if form.everyone:
            raise InvalidError("audience_needed")
        try:
            return resolve_audience(self.directory.everyone(), [form.people] if form.people else [], form.departments)
        except MishuError as error:
            raise refusal_of(error, "bad_audience") from error


def _view(source: DocumentListing) -> DocumentView:
    return DocumentView(
        name=source.name,
        title=source.title,
        day=source.day,
        passages=source.passages,
        everyone=source.audience.is_everyone,
        departments=sorted(source.audience.departments),
        people=sorted(source.audience.people),
        office=shown_office(source.office),
    )


@component
def document_service(assistant: Assistant) -> DocumentService:
    audit = AuditLog(assistant.database, assistant.clock)
    return DocumentService(assistant.library, assistant.directory, audit, assistant.offices, assistant.clock)
