"""The staff directory."""

from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import asdict, fields
from itertools import filterfalse
from operator import itemgetter

import sqlalchemy as sa

from mishu.company.people import NameMatch, Person
from mishu.company.tables import people, person_names
from mishu.db.database import Database, batches, delete_all, insert_all, upsert
from mishu.db.prepared import Prepared
from mishu.db.read_cache import cached_in_directory, directory_cache

PEOPLE = sa.select(*(people.c[field.name] for field in fields(Person))).order_by(people.c.position)
_BY_ID = Prepared(PEOPLE.where(people.c.id == sa.bindparam("id")))
_PLACED = Prepared(PEOPLE.add_columns(people.c.position).where(people.c.id.in_(sa.bindparam("ids", expanding=True))))
_BY_NAME = Prepared(
    PEOPLE.order_by(None)
    .add_columns(person_names.c.name_key, person_names.c.kind, people.c.position)
    .join_from(people, person_names)
    .where(person_names.c.name_key.in_(sa.bindparam("keys", expanding=True)))
)
_NAME_KEYS = Prepared(sa.select(person_names.c.name_key))
_LISTED = Prepared(
    sa.select(*people.c["id", "position", "name"]).where(people.c.id.in_(sa.bindparam("ids", expanding=True)))
)


class StoredDirectory:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, person_id: str) -> Person | None:
        return _person_in(self._database, person_id)

    def named(self, keys: Collection[str]) -> list[NameMatch]:
        # Every message offers dozens of keys, and few messages name anybody.
        if not (keys := keys if directory_cache() is None else _name_keys(self._database, "").intersection(keys)):
            return []
        with self._database.read() as connection:
            return [match for match in read_named(connection, keys) if match.person.active]

    def everyone(self) -> list[Person]:
        """Everyone active."""
        with self._database.read() as connection:
            return [person for person in read_people(connection) if person.active]


@cached_in_directory
def _person_in(database: Database, person_id: str) -> Person | None:
    """Cached too, so that a repeated look-up takes no connection."""
    with database.read() as connection:
        return read_person(connection, person_id)


@cached_in_directory
def _name_keys(database: Database, _all: str) -> frozenset[str]:
    with database.read() as connection:
        return frozenset(_NAME_KEYS.scalars(connection))


@cached_in_directory
def read_person(connection: sa.Connection, person_id: str) -> Person | None:
    # PostgreSQL fails on a NUL, which no id holds.
    row = None if "\0" in person_id else _BY_ID.first(connection, {"id": person_id})
    return Person(*row) if row else None


def read_named(connection: sa.Connection, keys: Collection[str]) -> list[NameMatch]:
    """Return everyone called by any of these folded words, active or not, in directory order."""
    rows = [row for batch in batches(list(keys)) for row in _BY_NAME.rows(connection, {"keys": batch})]
    rows.sort(key=lambda row: row.position)
    return [NameMatch(key, kind, Person(*person)) for *person, key, kind, _ in rows]


def read_people_by_id(connection: sa.Connection, ids: Collection[str]) -> dict[str, Person]:
    """Return those who exist, active or not."""
    found = (row for batch in batches(list(ids)) for row in _PLACED.rows(connection, {"ids": batch}))
    return {row.id: Person(*row[:-1]) for row in found}


def read_listed_names(connection: sa.Connection, ids: Set[str]) -> Mapping[str, tuple[int, str]]:
    """Return the position in the directory and the name of each of these people, and perhaps of others."""
    cache = directory_cache()
    known: dict[str, tuple[int, str]] = {} if cache is None else cache.setdefault(_LISTED, {})
    for batch in batches(list(filterfalse(known.__contains__, ids))):
        known |= {row.id: row[1:] for row in _LISTED.rows(connection, {"ids": batch})}
    return known


def read_people(connection: sa.Connection) -> list[Person]:
    return [Person(*row) for row in connection.execute(PEOPLE)]


def save_people(connection: sa.Connection, persons: Sequence[Person]) -> None:
    """Add or replace by id. Newcomers join the end of the directory's order, and others keep their place."""
    found = (_PLACED.rows(connection, {"ids": [person.id for person in batch]}) for batch in batches(persons))
    stored = {row.id: row for rows in found for row in rows}
    persons = [person for person in persons if person.id not in stored or Person(*stored[person.id][:-1]) != person]
    end = (connection.scalar(sa.select(sa.func.max(people.c.position))) or 0) + 1
    positions = [stored[person.id].position if person.id in stored else end + n for n, person in enumerate(persons)]
    upsert(connection, people, [asdict(person) | {"position": n} for person, n in zip(persons, positions, strict=True)])
    delete_all(connection, person_names.c.person_id, [person.id for person in persons if person.id in stored])
    names = [
        {"name_key": key, "person_id": person.id, "kind": kind}
        for person in persons
        # Reversed, so that the surest kind wins when two give the same key.
        for key, kind in dict(reversed(list(person.name_keys()))).items()
    ]
    insert_all(connection, person_names, sorted(names, key=itemgetter("name_key")))  # Indexes grow fastest in order.
