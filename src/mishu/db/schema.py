"""Brings a database up to this release's schema."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import sqlalchemy as sa

from mishu.db.database import Database, DatabaseUnavailableError
from mishu.errors import MishuError

MIGRATIONS = Path(__file__).parent / "migrations"
VERSION_TABLE = sa.table("alembic_version", sa.column("version_num"))

_LOCK_NUMBER = int.from_bytes(b"mishu")
_LOCK_SECONDS = 600


def known_revisions() -> list[str]:
    """List the migrations, oldest first, from their file names: importing Alembic would slow every start."""
    return sorted(path.name.split("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def current_revision(connection: sa.Connection) -> str | None:
    is_set_up = sa.inspect(connection).has_table(VERSION_TABLE.name)
    current: str | None = connection.scalar(sa.select(VERSION_TABLE)) if is_set_up else None
    if current:
        require_known(current, "database")
    return current


def require_known(revision: str, holder: str) -> None:
    if revision not in (known := known_revisions()):
        raise MishuError(f"The {holder} has schema {revision}, newer than this Mishu's {known[-1]}: upgrade Mishu")


def migrate(database: Database) -> None:
    with database.read() as connection:
        if current_revision(connection) == known_revisions()[-1]:
            return
    try:
        with one_at_a_time(database) as connection:
            upgrade(connection, "head")
    except DatabaseUnavailableError as error:
        if not _is_mysql(database):
            raise
        raise DatabaseUnavailableError(
            f"{error}. This server cannot undo an upgrade that was interrupted: "
            "if one was, empty the database, and restore your backup with `mishu restore`"
        ) from error


def upgrade(connection: sa.Connection, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)


@contextmanager
def one_at_a_time(database: Database) -> Iterator[sa.Connection]:
    """Open a transaction that other migrating processes wait for. Alembic then finds their work done."""
    with ExitStack() as stack:
        if _is_mysql(database):
            # MySQL commits at each change of schema, so the lock belongs to a connection of its own.
            holder = stack.enter_context(database.read())
            if not holder.scalar(sa.select(sa.func.get_lock("mishu.migrate", _LOCK_SECONDS))):
                raise MishuError("Another process is still upgrading the database: start again when it has finished")
            stack.callback(holder.execute, sa.select(sa.func.release_lock("mishu.migrate")))
        connection = stack.enter_context(database.write())
        if connection.dialect.name == "postgresql":
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK_NUMBER)))
        yield connection


def _is_mysql(database: Database) -> bool:
    return database.engine.dialect.name in ("mysql", "mariadb")
