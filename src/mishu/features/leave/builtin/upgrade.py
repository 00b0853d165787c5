"""Turns a ledger that the first release wrote into an opening balance, so that the upgrade changes nobody's figure."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property
from itertools import dropwhile

from dateutil.relativedelta import relativedelta

from mishu.features.leave.builtin.ledger import CREDIT_KINDS, LEAVE_KINDS, LedgerEntry
from mishu.features.leave.builtin.replay import day_of
from mishu.features.leave.builtin.years import DAY, YearPlanner
from mishu.features.leave.terms import Terms
from mishu.immutable import immutable, replace

_USED = (*LEAVE_KINDS, "offset")


@immutable
class OpeningBalance:
    """It is stored, so the names of these fields must not change."""

    day: date
    left: int
    carried: int
    through: date
    """The last day whose leave had been taken off `left`."""


def with_opening(code: str, opening: OpeningBalance, entries: Sequence[LedgerEntry], last_id: int) -> list[LedgerEntry]:
    """Put the opening balance between the entries from before the upgrade and those after."""
    before, after = [e for e in entries if 0 < e.id <= last_id], [e for e in entries if not 0 < e.id <= last_id]
    counted = _since_first_import(before)
    ahead = [
        e for e in counted if e.kind in (*LEAVE_KINDS, *CREDIT_KINDS) and opening.day < day_of(e) <= opening.through
    ]
    minutes = opening.left - sum(entry.minutes for entry in ahead)
    figure = LedgerEntry(code, "opening", minutes, opening.day, carried=min(opening.carried, max(0, minutes)))
    if any(entry.is_figure for entry in after):
        return [*before, figure, *after]
    # Leave booked ahead had come off that day's balance, so it stays charged to that day, and so does its release.
    moved = {(entry.request_id, entry.day) for entry in ahead if entry.request_id}
    uncharged = {(entry.request_id, entry.day) for entry in before[: len(before) - len(counted)] if entry.request_id}

    def charged(entry: LedgerEntry) -> LedgerEntry:
        return replace(entry, day=opening.day, is_history=False)

    return [
        *(entry for entry in counted if not opening.day < day_of(entry) <= opening.through),
        figure,
        *map(charged, ahead),
        *(charged(e) if (e.request_id, e.day) in moved else e for e in after if (e.request_id, e.day) not in uncharged),
    ]


def _since_first_import(entries: Sequence[LedgerEntry]) -> list[LedgerEntry]:
    return list(dropwhile(lambda entry: entry.kind != "import", entries)) or list(entries)


@immutable
class FirstReleaseAccount:
    """One account as the first release counted it. Nothing here may follow a change to today's counting."""

    planner: YearPlanner
    terms: Terms
    entries: Sequence[LedgerEntry]
    on: date

    def opening(self) -> OpeningBalance | None:
        ledger, (first, last) = _since_first_import(self.entries), self._year(self.on)
        if self._renewed_since and self._first_year <= self.on:
            ledger = self._with_turns(ledger)
            kinds = ("carried_in", "lapse", *_USED)
            carried = sum(e.minutes for e in ledger if e.kind in kinds and first <= day_of(e) <= self.on)
            return OpeningBalance(self.on, self._total(ledger, last), max(0, carried), last)
        if self._imported_on or self.terms.per == "grant":
            return OpeningBalance(self.on, sum(entry.minutes for entry in ledger), 0, date.max)
        if self.terms.per == "request" or self.terms.allowed_days(self.planner.employee.hired, self.on) is None:
            return None
        used = sum(e.minutes for e in ledger if e.kind in (*_USED, "adjustment") and first <= day_of(e) <= last)
        return OpeningBalance(self.on, self._allowance(self.on) + used, 0, last)

    @cached_property
    def _imported_on(self) -> date | None:
        moments = (entry.recorded_at for entry in self.entries if entry.kind == "import" and entry.recorded_at)
        return next((moment.astimezone(self.planner.office.zone).date() for moment in moments), None)

    @cached_property
    def _renewed_since(self) -> date | None:
        renewal, hired = self.planner.renewal, self.planner.employee.hired
        if not (renewal and renewal.since) or self.terms.per in (None, "request"):
            return None
        if self.terms.by_seniority and hired is None:
            return None
        return max(filter(None, (renewal.since, hired, self._imported_on)))

    @cached_property
    def _first_year(self) -> date:
        grants = [day_of(entry) for entry in _since_first_import(self.entries) if entry.kind == "grant"]
        return self._year(min([self._renewed_since or self.on, *grants]))[0]

    def _with_turns(self, ledger: list[LedgerEntry]) -> list[LedgerEntry]:
        """Add the grants, carry-overs and expiries that were due but not yet written."""
        turned = [day_of(entry) for entry in ledger if entry.kind == "grant"]
        first, last = self._year(max(turned, default=self._first_year))
        while first <= self.on:
            if first > self._first_year and not any(first <= day <= last for day in turned):
                ledger += self._turn(ledger, first)
            granted = sum(entry.minutes for entry in ledger if entry.kind == "grant" and day_of(entry) >= first)
            if self._imported_on and first == self._first_year:
                granted += self._allowance(self._renewed_since or self.on)
            ledger.append(LedgerEntry("", "grant", max(0, self._allowance(min(self.on, last)) - granted), first))
            ledger += self._lapse(ledger, first, min(self.on, last))
            first, last = self._year(last + DAY)
        return ledger

    def _turn(self, ledger: list[LedgerEntry], first: date) -> list[LedgerEntry]:
        left, renewal = max(0, self._total(ledger, first - DAY)), self.planner.renewal
        limit = renewal.carry_over_days if renewal else None
        carried = left if limit is None else min(left, round(limit * self.planner.office.day_minutes_on(self.on)))
        return [
            LedgerEntry("", "expiry", carried - left, first - DAY),
            LedgerEntry("", "carried_out", -carried, first),
            LedgerEntry("", "carried_in", carried, first),
        ]

    def _lapse(self, ledger: list[LedgerEntry], first: date, on: date) -> list[LedgerEntry]:
        months = self.planner.renewal.carry_over_months if self.planner.renewal else None
        year = [entry for entry in ledger if day_of(entry) >= first]
        if not months or on < (deadline := first + relativedelta(months=months)):
            return []
        if any(entry.kind == "lapse" for entry in year):
            return []
        unused = sum(e.minutes for e in year if e.kind in ("carried_in", *_USED) and day_of(e) < deadline)
        return [LedgerEntry("", "lapse", -max(0, min(unused, self._total(ledger, deadline - DAY))), deadline)]

    def _allowance(self, on: date) -> int:
        terms = self.planner.rules.terms(self.planner.code, on)
        days = terms and terms.allowed_days(self.planner.employee.hired, on)
        return round((days or 0) * self.planner.office.day_minutes_on(self.on))

    def _total(self, ledger: list[LedgerEntry], until: date) -> int:
        since = date.min if self._imported_on or self.terms.per == "grant" else self._first_year
        return sum(entry.minutes for entry in ledger if entry.day is None or since <= entry.day <= until)

    def _year(self, day: date) -> tuple[date, date]:
        return self.terms.period(self.planner.employee.hired, day)
