"""The column types and options that all tables share."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.mysql import LONGTEXT

from mishu.db.functions import cast_on_sqlite

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

ID_LENGTH = 128
NAME_LENGTH = 255
TITLE_LENGTH = 500
_REMEMBERED_MOMENTS = 2048


class Instant(sa.TypeDecorator[datetime]):
    """An aware moment, kept as UTC because SQLite and MySQL store no zone."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None, microsecond=0)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)

    # SQLite holds it as text. These write and read the same text as SQLAlchemy's own steps, in a fraction of the time.
    def bind_processor(self, dialect: sa.Dialect) -> Callable[[datetime | None], Any] | None:
        return _as_text if dialect.name == "sqlite" else super().bind_processor(dialect)

    def result_processor(self, dialect: sa.Dialect, coltype: Any) -> Callable[[Any], datetime | None] | None:
        return _from_text if dialect.name == "sqlite" else super().result_processor(dialect, coltype)


def _as_text(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).isoformat(" ")[:19] + ".000000" if moment else None


@lru_cache(_REMEMBERED_MOMENTS)
def _from_text(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text + "Z") if text else None


ID = sa.String(ID_LENGTH)
NAME = sa.String(NAME_LENGTH)
WORD = sa.String(32)
DIGEST = sa.String(64)
SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
LONG_TEXT = sa.Text().with_variant(LONGTEXT(), "mysql", "mariadb")


class EncodedText(sa.TypeDecorator[str]):
    """Long text that may also be given as UTF-8. SQLite takes that as it is, which spares decoding and encoding it."""

    impl = LONG_TEXT
    cache_ok = True

    def process_bind_param(self, value: str | bytes | None, dialect: sa.Dialect) -> Any:
        return value.decode() if isinstance(value, bytes) and dialect.name != "sqlite" else value

    def bind_expression(self, value: sa.BindParameter[str]) -> sa.ColumnElement[str]:
        return cast_on_sqlite(value, "TEXT")


def table(name: str, *parts: sa.schema.SchemaItem, **options: Any) -> sa.Table:
    # The collation is binary, since MySQL's default treats "e1" as "E1" and one emoji as another.
    return sa.Table(name, metadata, *parts, mysql_collate="utf8mb4_bin", mariadb_collate="utf8mb4_bin", **options)
