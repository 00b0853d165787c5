"""The ledger of hours: statements, adjustments, the turn of the year, and leave taken before Mishu."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import groupby
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from mishu.company import audit
from mishu.company.names import find_person
from mishu.company.own_records import refuse_own_leave
from mishu.company.roles import SYSTEM, Actor, require
from mishu.features.leave.builtin.account_records import save_record
from mishu.features.leave.builtin.accounts import Accounts
from mishu.features.leave.builtin.closing import closed_record
from mishu.features.leave.builtin.ledger import EntryKind, LedgerEntry, add_entries
from mishu.features.leave.builtin.requests import number_of
from mishu.features.leave.builtin.system import BuiltInHr
from mishu.features.leave.cards import round_amount
from mishu.features.leave.hr import Balance
from mishu.features.leave.importer import import_leave
from mishu.features.leave.service.views import BalanceView, RequestViewBuilder, TypeCode
from mishu.language.locale import Locale
from mishu.refusals import InvalidError
from mishu.schemas import Colleague, Day, Form, Note
from mishu.tables.faults import ImportFileError, on_page, refusal_of
from mishu.tables.options import TableForm


class Adjustment(Form):
    type: TypeCode
    hours: Annotated[float, Field(ge=-10_000, le=10_000)]
    note: Annotated[Note, Field(min_length=1)]
    day: Day | None = None
    """It counts in that day's year or month. By default, today."""
    allow_negative: bool = True
    """If false, a deduction that would overdraw the balance is refused, with the figure that it would leave."""


class TakenQuery(TableForm):
    preview: bool = False
    """Check the file and count, but store nothing."""


class TakenReport(BaseModel):
    added: int
    unchanged: int
    notes: list[str]


class EntryView(BaseModel):
    """The days of one request are one entry."""

    kind: EntryKind
    type: str
    type_name: str
    hours: float
    day: date
    request: str | None
    note: str | None
    by: Colleague | None
    recorded_at: datetime | None
    """None for a grant or an expiry, which follows from the rules."""


class LedgerStatement(BaseModel):
    employee: Colleague
    balances: list[BalanceView]
    entries: list[EntryView]
    """Newest first."""


