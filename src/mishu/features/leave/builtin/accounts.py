"""Works out balances from one employee's ledger and the rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import field
from datetime import date, datetime
from functools import lru_cache

import sqlalchemy as sa

from mishu.company.office import Office
from mishu.company.people import Person
from mishu.features.leave.builtin.account_records import AccountRecord, BalanceCheckpoint, read_record
from mishu.features.leave.builtin.ledger import (
    CREDIT_KINDS,
    LEAVE_KINDS,
    LedgerEntry,
    read_entries,
    read_recent_entries,
)
from mishu.features.leave.builtin.replay import day_of
from mishu.features.leave.builtin.reports import AccountReport, Settlement, report_on, settle
from mishu.features.leave.builtin.running import RunningAccount
from mishu.features.leave.builtin.upgrade import FirstReleaseAccount, OpeningBalance, with_opening
from mishu.features.leave.builtin.years import BalanceYear, YearPlanner, part_time_share
from mishu.features.leave.hr import Balance, Breakdown, Charge
from mishu.features.leave.rules import LeaveRules
from mishu.features.leave.terms import Terms
from mishu.immutable import immutable, replace
from mishu.lazy import cached_property

IMPORTED_TYPES = ("annual", "compensatory")


class StoredLedger:
    """One employee's ledger, read only as far as it is needed."""

    def __init__(self, connection: sa.Connection, employee: str) -> None:
        self._connection, self._employee = connection, employee

    @cached_property
    def record(self) -> AccountRecord:
        return read_record(self._connection, self._employee)

    @cached_property
    def entries(self) -> list[LedgerEntry]:
        return read_entries(self._connection, self._employee)

    @cached_property
    def since_checkpoint(self) -> list[LedgerEntry]:
        if (checkpoint := self.record.settled.checkpoint) is None:
            return self.entries
        return read_recent_entries(self._connection, self._employee, checkpoint.day, checkpoint.entry_id)


