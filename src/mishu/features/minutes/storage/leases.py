"""The queue of jobs. Leases run on the real clock, so the machines that share a database must agree on the time."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any

import sqlalchemy as sa

from mishu.db.database import Database
from mishu.db.leases import Lease, is_free
from mishu.features.minutes.records import Line
from mishu.features.minutes.storage.store import insert_lines
from mishu.features.minutes.stored import UNDER_WAY, Brief, Fault, Status
from mishu.features.minutes.tables import minutes, minutes_lines

_IS_UNDER_WAY = minutes.c.status.in_(UNDER_WAY)
_UNLEASED = {"lease": None, "leased_until": None, "attempts": 0}
# A new version stops the job's previous runner from saving its result.
_NEXT_VERSION = {"version": minutes.c.version + 1}


class StoredLeases:
    def __init__(self, database: Database) -> None:
        self._database = database

    def queue(self, minutes_id: str, brief: Brief, day: date) -> None:
        row = {"status": "waiting", "share": 0, "fault": None, **_UNLEASED, **_NEXT_VERSION}
        self._update(minutes_id, ~_IS_UNDER_WAY, **row)
        # The same recording, sent again, may come with another date.
        self._update(minutes_id, _IS_UNDER_WAY, brief=brief.model_dump_json(), day=day)

    def unqueue(self, minutes_id: str) -> None:
        self._update(minutes_id, _IS_UNDER_WAY, status="ready", share=1, **_UNLEASED, **_NEXT_VERSION)

    def free(self, minutes_id: str | None = None) -> list[str]:
        query = sa.select(minutes.c.id).where(_IS_UNDER_WAY, is_free(minutes.c.leased_until, datetime.now(UTC)))
        query = query.order_by(minutes.c.created_at)
        with self._database.read() as connection:
            return list(connection.scalars(query.where(minutes.c.id == minutes_id) if minutes_id else query))

    def take(self, minutes_id: str, token: str, length: timedelta) -> int | None:
        """Lease the job, and return the number of this attempt, or None if the job is not free."""
        now, lease = datetime.now(UTC), self._lease(minutes_id, token)
        if not lease.acquire(now, now + length, _IS_UNDER_WAY, attempts=minutes.c.attempts + 1, **_NEXT_VERSION):
            return None
        with self._database.read() as connection:
            attempts: int | None = connection.scalar(sa.select(minutes.c.attempts).where(minutes.c.id == minutes_id))
        return attempts

    def renew(self, minutes_id: str, token: str, length: timedelta) -> bool:
        return self._lease(minutes_id, token).renew(datetime.now(UTC) + length)

    def release(self, minutes_id: str, token: str) -> None:
        self._lease(minutes_id, token).release(**_UNLEASED)

    def report(self, minutes_id: str, token: str, status: Status, share: float) -> bool:
        return self._lease(minutes_id, token).update(status=status, share=share, finishes_at=None)

    def await_sound(self, minutes_id: str, token: str) -> bool:
        """Leave the job until more sound comes. Return False if the recording has ended, or the job is not held."""
        live = minutes.update().where(self._lease(minutes_id, token).is_held, minutes.c.sound_at.is_not(None))
        with self._database.write() as connection:
            return bool(connection.execute(live.values(status="recording", share=0, **_UNLEASED)).rowcount)

    def append(
        self, minutes_id: str, token: str, lines: Sequence[Line], until: float, share: float, done_at: datetime | None
    ) -> bool:
        held = minutes.update().where(self._lease(minutes_id, token).is_held)
        with self._database.write() as connection:
            progress = held.values(heard_until=until, share=share, finishes_at=done_at, attempts=0)
            if not connection.execute(progress).rowcount:
                return False
            count = sa.select(sa.func.count()).where(minutes_lines.c.minutes_id == minutes_id)
            insert_lines(connection, minutes_id, lines, connection.execute(count).scalar_one())
        return True

    def fail(self, minutes_id: str, token: str, fault: Fault) -> None:
        self._lease(minutes_id, token).release(status="failed", fault=fault.model_dump_json(), **_UNLEASED)

    def _lease(self, minutes_id: str, token: str) -> Lease:
        return Lease(self._database, minutes.c.leased_until, minutes.c.id == minutes_id, {"lease": token})

    def _update(self, minutes_id: str, condition: sa.ColumnElement[bool], /, **values: Any) -> None:
        with self._database.write() as connection:
            connection.execute(minutes.update().where(minutes.c.id == minutes_id, condition).values(**values))
