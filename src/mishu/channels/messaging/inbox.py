"""A durable queue. The entries of one lane are taken one at a time, in order, by whichever process comes first."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from threading import Event

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from mishu.channels.messaging.tables import chat_inbox as inbox
from mishu.clock import Clock
from mishu.db.database import Database
from mishu.db.leases import Lease, is_free
from mishu.errors import MishuError
from mishu.identity.credentials import digest

LEASE = timedelta(seconds=10)
# Platforms stop repeating an event within a day.
_REPEATS_END = timedelta(days=3)
_IS_PENDING = inbox.c.due_at.is_not(None)
_DONE = {"payload": None, "due_at": None, "leased_until": None}
_STARTED = -1


class LostLeaseError(MishuError):
    """This process has lost the entry: it has been claimed again, or is done."""


@dataclass(frozen=True, slots=True)
class InboxEntry:
    id: int
    platform: str
    lane: str
    payload: str
    attempts: int
    """How many earlier attempts failed or crashed."""


@dataclass(frozen=True)
class Inbox:
    database: Database
    clock: Clock
    wakeup: Event = field(default_factory=Event)
    """Set when there may be something new to claim."""

    def add(self, platform: str, key: str, lane: str, payload: str, position: int = 0) -> bool:
        """Add an entry, or return False if its key is known. A lane runs by position, and then by arrival."""
        now = self.clock()
        row = {"platform": platform, "lane": lane, "position": position, "payload": payload, "at": now, "due_at": now}
        try:
            with self.database.write() as connection:
                connection.execute(inbox.insert(), row | {"digest": digest(f"{platform}:{key}"), "attempts": 0})
        except IntegrityError:
            return False
        self.wakeup.set()
        return True

    def claim(self, platforms: Collection[str], most: int, under_way: Collection[int] = ()) -> list[InboxEntry]:
        """Lease the first entry of each lane that is due.

        Once a lease has run out, another process may claim the entry.
        """
        now = self.clock()
        is_due = inbox.c.due_at <= now
        is_ready = is_due & is_free(inbox.c.leased_until, now)
        pending = sa.select(inbox.c.id, inbox.c.lane, inbox.c.attempts, is_ready)
        pending = pending.where(_IS_PENDING, inbox.c.platform.in_(platforms))
        heads: dict[str, tuple[int, int] | None] = {}
        with self.database.read() as connection:
            for entry_id, lane, attempts, ready in connection.execute(pending.order_by(inbox.c.position, inbox.c.id)):
                heads.setdefault(lane, (entry_id, attempts) if ready and entry_id not in under_way else None)
        claimed = []
        for entry_id, attempts in sorted(filter(None, heads.values()))[:most]:
            lease = self._lease(entry_id, attempts)
            # A started entry stays at the head of its lane, even if an earlier one arrives.
            if lease.acquire(now, now + LEASE, is_due, inbox.c.attempts == attempts, position=_STARTED):
                with self.database.read() as connection:
                    rows = connection.execute(inbox.select().where(lease.is_held))
                    claimed += [InboxEntry(row.id, row.platform, row.lane, row.payload, attempts) for row in rows]
        return claimed

    def renew(self, entries: Collection[InboxEntry]) -> None:
        for entry in entries:
            self._lease(entry.id, entry.attempts).renew(self.clock() + LEASE)

    def save(self, entry: InboxEntry, payload: str) -> None:
        """Store the entry's progress. Raises LostLeaseError, after which the caller must send no more."""
        if not self._lease(entry.id, entry.attempts).update(payload=payload):
            raise LostLeaseError(f"Entry {entry.id} is no longer this process's")

    def postpone(self, entry: InboxEntry, seconds: float, has_failed: bool = False) -> None:
        # A second is added, since a stored time loses its fraction of a second.
        due_at = self.clock() + timedelta(seconds=seconds + 1)
        self._lease(entry.id, entry.attempts).release(due_at=due_at, attempts=entry.attempts + has_failed)

    def finish(self, entry: InboxEntry) -> None:
        self._lease(entry.id, entry.attempts).release(**_DONE)

    def empty(self, lane: str) -> None:
        with self.database.write() as connection:
            connection.execute(inbox.update().where(inbox.c.lane == lane, _IS_PENDING), _DONE)

    def set_flag(self, platform: str, name: str) -> None:
        """Remember a fact for a few days, as an entry that is already done."""
        row = {"platform": platform, "lane": "flags", "position": 0, "at": self.clock(), "attempts": 0}
        with suppress(IntegrityError), self.database.write() as connection:
            connection.execute(inbox.insert(), row | {"digest": digest(f"flag:{platform}:{name}")})

    def take_flag(self, platform: str, name: str) -> bool:
        """Clear a flag, and say whether it was set."""
        is_flag = inbox.c.digest == digest(f"flag:{platform}:{name}")
        with self.database.read() as connection:
            if connection.scalar(sa.select(inbox.c.id).where(is_flag)) is None:
                return False
        with self.database.write() as connection:
            return bool(connection.execute(inbox.delete().where(is_flag)).rowcount)

    def pending(self, lane: str | None = None) -> int:
        query = sa.select(sa.func.count()).select_from(inbox).where(_IS_PENDING)
        with self.database.read() as connection:
            return connection.execute(query.where(inbox.c.lane == lane) if lane else query).scalar_one()

    def delete_expired(self, history_starts: datetime) -> None:
        """Delete old entries. Those that wait for a platform that is now off are kept as long as the history."""
        ended = self.clock() - _REPEATS_END
        with self.database.write() as connection:
            connection.execute(inbox.delete().where(inbox.c.at < ended, ~_IS_PENDING | (inbox.c.at < history_starts)))

    def _lease(self, entry_id: int, earlier_attempts: int) -> Lease:
        """Return an entry's lease.

        Its token is `attempts`: each claim raises that, and a holder undoes only its own rise.
        """
        return Lease(self.database, inbox.c.leased_until, inbox.c.id == entry_id, {"attempts": earlier_attempts + 1})


def has_had(connection: sa.Connection, lane: str) -> bool:
    """Say whether the lane has had an entry. Finished ones count until they are deleted."""
    return connection.scalar(sa.select(inbox.c.id).where(inbox.c.lane == lane).limit(1)) is not None
