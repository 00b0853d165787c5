"""Connections and transactions, alike on SQLite, PostgreSQL and MySQL."""

import sqlite3
import threading
import time
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import lru_cache
from typing import Any, TypeVar
from urllib.parse import unquote

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError

from mishu.db.pinging import ping_idle_connections
from mishu.db.prepared import Prepared, SqliteConnection
from mishu.db.read_cache import DirectoryCache, caching_reads, reading_afresh
from mishu.db.scrubbing import Scrubber
from mishu.db.write_guard import guarding
from mishu.errors import MishuError, OutageError

T = TypeVar("T")

_DEFAULT_DRIVERS = {"postgresql": "psycopg", "mysql": "pymysql", "mariadb": "pymysql"}
_BUSY_SECONDS = 60
_CACHE_KIB = 16 * 1024
_SQLITE_PRAGMAS = (
    f"busy_timeout={_BUSY_SECONDS * 1000}",
    f"cache_size=-{_CACHE_KIB}",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
    "temp_store=MEMORY",
)
_BATCH = 500
_LONGEST_JOINED = 16 * 1024 * 1024
_FEW_ROWS = 8
_ROWS_A_TURN = 5000
# A process that waits for SQLite's lock tries it every tenth of a second.
_PAUSE_SECONDS = 0.12
# The wait is short, since writers are blocked while a checkpoint waits for readers.
_CHECKPOINT_MILLISECONDS = 50
# This is more than a web process has threads, so that none has to open a new connection. None ever waits for one.
_SQLITE_CONNECTIONS = 64
_IDLE_CONNECTIONS = 8
_CACHED_STATEMENTS = 512
_DIRECTORY_VERSION = Prepared(sa.select(sa.table("directory_version", sa.column("version"))))
_URL_HELP = (
    "database_url is not a usable URL: write sqlite:///FILE, or postgresql:// or mysql:// and then "
    "USER:PASSWORD@HOST:PORT/NAME, with an @ in the password as %40"
)


class DatabaseUnavailableError(OutageError):
    pass


class Database:
    def __init__(self, url: str | sa.URL) -> None:
        self._writer = threading.Lock()
        self._idle: deque[sa.Connection] = deque()
        self._directory = DirectoryCache()
        self._scrubber = Scrubber(self._truncate_log)
        try:
            self.engine = _create_engine(sa.make_url(url))
        except (ArgumentError, ValueError):
            # The parser's message is not passed on, since it can quote the password.
            raise MishuError(_URL_HELP) from None
        except ImportError as error:
            raise MishuError(f"{error}: install Mishu with its `postgresql` or `mysql` extra") from error

    def read(self) -> AbstractContextManager[sa.Connection]:
        return _Loan(self)

    def write(self, wait: bool = True) -> AbstractContextManager[sa.Connection]:
        """Open a transaction, committed unless the block raises.

        Without `wait`, it fails at once if SQLite is locked.
        """
        return guarding(self._write(wait))

    @contextmanager
    def _write(self, wait: bool) -> Iterator[sa.Connection]:
        with _Loan(self) as connection, _Transaction(self, connection, wait):
            yield connection

    def transaction(self, connection: sa.Connection, wait: bool = True) -> AbstractContextManager[None]:
        return _Transaction(self, connection, wait)

    def caching_reads(self) -> AbstractContextManager[None]:
        """Have look-ups remembered during the block: see `read_cache`."""
        if self.engine.dialect.name != "sqlite":
            return caching_reads()
        with _Loan(self) as connection:
            [(version,)] = _DIRECTORY_VERSION.rows(connection)
        return caching_reads(self._directory.at(version))

    @contextmanager
    def explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise
        except DBAPIError as error:
            raise self._failure(str(error.orig).partition("\n")[0]) from error
        except sa.exc.TimeoutError as error:
            raise self._failure("every connection is busy") from error

    def paced_batches(self, items: Sequence[T]) -> Iterator[Sequence[T]]:
        """Yield batches for a transaction each, pausing between them so that other processes can write."""
        for start in range(0, len(items), _ROWS_A_TURN):
            if start and self.engine.dialect.name == "sqlite":
                time.sleep(_PAUSE_SECONDS)
            yield items[start : start + _ROWS_A_TURN]

    def scrub(self) -> bool:
        """Drop the copies of deleted rows that SQLite still holds.

        Return False if that must wait for a long job to end.
        """
        return self.engine.dialect.name != "sqlite" or self._scrubber.scrub()

    def close(self) -> None:
        self._scrubber.close()
        with suppress(IndexError):
            while True:
                self._idle.pop().close()
        self.engine.dispose()

    def _truncate_log(self) -> bool:
        with self.read() as connection, pragmas(connection, busy_timeout=_CHECKPOINT_MILLISECONDS):
            # The passive checkpoint does the copying without a lock, so that the truncation is quick.
            connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").one()
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy

    def _failure(self, cause: str) -> DatabaseUnavailableError:
        # Printing a URL hides its password, but not one in the query, so the query is dropped.
        where = self.engine.url.set(query={})
        return DatabaseUnavailableError(f"The database {unquote(str(where))} failed: {cause}")


