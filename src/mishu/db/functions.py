"""SQL functions that the databases spell differently."""

from typing import Any, Literal

import sqlalchemy as sa
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class _Position(FunctionElement[int]):
    type = sa.Integer()
    inherit_cache = True


@compiles(_Position)
def _spell_position(element: _Position, compiler: SQLCompiler, **options: Any) -> str:
    name = "strpos" if compiler.dialect.name == "postgresql" else "instr"
    return f"{name}({compiler.process(element.clauses, **options)})"


def contains(column: sa.ColumnElement[str], parameter: str) -> sa.ColumnElement[bool]:
    """Whether the column holds the parameter's text. It needs no escapes, and takes less time than `LIKE`."""
    return _Position(column, sa.bindparam(parameter, type_=sa.String)) > 0


class _AsText(FunctionElement[str]):
    type = sa.Text()
    inherit_cache = True


class _AsBytes(FunctionElement[Any]):
    inherit_cache = True


@compiles(_AsText)
@compiles(_AsBytes)
def _spell_cast(element: _AsText | _AsBytes, compiler: SQLCompiler, **options: Any) -> str:
    value = compiler.process(element.clauses, **options)
    kind = "TEXT" if isinstance(element, _AsText) else "BLOB"
    return f"CAST({value} AS {kind})" if compiler.dialect.name == "sqlite" else value


def cast_on_sqlite(value: sa.ColumnElement[str], kind: Literal["TEXT", "BLOB"]) -> sa.ColumnElement[Any]:
    """Have SQLite take UTF-8 as text, or give text as UTF-8. Other databases get the value as it is."""
    return _AsText(value) if kind == "TEXT" else _AsBytes(value)
