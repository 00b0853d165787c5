from contextlib import closing

import pytest
import sqlalchemy as sa

from mishu.company.directory import StoredDirectory, read_listed_names, read_person, save_people
from mishu.company.people import Person
from mishu.company.tables import people
from mishu.db.database import Database


def test_a_look_up_is_remembered_until_a_write_or_the_end_of_the_turn(database):
    directory = StoredDirectory(database)

    def rename(name):
        with database.write() as connection:
            save_people(connection, [Person("E1", name)])
            return read_person(connection, "E1").name

    rename("甲")
    with database.caching_reads():
        first = directory.get("E1")
        assert directory.get("E1") is first
        assert (rename("乙"), directory.get("E1").name) == ("乙", "乙")
        last = directory.get("E1")
    assert directory.get("E1") is not last


def test_the_next_turn_sees_what_another_process_changed(database, database_url):
    directory = StoredDirectory(database)

    def turn():
        with database.caching_reads(), database.read() as connection:
            person, named = directory.get("E1"), directory.named({"王大明", "陳小華", "陈小华"})
            listed = read_listed_names(connection, {"E1"}).get("E1")
            return person and (person.name, person.active), [each.person.name for each in named], listed and listed[1]

    assert turn() == (None, [], None)
    with closing(Database(database_url)) as other:
        for name in ("王大明", "陳小華"):
            with other.write() as connection:
                save_people(connection, [Person("E1", name)])
            assert turn() == turn() == ((name, True), [name], name)
        with other.write() as connection:
            connection.execute(people.update().values(active=False))
    assert turn() == (("陳小華", False), [], "陳小華")


@pytest.mark.parametrize("table", ["people", "person_names", "office_moves", "rosters", "rooms"])
def test_sqlite_counts_every_change_to_the_directory(database, table):
    """A migration that rebuilds one of these tables drops its triggers, and must make them again."""
    if database.engine.dialect.name != "sqlite":
        pytest.skip("A database server keeps no look-up beyond a turn")
    query = sa.text("SELECT sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = :table")
    with database.read() as connection:
        triggers = connection.scalars(query, {"table": table}).all()
    assert sorted(sql.split()[4] for sql in triggers if "directory_version" in sql) == ["delete", "insert", "update"]
