from contextlib import closing
from datetime import date

import pytest

from mishu.company.directory import StoredDirectory, save_people
from mishu.company.people import Person
from mishu.db.database import Database
from mishu.db.schema import migrate


@pytest.fixture
def directory(database):
    return StoredDirectory(database)


def save(database, *people):
    with database.write() as connection:
        save_people(connection, people)


def test_ids_that_differ_only_in_case_or_emoji_are_different_people(database, directory):
    people = [Person(id, f"𠮷田{id}", department="研發🚀", hired=date(2020, 2, 29)) for id in ("e1", "E1", "😀", "😁")]
    save(database, *people)
    assert [directory.get(person.id) for person in people] == people
    assert directory.get("🙂") is None


def test_importing_again_keeps_places_and_adds_newcomers_at_the_end(database, directory):
    save(database, Person("Z", "王小明"), Person("A", "李小明"))
    save(database, Person("M", "張小明"), Person("A", "李小明", department="法務部"), Person("Z", "王小明"))
    assert [person.id for person in directory.everyone()] == ["Z", "A", "M"]
    assert [match.person.id for match in directory.named(["小明"])] == ["Z", "A", "M"]
    assert directory.get("A").department == "法務部"


def test_a_changed_name_replaces_the_old_one(database, directory):
    save(database, Person("E1", "王小明", "Ming"))
    save(database, Person("E1", "王大同", "Tom Wang"))
    found = directory.named(["王小明", "ming", "王大同", "大同", "tom", "e1"])
    assert {match.key: match.kind for match in found} == {
        "王大同": "full",
        "大同": "given",
        "tom": "english",
        "e1": "id",
    }


def test_a_directory_longer_than_a_batch_is_saved_and_searched_whole(database, directory):
    people = [Person(f"p{n}", f"Person {n}") for n in range(1100)]
    save(database, *people[:600])
    save(database, *people)
    assert directory.everyone() == people
    assert [match.person for match in directory.named([person.id for person in reversed(people)])] == people


def test_a_write_that_fails_leaves_nothing(database, directory):
    with pytest.raises(LookupError), database.write() as connection:
        save_people(connection, [Person("E1", "王小明")])
        raise LookupError
    assert directory.everyone() == []


def test_matching_names_reads_no_table_whole(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path}/plans.db")) as database:
        migrate(database)
        queries = []
        with database.read() as connection:
            connection.driver.set_trace_callback(queries.append)
        StoredDirectory(database).named(["王小明", "ming"])
        (query,) = queries
        with database.read() as connection:
            steps = [row.detail for row in connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {query}")]
    assert [step.split()[0] for step in steps if "B-TREE" not in step] == ["SEARCH", "SEARCH"]
