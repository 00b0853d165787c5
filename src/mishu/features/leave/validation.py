"""Finds what to warn of before a request is submitted, for the chat and HR's form alike."""

from collections.abc import Callable
from datetime import date

from mishu.features.leave.cards import LeavePresenter, round_amount
from mishu.features.leave.drafting import Review
from mishu.features.leave.hr import Application, Balance, Charge, HrSystem, RefusedError
from mishu.features.leave.terms import NO_TERMS


def find_balance(hr: HrSystem, application: Application) -> Balance | None:
    """The balance that the request draws on, or None if it has none or the system can't say."""
    try:
        balances = hr.balances(application.employee, application.start.date(), application.type)
    except RefusedError:
        return None
    return next((balance for balance in balances if balance.type == application.type), None)


def find_charges(hr: HrSystem, application: Application, balance: Balance) -> list[Charge]:
    """What the request takes from each balance year, given the balance on its first day."""
    year, ends = balance.breakdown, application.end.date()
    is_split = year and (year.last < ends or (year.next_grant and year.next_grant[0] <= ends))
    return (hr.charges(application) if is_split else []) or [Charge(balance, application.minutes)]


def find_warnings(
    hr: HrSystem,
    application: Application,
    balance: Balance | None,
    *,
    hired: date | None,
    today: date,
    show: LeavePresenter,
    word_refusal: Callable[[RefusedError], str],
) -> list[str]:
    """The warnings, in words. The caller words a refusal, since the chat addresses the applicant and the form HR."""
    say, office = show.say, show.office
    terms = show.rules.terms(application.type, application.start.date()) or NO_TERMS
    warnings = []
    if refusal := hr.validate(application):
        warnings.append(word_refusal(refusal))
    elif balance:
        charges = find_charges(hr, application, balance)
        short = [each.balance for each in charges if each.balance.minutes < each.minutes]
        warnings += [say("warn-over-balance", left=show.balance(each)) for each in short[:1]]
    if (limit := terms.excess(application, office, hired)) is not None:
        days = say("days", days=round_amount(limit))
        warnings.append(say("warn-over-limit", limit=days if terms.verified else say("unverified", figure=days)))
    if application.start.date() < today:
        warnings.append(say("warn-past"))
    years = range(application.start.year, application.end.year + 1)
    return warnings + [say("warn-unannounced", year=str(year)) for year in years if not office.is_announced(year)]


def over_entitlement(show: LeavePresenter, review: Review) -> list[str]:
    """Warn of leave that is longer than the person's case gives."""
    say, days = show.say, round_amount(review.entitlement.days or 0)
    return [say("warn-over-case", limit=say("days", days=days))] if review.entitlement.is_exceeded else []
