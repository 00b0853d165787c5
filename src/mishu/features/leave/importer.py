"""Imports leave that was taken or approved before Mishu, as approved requests."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from mishu.assistant import Assistant
from mishu.company import audit
from mishu.company.office import Office
from mishu.db.optimistic import DeferringDatabase, run_optimistically
from mishu.errors import MishuError
from mishu.features.leave import worktime
from mishu.features.leave.builtin.ledger import LedgerEntry
from mishu.features.leave.builtin.system import BuiltInHr
from mishu.features.leave.builtin.taken import StoredLeave, add_taken, read_stored
from mishu.features.leave.builtin.transaction import LeaveTransaction
from mishu.features.leave.components import built_in_hr, hr_system
from mishu.features.leave.hr import Application
from mishu.features.leave.rules import LeaveRules
from mishu.language.folding import search_key
from mishu.tables import values
from mishu.tables.dates import DateReader
from mishu.tables.faults import BadValueError, quoted
from mishu.tables.files import read_file
from mishu.tables.importer import Importer, ImportRequest
from mishu.tables.messages import in_each_language, message
from mishu.tables.options import DEFAULT_OPTIONS, ImportOptions, ImportReport
from mishu.tables.references import References, people_references
from mishu.tables.table import TableRow, read_table

_TAKEN = (None, "PASSED", "NOT_NEED_AUDIT")


def import_leave(
    hr: BuiltInHr,
    path: Path,
    options: ImportOptions = DEFAULT_OPTIONS,
    actor: str = "",
    preview: bool = False,
    check: Callable[[set[str]], None] | None = None,
) -> ImportReport:
    """`updated` counts the rows that are stored already. Nobody is notified, and no balance refuses a row.

    `check` gets the ids of those who would gain leave, and may refuse the file by raising.
    """
    content = read_file(path)

    def load(database: DeferringDatabase) -> ImportReport:
        table = read_table("leave", path, content, options)
        dates = DateReader(table.texts("date", "start", "end_date", "end"), options.date_order)
        transaction, now = LeaveTransaction(database.connection, hr.offices.read, hr.rulebook), hr.clock()
        report = ImportReport(notes=table.notes)
        new = _Importer(transaction, people_references(transaction.everyone()), dates, report).new_leave(table.rows)
        table.faults.raise_any()
        if check:
            check({leave.employee for leave in new})
        if preview:
            report.notes.extend(_overdrafts(transaction, new))
        else:
            add_taken(hr.database, transaction, new, actor, now)
            audit.record(transaction.connection, actor, "leave.import", f"{report.added} added", now)
        return report

    return run_optimistically(hr.database, load, commit=not preview)


def _overdrafts(transaction: LeaveTransaction, leaves: list[Application]) -> Iterator[str]:
    """Name each balance that this leave would take below zero."""
    holds: dict[str, list[LedgerEntry]] = defaultdict(list)
    for leave in leaves:
        days = worktime.minutes_by_day(transaction.office(leave.employee), leave.start, leave.end)
        holds[leave.employee] += [LedgerEntry(leave.type, "hold", -minutes, day) for day, minutes in days.items()]
    for employee, entries in holds.items():
        accounts, lowest = transaction.accounts(employee).suppose(entries), Counter[str]()
        # A balance may be for a month, so each month's last day of leave is looked at.
        days_of_leave = sorted((entry.type, entry.day) for entry in entries if entry.day)
        for code, day in {(code, day.year, day.month): (code, day) for code, day in days_of_leave}.values():
            if (balance := accounts.balance(code, day)) and balance.minutes < lowest[code]:
                lowest[code] = balance.minutes
        for code, minutes in lowest.items():
            kind = in_each_language(partial(accounts.rules.name, code))
            yield message("leave-overdraws", name=quoted(accounts.employee.name), type=kind, hours=f"{minutes / 60:g}")


@dataclass(frozen=True)
class _Importer:
    transaction: LeaveTransaction
    people: References
    dates: DateReader
    report: ImportReport
    types: dict[tuple[str | None, str], str] = field(default_factory=dict)

    def new_leave(self, rows: list[TableRow]) -> list[Application]:
        given = [(row, leave) for row in rows if self._is_taken(row) and (leave := self._application(row))]
        stored = read_stored(self.transaction, [leave for _, leave in given])
        # One that was imported and then withdrawn does not come back.
        known = {(employee, *each[:3]) for employee, found in stored.items() for each in found}
        live = {employee: sorted(each for each in found if each.is_live) for employee, found in stored.items()}
        new = []
        for row, leave in given:
            own = live.setdefault(leave.employee, [])
            # Live requests never overlap, so only the last to start before this one ends can reach into it.
            place = bisect_left(own, leave.end, key=lambda each: each.start)
            if (key := (leave.employee, leave.start, leave.end, leave.type)) in known:
                self.report.updated += 1
            elif place and (other := own[place - 1]).end > leave.start:
                row.fault("start", message("leave-overlaps", start=f"{other.start:%Y-%m-%d %H:%M}"))
            else:
                known.add(key)
                own.insert(place, StoredLeave(leave.start, leave.end, leave.type, is_live=True))
                new.append(leave)
        self.report.added = len(new)
        return new

    def _is_taken(self, row: TableRow) -> bool:
        if row.read("status", values.approval) in _TAKEN:
            return True
        self.report.notes.append(message("leave-not-approved", row=str(row.number)))
        return False

    def _type(self, employee: str, text: str) -> str:
        if (key := (self.transaction.person(employee).office, text)) not in self.types:
            self.types[key] = _type(self.transaction.rules(employee), text)
        return self.types[key]

    def _application(self, row: TableRow) -> Application | None:
        if not (employee := row.read("id", self.people.one)):
            return None
        office, code = self.transaction.office(employee), row.read("type", partial(self._type, employee))
        hours = row.read("hours", values.hours)
        period = self._period(row, employee, hours)
        if not (code and period):
            return None
        if hours and not row.cells.get("end") and not row.cells.get("end_date"):
            period = period[0], worktime.add_working_minutes(office, period[0], max(1, round(hours * 60)))
        if not timedelta() < period[1] - period[0] <= timedelta(days=worktime.LONGEST_LEAVE_DAYS):
            row.fault("start", message("leave-backwards"))
        elif not (worked := worktime.working_intervals(office, *period)):
            row.fault("start", message("leave-no-working-time"))
        else:
            minutes = worktime.minutes_by_day(office, *period).total()
            if hours is None or round(hours * 60) == minutes:
                reason = row.read("reason", str)
                return Application(employee, code, worked[0][0], worked[-1][1], minutes, reason=reason)
            row.fault("hours", message("leave-wrong-hours", hours=f"{minutes / 60:g}"))
        return None

    def _period(self, row: TableRow, employee: str, hours: float | None) -> tuple[datetime, datetime] | None:
        office, dates = self.transaction.office(employee), self.dates
        start, end = row.read("start", dates.moment), row.read("end", dates.moment)
        if start is None:
            return None
        if not (first_day := start.day or row.read("date", dates.day)):
            row.fault("start", message("no-date"))
            return None
        last_day = (end and end.day) or row.read("end_date", dates.day) or first_day
        clocks = [
            moment.on(day, office.zone).astimezone(office.zone).replace(tzinfo=None, second=0)
            if moment and moment.clock is not None
            else None
            for moment, day in ((start, first_day), (end, last_day))
        ]
        opens = clocks[0] or worktime.day_bounds(office, first_day)[0]
        closes = clocks[1] or worktime.day_bounds(office, last_day)[1].replace(second=0, microsecond=0)
        if end and start.clock == end.clock == timedelta():
            return _between_midnights(row, office, opens, closes, hours)
        next_day = closes + timedelta(days=1)
        is_overnight = first_day == last_day == worktime.last_shift_day(office, next_day) < next_day.date()
        # A row for a night shift often gives one date, with 22:00 and 06:00.
        return opens, next_day if closes < opens and is_overnight else closes


def _between_midnights(
    row: TableRow, office: Office, opens: datetime, closes: datetime, hours: float | None
) -> tuple[datetime, datetime] | None:
    """Exports write bare dates with 00:00:00, so the last day may be part of the leave. The hours must tell."""
    days_end = worktime.day_bounds(office, closes.date())[1].replace(second=0, microsecond=0)
    without, with_it = (worktime.minutes_by_day(office, opens, end).total() for end in (closes, days_end))
    if opens == closes or (hours is not None and round(hours * 60) == with_it != without):
        return opens, days_end
    if hours is None and without != with_it:
        row.fault("end", message("leave-ends-at-midnight"))
        return None
    return opens, closes


def _type(rules: LeaveRules, text: str) -> str:
    key = search_key(text)
    # The company's own types come last, and win over a preset of the same name.
    for code, kind in reversed(rules.types.items()):
        if key in map(search_key, (code, *kind.names.values(), *kind.aliases, *kind.short_names)):
            return code
    names = [in_each_language(partial(rules.name, code)) for code in rules.types]
    raise BadValueError(message("leave-unknown-type", names=names))


def _load(assistant: Assistant, request: ImportRequest) -> ImportReport:
    system = hr_system(assistant)
    if "records" not in system.capabilities:
        raise MishuError(message("leave-kept-elsewhere", system=system.name))
    return import_leave(built_in_hr(assistant), request.only_path, request.options)


IMPORTER = Importer(_load)
