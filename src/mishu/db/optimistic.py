"""Optimistic transactions: a long job reads and checks with no lock, and takes it only to write."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.sql.util import find_tables

from mishu.db.bulk import Rows, Write, prepare
from mishu.db.database import Database, pragmas
from mishu.errors import MishuError

T = TypeVar("T")

_ATTEMPTS = 5
_CACHE_KIB = 128 * 1024


class WriteConflictError(MishuError):
    def __init__(self) -> None:
        super().__init__("Others kept changing the same records, so nothing was stored: try again")


class _StaleReadError(Exception):
    pass


class DeferringConnection(sa.Connection):
    """A connection that records its reads, and defers each write that is given a list of rows.

    Any other write, or a read of a table with writes held back, takes the lock there and then. From that point it is
    an ordinary transaction, so the order of a job's statements affects only how long others wait.
    """

    def __init__(self, database: Database, stack: ExitStack) -> None:
        super().__init__(database.engine)
        self._database, self._stack = database, stack
        self._is_locked = False
        self._reads: dict[tuple[object, str], tuple[sa.Executable, Any, sa.FrozenResult[Any]]] = {}
        self._deferred: list[tuple[Any, Rows]] = []
        self._writes: list[Write] = []

    def execute(self, statement: Any, parameters: Any = None, **options: Any) -> Any:
        if not self._is_locked:
            if statement.is_dml and isinstance(parameters, list):
                self._deferred.append((statement, parameters))
                self._writes += prepare(self.dialect, statement, parameters)
                return None
            if statement.is_select and {deferred.table for deferred, _ in self._deferred}.isdisjoint(
                find_tables(statement)
            ):
                return self._read(statement, parameters)()
            self.flush()
        return super().execute(statement, parameters, **options)

    def scalar(self, statement: Any, parameters: Any = None, **options: Any) -> Any:
        return self.execute(statement, parameters, **options).scalar()

    def defer(self, write: Write) -> None:
        if self._is_locked:
            write(self)
        else:
            self._writes.append(write)

    def saved(self, table: sa.Table) -> list[Mapping[str, Any]]:
        """Return the rows that are to be inserted or updated."""
        return [
            row
            for deferred, rows in self._deferred
            if deferred.table is table and not deferred.is_delete
            for row in rows
        ]

    def deleted(self, table: sa.Table) -> list[Any]:
        """Return the keys that `delete_all` was given."""
        return [
            key
            for deferred, rows in self._deferred
            if deferred.table is table and deferred.is_delete
            for key in rows[0]["keys"]
        ]

    def flush(self) -> None:
        """Take the lock and run the deferred writes, provided that every earlier read still gives the same rows."""
        if self._is_locked:
            return
        self._is_locked = True
        if self.dialect.name == "sqlite":
            # The pages stay in memory until the commit, and are copied out of the log only once the lock is free.
            self._stack.callback(lambda: self.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").close())
            self._stack.enter_context(pragmas(self, cache_size=-_CACHE_KIB, wal_autocheckpoint=0))
        self._stack.enter_context(self._database.transaction(self))
        for statement, parameters, seen in self._reads.values():
            if self.execute(statement, parameters).freeze().data != seen.data:
                raise _StaleReadError
        for write in self._writes:
            write(self)

    def _read(self, statement: sa.Executable, parameters: Any) -> sa.FrozenResult[Any]:
        if (key := (statement, repr(parameters))) not in self._reads:
            self._reads[key] = statement, parameters, super().execute(statement, parameters).freeze()
            self.rollback()  # A database server would otherwise keep any row locks that the query took.
        return self._reads[key][2]


class DeferringDatabase(Database):
    """Stands in for the database during a job, all of whose reads and writes go through one connection."""

    def __init__(self, connection: DeferringConnection) -> None:
        self.engine = connection.engine
        self.connection = connection

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        yield self.connection

    @contextmanager
    def write(self, wait: bool = True) -> Iterator[sa.Connection]:
        yield self.connection


def write_when_locked(connection: sa.Connection, write: Write) -> None:
    """Defer a small write until an optimistic job has taken its lock, so that it does not take the lock early.

    In any other transaction, the write runs at once.
    """
    if isinstance(connection, DeferringConnection):
        connection.defer(write)
    else:
        write(connection)


def run_optimistically(database: Database, job: Callable[[DeferringDatabase], T], commit: bool = True) -> T:
    """Run a job as one transaction, and again if what it read has changed by the time that it writes."""
    for _ in range(_ATTEMPTS):
        with database.explaining_failures(), ExitStack() as stack:
            connection = DeferringConnection(database, stack)
            stack.callback(connection.close)
            try:
                result = job(DeferringDatabase(connection))
                if commit:
                    connection.flush()
                else:
                    connection.rollback()
            except _StaleReadError:
                connection.rollback()
                continue
            return result
    raise WriteConflictError
