import hashlib
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from threading import Timer

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from mishu.db.database import Database
from mishu.db.metadata import all_tables
from mishu.db.schema import MIGRATIONS, current_revision, known_revisions, migrate, upgrade
from mishu.errors import MishuError

# Databases in use have run these. Add a line for a new migration, and never change one.
RELEASED = {
    "0001_first_tables.py": "7b34c4510810fe65f57d8e18b823cbfa70a8f2a6f20ded7e13820379eb65c011",
    "0002_documents.py": "a14eb2098f01b711b814148a0d5b4a2760714e8d275f3e55def75458a4d2b902",
    "0003_channel_messages.py": "32d769ed623c750e1e47948773c2c55bf8352100ab8311dc6a8d1dad3bd1ba92",
    "0004_memory.py": "bdc963c460cab48f2e3f5a6f5216ad4344d3db66eb535d8f2ec988e89f33c674",
    "0005_minutes.py": "9caf9ede8b1928ba27528b09b9dcd34e25ac40a29a33fc51308a49f15b83ff8a",
    "0006_approvals.py": "3b00dd829733e0e8bbd4e8335593e282fdacde9e294befa95c823931cc36d8b1",
    "0007_sign_in.py": "d7b812af6d5b28f2511338043f2443dfef931b5e45c0331aaed55d3106253968",
    "0008_chat_platforms.py": "993aafd5fea91d5ca109e2f79feb59b1a2bdb54a5d427cd775d785776df2c53d",
    "0009_systems.py": "12397c094d40f0908539eda2086f65fa1c7589ae91a550f0de589f1431a7178d",
    "0010_reports.py": "aa3d2bd13655c5520d9066f1f2e6896a911cc1c1758359a71c5487d8b4132e1b",
    "0012_job_runs.py": "4a14016a3fffe00481333d2b4b25381740418093ee47248822ebaf73f35cbfbc",
    "0013_meeting_search.py": "4cd577b8325f3130124f702150d359e530a70a32285818408983dd6e10994715",
    "0014_file_ages.py": "f6175b47762a9098b0a6c61d17bf8387e4934416514f1e7d1f694ed0e3bd46f1",
    "0015_accounts.py": "17cc12f03e7803f7185e762d337b9adada9df052a37a350729572123d61d5c45",
    "0016_document_origins.py": "87d19df233454b8162c2b3749788ea02de720e2731cbad3a0029cbaa61adfa87",
    "0017_import_origins.py": "a4fbca3389d0dc90020082cedd5573eb85cc079717beb194261447c818776c28",
    "0018_last_days.py": "6840594fa280aca8239f51a75266483100be4a119c665302fcc64de80abe7239",
    "0019_api_groups.py": "ac35d711bd1fc692956672b0e71b92acc8658d5cbdc412fa58391aafb7f2cfc9",
    "0020_minutes_links.py": "7ebdfec6696dfa86547ed04126758ef470d32404e026393637757f0aa876be3a",
    "0021_working_time.py": "b4611d02b46f5a0bffccff0259e90c1201efa458aa06aeffd5a2983903efb44f",
    "0022_leave_accounts.py": "4f52a470442f3825c76a719ad8cb0a4a6cb2092ed2724f3bb8aa0bc901886c8b",
    "0023_reported_terms.py": "e6c36d3d324da3b6775a8caaf8bbc7b87fa3aa496ee24022b35516cb3ddd60e6",
    "0024_office_moves.py": "bd90dfcc94bceac1fc904f50795c55c2ef789b5be9b355eadb727dd3b81afce2",
    "0025_passage_vectors.py": "d6423236b56e94e6474487554a65e12395bda3a8aab3cb41e7b2d02ce26c4c38",
    "0026_offices_and_reported_quotes.py": "8f7e391248f0b15810aff5a15bb4a273ba069d625ff7afd39a7fd6b4ab41b170",
    "0027_bookings.py": "2dcfa98e82a3fc12f5438aa8313b4cdfd425521e71d31a31504386d03ee5ece2",
    "0028_live_recordings.py": "ac5b2d908725dc492c0fc01ef8813764394ba6a6da7d568490b17d343effb112",
    "0029_minutes_told.py": "1357bc555d3d67ac8eca47c0178e8a0808ca79a289f6b5e184bbee32376d7919",
    "0030_reminders.py": "4ea642157d9b3279089694b09566a112edc5a5e039882b8908b1eeb8996d09ad",
    "0031_meeting_writes.py": "b91a78f434d7ebddda63743b5198624e2336732574d6e5bbf4cd5ada25d5b5ee",
    "0032_request_counts.py": "3c84c32e9641d7708ca3b27d090c4b205d2496be558a52fc64bc8a331112239f",
    "0033_member_times.py": "8571baef7cac6b72806d96ce39e832d7ee6de3654cfd9b52cf6f4b4518d6f6ed",
    "0034_directory_version.py": "50762442eea783765471449f852463067b93e000fda0f5cc53c5ec2a345e72e5",
}

