"""Reads balances from the columns that leave adds to a people file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, cached_property, partial

import sqlalchemy as sa

from mishu.assistant import Assistant
from mishu.company.audit import FieldChanges
from mishu.company.office import Office
from mishu.db.optimistic import write_when_locked
from mishu.features.leave.builtin.ledger import LedgerEntry, add_entries, read_last_figures
from mishu.features.leave.builtin.transaction import LeaveTransaction
from mishu.features.leave.builtin.years import YearPlanner
from mishu.features.leave.components import built_in_hr, rulebook
from mishu.features.leave.hr import Balance
from mishu.features.leave.tables import leave_ledger
from mishu.features.people.api import ImportedColumns, PeopleFile
from mishu.immutable import replace
from mishu.tables import values
from mishu.tables.faults import ImportFileError, quoted
from mishu.tables.messages import message
from mishu.tables.table import TableRow

_YEARS = range(2000, 2200)
_LATELY = timedelta(days=31)


def read_balances(assistant: Assistant, connection: sa.Connection, file: PeopleFile) -> ImportedColumns:
    if (as_of := file.options.as_of) and as_of.year not in _YEARS:
        raise ImportFileError(message("balance-bad-day", day=str(as_of), first=str(_YEARS[0]), last=str(_YEARS[-1])))
    figures = BalanceImport(assistant, connection, file)
    if not as_of and (person_id := next(filter(figures.follows_a_grant, figures.new), None)):
        file.rows[person_id].table.notes.append(message("balance-of-today", day=str(figures.new[person_id][0].day)))
    figures.note_negative_balances()
    return ImportedColumns(figures.changes(), figures.save, figures.results)


@dataclass
class BalanceImport:
    assistant: Assistant
    connection: sa.Connection
    file: PeopleFile

    def changes(self) -> dict[str, FieldChanges]:
        changes: dict[str, FieldChanges] = {}
        for person_id, figures in self.new.items():
            fields = changes[person_id] = {}
            for figure in figures:
                last = self._last.get((person_id, figure.type))
                fields[f"{figure.type}_hours"] = _hours(last.minutes if last else None), _hours(figure.minutes)
                if figure.carried is not None:
                    fields[f"{figure.type}_hours_carried"] = (
                        _hours(last.carried if last else None),
                        _hours(figure.carried),
                    )
                if self.file.options.as_of:
                    fields["balances_as_of"] = "", str(figure.day)
        return changes

    def save(self) -> None:
        entries = [(person_id, figure) for person_id, figures in self.new.items() for figure in figures]
        # Leave that is being filed must fall wholly before the figure or after it.
        transaction = LeaveTransaction(self.connection, self.assistant.offices.read, rulebook(self.assistant))
        write_when_locked(self.connection, lambda _locked: transaction.lock(*self.new))
        add_entries(self.connection, entries, self.assistant.clock())

    def note_negative_balances(self) -> None:
        """Warn of each figure that is below zero, or too small for the leave that falls after its day."""
        days = [figure.day for figures in self.new.values() for figure in figures if figure.day]
        entry = leave_ledger.c
        later = sa.select(entry.employee_id).where(entry.minutes < 0, entry.day > min(days, default=date.max))
        charged = set(self.connection.scalars(later.distinct()))
        for person_id, figures in self.new.items():
            may_be_negative = person_id in charged or any(figure.minutes < 0 for figure in figures)
            if may_be_negative and (lowest := min((each.minutes for each in self._left(person_id)), default=0)) < 0:
                row, name = self.file.rows[person_id], quoted(self.file.people[person_id].name)
                row.table.notes.append(
                    message("balance-negative", row=str(row.number), name=name, hours=_hours(lowest))
                )

    def results(self, person_id: str) -> dict[str, str]:
        """Return what the person can use today once their figures are stored."""
        if not (figures := self.new.get(person_id)):
            return {}
        left = {f"{balance.type}_hours_today": _hours(balance.minutes) for balance in self._left(person_id)}
        return {"balances_as_of": str(figures[0].day)} | left

    def _left(self, person_id: str) -> list[Balance]:
        figures, today = self.new[person_id], self._today(person_id)
        with built_in_hr(self.assistant).reading() as transaction:
            transaction.suppose({person_id: self.file.people[person_id]})
            accounts = transaction.accounts(person_id).suppose(figures)
            return list(filter(None, (accounts.balance(figure.type, today) for figure in figures)))

    def follows_a_grant(self, person_id: str) -> bool:
        """Whether annual leave fell due so lately that an export may well be from before it."""
        person, today = self.file.people[person_id], self._today(person_id)
        office = self._office(person.office)
        year = YearPlanner("annual", person, office, rulebook(self.assistant).of(office)).year(today)
        return any(today - _LATELY < day <= today for day, _ in year.grants)

    @cached_property
    def new(self) -> dict[str, list[LedgerEntry]]:
        """The figures that say something new, by person."""
        read = {key: [each for each in self._figures(key) if self._is_new(key, each)] for key in self.file.rows}
        return {key: figures for key, figures in read.items() if figures}

    def _is_new(self, person_id: str, figure: LedgerEntry) -> bool:
        last = self._last.get((person_id, figure.type))
        if last is None or last.minutes != figure.minutes or figure.carried not in (None, last.carried):
            return True
        return self.file.options.as_of not in (None, last.day)

    def _figures(self, person_id: str) -> Iterator[LedgerEntry]:
        row, day = self.file.rows[person_id], self.file.options.as_of or self._today(person_id)
        names = ("annual", "this_year", "carried", "compensatory")
        annual, this_year, carried, compensatory = (self._minutes(person_id, row, name, day) for name in names)
        if annual is None and this_year is not None:
            annual = this_year + (carried or 0)
        if annual is not None:
            # A file may give all that was carried into the year, though some of it has been used since.
            figure = LedgerEntry("annual", "import", annual, day)
            yield figure if carried is None else replace(figure, carried=max(0, min(carried, annual)))
        elif carried:
            column = "carried_hours" if row.cells.get("carried_hours") else "carried_days"
            row.fault(column, message("balance-only-carried"))
        if compensatory is not None:
            yield LedgerEntry("compensatory", "import", compensatory, day)

    def _minutes(self, person_id: str, row: TableRow, name: str, day: date) -> int | None:
        """Read an amount from its column in hours, or else from its column in days."""
        if (hours := row.read(f"{name}_hours", values.hours)) is not None:
            return round(hours * 60)
        if (days := row.read(f"{name}_days", values.days)) is not None:
            return round(days * self._office(self.file.people[person_id].office).day_minutes_on(day))
        return None

    @cached_property
    def _last(self) -> dict[tuple[str, str], LedgerEntry]:
        return read_last_figures(self.connection)

    @cached_property
    def _office(self) -> Callable[[str | None], Office]:
        return cache(partial(self.assistant.offices.read, self.connection))

    def _today(self, person_id: str) -> date:
        return self.assistant.offices.day_at(self.file.people[person_id].office, self.assistant.clock())


def _hours(minutes: int | None) -> str:
    return "" if minutes is None else f"{round(minutes / 60, 2):g}"