@dataclass(frozen=True)
class LedgerService:
    hr: BuiltInHr

    def statement(self, actor: Actor, employee: str, locale: Locale) -> LedgerStatement:
        require(actor, "employee" if employee == actor.id else "hr")
        with self.hr.reading() as transaction:
            find_person(transaction.connection, employee)
            views, accounts = RequestViewBuilder(transaction, locale, self.hr.clock()), transaction.accounts(employee)
            entries = _with_scheduled(accounts, views.today(employee))
            if employee != actor.id and "hr" not in actor.roles:
                # The note of an adjustment can tell why someone was away.
                entries = [
                    replace(entry, note=None) if entry.kind == "adjustment" and entry.actor != actor.id else entry
                    for entry in entries
                ]
            runs = groupby(entries, lambda entry: (entry.request_id, entry.kind) if entry.request_id else id(entry))
            listed = [_entry(views, employee, list(run)) for _, run in runs]
            return LedgerStatement(
                employee=views.colleague(employee), balances=views.balances(employee), entries=listed[::-1]
            )

    def balances(self, actor: Actor, employees: list[str], locale: Locale) -> dict[str, list[BalanceView]]:
        require(actor, "hr")
        with self.hr.reading() as transaction:
            views = RequestViewBuilder(transaction, locale, self.hr.clock())
            return {employee: views.balances(employee) for employee in employees}

    def adjust(self, actor: Actor, employee: str, form: Adjustment, locale: Locale) -> LedgerStatement:
        require(actor, "hr")
        now, minutes = self.hr.clock(), round(form.hours * 60)
        if not minutes:
            raise InvalidError("no_hours")
        with self.hr.writing() as transaction:
            find_person(transaction.connection, employee)
            refuse_own_leave(transaction.connection, actor, employee)
            transaction.lock(employee)
            day = form.day or RequestViewBuilder(transaction, locale, now).today(employee)
            accounts = transaction.accounts(employee)
            lacks_basis = form.type in accounts.running_types and accounts.lacks_basis(form.type, day)
            if (before := Balance(form.type, 0) if lacks_basis else accounts.balance(form.type, day)) is None:
                raise InvalidError("no_balance")
            entry = LedgerEntry(form.type, "adjustment", minutes, day, note=form.note, actor=actor.id)
            if minutes < 0 and not form.allow_negative:
                # A deduction dated earlier may fit that day's balance, and still overdraw today's.
                days = day, max(day, self.hr.offices.day_at(accounts.employee.office, now))
                after = filter(None, (accounts.suppose([entry]).balance(form.type, each) for each in days))
                if (lowest := min((balance.minutes for balance in after), default=0)) < 0:
                    raise InvalidError("negative_balance", hours=round_amount(lowest / 60))
            add_entries(transaction.connection, [(employee, entry)], now)
            subject = f"{employee} {form.type} {form.hours:+g}h"
            changes = {f"{form.type}_hours": (f"{before.minutes / 60:g}", f"{(before.minutes + minutes) / 60:g}")}
            audit.record(transaction.connection, actor.id, "ledger.adjust", subject, now, changes)
        return self.statement(actor, employee, locale)

    def import_taken(self, actor: Actor, path: Path, query: TakenQuery, locale: Locale = "en") -> TakenReport:
        require(actor, "hr")

        def check(employees: set[str]) -> None:
            if actor.id in employees:
                with self.hr.database.read() as connection:
                    refuse_own_leave(connection, actor, actor.id)

        try:
            report = import_leave(self.hr, path, query.options, actor.id, preview=query.preview, check=check)
        except ImportFileError as error:
            raise refusal_of(error, "bad_leave_file", path) from error
        notes = [on_page(note, locale, path) for note in report.notes]
        return TakenReport(added=report.added, unchanged=report.updated, notes=notes)

    def renew(self) -> int:
        """Close the balance years that have ended, and return the number of people whose record changed."""
        now = self.hr.clock()
        with self.hr.reading() as transaction:
            due = [each.id for each in transaction.everyone() if closed_record(transaction.accounts(each.id), now)]
        for employee in due:
            with self.hr.writing() as transaction:
                transaction.lock(employee)
                accounts = transaction.accounts(employee)
                if record := closed_record(accounts, now):
                    save_record(transaction.connection, employee, record)
                    if record.settled.years != accounts.ledger.record.settled.years:
                        audit.record(transaction.connection, SYSTEM.id, "ledger.renew", employee, now)
        return len(due)


def _with_scheduled(accounts: Accounts, today: date) -> list[LedgerEntry]:
    """Return the ledger with the grants and expiries that the rules have brought about, oldest first."""
    kinds: dict[str, EntryKind] = {"granted": "grant", "paid_out": "expiry"}
    entries = [LedgerEntry(code, "opening", each.left, each.day) for code, each in accounts.openings.items()]
    for code in accounts.running_types:
        account = accounts.running(code)
        for each in account.play(account.start(today), today, exactly=True).movements:
            if each.kind == "granted" or (each.kind == "paid_out" and each.day < today):
                entries.append(LedgerEntry(code, kinds[each.kind], each.minutes, each.day))

    def when(entry: LedgerEntry) -> tuple[date, int]:
        if entry.recorded_at:
            return entry.recorded_at.astimezone(accounts.office.zone).date(), 1
        return entry.day or today, 0 if entry.kind == "grant" else 2

    return sorted([*entries, *accounts.entries], key=when)


def _entry(views: RequestViewBuilder, employee: str, run: list[LedgerEntry]) -> EntryView:
    entry = replace(run[0], minutes=sum(each.minutes for each in run))
    return EntryView(
        kind=entry.kind,
        type=entry.type,
        type_name=views.transaction.rules(employee).name(entry.type, views.locale),
        hours=round_amount(entry.minutes / 60),
        day=entry.day or (entry.recorded_at or views.now).astimezone(views.transaction.office(employee).zone).date(),
        request=number_of(entry.request_id) if entry.request_id else None,
        note=entry.note,
        by=views.colleague(entry.actor) if entry.actor else None,
        recorded_at=entry.recorded_at,
    )
