"""Reads a Word file as it shows with its tracked changes accepted, for documents and transcripts alike."""

import posixpath
from collections.abc import Callable, Iterator
from typing import Any
from zipfile import ZipFile

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

from mishu.files.office import usual_package
from mishu.files.superscripts import superscript

_PARAGRAPH, _RUN, _TABLE, _ROW, _CELL, _TEXT_BOX = map(qn, ["w:p", "w:r", "w:tbl", "w:tr", "w:tc", "w:txbxContent"])
_WIDEST_SPAN = 64
_OFF = ("0", "false", "off")
_LEFT_OUT = ("w:vanish", "w:strike", "w:dstrike")
_DELETED_BREAK = "w:pPr/w:rPr/w:del | w:pPr/w:rPr/w:moveFrom"
_SKIPPED = (
    ".//w:del[not(parent::w:rPr or parent::w:trPr)]",
    ".//w:moveFrom[not(parent::w:rPr)]",
    ".//w:tr[w:trPr/w:del]",
    ".//w:tc[w:tcPr/w:cellDel]",
    # This is the prompt of a content control that nobody has filled in.
    ".//w:sdt[w:sdtPr/w:showingPlcHdr[not(@w:val='0' or @w:val='false')]]/w:sdtContent//w:r",
    # A phonetic guide only repeats the word beneath it.
    ".//w:rt",
    # Word keeps a second copy of each text box for older programs.
    ".//*[local-name()='Fallback']",
)


class WordFile:
    """A Word file's body, without what is deleted, struck out or hidden. A damaged file can raise any exception."""

    def __init__(self, content: bytes) -> None:
        archive = ZipFile(usual_package(content))
        # Only the parts that bear on the text are opened, so a broken link to a picture does no harm.
        main = _related_parts(archive, "")[RELATIONSHIP_TYPE.OFFICE_DOCUMENT]
        parts = _related_parts(archive, main)
        styles, numbering = (
            parse_xml(archive.read(parts[kind])) if kind in parts else None
            for kind in (RELATIONSHIP_TYPE.STYLES, RELATIONSHIP_TYPE.NUMBERING)
        )
        self.numbering: Any = numbering
        self._styles = {} if styles is None else {style.get(qn("w:styleId")): style for style in styles}
        self._body: Any = parse_xml(archive.read(main)).xpath("w:body")[0]
        for query in _SKIPPED:
            _remove(self._body.xpath(query))
        _remove(list(_field_codes(self._body)))
        for mark in _LEFT_OUT:
            _remove(self._runs_with(mark))
        for text in self._body.xpath(".//w:r[w:rPr/w:vertAlign/@w:val='superscript']/w:t"):
            text.text = superscript(text.text or "")
        _join_at_deleted_breaks(self._body)
        _lift_text_boxes(self._body)

    def blocks(self) -> Iterator[Any]:
        """Yield the paragraphs and tables, in reading order."""
        return _outermost(self._body, _PARAGRAPH, _TABLE)

    def lines(self) -> Iterator[str]:
        """Yield each paragraph, and each row of a table with tabs between its cells."""
        for block in self.blocks():
            yield from map("\t".join, cell_texts(block, "\n")) if is_table(block) else [paragraph_text(block)]

    def styles(self, style_id: str | None) -> list[Any]:
        """Return a style, followed by those that it is based on."""
        lineage: list[Any] = []
        while style_id and (style := self._styles.get(style_id)) is not None and style not in lineage:
            lineage.append(style)
            style_id = style.basedOn_val
        return lineage

    def _runs_with(self, mark: str) -> list[Any]:
        """Return the runs for which a mark such as `w:vanish` is on, by their own setting or a style's."""
        by_style = {key: _is_on(mark, self.styles(key)) for key in self._styles}
        if not any(by_style.values()) and not self._body.xpath(f"boolean(.//{mark})"):
            return []
        marked = []
        for paragraph in self._body.iter(_PARAGRAPH):
            inherited = by_style.get(paragraph.style)
            for run in _outermost(paragraph, _RUN):
                settings = (_is_on(mark, [run]), by_style.get(run.style), inherited)
                if next((setting for setting in settings if setting is not None), False):
                    marked.append(run)
        return marked


