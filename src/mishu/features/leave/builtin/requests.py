"""Requests as the built-in HR system stores them, with what has happened to each."""

import re
from collections import defaultdict
from datetime import datetime
from typing import Literal

import sqlalchemy as sa

from mishu.company.files import StoredFile
from mishu.db.database import batches, insert_all, insert_numbered
from mishu.db.prepared import Prepared
from mishu.features.leave.hr import ENDED, OVERTIME, Application, LeaveRequest, Status
from mishu.features.leave.tables import leave_events, leave_files, leave_requests
from mishu.files.attachments import FILE_COLUMNS
from mishu.files.tables import files
from mishu.immutable import immutable

EventKind = Literal[
    "submitted", "imported", "endorsed", "approved", "rejected", "withdrawn", "changed",
    "withdrawal_asked", "withdrawal_approved", "withdrawal_rejected", "split", "change_rejected",
]  # fmt: skip

REQUESTS = sa.select(leave_requests).order_by(leave_requests.c.id)
IS_LEAVE = sa.and_(*(leave_requests.c.type != code for code in OVERTIME.values()))
STANDS = sa.and_(*(leave_requests.c.status != status for status in ENDED))
IS_LIVE = sa.and_(IS_LEAVE, STANDS)
"""Leave that holds its hours. Overtime is no absence, so it is left out."""
WAITING: tuple[Status, ...] = ("submitted", "withdrawing")

_FILES = Prepared(
    sa.select(leave_files.c.request_id, *FILE_COLUMNS)
    .join_from(leave_files, files)
    .where(leave_files.c.request_id.in_(sa.bindparam("ids", expanding=True)))
    .order_by(leave_files.c.position)
)
_BY_ID = Prepared(REQUESTS.where(leave_requests.c.id == sa.bindparam("id")))
_CLASHES = Prepared(
    REQUESTS.where(
        leave_requests.c.employee_id == sa.bindparam("employee"),
        IS_LIVE,
        leave_requests.c.starts < sa.bindparam("end"),
        leave_requests.c.ends > sa.bindparam("start"),
    )
)
_EVENTS = Prepared(
    sa.select(*leave_events.c["kind", "actor", "at", "comment"])
    .where(leave_events.c.request_id == sa.bindparam("id"), leave_events.c.step > 0)
    .order_by(leave_events.c.step)
)

DECISIONS = ("endorsed", "approved", "rejected", "change_rejected", "withdrawal_approved", "withdrawal_rejected")


@immutable
class StoredRequest:
    id: int
    status: Status
    application: Application
    submitted_at: datetime
    filed_by: str
    step: int
    first_approver: str | None
    """Set once the first of two approvers has agreed."""

    @property
    def number(self) -> str:
        return number_of(self.id)

    @property
    def request(self) -> LeaveRequest:
        return LeaveRequest(self.number, self.status, self.application)


@immutable
class RequestEvent:
    kind: EventKind
    actor: str
    at: datetime
    comment: str | None = None


def number_of(request_id: int) -> str:
    return f"LV{request_id:06}"


def read_requests(
    connection: sa.Connection, query: sa.Executable | Prepared = REQUESTS, **values: object
) -> list[StoredRequest]:
    """Read requests with their files. `query` is `REQUESTS`, with any conditions added."""
    rows = query.rows(connection, values) if isinstance(query, Prepared) else connection.execute(query, values).all()
    attached = defaultdict(list)
    for batch in batches([row.id for row in rows]):
        for request_id, *file in _FILES.rows(connection, {"ids": batch}):
            attached[request_id].append(StoredFile(*file))
    return [
        StoredRequest(
            row.id,
            row.status,
            Application(
                row.employee_id,
                row.type,
                row.starts,
                row.ends,
                row.minutes,
                row.deputy_id,
                row.reason,
                tuple(attached[row.id]),
            ),
            row.submitted_at,
            row.employee_id if row.filed_by is None else row.filed_by,
            row.step,
            row.first_approver_id,
        )
        for row in rows
    ]


def read_request(connection: sa.Connection, request_id: int) -> StoredRequest:
    return read_requests(connection, _BY_ID, id=request_id)[0]


def find_request(connection: sa.Connection, number: str) -> StoredRequest | None:
    digits = re.fullmatch("LV([0-9]{6,15})", number)
    return next(iter(read_requests(connection, _BY_ID, id=int(digits[1]))), None) if digits else None


def clashes(connection: sa.Connection, application: Application) -> list[StoredRequest]:
    period = {"start": application.start, "end": application.end}
    return read_requests(connection, _CLASHES, employee=application.employee, **period)


def read_history(connection: sa.Connection, filed: StoredRequest) -> list[RequestEvent]:
    """Read what has happened to a request, oldest first."""
    events = [RequestEvent(*row) for row in _EVENTS.rows(connection, {"id": filed.id})]
    is_imported = events and events[0].kind == "imported"
    return events if is_imported else [RequestEvent("submitted", filed.filed_by, filed.submitted_at), *events]


def request_row(application: Application, filed_by: str, now: datetime) -> dict[str, object]:
    return {
        "employee_id": application.employee,
        "type": application.type,
        "starts": application.start,
        "ends": application.end,
        "minutes": application.minutes,
        "deputy_id": application.deputy,
        "reason": application.reason,
        "status": "submitted",
        "submitted_at": now,
        "filed_by": filed_by,
    }


def add_request(connection: sa.Connection, application: Application, filed_by: str, now: datetime) -> StoredRequest:
    request_id = insert_numbered(connection, leave_requests, request_row(application, filed_by, now))
    add_files(connection, request_id, (), application.files)
    return StoredRequest(request_id, "submitted", application, now, filed_by, 1, None)


def update_request(connection: sa.Connection, filed: StoredRequest, application: Application) -> None:
    """Give a request new fields and files. Its number, and who filed it when, stay."""
    row = request_row(application, filed.filed_by, filed.submitted_at)
    connection.execute(leave_requests.update().where(leave_requests.c.id == filed.id), row)
    connection.execute(leave_files.delete().where(leave_files.c.request_id == filed.id))
    add_files(connection, filed.id, (), application.files)


def add_event(connection: sa.Connection, filed: StoredRequest, event: RequestEvent, status: Status) -> None:
    """Record an event, and move the request on to its next step."""
    row = {"kind": event.kind, "actor": event.actor, "at": event.at, "comment": event.comment}
    connection.execute(leave_events.insert(), row | {"request_id": filed.id, "step": filed.step})
    first_approver = event.actor if event.kind == "endorsed" else None
    change = {"status": status, "step": filed.step + 1, "first_approver_id": first_approver}
    connection.execute(leave_requests.update().where(leave_requests.c.id == filed.id), change)


def add_files(
    connection: sa.Connection, request_id: int, present: tuple[StoredFile, ...], added: tuple[StoredFile, ...]
) -> None:
    ordered = enumerate(dict.fromkeys(present + added))
    rows = [{"request_id": request_id, "file_id": file.id, "position": n} for n, file in ordered if file not in present]
    insert_all(connection, leave_files, rows)
