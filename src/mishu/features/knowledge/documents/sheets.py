"""Reads a workbook or a CSV file as a document, such as an FAQ or a table of rates."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile
from pathlib import Path

from mishu.company.sources import Section
from mishu.features.knowledge.documents.outline import Outline
from mishu.features.knowledge.documents.plain import could_be_heading
from mishu.features.knowledge.documents.tables import table_lines
from mishu.search.clauses import is_question
from mishu.tables.files import Grid
from mishu.tables.values import UNCALCULATED
from mishu.tables.workbook import read_workbook


def read_sheets(path: Path, content: bytes) -> Outline:
    return outline_of(read_workbook(path, content, None, as_shown=True))


def outline_of(grids: list[Grid]) -> Outline:
    grids = [grid for grid in grids if grid.rows]
    sections = [Section("\n".join(_lines(grid)), (grid.sheet,) if grid.sheet and grids[1:] else ()) for grid in grids]
    return Outline(sections, notes=[note for grid in grids for note in grid.notes])


def _lines(grid: Grid) -> Iterator[str]:
    for rows in _tables(grid):
        # Lines such as 製表人：王小明 may stand above the header.
        remarks = list(takewhile(lambda row: _is_alone(row) or re.search(r"(?<!\d)[:：]", "".join(row)), rows))
        if len(remarks) < len(rows):
            yield from (" ".join(dict.fromkeys(filter(None, row))) for row in remarks)
            del rows[: len(remarks)]
        used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
        # A cell alone on its row is a title or a remark, which `table_lines` knows by its spanning the table.
        table = [
            [next(filter(None, row))] * len(used)
            if _is_alone(row)
            else [row[column] if column < len(row) else "" for column in used]
            for row in rows
        ]
        first = next((row for row in table if len(set(row)) > 1), [])
        yield from table_lines(table, bool(first) and all(_could_name_column(cell) for cell in first if cell))


def _tables(grid: Grid) -> list[list[list[str]]]:
    """Part the tables of one sheet. After a blank row, another starts with names over figures."""
    rows = {
        number: ["" if cell == UNCALCULATED else cell.strip() for cell in grid.spread(number)] for number in grid.rows
    }
    written = [(number, row) for number, row in rows.items() if any(row)]
    tables: list[list[list[str]]] = []
    for _, run in groupby(enumerate(written), lambda one: one[1][0] - one[0]):
        block = [row for _, (_, row) in run]
        full = [row for row in block if not _is_alone(row)]
        has_own_header = (
            len(full) > 1
            and all(_could_name_column(cell) for cell in full[0] if cell)
            and all(any(map(str.isdigit, "".join(row))) for row in full[1:])
        )
        if has_own_header or not tables:
            tables.append([])
        tables[-1] += block
    return tables


def _is_alone(row: list[str]) -> bool:
    return len(set(row) - {""}) == 1


def _could_name_column(cell: str) -> bool:
    return could_be_heading(cell) and not cell[0].isdigit() and not is_question(cell)
