"""The writes that are sent to an outside calendar or booking system. Each is recorded before it is sent."""

import hashlib
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa

from mishu.features.meetings.scheduling.changes import BookingChange
from mishu.features.meetings.tables import meeting_writes
from mishu.immutable import replace

HOLD = timedelta(minutes=30)
"""For this long, a write whose outcome is not known holds its room, and the same change counts as its repeat."""

_row = meeting_writes.c
_IS_OPEN = ~_row.is_done & (_row.sent_at > sa.bindparam("since"))
_HOLDING = sa.select(_row.id).where(
    _IS_OPEN,
    _row.room_id == sa.bindparam("room"),
    _row.meeting_id != sa.bindparam("meeting"),
    _row.starts_at < sa.bindparam("end"),
    _row.ends_at > sa.bindparam("start"),
)


def find_intent(connection: sa.Connection, change: BookingChange) -> Any:
    """Return the row of this write, or of the same change if that was sent just before with no answer."""
    query = sa.select(meeting_writes).where((_row.id == change.key) | (_IS_OPEN & (_row.content == _content(change))))
    return connection.execute(query.order_by(_row.is_done.desc()), {"since": change.at - HOLD}).first()


def record_intent(connection: sa.Connection, change: BookingChange) -> None:
    after = change.after
    row = {"id": change.key, "meeting_id": after.id, "content": _content(change), "sent_at": change.at}
    held = {
        "room_id": None if after.cancelled else after.room_id,
        "starts_at": after.starts_at,
        "ends_at": after.ends_at,
    }
    connection.execute(meeting_writes.insert(), row | held | {"is_done": False})


def finish_intent(connection: sa.Connection, key: str, meeting_id: str) -> int | None:
    """Record that the write is done, and return how many earlier ones the meeting had. None if it was recorded."""
    earlier = connection.scalar(sa.select(sa.func.count()).where(_row.meeting_id == meeting_id, _row.is_done))
    finish = meeting_writes.update().where(_row.id == key, ~_row.is_done).values(is_done=True, meeting_id=meeting_id)
    return (earlier or 0) if connection.execute(finish).rowcount else None


def forget_intent(connection: sa.Connection, key: str) -> None:
    connection.execute(meeting_writes.delete().where(_row.id == key, ~_row.is_done))


def is_room_held(connection: sa.Connection, change: BookingChange) -> bool:
    """Whether a write for another meeting is on its way to take this one's room."""
    after = change.after
    values = {"room": after.room_id, "meeting": after.id, "start": after.starts_at, "end": after.ends_at}
    return connection.execute(_HOLDING, values | {"since": change.at - HOLD}).first() is not None


def _content(change: BookingChange) -> str:
    fields = asdict(change.after if change.before else replace(change.after, id=""))
    values = [each.astimezone(UTC) if isinstance(each, datetime) else each for each in fields.values()]
    return hashlib.sha256(repr(values).encode()).hexdigest()