class _Loan:
    """The use of a connection. A few SQLite ones stay out of the pool, as a checkout costs more than most queries."""

    __slots__ = ("_connection", "_database")

    def __init__(self, database: Database) -> None:
        self._database = database

    def __enter__(self) -> sa.Connection:
        try:
            self._connection = self._database._idle.pop()
        except IndexError:
            engine = self._database.engine
            with self._database.explaining_failures():
                self._connection = SqliteConnection(engine) if engine.dialect.name == "sqlite" else engine.connect()
        return self._connection

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        connection, idle = self._connection, self._database._idle
        try:
            is_usable = not error and isinstance(connection, SqliteConnection) and connection.is_usable
            if is_usable and len(idle) < _IDLE_CONNECTIONS:
                if connection.get_transaction():
                    connection.rollback()
                idle.append(connection)
            else:
                connection.close()
        except sa.exc.SQLAlchemyError as failure:
            error = failure
        if isinstance(error, sa.exc.SQLAlchemyError):
            with self._database.explaining_failures():
                raise error


class _Transaction:
    """A transaction on a connection. One that runs only `Prepared` statements on SQLite never involves SQLAlchemy."""

    __slots__ = ("_connection", "_database", "_lock", "_uncached", "_waits")

    def __init__(self, database: Database, connection: sa.Connection, waits: bool) -> None:
        self._database, self._connection, self._waits = database, connection, waits
        self._lock = database._writer if connection.dialect.name == "sqlite" else None

    def __enter__(self) -> None:
        if not self._lock:
            self._connection.begin()
        # SQLite's own waiters poll, ever more slowly, so this process's threads queue here instead.
        elif self._lock.acquire(timeout=_BUSY_SECONDS if self._waits else 0):
            try:
                self._lock_the_file()
            except BaseException:
                self._lock.release()
                raise
        else:
            raise self._database._failure("database is locked")
        self._uncached = reading_afresh()
        self._uncached.__enter__()

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        try:
            if not error:
                self._connection.commit()
        except BaseException as failure:
            error = failure
            raise
        finally:
            try:
                if error:
                    self._connection.rollback()
            finally:
                self._uncached.__exit__(None, None, None)
                if self._lock:
                    self._lock.release()

    def _lock_the_file(self) -> None:
        """Taking the lock first makes a read followed by a write safe against other processes."""
        connection = self._connection
        run = connection.fetch if isinstance(connection, SqliteConnection) else connection.exec_driver_sql
        with nullcontext() if self._waits else pragmas(connection, busy_timeout=0):
            run("BEGIN IMMEDIATE")


@contextmanager
def pragmas(connection: sa.Connection, **values: int) -> Iterator[None]:
    """Change settings of an SQLite connection for a while."""
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    before = {name: driver.execute(f"PRAGMA {name}").fetchone()[0] for name in values}
    try:
        for name, value in values.items():
            driver.execute(f"PRAGMA {name}={value}").close()
        yield
    finally:
        for name, value in before.items():
            driver.execute(f"PRAGMA {name}={value}").close()


