"""Writes a table as CSV or xlsx, in which people's text never becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable
from datetime import date, datetime
from typing import Literal

from mishu.immutable import immutable

Cell = str | float | date | None
TableFormat = Literal["xlsx", "csv"]

_MEDIA_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}
_FORMULA = re.compile(r"^(?=[^\S\n]*[-=+@－＝＋＠])", re.MULTILINE)
_CONTROL = re.compile("[\x00-\x1f\ufffe\uffff]")
_COLUMN_WIDTH = 18


@immutable
class TableFile:
    name: str
    media_type: str
    content: bytes

    @property
    def headers(self) -> dict[str, str]:
        return {"Content-Disposition": f'attachment; filename="{self.name}"'}


def write_table(stem: str, table_format: TableFormat, rows: Iterable[Iterable[Cell]]) -> TableFile:
    """Write the rows, the first of which is the header. `stem` names the file, and is plain ASCII."""
    table = [[_CONTROL.sub(" ", cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    content = as_csv(table) if table_format == "csv" else _as_workbook(table)
    return TableFile(f"{stem}.{table_format}", _MEDIA_TYPES[table_format], content)


def as_csv(table: Iterable[Iterable[Cell]]) -> bytes:
    """Write the rows as CSV, with the byte-order mark that Excel needs to read UTF-8."""

    def text(cell: Cell) -> str:
        if isinstance(cell, str):
            return _FORMULA.sub("'", cell)
        if isinstance(cell, date):
            return f"{cell:%Y-%m-%d %H:%M}" if isinstance(cell, datetime) else str(cell)
        return "" if cell is None else f"{cell:.12g}"

    written = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons finds no new cell inside a name.
    csv.writer(written, quoting=csv.QUOTE_ALL).writerows(map(text, row) for row in table)
    return written.getvalue().encode("utf-8-sig")


def _as_workbook(table: list[list[Cell]]) -> bytes:
    from openpyxl import Workbook

    book, written = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    sheet.sheet_format.defaultColWidth, sheet.freeze_panes = _COLUMN_WIDTH, "A2"
    for row_number, row in enumerate(table, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(row_number, column, value)
            if isinstance(value, str):
                cell.data_type = "s"
            elif isinstance(value, datetime):
                cell.number_format = "yyyy-mm-dd hh:mm"
    book.save(written)
    return written.getvalue()
