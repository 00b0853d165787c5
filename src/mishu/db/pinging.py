"""Replaces the connections that a database server dropped while they were idle.

SQLAlchemy's `pool_pre_ping` asks the server at every checkout, which is a dozen round trips a turn.
"""

from time import monotonic
from typing import Any

import sqlalchemy as sa
from sqlalchemy.pool import ConnectionPoolEntry

# No server restarts this quickly, so a new connection would fail where such a recent one does.
_TRUSTED_SECONDS = 0.05


def ping_idle_connections(engine: sa.Engine) -> None:
    def note_time(_driver: object, entry: ConnectionPoolEntry) -> None:
        entry.info["idle_since"] = monotonic()

    def ping(driver: Any, entry: ConnectionPoolEntry, _proxy: object) -> None:
        if "idle_since" not in entry.info or monotonic() - entry.info["idle_since"] < _TRUSTED_SECONDS:
            return
        try:
            engine.dialect.do_ping(driver)
        except engine.dialect.loaded_dbapi.Error as error:
            # The pool then replaces all of its connections, and tries again.
            raise sa.exc.InvalidatePoolError from error

    sa.event.listen(engine, "checkin", note_time)
    sa.event.listen(engine, "checkout", ping)
