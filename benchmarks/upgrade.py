"""Kills the first start on an earlier release's data, at one write after another, and then starts again.

python benchmarks/upgrade.py COMMAND [--every N] (Linux). COMMAND is the earlier release's `mishu`, which makes the
data. After each kill, the second start must leave the same rows as a start that was never killed. It uses SQLite, or
PostgreSQL: .ci/with-database postgresql python benchmarks/upgrade.py COMMAND.
"""

import argparse
import json
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from importlib import import_module
from itertools import count
from pathlib import Path

import sqlalchemy as sa

from mishu.assistant import open_assistant
from mishu.db.schema import current_revision
from mishu.features.leave.jobs import renew_balances
from mishu.home import open_database
from mishu.settings import load_settings

BACKUP = Path(__file__).parents[1] / "tests/cli/backup/releases/0.1.0+0014-backup.zip"
NOW = datetime.fromisoformat("2026-12-21T09:30+08:00")
PEOPLE, OFFICES = 30, ("", "TW", "CN")
# The upgrade stamps this column with the real time.
UNSTABLE = "opened_at"


def make_earlier_data(earlier: Path, home: Path) -> None:
    """Have the earlier release restore its small company, and add people with balances and leave."""

    def mishu(*arguments: object, lines: str = "") -> str:
        variables = os.environ | {"MISHU_HOME": str(home), "PYTHONPATH": ""}
        command = [earlier, *map(str, arguments)]
        return subprocess.run(command, env=variables, input=lines, text=True, check=True, stdout=subprocess.PIPE).stdout

    mishu("restore", BACKUP)
    rows = [f"P{n},員工{n},{2005 + n % 20}-03-01,E3,E1,{OFFICES[n % 3]},{80 if n % 2 else ''}\n" for n in range(PEOPLE)]
    (table := home.parent / "people.csv").write_text(
        "".join(["id,name,hired,manager,deputy,office,annual_hours\n", *rows]), "utf-8"
    )
    mishu("import", "people", table)
    texts = "12/23請特休", "確認", "1/6下午請事假", "確認"
    said = [{"user": f"P{n}", "text": text, "at": NOW.isoformat()} for n in range(PEOPLE) for text in texts]
    replies = mishu("chat", "--json", lines="".join(json.dumps(each) + "\n" for each in said)).splitlines()
    assert sum(json.loads(reply)["kind"] == "submitted" for reply in replies) == 2 * PEOPLE


@contextmanager
def copy_of(original: Path, url: str) -> Iterator[Path]:
    home = shutil.copytree(original, original.with_name("copy"))
    if url:
        server = sa.make_url(url).set(drivername="postgresql+psycopg")
        engine = sa.create_engine(server.set(database="postgres"), isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
        with engine.connect() as connection:
            connection.exec_driver_sql(f'CREATE DATABASE mishu_upgrade TEMPLATE "{server.database}"')
        os.environ["MISHU_DATABASE_URL"] = server.set(database="mishu_upgrade").render_as_string(hide_password=False)
    try:
        yield home
    finally:
        shutil.rmtree(home)
        if url:
            with engine.connect() as connection:
                connection.exec_driver_sql("DROP DATABASE mishu_upgrade WITH (FORCE)")


def start(home: Path, fatal_write: int) -> None:
    """Do what a first start writes: migrate, record the offices, and renew the balances."""
    writes = count(1)

    def count_write(*_: object) -> None:
        if next(writes) == fatal_write:
            os.kill(os.getpid(), signal.SIGKILL)

    @sa.event.listens_for(sa.Engine, "after_cursor_execute")
    def after_statement(_connection: object, _cursor: object, statement: str, *_: object) -> None:
        if statement.split()[0] in ("CREATE", "ALTER", "DROP", "INSERT", "UPDATE", "DELETE"):
            count_write()

    # This event comes just before the commit.
    sa.event.listen(sa.Engine, "commit", count_write)
    with open_assistant(home, clock=lambda: NOW) as assistant:
        renew_balances(assistant, NOW)


def is_killed(home: Path, fatal_write: int = 0) -> bool:
    (process := multiprocessing.get_context("fork").Process(target=start, args=[home, fatal_write])).start()
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL), "The start failed"
    return bool(process.exitcode)


def schema_of(home: Path) -> str | None:
    with closing(open_database(home, load_settings(home))) as database, database.read() as connection:
        return current_revision(connection)


def rows_of(home: Path) -> Counter[tuple[str, str]]:
    with closing(open_database(home, load_settings(home))) as database, database.read() as connection:
        (found := sa.MetaData()).reflect(connection)
        return Counter(
            (name, repr(row))
            for name, table in found.tables.items()
            for row in connection.execute(sa.select(*(column for column in table.c if column.name != UNSTABLE)))
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("earlier", metavar="COMMAND", type=Path)
    parser.add_argument("--every", type=int, default=1, help="kill at every Nth write")
    options, url = parser.parse_args(), os.environ.get("TEST_DATABASE_URL", "")
    for name in [name for name in os.environ if name.upper().startswith("MISHU_")]:
        del os.environ[name]
    os.environ["MISHU_DATABASE_URL"] = url
    for name in "rehearsal", "alembic.command":
        import_module(name)
    schemas, faults = Counter[str | None](), 0
    with tempfile.TemporaryDirectory() as folder:
        make_earlier_data(options.earlier.resolve(), original := Path(folder, "original"))
        with copy_of(original, url) as home:
            before = rows_of(home)
            is_killed(home)
            wanted = rows_of(home)
        for write in count(1, options.every):
            with copy_of(original, url) as home:
                if not is_killed(home, write):
                    break
                schemas[schema_of(home)] += 1
                is_killed(home)
                found = rows_of(home)
            for label, rows in ("lost", wanted - found), ("too many", found - wanted):
                faults += rows.total()
                for row in list(rows)[:3]:
                    print(f"Killed at write {write}, {label}:", *row, flush=True)
    print(f"{before.total()} rows before the upgrade, and {wanted.total()} after")
    print(f"{schemas.total()} kills, by the schema that they left: {dict(schemas)}")
    print(f"Rows lost, changed or too many: {faults}")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
