"""Keeps a change, or its rejection, from handing back leave that was approved and has been taken."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime

import sqlalchemy as sa
from pydantic import BaseModel

from mishu.features.leave.builtin.requests import StoredRequest, clashes, read_history
from mishu.features.leave.builtin.transaction import LeaveTransaction
from mishu.features.leave.hr import Application
from mishu.features.leave.tables import leave_events
from mishu.features.leave.worktime import minutes_by_day, periods_by_day
from mishu.immutable import replace

_APPROVED_ROW = sa.and_(leave_events.c.request_id == sa.bindparam("id"), leave_events.c.step == 0)


class ApprovedLeave(BaseModel):
    """What was approved before a request was changed. It is stored, so the names of these fields must not change."""

    type: str
    start: datetime
    end: datetime


def save_approved(connection: sa.Connection, filed: StoredRequest, approved: ApprovedLeave, now: datetime) -> None:
    connection.execute(leave_events.delete().where(_APPROVED_ROW), {"id": filed.id})
    row = {"kind": "approved_as", "actor": filed.application.employee, "at": now, "comment": approved.model_dump_json()}
    connection.execute(leave_events.insert(), row | {"request_id": filed.id, "step": 0})


def read_approved(connection: sa.Connection, filed: StoredRequest) -> ApprovedLeave | None:
    stored = connection.scalar(sa.select(leave_events.c.comment).where(_APPROVED_ROW), {"id": filed.id})
    return ApprovedLeave.model_validate_json(stored) if stored else None


def taken_part(transaction: LeaveTransaction, filed: StoredRequest, now: datetime) -> Application | None:
    """The days of a changed request that were approved before the change and have begun, as they were approved."""
    if (approved := read_approved(transaction.connection, filed)) is None:
        return None
    asked, office = filed.application, transaction.office(filed.application.employee)
    moment, held = now.astimezone(office.zone).replace(tzinfo=None), minutes_by_day(office, asked.start, asked.end)

    def begun(start: datetime, end: datetime) -> Application | None:
        days = [each for day, each in periods_by_day(office, start, end).items() if day in held and each[0] <= moment]
        if not days:
            return None
        start, end = days[0][0], days[-1][1]
        minutes = minutes_by_day(office, start, end).total()
        return replace(asked, type=approved.type, start=start, end=end, minutes=minutes)

    if (taken := begun(approved.start, approved.end)) is None:
        return None
    is_clashing = any(each.id != filed.id for each in clashes(transaction.connection, taken))
    # Hours that the change gave up were worked, or belong to another request by now.
    if is_clashing or minutes_by_day(office, taken.start, taken.end) - held:
        return begun(max(approved.start, asked.start), min(approved.end, asked.end))
    return taken


def gives_back_past_leave(
    transaction: LeaveTransaction, filed: StoredRequest, left: Sequence[Application], now: datetime
) -> bool:
    """Whether a request that was once approved would hold less before today, if only `left` stood in its place."""
    office = transaction.office(filed.application.employee)
    today = now.astimezone(office.zone).date()

    def past(applications: Sequence[Application]) -> Counter[date]:
        days = sum((minutes_by_day(office, each.start, each.end) for each in applications), Counter[date]())
        return Counter({day: minutes for day, minutes in days.items() if day < today})

    if filed.application.paid_as or not past([filed.application]) - past(left):
        return False
    return was_approved(transaction, filed)


def was_approved(transaction: LeaveTransaction, filed: StoredRequest) -> bool:
    """Whether the request, or the one that it was split from, has ever been approved."""
    return any(event.kind in ("approved", "imported", "split") for event in read_history(transaction.connection, filed))
