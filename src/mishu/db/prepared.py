"""Statements that every turn runs, which SQLite's driver takes directly once SQLAlchemy has compiled them.

SQLite answers a look-up in a fifth of the time that SQLAlchemy spends around it. With a database server the network
costs more than either, so there a statement takes the usual way, in as few round trips as it can.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler

Values = Mapping[str, Any]
_Convert = Callable[[Any], Any]
_NO_VALUES: Values = {}


class SqliteConnection(sa.Connection):
    """A connection to SQLite, with its driver at hand."""

    def __init__(self, engine: sa.Engine) -> None:
        super().__init__(engine)
        driver = self.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        self.driver = driver
        self.is_usable = True

    def invalidate(self, exception: BaseException | None = None) -> None:
        self.is_usable = False
        super().invalidate(exception)

    def close(self) -> None:
        self.is_usable = False
        super().close()

    def fetch(self, sql: str, values: Sequence[Any] = ()) -> tuple[sqlite3.Cursor, list[Any]]:
        """Run SQL to its end. It fails with SQLAlchemy's own errors."""
        try:
            cursor = self.driver.execute(sql, values)
            return cursor, cursor.fetchall()
        except sqlite3.Error as error:
            raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error

    def in_transaction(self) -> bool:
        """SQLAlchemy does not know of one in which only the driver has run statements."""
        return super().in_transaction() or (self.is_usable and self.driver.in_transaction)

    def commit(self) -> None:
        if self.get_transaction():
            super().commit()
        else:
            self.fetch("COMMIT")

    def rollback(self) -> None:
        if self.get_transaction():
            super().rollback()
        elif self.in_transaction():
            self.fetch("ROLLBACK")


class Prepared:
    """A statement that is built once and run often. A list among its values is for an `IN`."""

    def __init__(
        self, statement: sa.Select[*tuple[Any, ...]] | sa.CompoundSelect[*tuple[Any, ...]] | sa.Insert | sa.Update
    ) -> None:
        self.statement = statement
        self._compiled: dict[tuple[object, ...], _CompiledStatement] = {}
        self._lists: list[str] | None = None

    def rows(self, connection: sa.Connection, values: Values = _NO_VALUES) -> Sequence[Any]:
        """Return the rows, as named tuples."""
        if not isinstance(connection, SqliteConnection):
            has_own_isolation = "isolation_level" in connection.get_execution_options()
            is_alone = connection.dialect.driver == "psycopg" and not (connection.in_transaction() or has_own_isolation)
            with _without_transaction(connection) if is_alone else nullcontext():
                return connection.execute(self.statement, values).all()
        compiled = self._compiled.get(tuple(values)) or self._compile(connection, values)
        rows = connection.fetch(compiled.sql, compiled.bind(values))[1]
        return compiled.named(rows) if rows else rows

    def first(self, connection: sa.Connection, values: Values = _NO_VALUES) -> Any:
        """Return the row of a query that finds one at most, or None."""
        return rows[0] if (rows := self.rows(connection, values)) else None

    def scalars(self, connection: sa.Connection, values: Values = _NO_VALUES) -> list[Any]:
        return list(map(itemgetter(0), self.rows(connection, values)))

    def run(self, connection: sa.Connection, values: Values) -> sqlite3.Cursor | sa.CursorResult[Any]:
        """Run an insert or an update. The result has its `rowcount`."""
        if not isinstance(connection, SqliteConnection):
            return connection.execute(self.statement, values)
        compiled = self._compiled.get(tuple(values)) or self._compile(connection, values)
        return connection.fetch(compiled.sql, compiled.bind(values))[0]

    def _compile(self, connection: sa.Connection, values: Values) -> "_CompiledStatement":
        """Compile it once for each set of names, and of sizes if it has lists."""
        if self._lists is None:
            compiled: Any = self.statement.compile(connection)
            self._lists = [name for name, bind in compiled.binds.items() if bind.expanding and bind.required]
        sizes = {name: _padded_size(len(values[name])) for name in self._lists}
        if (found := self._compiled.get(key := (*values, *sizes.values()))) is None:
            found = self._compiled[key] = _compile(self.statement, connection.dialect, values, sizes)
        return found


@contextmanager
def _without_transaction(connection: sa.Connection) -> Iterator[None]:
    """Spare a query its BEGIN and ROLLBACK. Under READ COMMITTED it sees the same rows without them."""
    driver: Any = connection.connection.driver_connection
    threshold = driver.prepare_threshold
    # With no rollback to drop them, statements would stay prepared on the server, which a pooler may not allow.
    driver.autocommit, driver.prepare_threshold = True, None
    try:
        yield
    finally:
        connection.rollback()
        if not driver.closed:
            driver.autocommit, driver.prepare_threshold = False, threshold


@dataclass(frozen=True, slots=True)
class _CompiledStatement:
    sql: str
    names: list[str]
    """Of its parameters, in order."""
    own_values: Values
    bindings: list[tuple[int, _Convert]]
    """How the parameters at some positions are converted."""
    lists: list[tuple[int, int]]
    """The position and the size of each parameter that is a list, the last first."""
    conversions: list[tuple[int, _Convert]]
    make_row: Callable[[Any], Any]

    def bind(self, values: Values) -> list[Any]:
        bound = list(map(({**self.own_values, **values} if self.own_values else values).__getitem__, self.names))
        for position, convert in self.bindings:
            bound[position] = convert(bound[position])
        for position, size in self.lists:
            items = list(bound[position])
            bound[position : position + 1] = items + items[-1:] * (size - len(items))
        return bound

    def named(self, rows: list[Any]) -> list[Any]:
        if not self.conversions:
            return list(map(self.make_row, rows))
        columns: list[Iterable[Any]] = list(zip(*rows, strict=True))
        for position, convert in self.conversions:
            columns[position] = map(convert, columns[position])
        return list(map(self.make_row, zip(*columns, strict=True)))


def _padded_size(size: int) -> int:
    """Round up to a power of two. A list repeats its last item to fill that, so that few statements are compiled."""
    return size and 1 << (size - 1).bit_length()


def _compile(statement: Any, dialect: sa.Dialect, values: Values, sizes: Mapping[str, int]) -> _CompiledStatement:
    compiled = statement.compile(dialect=dialect, column_keys=list(values))
    assert isinstance(compiled, SQLCompiler)
    assert not compiled.prefetch, "A column's default must be the database's own"
    names = [name for name in compiled.positiontup or () if compiled.binds[name] not in compiled.literal_execute_params]
    own_values = {name: compiled.binds[name].value for name in names if name not in values}
    bindings: list[tuple[int, _Convert]] = []
    lists: list[tuple[int, int]] = []
    for position, name in enumerate(names):
        bind = compiled.binds[name]
        if convert := bind.type.dialect_impl(dialect).bind_processor(dialect):
            bindings.append((position, partial(map, convert) if bind.expanding else convert))
        if bind.expanding:
            lists.insert(0, (position, sizes.get(name, len(bind.value or ()))))
    sql = compiled.construct_expanded_state({**values, **{name: [None] * n for name, n in sizes.items()}}).statement
    columns = statement.selected_columns if statement.is_select else {}
    converters = (column.type.dialect_impl(dialect).result_processor(dialect, None) for column in columns)
    conversions = [(position, convert) for position, convert in enumerate(converters) if convert]
    make_row = partial(tuple.__new__, namedtuple("Row", columns.keys(), rename=True))
    return _CompiledStatement(sql, names, own_values, bindings, lists, conversions, make_row)
