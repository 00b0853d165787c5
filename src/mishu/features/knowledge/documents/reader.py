"""Turns one file into a document."""

import re
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

from mishu.company.sources import Audience, Document, file_stem
from mishu.db.columns import TITLE_LENGTH
from mishu.features.knowledge.documents.dating import find_day
from mishu.features.knowledge.documents.html import read_html
from mishu.features.knowledge.documents.legibility import is_garbled
from mishu.features.knowledge.documents.markdown import read_markdown
from mishu.features.knowledge.documents.outline import Outline, arrange
from mishu.features.knowledge.documents.pairs import split_pairs
from mishu.features.knowledge.documents.plain import read_plain
from mishu.features.knowledge.documents.sheets import outline_of
from mishu.files.texts import is_binary
from mishu.language.printable import printable
from mishu.tables.delimited import read_delimited
from mishu.tables.faults import ImportFileError
from mishu.tables.files import decode, read_file
from mishu.tables.messages import message

MAX_PACKED_FILE_MB = 100

_TEXT_READERS = {
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".txt": read_plain,
    ".html": read_html,
    ".htm": read_html,
}
PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".webp", ".bmp")
# These are named and not imported, since their libraries are slow to load.
_PACKED_READERS = {
    ".pdf": "pdf:read_pdf",
    ".docx": "word:read_word",
    ".pptx": "slides:read_slides",
    ".xlsx": "sheets:read_sheets",
} | dict.fromkeys(PICTURE_ENDINGS, "pictures:read_picture")
_DELIMITED = (".csv", ".tsv")
ENDINGS = (*_TEXT_READERS, *_DELIMITED, *_PACKED_READERS)


def read_document(path: Path, audience: Audience, encoding: str | None = None) -> tuple[Document, list[str]]:
    """Return the document, with notes on what may have been missed or misread."""
    name = file_stem(path.name)
    if name != printable(name):
        raise ImportFileError(message("document-garbled-name", path=repr(str(path))))
    try:
        outline = _read_outline(path, encoding)
    except ImportFileError:
        raise
    except Exception as error:  # A damaged file can make its parser raise nearly anything.
        raise ImportFileError(message("document-damaged", path=str(path), ending=path.suffix)) from error
    heading, sections = arrange([replace(block, text=printable(block.text)) for block in outline.blocks])
    if not sections:
        raise ImportFileError(message("document-empty", path=str(path)))
    if is_garbled("\n".join(section.text for section in sections)):
        raise ImportFileError(message("document-garbled", path=str(path)))
    sections = [part for section in sections for part in split_pairs(section)]
    title = " ".join(printable(outline.title or heading or name).split())[:TITLE_LENGTH]
    day = find_day([outline.date, name, title], sections)
    return Document(name, title, tuple(sections), audience, day=day), list(outline.notes)


def _read_outline(path: Path, encoding: str | None) -> Outline:
    ending = path.suffix.lower()
    if path.exists() and not path.is_file():
        raise ImportFileError(message("document-not-a-file", path=str(path)))
    if ending in _PACKED_READERS:
        read = resolve_name(f"{__package__}.{_PACKED_READERS[ending]}")
        outline: Outline = read(path, read_file(path, MAX_PACKED_FILE_MB))
        return outline
    content = read_file(path)
    if ending in _DELIMITED:
        return outline_of([read_delimited(path, content, encoding)])
    if ending not in _TEXT_READERS:
        raise ImportFileError(message("document-other-kind", path=str(path), endings=", ".join(ENDINGS)))
    text, notes = decode(path, content, encoding)
    if is_binary(text):
        raise ImportFileError(message("document-binary", path=str(path)))
    return replace(_TEXT_READERS[ending](re.sub(r"\r\r?\n|[\r\f]", "\n", text.replace("\0", ""))), notes=notes)