MIGRATE_ON_CUE = """
import sys
import alembic.command
from mishu.db.database import Database
from mishu.db.schema import migrate
database = Database(sys.argv[1])
print("ready", flush=True)
sys.stdin.read()
migrate(database)
"""


def differences(database):
    with database.read() as connection:
        options = {"include_name": lambda name, *_: name != "directory_version"}
        return compare_metadata(MigrationContext.configure(connection, opts=options), all_tables())


def test_migrating_an_empty_database_gives_the_declared_tables(database):
    assert differences(database) == []
    with database.read() as connection:
        for name, table in all_tables().tables.items():
            assert sa.inspect(connection).get_pk_constraint(name)["constrained_columns"] == table.primary_key.c.keys()


def test_released_migrations_never_change():
    files = (MIGRATIONS / "versions").glob("*.py")
    assert {path.name: hashlib.sha256(path.read_text("utf-8").encode()).hexdigest() for path in files} == RELEASED


def test_file_names_follow_the_chain_of_revisions():
    newest_first = [script.revision for script in ScriptDirectory(str(MIGRATIONS)).walk_revisions()]
    assert newest_first[::-1] == known_revisions()


def test_a_newer_schema_is_refused(database):
    with database.write() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(MishuError, match=r"9999.*upgrade Mishu"):
        migrate(database)


def test_an_interrupted_upgrade_is_done_again_or_names_the_way_out(database_url):
    def interrupt(_connection, _cursor, statement, *_):
        if "CREATE TABLE leave_accounts" in statement:
            raise KeyboardInterrupt

    with closing(Database(database_url)) as database:
        with database.write() as connection:
            upgrade(connection, "0014")
        sa.event.listen(database.engine, "after_cursor_execute", interrupt)
        with pytest.raises(KeyboardInterrupt):
            migrate(database)
    with closing(Database(database_url)) as database:
        if database.engine.dialect.name in ("mysql", "mariadb"):
            with pytest.raises(MishuError, match="restore your backup"):
                migrate(database)
        else:
            with database.read() as connection:
                assert current_revision(connection) == "0014"
            migrate(database)
            assert differences(database) == []


def test_processes_that_open_an_empty_database_together_all_succeed(database_url):
    command = [sys.executable, "-c", MIGRATE_ON_CUE, database_url]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with ExitStack() as stack:
        processes = [stack.enter_context(subprocess.Popen(command, **pipes)) for _ in range(3)]
        assert [process.stdout.readline() for process in processes] == ["ready\n"] * 3
        for process in processes:
            process.stdin.close()
        assert [(process.stdout.read(), process.wait()) for process in processes] == [("", 0)] * 3
    with closing(Database(database_url)) as database:
        assert differences(database) == []


def test_a_new_sqlite_file_that_another_process_is_writing_is_waited_for(tmp_path):
    with closing(sqlite3.connect(tmp_path / "new.db", check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        release = Timer(0.2, other.rollback)
        release.start()
        with closing(Database(f"sqlite:///{tmp_path / 'new.db'}")) as database, database.read() as connection:
            assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        release.join()
