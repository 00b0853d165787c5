"""SQL functions that the databases spell differently."""

from typing import Any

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
