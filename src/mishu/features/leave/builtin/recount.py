"""Counts requests again when working time changes under them: a typhoon day, new hours or a new roster."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta

import sqlalchemy as sa

from mishu.company import audit
from mishu.company.office import AmendedOffice, Office
from mishu.company.office_changes import StoredOffices
from mishu.db.database import batches
from mishu.errors import MishuError
from mishu.features.leave.builtin.ledger import LedgerEntry, add_entries
from mishu.features.leave.builtin.requests import IS_LIVE, REQUESTS, StoredRequest, read_requests
from mishu.features.leave.builtin.transaction import LeaveTransaction
from mishu.features.leave.cards import round_amount
from mishu.features.leave.notices import LeaveNotice
from mishu.features.leave.tables import leave_ledger, leave_requests
from mishu.features.leave.worktime import midday_of, minutes_by_day
from mishu.immutable import immutable
from mishu.language.locale import LOCALES
from mishu.notices.queue import NoticeQueue

WorkTimeChange = Callable[[str], tuple[Office, Office] | None]
"""Given a person's id, their working time before and after, or None if the change is not theirs."""

_REQUEST, _ENTRY = leave_requests.c, leave_ledger.c
_IDS = sa.bindparam("ids", expanding=True, type_=sa.Integer)
_HOLDS = sa.select(*_ENTRY["request_id", "day", "minutes"]).where(
    _ENTRY.request_id.in_(_IDS), _ENTRY.kind.in_(["hold", "release"])
)


@immutable
class Recount:
    filed: StoredRequest
    start: datetime
    end: datetime
    added: dict[date, int]
    """The minutes that each day holds more than before. Those given back are negative."""

    @property
    def minutes(self) -> int:
        return self.filed.application.minutes + sum(self.added.values())


def find_recounts(transaction: LeaveTransaction, change: WorkTimeChange, since: date = date.min) -> list[Recount]:
    """Find the requests that the change alters, and lock their applicants. It alters no day before `since`."""
    connection = transaction.connection
    spans = sa.select(*_REQUEST["id", "employee_id", "starts", "ends"]).where(
        IS_LIVE, _REQUEST.ends >= datetime.combine(since, datetime.min.time())
    )
    touched = {
        row.id: (row.employee_id, offices)
        for row in connection.execute(spans.order_by(_REQUEST.id)).all()
        if (offices := change(row.employee_id)) and _differ(*offices, row.starts, row.ends)
    }
    transaction.lock(*{employee for employee, _ in touched.values()})
    found = []
    for ids in batches(list(touched)):
        entries: dict[int, list[tuple[date, int]]] = defaultdict(list)
        for row in connection.execute(_HOLDS, {"ids": ids}):
            entries[row.request_id].append((row.day, row.minutes))
        for filed in read_requests(connection, REQUESTS.where(IS_LIVE, _REQUEST.id.in_(_IDS)), ids=ids):
            recount = _recount(filed, entries[filed.id], *touched[filed.id][1])
            if recount.added or (recount.start, recount.end) != (filed.application.start, filed.application.end):
                found.append(recount)
    return found


def recounts_of_offices(
    transaction: LeaveTransaction, offices: StoredOffices, before: Mapping[str, AmendedOffice], since: date = date.min
) -> list[Recount]:
    """Find the requests that a change to these offices alters. `before` holds them as they were, by their keys."""
    new = transaction.with_offices(offices.read)
    new.everyone()
    old = new.with_offices(lambda connection, name: before.get(offices.key(name)) or offices.read(connection, name))

    def change(employee: str) -> tuple[Office, Office] | None:
        # Someone whose office is no longer in the settings must not stop the change.
        with suppress(MishuError):
            pair = old.office(employee), new.office(employee)
            return None if pair[0].weeks is pair[1].weeks else pair
        return None

    return find_recounts(new, change, since)


