"""Finds the headings, lists and tables of a Word document."""

import io
import re
import zipfile
from pathlib import Path
from typing import Any

from mishu.company.sources import Section
from mishu.features.knowledge.documents.outline import TITLE_LEVEL, Block, Heading, Outline
from mishu.features.knowledge.documents.plain import UNNUMBERED_LEVEL, could_be_heading, joined, with_guessed_headings
from mishu.features.knowledge.documents.tables import table_lines
from mishu.features.knowledge.documents.word_numbering import BULLET, WordNumbering
from mishu.files.word import WordFile, cell_texts, is_table, paragraph_text, table_rows, text_runs
from mishu.search.clauses import clause_numbers
from mishu.tables.files import check_unpacked_size

MAX_UNPACKED_MB = 200

_BODY_TEXT_LEVEL = 9
_BOLD = "w:rPr/w:b[not(@w:val='0' or @w:val='false')]"


def read_word(path: Path, content: bytes) -> Outline:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_unpacked_size(path, archive.infolist(), MAX_UNPACKED_MB)
    return Outline(list(joined(_WordReader(WordFile(content)).blocks())))


class _WordReader:
    def __init__(self, file: WordFile) -> None:
        self._file = file
        self._is_styled = False
        self._numbering = WordNumbering(file.numbering)

    def blocks(self) -> list[Block]:
        blocks = [self._table(block) if is_table(block) else self._paragraph(block) for block in self._file.blocks()]
        return blocks if self._is_styled else with_guessed_headings(blocks)

    def _paragraph(self, paragraph: Any) -> Block:
        text = paragraph_text(paragraph).strip()
        lineage = [paragraph, *self._file.styles(paragraph.style)]
        marker, depth = self._marker(lineage)
        name = (lineage[1].name_val or "").lower() if lineage[1:] else ""
        if not text or re.fullmatch(r"toc (\d|heading)", name):
            # An article's number may stand on a line of its own.
            return Section(marker.strip() if not text and clause_numbers(marker) else "")
        if name == "title":
            return Heading(TITLE_LEVEL, text)
        named = re.fullmatch(r"heading (\d)", name)
        level = int(named[1]) - 1 if named else int(_inherited(lineage, "w:outlineLvl") or _BODY_TEXT_LEVEL)
        if level < _BODY_TEXT_LEVEL:
            self._is_styled = True
            return Heading(level + 1, marker.removeprefix(f"{BULLET} ") + text)
        if marker:
            return Section("  " * depth + marker + text)
        return Heading(UNNUMBERED_LEVEL, text) if could_be_heading(text) and _is_bold(paragraph) else Section(text)

    def _marker(self, lineage: list[Any]) -> tuple[str, int]:
        """Count the paragraph in its list, and return what is printed before it, with its depth."""
        if (list_id := _inherited(lineage, "w:numPr/w:numId") or "0") == "0":
            return "", 0
        stated = _inherited(lineage, "w:numPr/w:ilvl")
        depth = int(stated) if stated else self._numbering.depth_of(list_id, [one.styleId for one in lineage[1:]])
        label = self._numbering.next_label(list_id, depth)
        return label + " " * (bool(label) and not label.endswith(("、", "）"))), depth

    def _table(self, table: Any) -> Section:
        has_header = any(row.xpath("w:trPr/w:tblHeader") or _is_bold(row) for row in table_rows(table)[:1])
        return Section("\n".join(table_lines(cell_texts(table, " ", self._text_in_cell), has_header)))

    def _text_in_cell(self, paragraph: Any) -> str:
        marker, _ = self._marker([paragraph, *self._file.styles(paragraph.style)])
        return marker.removeprefix(f"{BULLET} ") + paragraph_text(paragraph)


def _inherited(lineage: list[Any], setting: str) -> str | None:
    """Return a paragraph's own setting, or else that of the nearest style that has it."""
    return next((str(value) for element in lineage for value in element.xpath(f"w:pPr/{setting}/@w:val")), None)


def _is_bold(element: Any) -> bool:
    return all(run.xpath(_BOLD) for run in text_runs(element) if run.text.strip())
