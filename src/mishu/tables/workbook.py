"""Reads the sheets of an xlsx workbook as text."""

import io
import re
import warnings
import zipfile
from contextlib import closing
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import iterparse

from openpyxl import load_workbook
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from mishu.files.archives import check_stated_sizes
from mishu.language.folding import search_key
from mishu.tables.faults import ImportFileError, quoted
from mishu.tables.files import MAX_COLUMNS, Grid, check_row_count, check_unpacked_size
from mishu.tables.messages import message
from mishu.tables.values import UNCALCULATED

MAX_UNPACKED_MB = 100
_LAST_EXCEL_ROW = 2**20
_XML = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"


def read_workbook(path: Path, content: bytes, sheet_name: str | None, as_shown: bool = False) -> list[Grid]:
    """Read the named sheet, or else every visible one. `as_shown` leaves out what is hidden or struck out."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_unpacked_size(path, archive.infolist(), MAX_UNPACKED_MB)
            check_stated_sizes(archive)
        # openpyxl warns of styles and extensions that it drops, none of which hold values.
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)) as book,
        ):
            return [_read_sheet(path, sheet, as_shown) for sheet in _choose(path, book.worksheets, sheet_name)]
    except ImportFileError:
        raise
    except Exception as error:  # A damaged archive can make openpyxl raise nearly anything.
        raise ImportFileError(message("damaged-workbook", path=str(path))) from error


def _choose(path: Path, sheets: list[Any], name: str | None) -> list[Any]:
    if name is None:
        return [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    exact = [sheet for sheet in sheets if sheet.title == name]
    if chosen := exact or [sheet for sheet in sheets if search_key(sheet.title) == search_key(name)]:
        return chosen
    titles = [quoted(sheet.title) for sheet in sheets]
    raise ImportFileError(message("no-such-sheet", path=str(path), sheet=quoted(name), sheets=titles))


def _read_sheet(path: Path, sheet: Any, as_shown: bool) -> Grid:
    # Some programs state a wrong size for the sheet, which would cut it short.
    sheet.reset_dimensions()
    rows: dict[int, list[str]] = {}
    for number, cells in zip(range(1, _LAST_EXCEL_ROW + 1), sheet.iter_rows(), strict=False):
        texts = ["" if as_shown and _is_struck_out(cell) else _cell_text(cell) for cell in cells[:MAX_COLUMNS]]
        if "".join(texts).strip():
            rows[number] = texts
            check_row_count(path, len(rows))
    grid = Grid(rows, sheet.title)
    _fill_cells_that_only_look_empty(sheet, grid)
    if as_shown and _remove_hidden_cells(sheet, rows):
        grid.notes.append(message("hidden-cells", sheet=quoted(sheet.title)))
    return grid


def _is_struck_out(cell: Any) -> bool:
    return bool(cell.value is not None and cell.has_style and cell.font.strike)


def _cell_text(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case str(text):
            return unescape(text)
        case bool(flag):
            return str(flag).upper()
        case int(number) | float(number) if cell.number_format.endswith("0%"):
            return f"{number * 100:.10g}%"
        case int(number) | float(number) if number == int(number):
            # An id shown as 0042 is stored as 42 with the format 0000.
            width = len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 0
            return str(int(number)).zfill(width)
        case float(number):
            return f"{number:.10f}".rstrip("0").rstrip(".")
        case datetime() as moment:
            moment = (moment + timedelta(milliseconds=500)).replace(microsecond=0)
            is_day = moment.time() == time() and "h" not in cell.number_format.lower()
            return str(moment.date() if is_day else moment)
        case timedelta() as length:
            return "{}:{:02}".format(*divmod(round(length.total_seconds() / 60), 60))
        case other:
            return str(other)


def _fill_cells_that_only_look_empty(sheet: Any, grid: Grid) -> None:
    """Fill in the cells that openpyxl's streaming reader wrongly gives as empty, and note those merged across."""
    rows = grid.rows
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            if element.tag == f"{_XML}mergeCell":
                corners = element.attrib["ref"].split(":")
                (top, column), (bottom, right) = coordinate_to_tuple(corners[0]), coordinate_to_tuple(corners[-1])
                if shared := rows.get(top, [])[column - 1 : column]:
                    for number in rows.keys() & range(top, min(bottom, _LAST_EXCEL_ROW) + 1):
                        _put(rows[number], column, shared[0])
                        if right > column:
                            grid.merged.setdefault(number, []).append(range(column - 1, min(right, MAX_COLUMNS)))
            elif element.tag == f"{_XML}c" and element.find(f"{_XML}f") is not None:
                if not element.findtext(f"{_XML}v") and element.get("t") != "str":
                    number, column = coordinate_to_tuple(element.attrib["r"])
                    _put(rows.get(number, []), column, UNCALCULATED)
            elif element.tag == f"{_XML}row":
                element.clear()


def _remove_hidden_cells(sheet: Any, rows: dict[int, list[str]]) -> bool:
    """Return whether any held something."""
    removed: list[str] = []
    columns: set[int] = set()
    number = 0
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            is_hidden = element.get("hidden") in ("1", "true")
            if element.tag == f"{_XML}col" and is_hidden:
                columns.update(range(int(element.attrib["min"]) - 1, min(int(element.attrib["max"]), MAX_COLUMNS)))
            elif element.tag == f"{_XML}row":
                number = int(element.get("r", number + 1))
                removed += rows.pop(number, []) if is_hidden else []
                element.clear()
    for cells in rows.values():
        for column in columns.intersection(range(len(cells))):
            removed.append(cells[column])
            cells[column] = ""
    return any(removed)


def _put(cells: list[str], column: int, text: str) -> None:
    if column <= MAX_COLUMNS:
        cells.extend([""] * (column - len(cells)))
        cells[column - 1] = text
