"""Puts into words how a balance comes about, for the chat and the pages alike."""

from collections.abc import Sequence
from datetime import date

from mishu.company.office import Office
from mishu.dialogue.cards import Row
from mishu.features.leave.cards import LeavePresenter, round_amount
from mishu.features.leave.hr import Application, Balance, Breakdown, Charge, LeaveRequest
from mishu.features.leave.worktime import minutes_by_day
from mishu.immutable import immutable, replace
from mishu.language.catalogue import Wording


@immutable
class BalanceExplainer:
    say: Wording
    office: Office
    on: date

    def amount(self, minutes: int) -> str:
        return self.say("amount", **self.figures(minutes))

    def figures(self, minutes: int) -> dict[str, float]:
        return {
            "hours": round_amount(minutes / 60),
            "days": round_amount(minutes / self.office.day_minutes_on(self.on)),
        }

    def lines(self, balance: Balance) -> list[str]:
        """The year, each amount that is not zero, and what is to come. An outside system's balance has none."""
        if (year := balance.breakdown) is None:
            return []
        say = self.say
        lines = [say("explain-year", first=say.day(year.first), last=say.day(year.last))] * year.turns
        if year.imported_on:
            lines.append(say("explain-imported", day=say.day(year.imported_on), amount=self.amount(year.opening)))
        gap = balance.minutes - year.total
        amounts = {
            "carried" if year.turns else "brought": 0 if year.imported_on else year.opening,
            "granted": year.granted,
            "adjusted": year.adjusted,
            "taken": year.taken,
            "held": year.held,
            "paid-out": year.paid_out,
            "from-later-grant" if gap > 0 else "kept-for-later": abs(gap),
        }
        lines += [say(f"explain-{key}", amount=self.amount(minutes)) for key, minutes in amounts.items() if minutes]
        lines += [say("explain-expiry", day=say.day(e.day), amount=self.amount(e.minutes)) for e in year.expiring]
        if year.next_grant:
            day, minutes = year.next_grant
            lines.append(say("explain-next-grant", day=say.day(day), amount=self.amount(minutes)))
        return lines


def day_asked_about(days: tuple[date, date] | None, today: date) -> date:
    """The day of a period that is nearest to today."""
    return min(max(today, days[0]), days[1]) if days else today


def has_changed(year: Breakdown | None) -> bool:
    """Whether there is more to a balance than an untouched allowance."""
    return bool(year and (year.opening or year.adjusted or year.taken or year.held or year.expiring))


def charge_rows(show: LeavePresenter, charges: Sequence[Charge]) -> list[Row]:
    """A preview's rows for leave that falls in several balance years."""
    rows = []
    for charge in charges:
        balance, year = charge.balance, charge.balance.breakdown
        if year:
            label = show.say("charge-year", first=show.say.day(year.first), last=show.say.day(year.last))
            key = "charge" if balance.minutes >= charge.minutes else "charge-short"
            amounts = {"taken": charge.minutes, "now": balance.minutes, "after": balance.minutes - charge.minutes}
            rows.append(Row(label=label, value=show.say(key, **{k: show.amount(v) for k, v in amounts.items()})))
    return rows


def parts_within(office: Office, requests: Sequence[LeaveRequest], days: tuple[date, date] | None) -> list[Application]:
    """The leave that stands, with each request cut to its days within the period."""
    first, last = days or (date.min, date.max)
    parts = []
    for leave in (request.application for request in requests if request.is_live):
        if leave.paid_as or (first <= leave.start.date() and leave.end.date() <= last):
            parts.append(leave)
        elif worked := [
            span
            for day in minutes_by_day(office, leave.start, leave.end)
            if first <= day <= last
            for span in office.periods(day)
        ]:
            start, end = max(leave.start, worked[0][0]), min(leave.end, worked[-1][1])
            parts.append(replace(leave, start=start, end=end, minutes=minutes_by_day(office, start, end).total()))
    return parts
