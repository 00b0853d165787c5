import json
import os
import random
import subprocess
import sys
import warnings
from contextlib import closing
from datetime import UTC, date, datetime
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
import sqlalchemy as sa
from support.services import open_services

from mishu.assistant import open_assistant
from mishu.cli.backup import rows
from mishu.cli.backup.archive import open_backup
from mishu.cli.backup.restoring import restore
from mishu.cli.backup.saving import back_up
from mishu.company.files import StorageError
from mishu.db.columns import Instant
from mishu.db.database import Database
from mishu.db.metadata import all_tables
from mishu.db.schema import current_revision, known_revisions, one_at_a_time, upgrade
from mishu.errors import MishuError
from mishu.features.leave.components import built_in_hr
from mishu.files.folder import Folder


@pytest.fixture
def target(saved, database_url, tmp_path, monkeypatch):
    """A new data folder, with an empty database of the kind under test."""
    monkeypatch.setenv("MISHU_DATABASE_URL", database_url)
    return tmp_path / "home"


def everything_in(url):
    with closing(Database(url)) as database, database.read() as connection:
        return {name: sorted(map(repr, connection.execute(sa.select(t)))) for name, t in all_tables().tables.items()}


def members(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(path, changes=None, method=ZIP_DEFLATED, **facts):
    """A copy with sound checksums, in which members are added, replaced or (with None) left out."""
    content = members(path)
    content["manifest.json"] = json.dumps(json.loads(content["manifest.json"]) | facts)
    with ZipFile(copy := path.with_name("rewritten.zip"), "w", method) as archive:
        for name, data in (content | (changes or {})).items():
            if data is not None:
                archive.writestr(name, data)
    return copy


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_the_commands_move_a_company(original, tmp_path, database_url, find_everything, monkeypatch):
    def mishu(home, *arguments):
        variables = os.environ | {"MISHU_HOME": str(home)}
        return subprocess.run(
            [sys.executable, "-m", "mishu", *arguments], env=variables, capture_output=True, text=True
        )

    assert "rows and 7 files" in mishu(original, "backup", tmp_path).stdout
    (made,) = tmp_path.glob("mishu-*.zip")
    assert made.stat().st_mode & 0o077 == 0
    monkeypatch.setenv("MISHU_DATABASE_URL", database_url)
    assert mishu(tmp_path / "new", "restore", made).stdout.startswith("Restored")
    assert everything_in(database_url) == everything_in(f"sqlite:///{original}/mishu.db")
    assert (tmp_path / "new/mishu.toml").read_bytes() == (original / "mishu.toml").read_bytes()
    find_everything(tmp_path / "new")


def test_a_company_moves_back_to_sqlite_unchanged(saved, target, database_url, tmp_path, monkeypatch):
    restore(target, saved, pytest.fail)
    with closing(Database(database_url)) as database, database.write() as connection:
        connection.execute(all_tables().tables["minutes"].update().values(share=1 / 3))
    back_up(target, tmp_path / "again.zip", pytest.fail)
    monkeypatch.delenv("MISHU_DATABASE_URL")
    restore(tmp_path / "back", tmp_path / "again.zip", pytest.fail)
    assert everything_in(f"sqlite:///{tmp_path}/back/mishu.db") == everything_in(database_url)


def sample_of(column, connection):
    """A value that is awkward for some database, or the parent's own."""
    if column.foreign_keys:
        return connection.scalar(sa.select(next(iter(column.foreign_keys)).column).limit(1))
    if isinstance(column.type, sa.JSON):
        return {"名": ["🎯", None, 1.5]}
    moment = datetime(2027, 1, 4, 8, 30, 15, tzinfo=UTC if isinstance(column.type, Instant) else None)
    stored = getattr(column.type, "impl_instance", column.type)
    samples = {str: "🎯\\'", int: 7, float: 1 / 3, bool: True, bytes: b"\0\xff", date: moment.date(), datetime: moment}
    return samples[stored.python_type]


def test_every_table_moves(original, tmp_path, database_url, monkeypatch):
    with closing(Database(f"sqlite:///{original}/mishu.db")) as database, database.write() as connection:
        for table in all_tables().sorted_tables:
            if not connection.scalar(sa.select(1, table).limit(1)):
                connection.execute(table.insert(), {column.name: sample_of(column, connection) for column in table.c})
    back_up(original, tmp_path / "full.zip", pytest.fail)
    monkeypatch.setenv("MISHU_DATABASE_URL", database_url)
    restore(tmp_path / "new", tmp_path / "full.zip", pytest.fail, send_queued=True)
    moved = everything_in(database_url)
    assert all(moved.values())
    assert moved == everything_in(f"sqlite:///{original}/mishu.db")


def test_a_backup_holds_every_table_and_column_of_the_migrated_schema(saved, target, database_url, tmp_path):
    restore(target, saved, pytest.fail)
    back_up(target, tmp_path / "again.zip", pytest.fail)
    with closing(Database(database_url)) as database, database.read() as connection:
        (found := sa.MetaData()).reflect(connection)
    bookkeeping = ("alembic_version", "directory_version")
    migrated = {name: set(table.c.keys()) for name, table in found.tables.items() if name not in bookkeeping}
    content = members(tmp_path / "again.zip")
    listed = json.loads(content["manifest.json"])["tables"]
    assert {name: set(table["columns"]) for name, table in listed.items()} == migrated
    assert {name for name in content if name.startswith("tables/")} == {f"tables/{name}.jsonl" for name in migrated}


def test_a_newer_database_is_neither_saved_nor_restored_into(saved, target, database_url, tmp_path):
    restore(target, saved, pytest.fail)
    with closing(Database(database_url)) as database, database.write() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    for command, path in (back_up, tmp_path / "newer.zip"), (restore, saved):
        with pytest.raises(MishuError, match=r"database has schema 9999.*upgrade Mishu"):
            command(target, path, pytest.fail)
    assert not (tmp_path / "newer.zip").exists()


def test_the_numbers_of_erased_rows_are_not_given_again(saved, target, small, tmp_path, monkeypatch):
    def newest_turn(assistant):
        small.say(assistant, "E1", "你好", conversation="new")
        with assistant.database.write() as connection:
            number = connection.scalar(sa.text("SELECT max(id) FROM turns"))
            connection.execute(sa.text("DELETE FROM turns"))
        return number

    restore(target, saved, pytest.fail)
    with open_assistant(target) as assistant:
        erased = newest_turn(assistant)
    back_up(target, tmp_path / "again.zip", pytest.fail)
    with closing(Database(os.environ["MISHU_DATABASE_URL"])) as database, database.write() as connection:
        for table in reversed(all_tables().sorted_tables):
            connection.execute(table.delete())
    restore(target, tmp_path / "again.zip", pytest.fail)
    with open_assistant(target) as assistant:
        assert newest_turn(assistant) > erased


def test_work_goes_on_during_a_backup_and_none_of_it_is_half_there(saved, target, small, tmp_path, monkeypatch):
    restore(target, saved, pytest.fail)
    dump = rows.dump
    with open_assistant(target, clock=lambda: small.NOW) as assistant:

        def interrupted(connection, table):
            yield from dump(connection, table)
            if table.name == "leave_requests":
                assert small.say(assistant, "E2", "確認").kind == "submitted"
                assert small.say(assistant, "E1", "/clear").kind == "info"

        monkeypatch.setattr(rows, "dump", interrupted)
        back_up(target, tmp_path / "busy.zip", pytest.fail)
        assert len(built_in_hr(assistant).requests("E2")) == 1
    monkeypatch.delenv("MISHU_DATABASE_URL")
    restore(tmp_path / "copy", tmp_path / "busy.zip", pytest.fail)
    assert everything_in(f"sqlite:///{tmp_path}/copy/mishu.db") == everything_in(
        f"sqlite:///{tmp_path}/original/mishu.db"
    )


@pytest.mark.parametrize("revision", ["0001", "0004"])
def test_an_older_schema_is_saved_as_it_is_and_migrated_on_restore(revision, tmp_path, database_url, monkeypatch):
    (tmp_path / "old").mkdir()
    with closing(Database(f"sqlite:///{tmp_path}/old/mishu.db")) as old:
        with one_at_a_time(old) as connection:
            upgrade(connection, revision)
            connection.execute(sa.text("INSERT INTO people (id, position, name) VALUES ('E1', 1, '周雅婷')"))
        back_up(tmp_path / "old", tmp_path / "old.zip", pytest.fail)
        with old.read() as connection:
            assert current_revision(connection) == revision
    monkeypatch.setenv("MISHU_DATABASE_URL", database_url)
    restore(tmp_path / "new", tmp_path / "old.zip", pytest.fail)
    with closing(Database(database_url)) as database, database.read() as connection:
        assert current_revision(connection) == known_revisions()[-1]
        assert connection.execute(sa.select(all_tables().tables["people"].c["name", "active"])).all() == [
            ("周雅婷", True)
        ]


def test_a_database_in_use_is_refused_and_untouched(saved, target, database_url):
    restore(target, saved, pytest.fail)
    before = everything_in(database_url)
    with pytest.raises(MishuError, match=r"not empty.*people"):
        restore(target, saved, pytest.fail)
    assert everything_in(database_url) == before


def test_another_programs_table_is_not_dropped(saved, target, database_url):
    with closing(Database(database_url)) as database, database.write() as connection:
        connection.execute(sa.text("CREATE TABLE credentials (secret TEXT)"))
    with pytest.raises(MishuError, match=r"not empty.*credentials"):
        restore(target, saved, pytest.fail)


def test_a_server_that_was_only_started_counts_as_empty(saved, target, small, find_everything):
    with open_assistant(target) as assistant:
        assert open_services(assistant).links.setup_secret()
    restore(target, saved, pytest.fail)
    find_everything(target)


def test_restored_settings_never_point_at_the_originals_data(original, tmp_path, find_everything):
    settings = original / "mishu.toml"
    settings.write_text(f'database_url = "sqlite:///{original}/mishu.db"\n{settings.read_text()}')
    back_up(original, tmp_path / "saved.zip", pytest.fail)
    before, notes = everything_in(f"sqlite:///{original}/mishu.db"), []
    restore(tmp_path / "drill", tmp_path / "saved.zip", notes.append)
    assert ["database_url" in note for note in notes] == [True]
    find_everything(tmp_path / "drill")
    assert everything_in(f"sqlite:///{original}/mishu.db") == before


def test_files_that_are_there_already_stay(saved, target, small):
    small.write_all(target, {"mishu.toml": "history_days = 3\n", "cloud.toml": small.OWN_FILES["cloud.toml"]})
    restore(target, saved, (notes := []).append)
    assert (target / "mishu.toml").read_text() == "history_days = 3\n"
    assert (target / "mishu.toml.restored-1").read_text() == small.OWN_FILES["mishu.toml"]
    assert ["mishu.toml.restored-1" in note for note in notes] == [True]


def test_caches_and_earlier_backups_are_left_out_and_outside_files_are_named(original, small, tmp_path):
    small.write_all(original, {"demo/words.toml": "", "old.zip": "", "mishu.toml": 'persona = "../ours.toml"'})
    back_up(original, original / "new.zip", (notes := []).append)
    own = {name.removeprefix("home/") for name in members(original / "new.zip") if name.startswith("home/")}
    assert own == {*small.OWN_FILES, "token.txt"}
    assert [str(tmp_path / "ours.toml") in note for note in notes] == [True]


def killed(home, function, *arguments):
    """Runs a command that dies, with no chance to tidy up, as soon as that function returns."""
    script = f"""
import os, shutil, mishu.cli.backup.saving
from mishu.cli.commands import app
real = {function}
{function} = lambda *arguments: (real(*arguments), os._exit(9))
app()
"""
    command = [sys.executable, "-c", script, *arguments]
    assert subprocess.run(command, env=os.environ | {"MISHU_HOME": str(home)}, check=False).returncode == 9


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has files with no name")
def test_a_killed_backup_leaves_no_copy(original, tmp_path):
    before = set(tmp_path.rglob("*"))
    killed(original, "mishu.cli.backup.saving._save_tables", "backup", tmp_path)
    assert {path.name for path in set(tmp_path.rglob("*")) - before} <= {"mishu.db-wal", "mishu.db-shm"}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has files with no name")
def test_a_killed_restore_leaves_no_part_of_a_file_and_can_be_run_again(saved, target):
    killed(target, "shutil.copyfileobj", "restore", saved)
    assert [path for path in files_in(target) if not path.name.startswith("mishu.db")] == []
    assert restore(target, saved, pytest.fail).files == 7


def test_without_unnamed_files_the_next_backup_removes_what_was_left(original, tmp_path, monkeypatch):
    monkeypatch.setattr("mishu.files.folder._open_unnamed", lambda _: None)
    (folder := tmp_path / "share").mkdir()
    for name in (".mishu-left.partial", ".mishu-running.partial", "another-programs.partial"):
        (folder / name).touch()
        if "running" not in name:
            os.utime(folder / name, (0, 0))
    back_up(original, folder / "new.zip", pytest.fail)
    assert {path.name for path in folder.iterdir()} == {".mishu-running.partial", "another-programs.partial", "new.zip"}
    assert (folder / "new.zip").stat().st_mode & 0o077 == 0


def test_a_backup_that_cannot_be_made_leaves_nothing(original, saved, tmp_path):
    (tmp_path / "unused").mkdir()
    before = saved.read_bytes(), set(tmp_path.iterdir())
    for home, name, cause in [
        (original, "saved.zip", "exists already"),
        (original, "nowhere/new.zip", "Cannot back up"),
        (tmp_path / "mistyped", "new.zip", "nothing to back up"),
        (tmp_path / "unused", "new.zip", "nothing to back up"),
    ]:
        with pytest.raises(MishuError, match=cause):
            back_up(home, tmp_path / name, pytest.fail)
    assert (saved.read_bytes(), set(tmp_path.iterdir())) == before


STRAYS = (
    "../out",
    "/tmp/out",
    "home/../../out",
    "files/../mishu.db",
    "home/a\\..\\..\\out",
    "home/Mishu.db",
    "home/.ssh/x",
)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"revision": "9999"}, "schema 9999.*upgrade Mishu"),
        ({"format": 2, "tables": "of another shape"}, "format 2.*upgrade Mishu"),
        ({"revision": "../0001"}, "damaged.*revision"),
        ({"changes": {"manifest.json": None}}, "no manifest"),
        ({"changes": {"manifest.json": "[" * 100_000}}, "damaged"),
        ({"changes": {"tables/people.jsonl": None}}, "does not hold"),
        ({"changes": {"home/words.toml": None}}, "does not hold"),
        ({"method": ZIP_BZIP2}, "unknown method"),
        *[({"changes": {name: "x"}, "files": 8}, "it holds") for name in STRAYS],
    ],
)
def test_a_foreign_archive_is_refused_before_anything_is_touched(saved, tmp_path, changes, cause):
    with pytest.raises(MishuError, match=cause):
        restore(tmp_path / "home", rewritten(saved, **changes), pytest.fail)
    assert not (tmp_path / "home").exists()