def _create_engine(url: sa.URL) -> sa.Engine:
    if url.get_backend_name() == "sqlite":
        options = {"cached_statements": _CACHED_STATEMENTS}
        engine = sa.create_engine(
            url,
            hide_parameters=True,
            pool_size=_SQLITE_CONNECTIONS,
            max_overflow=-1,
            connect_args=options,
        )
        sa.event.listen(engine, "connect", _prepare_sqlite)
        return engine
    if url.get_backend_name() not in _DEFAULT_DRIVERS or "@" in f"{url.host}{url.database}":
        raise MishuError(_URL_HELP)
    if driver := _DEFAULT_DRIVERS.get(url.drivername):
        url = url.set(drivername=f"{url.drivername}+{driver}")
    engine = sa.create_engine(url, isolation_level="READ COMMITTED", pool_use_lifo=True, hide_parameters=True)
    if url.get_backend_name() != "postgresql":
        sa.event.listen(engine, "connect", _prepare_mysql)
    ping_idle_connections(engine)
    sa.event.listen(engine, "do_connect", _connect_to_server)
    return engine


def _connect_to_server(dialect: sa.Dialect, _record: object, arguments: list[Any], options: dict[str, Any]) -> object:
    try:
        return dialect.connect(*arguments, **options)
    except TypeError as error:
        raise MishuError(f"database_url has an option that its driver does not know: {error}") from error


def _prepare_mysql(connection: Any, _record: object) -> None:
    # By default, MySQL cuts joined strings at 1,024 bytes and gives no error.
    with connection.cursor() as cursor:
        cursor.execute(f"SET SESSION group_concat_max_len = {_LONGEST_JOINED}")


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
    # When two processes switch a new file to WAL together, SQLite fails one at once, whatever the busy time-out.
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """Split items into batches small enough for any database's limit on parameters."""
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))


@lru_cache(_CACHED_STATEMENTS)
def _insert(table: sa.Table) -> Prepared:
    return Prepared(table.insert())


def insert_all(connection: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, Any]]) -> None:
    if len(rows) <= _FEW_ROWS and isinstance(connection, SqliteConnection):
        for row in rows:
            _insert(table).run(connection, row)
    elif rows:
        connection.execute(table.insert(), list(rows))


def insert_numbered(connection: sa.Connection, table: sa.Table, row: Mapping[str, Any]) -> int:
    """Insert a row, and return the id that the database chose."""
    inserted: Any = _insert(table).run(connection, row)
    return int(inserted.lastrowid if isinstance(connection, SqliteConnection) else inserted.inserted_primary_key.id)


def delete_all(connection: sa.Connection, column: sa.Column[Any], keys: Sequence[Any]) -> None:
    statement = column.table.delete().where(column.in_(sa.bindparam("keys", expanding=True)))
    for batch in batches(keys):
        connection.execute(statement, [{"keys": batch}])


def upsert(connection: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert the rows, or update those whose `id` is there already."""
    if rows and connection.dialect.name == "sqlite":
        insert = sqlite.insert(table)
        changes = {name: insert.excluded[name] for name in rows[0] if name != "id"}
        statement = insert.on_conflict_do_update(["id"], set_=changes) if changes else insert.on_conflict_do_nothing()
        connection.execute(statement, list(rows))
        return
    ids = sa.select(table.c.id).where(table.c.id.in_(sa.bindparam("ids", expanding=True)))
    known = {key for batch in batches(rows) for key in connection.scalars(ids, {"ids": [row["id"] for row in batch]})}
    insert_all(connection, table, [row for row in rows if row["id"] not in known])
    if changed := [{**row, "known_id": row["id"]} for row in rows if row["id"] in known]:
        connection.execute(table.update().where(table.c.id == sa.bindparam("known_id")), changed)
