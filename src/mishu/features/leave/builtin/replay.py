"""Plays one account's grants, leave and imported figures in the order of their days."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import groupby, takewhile
from typing import Literal

from mishu.features.leave.builtin.ledger import CREDIT_KINDS, LEAVE_KINDS, LedgerEntry
from mishu.features.leave.builtin.years import DAY, BalanceYear, months_after
from mishu.immutable import immutable, replace

MovementKind = Literal["brought", "figure", "granted", "adjusted", "taken", "held", "paid_out"]

# The order of things within a day. An imported figure is what was left when the day's work was over.
_GRANT, _ENTRY, _FIGURE, _YEAR_END, _LEAVING = range(5)


@immutable
class Movement:
    """A change to an account's total. Hours are paid out at the end of their last day of use."""

    day: date
    kind: MovementKind
    minutes: int
    is_repeated: bool = False
    """Counted on its own day already, and again after a figure that did not allow for it."""
    year_end: date | None = None
    """For hours paid out, the last day of the year that they came from."""


@immutable
class CarriedHours:
    minutes: int
    year_end: date
    until: date


@dataclass(slots=True)
class AccountState:
    """What an account holds. Checkpoints store it, so the names of these fields must not change."""

    own: int = 0
    """The present year's minutes. Below zero, it is a debt that the next grant pays."""
    carried: list[CarriedHours] = field(default_factory=list)
    has_figure: bool = False

    @property
    def total(self) -> int:
        return self.own + sum(lot.minutes for lot in self.carried)


def figures_in_force(entries: Sequence[LedgerEntry]) -> list[int]:
    """The positions of the figures, by day. One replaces all imported before it for the same or a later day."""
    kept: list[int] = []
    for position, entry in enumerate(entries):
        if entry.is_figure:
            kept = [each for each in kept if day_of(entries[each]) < day_of(entry)] + [position]
    return kept


def day_of(entry: LedgerEntry) -> date:
    return entry.day or date.min


def usable(movements: Sequence[Movement], on: date) -> int:
    """What can be used on that day without leaving too little for the leave that is booked after it."""
    left = least = total_on(movements, on)
    # Hours that would expire later can be used now. The next figure starts afresh.
    later = (each for each in movements if each.day > on and each.kind != "paid_out")
    for _, same_day in groupby(takewhile(lambda each: each.kind != "figure", later), lambda each: each.day):
        left += sum(each.minutes for each in same_day)
        least = min(least, left)
    return least


def total_on(movements: Iterable[Movement], on: date) -> int:
    return sum(each.minutes for each in movements if each.day < on or (each.day == on and each.kind != "paid_out"))


