"""Who may decide a request. It is worked out at each asking, so it follows the directory and who is away."""

from collections.abc import Callable
from datetime import datetime
from functools import cache, partial

import sqlalchemy as sa

from mishu.company.tables import people
from mishu.db.prepared import Prepared
from mishu.features.leave.builtin.requests import IS_LIVE, REQUESTS, WAITING, StoredRequest, read_requests
from mishu.features.leave.builtin.transaction import LeaveTransaction
from mishu.features.leave.tables import leave_requests
from mishu.features.leave.worktime import current_working_day

_Absence = tuple[bool, str | None]

_AWAY = Prepared(
    sa.select(leave_requests.c.deputy_id).where(
        leave_requests.c.employee_id == sa.bindparam("employee"),
        IS_LIVE,
        leave_requests.c.starts <= sa.bindparam("moment"),
        leave_requests.c.ends > sa.bindparam("moment"),
    )
)
_WAITING = REQUESTS.where(leave_requests.c.status.in_(WAITING))


def approvers(transaction: LeaveTransaction, filed: StoredRequest, now: datetime) -> list[str]:
    """List the people of whom any one may decide the request's present step."""
    return _approvers(transaction, filed, partial(_absence, transaction, now=now))


def _approvers(transaction: LeaveTransaction, filed: StoredRequest, absence: Callable[[str], _Absence]) -> list[str]:
    if filed.status not in WAITING:
        return []
    barred = {filed.application.employee, filed.first_approver}
    manager = _manager(transaction, filed)
    if manager is None or manager in barred or not transaction.is_active(manager):
        return _from_hr(transaction, barred)
    is_away, deputy = absence(manager)
    if not is_away:
        return [manager]
    if deputy and deputy not in barred and transaction.is_active(deputy) and not absence(deputy)[0]:
        return [manager, deputy]
    return [manager, *_from_hr(transaction, barred | {manager})]


def waiting_for(transaction: LeaveTransaction, approver: str, now: datetime) -> list[StoredRequest]:
    """List the requests that the approver may decide now, oldest submission first."""
    is_from_hr = approver in transaction.holders("hr") + transaction.holders("administrator")
    query = _WAITING if is_from_hr else _WAITING.where(leave_requests.c.employee_id.in_(_possible_applicants(approver)))
    waiting, absence = read_requests(transaction.connection, query), cache(partial(_absence, transaction, now=now))
    transaction.read_ahead({filed.application.employee for filed in waiting})
    return [filed for filed in waiting if approver in _approvers(transaction, filed, absence)]


def needs_second_approver(transaction: LeaveTransaction, filed: StoredRequest) -> bool:
    employee = filed.application.employee
    limit = transaction.rules(employee).approval.second_above_days
    is_long = limit is not None and filed.application.days(transaction.office(employee)) > limit
    return is_long and filed.status == "submitted" and filed.first_approver is None


def _manager(transaction: LeaveTransaction, filed: StoredRequest) -> str | None:
    employee = filed.application.employee
    manager = transaction.person(employee).manager
    if manager is None or filed.first_approver is None:
        return manager
    return None if transaction.rules(employee).approval.second == "hr" else transaction.person(manager).manager


def _from_hr(transaction: LeaveTransaction, barred: set[str | None]) -> list[str]:
    from_hr = [person for person in transaction.holders("hr") if person not in barred]
    return from_hr or [person for person in transaction.holders("administrator") if person not in barred]


def _absence(transaction: LeaveTransaction, person_id: str, now: datetime) -> _Absence:
    """Whether they are on leave, now or else when work next starts, and who covers for them."""
    office = transaction.office(person_id)
    moment = now.astimezone(office.zone).replace(tzinfo=None)
    day = current_working_day(office, moment)
    moment = next((max(moment, opens) for opens, closes in office.periods(day) if closes > moment), moment)
    leave = _AWAY.first(transaction.connection, {"employee": person_id, "moment": moment})
    return (True, leave.deputy_id or transaction.person(person_id).deputy) if leave else (False, None)


def _possible_applicants(approver: str) -> sa.Select[str]:
    """Everyone up to two levels below the approver, or below someone they could be covering for."""
    own, below, further, covered = people.alias(), people.alias(), people.alias(), leave_requests.alias()
    managers = sa.union(
        sa.select(own.c.id).where(sa.or_(own.c.id == approver, own.c.deputy == approver)),
        sa.select(covered.c.employee_id).where(covered.c.deputy_id == approver),
    )
    reports = sa.select(below.c.id).where(below.c.manager.in_(managers))
    return sa.select(further.c.id).where(sa.or_(further.c.manager.in_(managers), further.c.manager.in_(reports)))
