"""Reads a roster that is a grid: a row for each person, a column for each day, and a shift code in each cell."""

import calendar
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from itertools import islice, pairwise
from pathlib import Path
from typing import get_args

from mishu.features.leave.rostering.rows import RosterFile
from mishu.features.leave.rostering.shifts import ShiftCodes, read_legend
from mishu.immutable import immutable
from mishu.language.folding import fold, search_key
from mishu.tables import values
from mishu.tables.dates import DateReader
from mishu.tables.faults import BadValueError, Faults, ImportFileError, quoted
from mishu.tables.files import Grid
from mishu.tables.headers import HEADER_SEARCH_ROWS, column_letters, read_header
from mishu.tables.messages import message
from mishu.tables.options import DateOrder, ImportOptions
from mishu.tables.references import References
from mishu.tables.vocabulary import listed
from mishu.when.grammar.numeric_dates import ROC_OFFSET
from mishu.when.numerals import chinese_number

_FEWEST_DAYS = 7
_WEEKDAY = r"\(?(?:星期|周|礼拜)?[一二三四五六日天]\)?|\(?(?:mo|tu|we|th|fr|sa|su)[a-z]*\.?\)?|[mtwfs]"
_DAY = re.compile(rf"(?:(?:{_WEEKDAY}) ?)?(?:(\d\d?) ?[/月-] ?)?(\d\d?)(?:\.0+)?[日号]? ?(?:{_WEEKDAY})?")
_MONTH = re.compile(r"(?<!\d)(20\d\d|1\d\d) ?(?:年度? ?|[-/._])(\d\d?)(?!\d)|(?<!\d)(20\d\d)([01]\d)(?!\d)")
_YEAR_AND_MONTH = r"(?<!\d)(?:20\d\d|1\d\d) ?[-/._年] ?\d\d? ?[-/._月] ?"
_DATES = re.compile(
    rf"{_YEAR_AND_MONTH}(?P<day>\d\d?)(?!\d)[日号]?(?P<until>(?: ?\(.{{1,3}}\))? ?[-~至到] ?(?:{_YEAR_AND_MONTH})?\d)?"
)
_BARE_MONTH = re.compile(r"(?<![\d一二三四五六七八九十])(\d\d?|十?[一二三四五六七八九十]) ?月(?! ?\d)")
_MONTH_NAMES = [name.lower() for name in calendar.month_abbr]
_NAMED_MONTH = re.compile(rf"({'|'.join(_MONTH_NAMES[1:])})[a-z]*[ ,._-]*(20\d\d)")


@immutable
class GridHeader:
    grid: Grid
    number: int
    days: dict[int, date | tuple[int | None, int]]
    """By column: a date, or a month if one is given and the day of the month."""


def find_grid(grid: Grid, options: ImportOptions) -> GridHeader | None:
    """Find the row that heads a run of columns with days."""
    for number, cells in islice(grid.rows.items(), HEADER_SEARCH_ROWS):
        if len(cells) <= _FEWEST_DAYS:
            continue
        # Only one order of day and month makes 01/02/2027 and its neighbours a run of days.
        for order in options.date_order, *get_args(DateOrder):
            dates = DateReader(cells, order)
            days = {place: day for place, cell in enumerate(cells) if (day := _day(dates, cell))}
            numbers = [day.day if isinstance(day, date) else day[1] for day in days.values()]
            if sum(later == earlier + 1 for earlier, later in pairwise(numbers)) >= _FEWEST_DAYS - 2:
                return GridHeader(grid, number, days)
    return None


def add_legends(codes: ShiftCodes, grids: Iterable[Grid], people: References) -> None:
    """Learn the codes from the rows that explain them, beside the roster or on another sheet."""
    for grid in grids:
        breaks: list[int] = []
        for number, cells in grid.rows.items():
            if any(people.matches(values.trim(cell)) for cell in cells[:4] if cell):
                continue
            breaks = read_header("shifts", number, cells).positions.get("break", breaks)
            words = [f"break {cell}" if place in breaks and cell else cell for place, cell in enumerate(cells)]
            # A title's dates can look like hours. A code that is left unexplained is reported where it is used.
            with suppress(BadValueError):
                codes.add_legend(read_legend(" ".join(words)))


def read_grid(
    header: GridHeader, path: Path, people: References, codes: ShiftCodes, options: ImportOptions
) -> RosterFile:
    grid, headings = header.grid, header.grid.rows[header.number]
    source = message("sheet-of", path=str(path), sheet=quoted(grid.sheet)) if grid.sheet else str(path)
    roster = RosterFile(Faults(source), list(grid.notes))
    days, who, unknown = _dates(header, path, options), _person_column(header), set()

    for (place, day), (_, following) in pairwise(days.items()):
        if (following - day).days != 1:
            raise ImportFileError(message("shift-missing-day", column=column_letters(place), day=str(day)))

    def fault(number: int, place: int, text: str, problem: str) -> None:
        column = f"{column_letters(place)} {quoted(headings[place])}"
        value = quoted(text) if text else message("the-cell")
        roster.faults.add(number, message("bad-cell", row=str(number), column=column, value=value, problem=problem))

    for number, cells in _rows_of_people(header, who, people, roster.notes):
        try:
            person = people.one(cells[who])
        except BadValueError as error:
            fault(number, who, cells[who], error.args[0])
            continue
        for place, day in days.items():
            try:
                roster.add(person, day, codes.read(values.checked(cells[place])), number)
            except BadValueError as error:
                if cells[place] not in unknown:
                    fault(number, place, cells[place], error.args[0])
                unknown.add(cells[place])
    roster.faults.raise_any()
    if not roster.shifts:
        raise ImportFileError(message("no-rows", source=source, row=str(header.number), kind="shifts"))
    return roster


