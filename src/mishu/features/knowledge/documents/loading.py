"""Imports files and folders. A faulty file is reported, and the rest still load."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from mishu.company.office import Office, Offices
from mishu.company.sources import Audience, Document, DocumentListing, Library, file_stem
from mishu.errors import MishuError
from mishu.features.knowledge.documents.editions import Editions
from mishu.features.knowledge.documents.identity import (
    Namesakes,
    RestrictedTexts,
    SameName,
    free_name,
    is_on_disk,
    label_of,
    own_title,
)
from mishu.features.knowledge.documents.offices import OfficeChoice
from mishu.features.knowledge.documents.reader import ENDINGS, PICTURE_ENDINGS, read_document
from mishu.features.knowledge.documents.report import DocumentReport, Outcome, Placement, first_few
from mishu.language.printable import printable
from mishu.tables.faults import ImportFileError
from mishu.tables.messages import message
from mishu.tables.options import ImportReport

_HIDDEN = (".", "~$", "__MACOSX")


class NameTakenError(MishuError):
    """A file's name is taken and the caller wanted to be asked, so nothing was stored."""

    def __init__(self, stored: list[DocumentListing]) -> None:
        super().__init__(f"Other documents have these names: {', '.join(old.name for old in stored)}")
        self.stored = stored


def import_documents(
    library: Library,
    paths: Sequence[Path],
    audience: Audience | None = None,
    encoding: str | None = None,
    same_name: SameName = "auto",
    uploaded: bool = False,
    office: OfficeChoice | None = None,
) -> DocumentReport:
    """Import files and folders. With no audience, a document keeps its own or its earlier edition's."""
    run = _Import(library, audience, encoding, same_name, uploaded, office or OfficeChoice(Offices(Office(), {}), None))
    documents: Iterable[Document] = run.documents(paths)
    if same_name == "ask":
        documents = list(documents)
        if run.in_doubt:
            raise NameTakenError(run.in_doubt)
    library.put(documents)
    run.report.notes += _notes_on_missing_files(library, paths)
    return run.report