def is_table(block: Any) -> bool:
    return bool(block.tag == _TABLE)


def text_runs(element: Any) -> list[Any]:
    """Return the runs that have text, including those in insertions, links, fields, smart tags and content controls."""
    return [run for run in element.iter(_RUN) if run.text]


def paragraph_text(paragraph: Any) -> str:
    return "".join(run.text for run in paragraph.iter(_RUN))


def table_rows(table: Any) -> list[Any]:
    return list(_outermost(table, _ROW))


def cell_texts(table: Any, between_paragraphs: str, text_of: Callable[[Any], str] = paragraph_text) -> list[list[str]]:
    """Return a table's texts by row and column. A merged cell's text is repeated in each place that it covers."""
    grid: list[list[str]] = []
    for row in table_rows(table):
        texts = [""] * min(row.grid_before, _WIDEST_SPAN)
        for cell in _outermost(row, _CELL):
            above = grid[-1][len(texts) : len(texts) + 1] if grid and cell.vMerge == "continue" else []
            words = above or [text_of(paragraph).strip() for paragraph in cell.iter(_PARAGRAPH)]
            texts += [between_paragraphs.join(words)] * min(cell.grid_span, _WIDEST_SPAN)
        grid.append(texts)
    return grid


def _related_parts(archive: ZipFile, part: str) -> dict[str, str]:
    """Return the archive's members that a part refers to, by the kind of relationship."""
    folder, name = posixpath.split(part)
    members, listing = set(archive.namelist()), posixpath.join(folder, "_rels", f"{name}.rels")
    relationships: Any = parse_xml(archive.read(listing)) if listing in members else []
    targets = {
        relationship.get("Type", ""): posixpath.join("/", folder, relationship.get("Target", ""))
        for relationship in relationships
    }
    return {kind: member for kind, path in targets.items() if (member := posixpath.normpath(path)[1:]) in members}


def _outermost(parent: Any, *tags: str) -> Iterator[Any]:
    for child in parent:
        if child.tag in tags:
            yield child
        else:
            yield from _outermost(child, *tags)


def _remove(elements: list[Any]) -> None:
    for element in elements:
        element.getparent().remove(element)


def _is_on(mark: str, lineage: list[Any]) -> bool | None:
    """Whether the first of these runs or styles that sets the mark turns it on. None if none sets it."""
    settings = (element.find(f"{qn('w:rPr')}/{qn(mark)}") for element in lineage)
    return next((each.get(qn("w:val")) not in _OFF for each in settings if each is not None), None)


def _field_codes(body: Any) -> Iterator[Any]:
    """Yield the text inside fields' instructions, such as a nested field's result, which Word does not show."""
    instructions: list[list[Any] | None] = []
    for element in body.iter(qn("w:fldChar"), qn("w:t")):
        step = element.get(qn("w:fldCharType"))
        if step == "begin":
            instructions.append([])
        elif step and instructions:
            # Text is yielded only once its instruction ends, so a field that was never closed loses nothing.
            yield from instructions.pop() or []
            instructions += [None] if step == "separate" else []
        elif (held := next((each for each in reversed(instructions) if each is not None), None)) is not None:
            held.append(element)


def _join_at_deleted_breaks(body: Any) -> None:
    """Join each paragraph whose end was deleted to the next one."""
    for paragraph in reversed(body.xpath(f".//w:p[{_DELETED_BREAK}]")):
        following = next(paragraph.itersiblings(_PARAGRAPH, _TABLE, qn("w:sdt")), None)
        if following is not None and following.tag == _PARAGRAPH:
            following[:0] = [child for child in paragraph if child.tag != qn("w:pPr")]
            _remove([paragraph])


def _lift_text_boxes(body: Any) -> None:
    """Move each text box after the paragraph that anchors it, so that it is not read in the middle of a sentence."""
    for box in reversed(list(body.iter(_TEXT_BOX))):
        if (anchor := next(box.iterancestors(_PARAGRAPH), None)) is not None:
            anchor.addnext(box)