def store_recounts(
    transaction: LeaveTransaction, recounts: Sequence[Recount], notices: NoticeQueue, actor: str, now: datetime
) -> None:
    """Give back or hold the hours, and tell each applicant."""
    connection = transaction.connection
    for recount in recounts:
        filed, old = recount.filed, recount.filed.application
        new = {"starts": recount.start, "ends": recount.end, "minutes": recount.minutes}
        connection.execute(leave_requests.update().where(_REQUEST.id == filed.id), new)
        entries = [
            LedgerEntry(old.type, "hold" if minutes > 0 else "release", -minutes, day, filed.id)
            for day, minutes in recount.added.items()
        ]
        add_entries(connection, [(old.employee, entry) for entry in entries], now)
        before, after = round_amount(old.minutes / 60), round_amount(recount.minutes / 60)
        changes = audit.differences({"hours": before}, {"hours": after})
        audit.record(connection, actor, "leave.recount", filed.number, now, changes)
        notice = LeaveNotice(
            kind="hours_returned" if after < before else "hours_added" if after > before else "hours_moved",
            page="/leave",
            words={"number": filed.number, "hours": f"{abs(after - before):g}", "total": f"{after:g}"},
            type={locale: transaction.rules(old.employee).name(old.type, locale) for locale in LOCALES},
            period=(recount.start, recount.end),
        )
        if transaction.is_active(old.employee):
            notices.post(connection, old.employee, notice, now)


def _days(first: date, last: date) -> Iterator[date]:
    return map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1))


def _differ(before: Office, after: Office, start: datetime, end: datetime) -> bool:
    # The day before counts too, for leave in the small hours of a night shift.
    return any(before.periods(day) != after.periods(day) for day in _days(start.date() - timedelta(1), end.date()))


def _recount(filed: StoredRequest, entries: list[tuple[date, int]], before: Office, after: Office) -> Recount:
    start, end = filed.application.start, filed.application.end
    held: Counter[date] = Counter()
    for day, minutes in entries:
        held[day] -= minutes
    # A day that has become a day off is still the request's own, in case it becomes a working day again.
    own = [day for day in held if held[day] or _was_given_back(day, before, start, end)]
    if not own:
        return Recount(filed, start, end, {})
    first, last = min(own), max(own)
    whole = {day for day, minutes in entries if -minutes >= before.day_minutes_on(day)}
    moved = _moved(start, first, before, after, first in whole, 0), _moved(end, last, before, after, last in whole, -1)
    is_whole_days = first != last or minutes_by_day(after, *moved)[first] == _worked(after, first)
    # Part of a day is taken for its clock times, so it does not follow a shift to other hours altogether.
    if moved[0] < moved[1] and (is_whole_days or minutes_by_day(after, start, end)):
        start, end = moved
    due = minutes_by_day(after, start, end)
    changed = (day for day in _days(first, last) if before.periods(day) != after.periods(day))
    return Recount(filed, start, end, {day: due[day] - held[day] for day in changed if due[day] != held[day]})


def _was_given_back(day: date, before: Office, start: datetime, end: datetime) -> bool:
    """Whether a day that holds nothing is still within the request, and not one that a change took out of it."""
    is_night_before = day == start.date() - timedelta(1) and not before.periods(day) and start.hour < 6
    return is_night_before or start.date() <= day <= (end - timedelta.resolution).date()


def _worked(office: Office, day: date) -> int:
    return sum((closes - opens) // timedelta(minutes=1) for opens, closes in office.periods(day))


def _moved(moment: datetime, day: date, before: Office, after: Office, was_whole: bool, side: int) -> datetime:
    """Keep a start (side 0) or an end (side -1) at the edge or the middle of the day's work, if it was there."""
    old, new = before.periods(day), after.periods(day)
    if not new or old == new:
        return moment
    if moment == old[side][side] if old else was_whole:
        return new[side][side]
    is_at_midday = bool(old) and moment == _half(before, day, side)
    return (is_at_midday and _half(after, day, side)) or moment


def _half(office: Office, day: date, side: int) -> datetime | None:
    """Where the second half of the day starts (side 0), or the first half ends (side -1)."""
    middle, periods = midday_of(office, day), office.periods(day)
    if side:
        return max((min(closes, middle) for opens, closes in periods if opens < middle), default=None)
    return min((max(opens, middle) for opens, closes in periods if closes > middle), default=None)
