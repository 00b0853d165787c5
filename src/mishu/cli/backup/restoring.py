"""Fills an empty installation from a backup: with all of it, or with nothing."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

import sqlalchemy as sa
from pydantic import ValidationError
from sqlalchemy.exc import DataError, IntegrityError

from mishu.cli.backup import rows
from mishu.cli.backup.archive import Backup, DamagedBackupError, open_backup
from mishu.cli.backup.layout import Manifest
from mishu.cli.backup.unpacking import unpack_files
from mishu.db.counters import set_last_number
from mishu.db.schema import VERSION_TABLE, current_revision, migrate, one_at_a_time, upgrade
from mishu.errors import MishuError, describe_invalid
from mishu.home import INDEX_FOLDER, make_home, open_database, open_storage
from mishu.search.library import StoredLibrary
from mishu.settings import load_settings

# Merely starting a server puts rows in these tables, so they don't count as the company's data.
_FILLED_BY_STARTING = {"credentials", "job_runs", "library_changes", "office_history"}
# The tables of what is yet to be sent, each with the values that stop a row from being sent.
_QUEUES: dict[str, dict[str, None]] = {"outbox": {"due_at": None}, "chat_inbox": {"due_at": None, "payload": None}}


def restore(home: Path, source: Path, warn: Callable[[str], None], send_queued: bool = False) -> Manifest:
    """Restore a backup into the database and storage that `home` names now, whatever its own settings say."""
    with open_backup(source) as backup:
        make_home(home)
        settings = load_settings(home)
        storage = open_storage(home, settings.storage)
        with closing(open_database(home, settings)) as database:
            with ExitStack() as rollback:
                # The rows are committed last, so a restore that is cut off can simply be run again.
                with one_at_a_time(database) as connection:
                    _require_empty(connection)
                    _load_tables(connection, tables := _make_tables(connection, backup.manifest), backup)
                    notes = unpack_files(backup, home, storage, rollback)
                    if not send_queued and (count := _stop_queues(connection, tables)):
                        notes.append(
                            f"Queued mail and chat messages that will not be sent: {count}. See --send-queued."
                        )
                rollback.pop_all()
            for note in notes:
                warn(note)
            migrate(database)
            StoredLibrary(database, home / INDEX_FOLDER).catch_up()
    return backup.manifest


def _stop_queues(connection: sa.Connection, tables: list[sa.Table]) -> int:
    """Give up what was queued, since the original has most likely sent it since. Return how much that was."""
    return sum(
        connection.execute(table.update().where(table.c.due_at.is_not(None)), _QUEUES[table.name]).rowcount
        for table in tables
        if table.name in _QUEUES
    )


def _require_empty(connection: sa.Connection) -> None:
    is_mishus, tables = current_revision(connection), rows.tables_in(connection)
    filled = [
        table.name
        for table in tables
        if not is_mishus or (table.name not in _FILLED_BY_STARTING and connection.scalar(sa.select(1, table).limit(1)))
    ]
    if filled:
        raise MishuError(
            f"The database is not empty (it has {', '.join(filled)}): "
            "restore into a new MISHU_HOME, or name a new database in database_url"
        )


def _make_tables(connection: sa.Connection, manifest: Manifest) -> list[sa.Table]:
    """Create empty tables, as they were in the release that made the backup."""
    for table in reversed(rows.tables_in(connection)):
        table.drop(connection)
    sa.Table(VERSION_TABLE.name, sa.MetaData()).drop(connection, checkfirst=True)
    upgrade(connection, manifest.revision)
    tables = rows.tables_in(connection)
    saved = {name: sorted(table.columns) for name, table in manifest.tables.items()}
    if saved != {table.name: sorted(table.columns.keys()) for table in tables}:
        raise DamagedBackupError(f"its tables are not those of schema {manifest.revision}")
    for table in tables:
        set_last_number(connection, table, manifest.tables[table.name].last_number)
    for table in reversed(tables):
        connection.execute(table.delete())
    return tables


def _load_tables(connection: sa.Connection, tables: list[sa.Table], backup: Backup) -> None:
    for table in tables:
        saved = backup.manifest.tables[table.name]
        try:
            count = rows.load(connection, table, saved.columns, backup.lines(table.name))
        except ValidationError as error:
            raise DamagedBackupError(f"a row of {table.name}: {describe_invalid(error)}") from error
        except (DataError, IntegrityError, OverflowError) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise MishuError(f"The database refused a row of {table.name}: {cause}. Nothing was restored") from error
        if count != saved.rows:
            raise DamagedBackupError(f"{table.name} has {count} of its {saved.rows} rows")