@immutable
class Accounts:
    """One employee's accounts. Use it within the transaction that made it."""

    employee: Person
    office: Office
    rules: LeaveRules
    ledger: StoredLedger
    supposed: tuple[LedgerEntry, ...] = ()
    plans: dict[object, dict[object, BalanceYear]] = field(default_factory=dict, compare=False)
    """The years that have been planned, by what they follow from. They do not depend on the ledger."""

    @property
    def entries(self) -> list[LedgerEntry]:
        return [*self.ledger.entries, *self.supposed]

    def suppose(self, entries: Sequence[LedgerEntry]) -> "Accounts":
        """Return the accounts as they would be with these entries written."""
        return replace(self, supposed=(*self.supposed, *entries)) if entries else self

    def balances(self, on: date, only: str | None = None) -> list[Balance]:
        checkpoint = self.checkpoint_for(on)
        codes = self.rules.types if only is None else self.rules.types.keys() & {only}
        return [balance for code in codes if (balance := self._balance(code, on, checkpoint))]

    def balance(self, code: str, on: date) -> Balance | None:
        return self._balance(code, on, self.checkpoint_for(on))

    def lacks_basis(self, code: str, on: date) -> bool:
        """Whether the allowance goes by seniority, and HR has supplied neither a hire date nor hours."""
        terms = self.rules.terms(code, on)
        if self.employee.hired or not terms or not terms.by_seniority or terms.per == "request":
            return False
        return code not in self.running_types or not self.running(code).has_supplied_hours

    def shortfall(self, code: str, minutes_by_day: Counter[date]) -> Balance | None:
        """The balance that these days would overdraw. Each day draws on its own year or month."""
        days = sorted(minutes_by_day)
        after = self.suppose(_holds(code, minutes_by_day))
        terms = filter(None, (self.rules.terms(code, day) for day in days))
        for account in dict.fromkeys([code, *filter(None, (each.counts_as for each in terms))]):
            if day := self._overdrawn_day(after, account, days):
                return self.balance(account, day)
        return None

    def charges(self, code: str, minutes_by_day: Counter[date]) -> list[Charge]:
        """What these days would take from each year or month that they fall in."""
        charges: list[Charge] = []
        accounts, days = self, sorted(minutes_by_day)
        while days and (before := accounts.balance(code, days[0])) and before.breakdown:
            last = before.breakdown.last if before.breakdown.turns else date.max
            part = Counter({day: minutes_by_day[day] for day in days if day <= last})
            # A grant may fall due between the first day and the last.
            at_end = accounts.balance(code, max(part)) or before
            charges.append(Charge(max(before, at_end, key=lambda balance: balance.minutes), part.total()))
            accounts, days = accounts.suppose(_holds(code, part)), days[len(part) :]
        return charges

    def report(self, first: date, last: date) -> list[AccountReport]:
        """What came into and went out of each account that carries over, from one day to another."""
        return [report_on(self.running(code), first, last) for code in self._kept_types(last)]

    def settlement(self, last_day: date) -> list[Settlement]:
        """What is owed to the employee if that is their last day."""
        leaver = replace(self, employee=replace(self.employee, last_day=last_day))
        return [settle(leaver.running(code), last_day) for code in self._kept_types(last_day)]

    @property
    def running_types(self) -> list[str]:
        """The types whose hours may outlast their year."""
        return _running_types(self.rules)

    def running(self, code: str, checkpoint: BalanceCheckpoint | None = None) -> RunningAccount:
        record, entries = self.ledger.record, self._drawing_on(code, checkpoint)
        state = checkpoint.states[code] if checkpoint else None
        if not checkpoint and (opening := self.openings.get(code)):
            entries = with_opening(code, opening, entries, record.upgraded_after or 0)
        opened = self.opened_at(checkpoint)
        return RunningAccount(
            YearPlanner(code, self.employee, self.office, self.rules),
            entries,
            record.settled.years.get(code, []),
            opened.astimezone(self.office.zone).date() if opened else None,
            (checkpoint.day, state) if checkpoint and state else None,
            self.plans.setdefault((code, self.employee, id(self.office), self.rules), {}),
        )

    def opened_at(self, checkpoint: BalanceCheckpoint | None = None) -> datetime | None:
        """When the person was added or Mishu upgraded, or else when their first entry was written."""
        record = self.ledger.record
        if record.upgraded_after is not None:
            return record.opened_at
        return min(filter(None, [record.opened_at, *(e.recorded_at for e in self._read(checkpoint))]), default=None)

    @cached_property
    def openings(self) -> dict[str, OpeningBalance]:
        """The balances at the upgrade from the first release, wherever today's counting would not give the same."""
        record = self.ledger.record
        if record.settled.openings is not None or record.upgraded_after is None or record.opened_at is None:
            return record.settled.openings or {}
        found, on = {}, record.opened_at.astimezone(self.office.zone).date()
        for code in self.running_types:
            planner = YearPlanner(code, self.employee, self.office, self.rules)
            entries = [entry for entry in self._drawing_on(code, None) if 0 < entry.id <= record.upgraded_after]
            terms = self.rules.terms(code, on) or Terms()
            if opening := FirstReleaseAccount(planner, terms, entries, on).opening():
                is_plain = all(entry.kind in (*LEAVE_KINDS, *CREDIT_KINDS) for entry in entries)
                if not is_plain or RunningAccount(planner, entries, [], on).left([on]) != [opening.left]:
                    found[code] = opening
        return found

    def checkpoint_for(self, on: date) -> BalanceCheckpoint | None:
        """The stored checkpoint, if it is up to date and all of that day's years begin after it."""
        checkpoint, employee = self.ledger.record.settled.checkpoint, self.employee
        is_usable = (
            checkpoint is not None
            and checkpoint.employment == (employee.hired, employee.last_day)
            and list(checkpoint.states) == self.running_types
            and checkpoint.day < self.earliest_year_start(on)
            and all(day_of(entry) > checkpoint.day for entry in self._read(checkpoint))
        )
        return checkpoint if is_usable else None

    def earliest_year_start(self, on: date) -> date:
        """The first day of the calendar year, or of the service year if a type goes by it and it began earlier."""
        terms = ((code, self.rules.terms(code, on)) for code in self.rules.types)
        by_service = [(code, each) for code, each in terms if each and each.per == "service_year"]
        starts = [each.period(self.employee.hired, on)[0] for _, each in by_service]
        starts += [YearPlanner(code, self.employee, self.office, self.rules).period(on)[0] for code, _ in by_service]
        return min([on.replace(month=1, day=1), *starts])

    def _balance(self, code: str, on: date, checkpoint: BalanceCheckpoint | None) -> Balance | None:
        terms = self.rules.terms(code, on)
        if terms is None or self.lacks_basis(code, on):
            return None
        if code in self.running_types:
            if not (account := self._counted(code, on, checkpoint)):
                return None
            left, breakdown = account.breakdown(on)
            return Balance(code, left, terms.verified or not breakdown.rests_on_rules, breakdown)
        days = terms.allowed_days(self.employee.hired, on)
        if days is None or terms.per == "request":
            return None
        first, last = terms.period(self.employee.hired, on)
        # A day a month is a day of the calendar, however long a part-timer's is.
        share = 1 if terms.per == "month" else part_time_share(self.employee, self.office.on(first))
        within = [entry for entry in self._drawing_on(code, checkpoint) if first <= day_of(entry) <= last]
        breakdown = Breakdown(
            first,
            last,
            granted=round(days * self.office.day_minutes_on(first) * share),
            adjusted=sum(entry.minutes for entry in within if entry.kind in CREDIT_KINDS),
            taken=-sum(entry.minutes for entry in within if entry.kind in LEAVE_KINDS and not entry.is_pending),
            held=-sum(entry.minutes for entry in within if entry.kind in LEAVE_KINDS and entry.is_pending),
        )
        return Balance(code, breakdown.total, terms.verified, breakdown)

    def _counted(self, code: str, on: date, checkpoint: BalanceCheckpoint | None) -> RunningAccount | None:
        """The running account, if it has a balance on that day."""
        if (terms := self.rules.terms(code, on)) is None or self.lacks_basis(code, on):
            return None
        account = self.running(code, checkpoint)
        return account if terms.per not in (None, "request") or account.has_figure else None

    def _overdrawn_day(self, after: "Accounts", code: str, days: list[date]) -> date | None:
        """The last of these days on which `after` has less than nothing, and less than now."""
        if not days or code not in self.rules.types:
            return None
        checkpoint, has_figure = after.checkpoint_for(days[0]), False
        if code in self.running_types and (account := after._counted(code, days[0], checkpoint)):
            # Leave filed now also comes off any figure that was imported for a later day.
            days, has_figure = sorted({*days, *(d for d in account.figure_days if d > days[0])}), account.has_figure
            if min(then := account.left(days)) >= 0:
                return None
            pairs = list(zip(self.running(code, checkpoint).left(days), then, strict=True))
        else:
            days = list({(day.year, day.month, self.earliest_year_start(day)): day for day in days}.values())
            found = [[each._balance(code, day, checkpoint) for each in (self, after)] for day in days]
            pairs = [(now.minutes, later.minutes) if now and later else (0, 0) for now, later in found]
        for day, (before, left) in reversed(list(zip(days, pairs, strict=True))):
            terms = self.rules.terms(code, day)
            if terms and left < min(0, before) and (terms.enforced or has_figure):
                return day
        return None

    def _kept_types(self, on: date) -> list[str]:
        return [code for code in self.running_types if self.balance(code, on)]

    def _read(self, checkpoint: BalanceCheckpoint | None) -> list[LedgerEntry]:
        return [*self.ledger.since_checkpoint, *self.supposed] if checkpoint else self.entries

    def _drawing_on(self, code: str, checkpoint: BalanceCheckpoint | None) -> list[LedgerEntry]:
        """The entries of a type, and the leave of other types that counts as it, in the order of writing."""
        others = self.rules.counting_as(code)
        found: list[LedgerEntry] = []
        beyond_allowance: list[LedgerEntry] = []
        for entry in self._read(checkpoint):
            if entry.type == code:
                found.append(entry)
            elif entry.type in others and entry.kind in LEAVE_KINDS:
                terms = self.rules.terms(entry.type, day_of(entry))
                if terms and terms.counts_as == code:
                    (beyond_allowance if terms.counts_as_after_days else found).append(entry)
        return [*found, *self._excess(beyond_allowance)]

    def _excess(self, entries: list[LedgerEntry]) -> Iterator[LedgerEntry]:
        """The part of this leave that goes beyond the days of a calendar year that count as no other type."""
        runs: dict[tuple[str, int | None, date], list[LedgerEntry]] = {}
        for entry in entries:
            runs.setdefault((entry.type, entry.request_id, day_of(entry)), []).append(entry)
        used: Counter[tuple[str, int]] = Counter()
        for (code, _, day), run in runs.items():
            terms, year = self.rules.terms(code, day), (code, day.year)
            free = round(((terms and terms.counts_as_after_days) or 0) * self.office.day_minutes_on(day))
            before = max(0, used[year] - free)
            used[year] -= sum(entry.minutes for entry in run)
            # What the first release had let pass stays uncharged.
            if not 0 < run[0].id <= (self.ledger.record.upgraded_after or 0):
                yield replace(run[0], minutes=before - max(0, used[year] - free))


@lru_cache(maxsize=256)
def _running_types(rules: LeaveRules) -> list[str]:
    return [
        code
        for code, kind in rules.types.items()
        if code in IMPORTED_TYPES or kind.renewal or any(terms.per == "grant" for terms in kind.terms)
    ]


def _holds(code: str, minutes_by_day: Counter[date]) -> list[LedgerEntry]:
    return [LedgerEntry(code, "hold", -minutes, day, is_pending=True) for day, minutes in minutes_by_day.items()]
