"""Closes the years that have ended, so that later rules do not rewrite them, and keeps a checkpoint after them."""

from datetime import date, datetime

from mishu.features.leave.builtin.account_records import AccountRecord, BalanceCheckpoint, SettledPast
from mishu.features.leave.builtin.accounts import Accounts
from mishu.features.leave.builtin.replay import day_of
from mishu.features.leave.builtin.running import RunningAccount
from mishu.features.leave.builtin.years import DAY, BalanceYear
from mishu.immutable import replace


def closed_record(accounts: Accounts, now: datetime) -> AccountRecord | None:
    """Return the employee's record brought up to date, or None if it is so already."""
    stored, today = accounts.ledger.record, now.astimezone(accounts.office.zone).date()
    # A last day can still be corrected, so a leaver's last year stays open.
    today = min(today, accounts.employee.leaving_day or today)
    day, checkpoint = accounts.earliest_year_start(today) - DAY, accounts.checkpoint_for(today)
    if checkpoint and checkpoint.day == day:
        return None
    running = {code: accounts.running(code) for code in accounts.running_types}
    years = {code: closed for code, account in running.items() if (closed := _closed_years(account, today))}
    past = SettledPast(
        years=stored.settled.years | years,
        openings=accounts.openings,
        checkpoint=_checkpoint(accounts, running, day, today),
    )
    record = AccountRecord(accounts.opened_at() or now, stored.upgraded_after, past)
    return None if record == stored else record


def with_grants_kept(accounts: Accounts, now: datetime) -> AccountRecord:
    """Return the record with the present year stored too, if it has granted hours since the account opened."""
    record, today = closed_record(accounts, now) or accounts.ledger.record, now.astimezone(accounts.office.zone).date()
    years = dict(record.settled.years)
    for code in accounts.running_types:
        account = accounts.running(code)
        if any((account.opened_on or today) < day <= today for day, _ in account.year(today).grants):
            years[code] = list(account.years(account.start(today), today))
    return replace(record, settled=record.settled.model_copy(update={"years": years}))


def _closed_years(account: RunningAccount, today: date) -> list[BalanceYear]:
    years = account.years(account.start(today), today)
    ended = [year for year in years if year.last < today or year in account.closed_years]
    # Years that never turn have nothing to keep, and are planned anew once there is a hire date.
    return ended if any(year.carry_months is not None for year in ended) else []


def _checkpoint(
    accounts: Accounts, running: dict[str, RunningAccount], day: date, today: date
) -> BalanceCheckpoint | None:
    employee, entries, upgraded_after = accounts.employee, accounts.entries, accounts.ledger.record.upgraded_after
    upgrade = [opening.day for opening in accounts.openings.values()]
    upgrade += [day_of(entry) for entry in entries if upgrade and entry.id <= (upgraded_after or 0)]
    if employee.hired is None or any(each > day for each in upgrade):
        return None
    # Leave filed after a later figure counts against it, so the checkpoint must not hide any.
    later_figures = [entry.id for entry in entries if entry.is_figure and day_of(entry) > day]
    return BalanceCheckpoint(
        day=day,
        entry_id=min(later_figures, default=max((entry.id for entry in entries), default=0)),
        employment=(employee.hired, employee.last_day),
        states={
            code: account.play(start, day, exactly=True).state if (start := account.start(today)) <= day else None
            for code, account in running.items()
        },
    )
