"""An account over a period, and at the end of employment. All amounts are minutes."""

from collections import Counter
from datetime import date

from mishu.features.leave.builtin.running import RunningAccount
from mishu.features.leave.hr import Expiry
from mishu.immutable import immutable, replace


@immutable
class AccountReport:
    """opening + imported + granted + adjusted − taken − held − paid_out = closing."""

    type: str
    opening: int
    imported: int
    """What imported figures added to the total, or took from it."""
    granted: int
    adjusted: int
    """By HR, and for overtime."""
    taken: int
    held: int
    paid_out: int
    closing: int
    payouts: tuple[Expiry, ...]
    expiring: tuple[Expiry, ...]
    """When the closing hours will be listed for pay-out, unless more leave is booked."""


@immutable
class Settlement:
    """A leaver's last balance year."""

    type: str
    granted: int
    """With adjustments and overtime."""
    carried: int
    """From the year before, or by a figure imported within the year."""
    taken: int
    held: int
    payable: int
    overdrawn: int
    """Taken beyond what was due. The mainland's law does not let it be taken back."""


def report_on(account: RunningAccount, first: date, last: date) -> AccountReport:
    code = account.planner.code
    if (start := account.start(last)) < account.start(max([last, *account.figure_days, account.opened_on or last])):
        # Mishu was not yet counting.
        return AccountReport(code, 0, 0, 0, 0, 0, 0, 0, 0, (), ())
    movements = account.play(start, last, exactly=True).movements
    sums: Counter[str] = Counter()
    payouts: Counter[date] = Counter()
    for each in movements:
        sums["opening" if each.day < first else "figure" if each.is_repeated else each.kind] += each.minutes
        if each.kind == "paid_out" and each.day >= first:
            payouts[each.day] -= each.minutes
    return AccountReport(
        code,
        opening=sums["opening"],
        imported=sums["figure"],
        granted=sums["granted"],
        adjusted=sums["adjusted"],
        taken=-sums["taken"],
        held=-sums["held"],
        paid_out=-sums["paid_out"],
        closing=sums.total(),
        payouts=tuple(Expiry(day, minutes) for day, minutes in payouts.items()),
        expiring=account.expiring(last),
    )


def settle(account: RunningAccount, last_day: date) -> Settlement:
    """Leave that is booked for after the last day will not be taken, and so does not count."""
    until = max([last_day, *account.figure_days])
    entries = [entry for entry in account.entries if entry.is_figure or (entry.day or until) <= until]
    left, year = replace(account, entries=entries).breakdown(until)
    granted = year.granted + year.adjusted
    return Settlement(account.planner.code, granted, year.opening, year.taken, year.held, max(0, left), max(0, -left))