class Replay:
    """Runs an account from the start of one day to the end of another. `entries` are in the order of writing."""

    def __init__(self, state: AccountState, entries: Sequence[LedgerEntry], first: date, last: date) -> None:
        self.state = replace(state, carried=list(state.carried))
        self.movements = [Movement(first - DAY, "brought", state.total)] if state.total else []
        self._entries, self._first, self._last = entries, first, last

    def run(self, years: Sequence[BalanceYear], leaves_on: date | None, starts_with_figure: bool) -> "Replay":
        steps = sorted(self._steps(years, leaves_on, starts_with_figure), key=lambda step: step[:2])
        for day, phase, step in steps:
            if self._first <= day <= self._last:
                self._expire(day if phase >= _YEAR_END else day - DAY)
                step()
        self._expire(self._last)
        return self

    def _steps(
        self, years: Sequence[BalanceYear], leaves_on: date | None, starts_with_figure: bool
    ) -> Iterator[tuple[date, int, Callable[[], None]]]:
        # Whatever the first figure allows for is not played at all.
        since = self._first + DAY if starts_with_figure else self._first
        for year in years:
            for day, minutes in year.grants:
                if day >= since:
                    yield day, _GRANT, partial(self._move, Movement(day, "granted", minutes))
            yield year.last, _YEAR_END, partial(self._close, year)
        for movement in _net(entry for entry in self._entries if day_of(entry) >= since):
            yield movement.day, _ENTRY, partial(self._move, movement)
        for position in figures_in_force(self._entries):
            day = day_of(self._entries[position])
            for year in years:
                if year.first <= day <= year.last:
                    yield day, _FIGURE, partial(self._reset, position, year, since)
                    # The figure of someone who has gone is what they are still owed.
                    if leaves_on and leaves_on < day and not any(each.grants for each in years if each.last >= day):
                        yield day, _LEAVING, partial(self._pay_all, day)
        if leaves_on:
            yield leaves_on, _LEAVING, partial(self._pay_all, leaves_on)

    def _move(self, movement: Movement) -> None:
        self.movements.append(movement)
        from_carried = sum(lot.minutes for lot in self._take_carried(-movement.minutes))
        self.state.own += movement.minutes + from_carried

    def _reset(self, position: int, year: BalanceYear, played_since: date) -> None:
        figure, state = self._entries[position], self.state
        day = day_of(figure)
        self.movements.append(Movement(day, "figure", figure.minutes - state.total))
        if figure.carried is None:
            # Carried hours are used first, so a lower figure takes from them before this year's.
            self._take_carried(state.total - figure.minutes)
        else:
            until = months_after(year.first, year.carry_months or 0) - DAY
            lot = CarriedHours(figure.carried, year.first - DAY, until if until >= day else year.last)
            state.carried = [lot] if figure.carried and year.carry_months is not None else []
        state.own += figure.minutes - state.total
        state.has_figure = True
        for minutes, entry in _filed_since(figure, self._entries[position + 1 :]):
            self._move(Movement(day, _kind(entry), minutes, is_repeated=day_of(entry) >= played_since))

    def _close(self, year: BalanceYear) -> None:
        state = self.state
        if year.carry_months is None:
            return
        if state.own > 0:
            until = months_after(year.last + DAY, year.carry_months) - DAY
            state.carried.append(CarriedHours(state.own, year.last, until))
            state.own = 0
        if year.carry_limit is not None:
            for lot in self._take_carried(state.total - year.carry_limit):
                self._pay(lot, year.last)

    def _expire(self, through: date) -> None:
        if due := [lot for lot in self.state.carried if lot.until <= through]:
            self.state.carried = [lot for lot in self.state.carried if lot.until > through]
            for lot in sorted(due, key=lambda lot: lot.until):
                self._pay(lot, lot.until)

    def _pay_all(self, day: date) -> None:
        state = self.state
        if state.total > 0:
            self._pay(CarriedHours(state.total, day, day), day)
            state.own, state.carried = 0, []

    def _pay(self, lot: CarriedHours, day: date) -> None:
        self.movements.append(Movement(day, "paid_out", -lot.minutes, year_end=lot.year_end))

    def _take_carried(self, minutes: int) -> list[CarriedHours]:
        """Take up to that many minutes from the carried hours, oldest first, and return what was taken."""
        lots, taken = self.state.carried, []
        while minutes > 0 and lots:
            part = min(minutes, lots[0].minutes)
            taken.append(replace(lots[0], minutes=part))
            lots[:1] = [replace(lots[0], minutes=lots[0].minutes - part)] if part < lots[0].minutes else []
            minutes -= part
        return taken


def _kind(entry: LedgerEntry) -> MovementKind:
    return "adjusted" if entry.kind in CREDIT_KINDS else "held" if entry.is_pending else "taken"


def _net(entries: Iterable[LedgerEntry]) -> list[Movement]:
    """Sum the entries by day and kind, so that hours given back were never drawn. Credits come first."""
    sums: dict[tuple[date, MovementKind], int] = defaultdict(int)
    for entry in entries:
        if entry.kind in LEAVE_KINDS or entry.kind in CREDIT_KINDS:
            sums[day_of(entry), _kind(entry)] += entry.minutes
    moved = [Movement(day, kind, minutes) for (day, kind), minutes in sums.items() if minutes]
    return sorted(moved, key=lambda movement: -movement.minutes)


def _filed_since(figure: LedgerEntry, later: Iterable[LedgerEntry]) -> list[tuple[int, LedgerEntry]]:
    """What was filed after an import for days up to the figure's, which the figure cannot have allowed for."""
    credits, requests = [], defaultdict(list)
    for entry in later:
        if day_of(entry) <= day_of(figure):
            if entry.kind in CREDIT_KINDS:
                credits.append((entry.minutes, entry))
            elif entry.kind in LEAVE_KINDS and not entry.is_history:
                requests[entry.request_id].append(entry)
    nets = [(sum(entry.minutes for entry in run), run[-1]) for run in requests.values()]
    # Ending a request from before the import gives nothing back, since its hours were never taken from this figure.
    return credits + [(net, entry) for net, entry in nets if net < 0 or (net and figure.kind == "opening")]