class _Import:
    def __init__(
        self,
        library: Library,
        audience: Audience | None,
        encoding: str | None,
        same_name: SameName,
        uploaded: bool,
        office: OfficeChoice,
    ) -> None:
        self.report = DocumentReport()
        self.in_doubt: list[DocumentListing] = []
        self._library = library
        self._audience = audience
        self._encoding = encoding
        self._same_name = same_name
        self._uploaded = uploaded
        self._office = office
        sources = library.listed()
        self._taken = {source.name for source in sources}
        stored = [source for source in sources if source.kind == "document"]
        self._editions = Editions(stored)
        self._restricted = RestrictedTexts(library, stored)
        self._by_stem: dict[str, list[DocumentListing]] = defaultdict(list)
        for old in stored:
            self._by_stem[file_stem(old.origin) if old.origin else old.name].append(old)

    def documents(self, paths: Iterable[Path]) -> Iterator[Document]:
        """Read the documents. Files of one name are matched together, so that their order decides nothing."""
        groups: dict[str, list[Path]] = defaultdict(list)
        named = dict.fromkeys(paths)
        for path in _files(named, self.report):
            groups[file_stem(path.name)].append(path)
        for stem, group in groups.items():
            files = {path: document for path in group if (document := self._read(path, path in named))}
            namesakes = Namesakes(self._library, list(self._by_stem[stem]))
            matches = namesakes.match(list(files.values()), self._same_name)
            if len(matches) < len(files):
                self.in_doubt += [old for old in namesakes.stored if old not in matches.values()]
            for place, (path, new) in enumerate(files.items()):
                if old := matches.get(place):
                    yield self._update(path, new, old, "unchanged" if namesakes.has_same_text(new, old) else "replaced")
                elif added := self._add(path, new):
                    yield added

    def _read(self, path: Path, is_named: bool) -> Document | None:
        try:
            document, notes = read_document(path, self._audience or Audience(), self._encoding)
        except ImportFileError as error:
            # Folders hold logos and photographs, which are no fault.
            is_aside = not is_named and path.suffix.lower() in PICTURE_ENDINGS
            (self.report.notes if is_aside else self.report.faults).append(error.args[0])
            return None
        self.report.notes += [message("document-note", path=str(path), note=note) for note in notes]
        origin = path.name if self._uploaded else (path.parent.resolve() / path.name).as_posix()
        return replace(document, origin=printable(origin), office=self._office.stated)

    def _update(self, path: Path, new: Document, old: DocumentListing, outcome: Outcome) -> Document:
        audience = self._audience or old.audience
        # The next import of the first file must still find its document.
        keeps_origin = is_on_disk(old.origin) and (self._uploaded or outcome == "unchanged")
        title = new.title + label_of(old) if old.title != own_title(old) else new.title
        readers_from = None if self._audience or audience.is_everyone else old.name
        self.report.updated += 1
        self.report.placements.append(Placement(path, old.name, outcome, audience, old, readers_from=readers_from))
        origin = old.origin if keeps_origin else new.origin
        return replace(
            new, name=old.name, title=title, audience=audience, origin=origin, office=self._office.for_stored(old)
        )

    def _add(self, path: Path, new: Document) -> Document | None:
        earlier = [] if self._audience else self._editions.restricted_before(new) or self._restricted.find(new)
        if len(earlier) > 1:
            names = first_few([old.name for old in earlier])
            self.report.faults.append(message("document-readers-differ", path=str(path), documents=names))
            return None
        audience, readers_from = (earlier[0].audience, earlier[0].name) if earlier else (new.audience, None)
        namesakes = self._by_stem[new.name]
        name = free_name(new, namesakes, self._taken)
        # People pick between sources by their titles, so two must not look alike.
        label = name.removeprefix(new.name) if any(old.title == new.title for old in namesakes) else ""
        beside = namesakes[0].name if namesakes else None
        self.report.added += 1
        self.report.placements.append(Placement(path, name, "added", audience, None, beside, readers_from))
        self._taken.add(name)
        namesakes.append(DocumentListing(name, new.title + label, new.kind, new.day, audience, 0, new.origin))
        # A namesake with no sign of an edition may be any office's.
        editions = [old for old in self._editions.before(new) if old not in namesakes]
        office = self._office.for_new(f"{new.name} {new.title}", editions)
        return replace(new, name=name, title=new.title + label, audience=audience, office=office)


def _notes_on_missing_files(library: Library, paths: Sequence[Path]) -> list[str]:
    """Note the documents whose files are gone. They stay, since a folder may be emptied after each import."""
    folders = tuple(path.resolve().as_posix().rstrip("/") + "/" for path in paths if os.path.isdir(path))  # noqa: PTH112
    inside = [old for old in library.listed() if (old.origin or "").startswith(folders)] if folders else []
    gone = [old.name for old in inside if not is_on_disk(old.origin)]
    return [message("files-gone", documents=first_few(gone))] if gone else []


def _files(paths: Iterable[Path], report: ImportReport) -> Iterable[Path]:
    """List each file once, however many of the paths lead to it."""
    found = [file for path in paths for file in (_in_folder(path, report) if os.path.isdir(path) else [path])]  # noqa: PTH112
    return {(os.path.realpath(file), file.name): file for file in found if not file.name.startswith(_HIDDEN)}.values()


def _in_folder(folder: Path, report: ImportReport) -> list[Path]:
    def unreadable(error: OSError) -> None:
        report.faults.append(message("unreadable", path=str(error.filename), cause=str(error.strerror)))

    files = []
    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = sorted(name for name in folders if not name.startswith(_HIDDEN))
        files += [Path(parent, name) for name in sorted(names) if not name.startswith(_HIDDEN)]
    if others := [file.name for file in files if file.suffix.lower() not in ENDINGS]:
        report.notes.append(message("files-skipped", path=str(folder), count=len(others), files=first_few(others)))
    if len(others) == len(files):
        report.faults.append(message("document-none-in-folder", path=str(folder), endings=", ".join(ENDINGS)))
    return [file for file in files if file.suffix.lower() in ENDINGS]