def test_an_archive_that_swells_or_repeats_a_name_is_refused(saved, tmp_path):
    with pytest.raises(MishuError, match="times its size"):
        restore(tmp_path / "home", rewritten(saved, {"files/big": bytes(100 * 2**20)}, files=8), pytest.fail)
    with ZipFile(saved, "a") as archive, warnings.catch_warnings(action="ignore"):
        archive.writestr("tables/people.jsonl", "")
    with pytest.raises(MishuError, match="does not hold"):
        restore(tmp_path / "home", saved, pytest.fail)


def test_a_cut_or_a_changed_byte_never_restores_other_content(saved, tmp_path):
    sound, content, chance, refused = saved.read_bytes(), members(saved), random.Random(1), 0
    for number in range(300):
        at = chance.randrange(len(sound))
        changed = bytes([sound[at] ^ chance.randrange(1, 256)]) + sound[at + 1 :]
        saved.write_bytes(sound[:at] + (changed if number % 10 else b""))
        try:
            with open_backup(saved):
                assert members(saved) == content
        except MishuError:
            refused += 1
    assert refused > 200


@pytest.mark.parametrize(
    ("member", "change", "cause"),
    [
        ("tables/turns.jsonl", lambda lines: lines[1:], "turns has 4 of its 5 rows"),
        ("tables/turns.jsonl", lambda lines: [b"[1]\n", *lines[1:]], "a row of turns"),
        ("tables/turns.jsonl", lambda lines: [lines[1], *lines[1:]], "refused a row of turns"),
        ("home/mishu.toml", lambda lines: [b"= ="], "mishu.toml"),
    ],
)
def test_a_fault_found_midway_is_undone(saved, target, find_everything, member, change, cause):
    content = b"".join(change(members(saved)[member].splitlines(keepends=True)))
    with pytest.raises(MishuError, match=cause):
        restore(target, rewritten(saved, {member: content}), pytest.fail)
    assert files_in(target) == []
    restore(target, saved, pytest.fail)
    find_everything(target)


def test_tables_that_are_not_the_schemas_are_refused(saved, target):
    with pytest.raises(MishuError, match="not those of schema 0004"):
        restore(target, rewritten(saved, revision="0004"), pytest.fail)


def test_a_restore_that_ran_out_of_room_can_be_run_again(saved, target, monkeypatch):
    put = Folder.put

    def full(self, name, content):
        if name == "words.toml":
            raise StorageError("No space left on device")
        put(self, name, content)

    with monkeypatch.context() as patch, pytest.raises(MishuError, match="No space"):
        patch.setattr(Folder, "put", full)
        restore(target, saved, pytest.fail)
    assert files_in(target) == []
    assert restore(target, saved, pytest.fail).files == 7