def _rows_of_people(
    header: GridHeader, who: int, people: References, notes: list[str]
) -> Iterator[tuple[int, list[str]]]:
    headings = header.grid.rows[header.number]
    for number, row in header.grid.rows.items():
        if number <= header.number or row == headings:
            continue
        cells = _trimmed(row, len(headings))
        marks = [fold(cells[place]) for place in header.days if cells[place]]
        is_known = bool(people.matches(cells[who]))
        if is_known and not marks:
            notes.append(message("shift-empty-row", row=str(number)))
        elif is_known or (marks and not _is_remark(cells, marks)):
            yield number, _trimmed(header.grid.spread(number), len(headings))


def _trimmed(row: list[str], width: int) -> list[str]:
    return [values.trim(cell) for cell in row] + [""] * (width - len(row))


def _is_remark(cells: list[str], marks: list[str]) -> bool:
    """Whether a row that names nobody holds weekdays, totals or a legend."""
    if search_key(next(filter(None, cells))).rstrip(":") in listed("totals") | listed("legends"):
        return True
    if len(marks) >= _FEWEST_DAYS:
        return len(set(marks)) >= 5 and all(re.fullmatch(_WEEKDAY, mark) for mark in marks)
    with suppress(BadValueError):
        return bool(read_header("shifts", 0, cells).positions or read_legend(" ".join(cells)))
    return False


def _person_column(header: GridHeader) -> int:
    for number in header.number, header.number - 1, header.number + 1:
        cells = header.grid.rows.get(number, [])[: min(header.days)]
        if found := read_header("shifts", number, cells).positions.get("id"):
            return found[0]
    return 0


def _day(dates: DateReader, cell: str) -> date | tuple[int | None, int] | None:
    if found := _DAY.fullmatch(" ".join(fold(cell[:40]).split())):
        return (int(found[1]) if found[1] else None, int(found[2])) if 1 <= int(found[2]) <= 31 else None
    with suppress(BadValueError):
        return dates.day(cell) if cell[:1].isdigit() else None
    return None


def _dates(header: GridHeader, path: Path, options: ImportOptions) -> dict[int, date]:
    dated = {place: day for place, day in header.days.items() if isinstance(day, date)}
    bare = {place: day for place, day in header.days.items() if not isinstance(day, date)}
    if not bare:
        return dated
    first = _month(header, path, options)
    if any(later <= earlier for earlier, later in pairwise(day for month, day in bare.values() if not month)):
        raise ImportFileError(message("shift-two-months", path=str(path)))
    for place, (month, day) in bare.items():
        # A grid for January may open with 12/26.
        year = first.year + round((first.month - (month or first.month)) / 12)
        try:
            dated[place] = date(year, month or first.month, day)
        except ValueError as error:
            below = (cells for number, cells in header.grid.rows.items() if number > header.number)
            if any(cell.strip() for cells in below for cell in cells[place : place + 1]):
                column = column_letters(place)
                raise ImportFileError(message("shift-no-such-day", column=column, month=f"{first:%Y-%m}")) from error
    return dated


def _month(header: GridHeader, path: Path, options: ImportOptions) -> date:
    """The month that is given, or else the only one that the title, the sheet's name or the file's name states."""
    title = " ".join(cell for number, cells in header.grid.rows.items() if number < header.number for cell in cells)
    corner = " ".join(header.grid.rows[header.number][: min(header.days)])
    texts = [options.month] if options.month else [f"{title} {corner}", header.grid.sheet or "", path.stem]
    return month_named(texts, path)


def month_named(texts: list[str], path: Path) -> date:
    """The first day of the month, by the first of these texts that names any with its year."""
    bare: set[int | None] = set()
    for text in texts:
        # A lone day is likely that on which the roster was drawn up. A workbook stores a bare month as its first day.
        folded = _DATES.sub(lambda dates: dates[0] if dates["until"] or int(dates["day"]) == 1 else " ", fold(text))
        bare |= {int(month) if month.isdigit() else chinese_number(month) for month in _BARE_MONTH.findall(folded)}
        found = {(int(a or c), int(b or d)) for a, b, c, d in _MONTH.findall(folded)}
        found |= {(int(year), _MONTH_NAMES.index(name)) for name, year in _NAMED_MONTH.findall(folded)}
        months = {date(year + ROC_OFFSET * (year < 1000), month, 1) for year, month in found if 1 <= month <= 12}
        # A roster that is headed 2月 may still have the file name of January's.
        if len(months) == 1 and (not bare or min(months).month in bare):
            return months.pop()
        if months:
            break
    raise ImportFileError(message("shift-which-month", path=str(path)))
