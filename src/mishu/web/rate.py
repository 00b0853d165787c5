"""Limits one caller's requests a minute, across all processes.

A process adds to the count in the database only each time that it has seen a fiftieth of the limit. So an ordinary
caller costs no write, and neither does a refusal, while a hasty one gets at most that much more from each process.
"""

import math
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa
from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from sqlalchemy.exc import IntegrityError

from mishu.clock import Clock, real_time
from mishu.company.roles import Actor
from mishu.db.database import Database, DatabaseUnavailableError, insert_all
from mishu.identity.credentials import digest
from mishu.identity.origin import Origin
from mishu.identity.tables import request_counts
from mishu.refusals import TooManyError
from mishu.web.origin import origin_of

_WINDOW = timedelta(minutes=1)
_WRITES_A_WINDOW = 50
_PROBES = ("/healthz", "/readyz", "/metrics")


@dataclass
class _RequestCount:
    ends_at: datetime
    used: int = 0
    unshared: int = 0
    """How many of them the database has yet to be told of."""


class RateLimit:
    """Counts each caller's requests in their current minute. Only the event loop calls it, so it needs no lock."""

    def __init__(self, database: Database, most: int, clock: Clock = real_time) -> None:
        self._database, self._most, self._clock = database, most, clock
        self._counts: dict[str | Origin, _RequestCount] = {}
        self._tidied_at = clock()

    async def count(self, request: Request, actor: Actor | None) -> None:
        if not self._most or request.scope["path"] in _PROBES:
            return
        # A whole office can share one address, so only callers who are not signed in are counted by address.
        caller, now = actor.id if actor else origin_of(request), self._clock()
        count = self._current(caller, now)
        count.used += 1
        count.unshared += 1
        if count.used <= self._most and count.unshared >= self._most // _WRITES_A_WINDOW:
            more, count.unshared = count.unshared, 0
            if shared := await run_in_threadpool(self._share, digest(repr(caller)), more, count.ends_at, now):
                count.used, count.ends_at = max(count.used, shared.used + count.unshared), shared.ends_at
            else:
                count.unshared += more
        if count.used > self._most:
            seconds = math.ceil((count.ends_at - now).total_seconds())
            raise TooManyError("too_many_requests", limit=self._most, seconds=seconds)

    def _current(self, caller: str | Origin, now: datetime) -> _RequestCount:
        if now - self._tidied_at >= _WINDOW:
            self._counts, self._tidied_at = {key: c for key, c in self._counts.items() if c.ends_at > now}, now
        if caller not in self._counts or self._counts[caller].ends_at <= now:
            self._counts[caller] = _RequestCount(now + _WINDOW)
        return self._counts[caller]

    def _share(self, key: str, more: int, ends_at: datetime, now: datetime) -> _RequestCount | None:
        """Add to the stored count and return it. It gives None at once if the database is busy or down."""
        row, own = request_counts.c, request_counts.c.id == key
        with suppress(DatabaseUnavailableError, IntegrityError), self._database.write(wait=False) as connection:
            connection.execute(request_counts.delete().where(row.ends_at <= now))
            if not connection.execute(request_counts.update().where(own).values(used=row.used + more)).rowcount:
                insert_all(connection, request_counts, [{"id": key, "used": more, "ends_at": ends_at}])
            return _RequestCount(*connection.execute(sa.select(row.ends_at, row.used).where(own)).one())
        return None
