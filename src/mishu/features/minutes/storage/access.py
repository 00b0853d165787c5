"""Stores who minutes are shared with, and lists everyone who may read them."""

import hashlib
from collections import defaultdict
from collections.abc import Collection

import sqlalchemy as sa

from mishu.company.directory import read_people
from mishu.db.database import Database, batches, insert_all
from mishu.features.minutes.stored import OPERATOR, MinutesEntry
from mishu.features.minutes.tables import minutes, minutes_attendees, minutes_links, minutes_shares

_READERS = sa.union(
    sa.select(minutes.c.id, minutes.c.owner.label("person_id")),
    sa.select(minutes_shares.c.minutes_id, minutes_shares.c.person_id),
    sa.select(minutes_attendees.c.minutes_id, minutes_attendees.c.person_id),
).subquery()

# Raise it when `passages.py` cuts meetings differently, and they will all be published again.
_PASSAGE_FORMAT = 2


class AccessStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def shared_with(self, minutes_id: str) -> list[str]:
        query = sa.select(minutes_shares.c.person_id).where(minutes_shares.c.minutes_id == minutes_id)
        with self._database.read() as connection:
            return sorted(connection.scalars(query))

    def set_shared(self, minutes_id: str, people: Collection[str], is_shared: bool) -> None:
        with self._database.write() as connection:
            if not connection.scalar(sa.select(minutes.c.id).where(minutes.c.id == minutes_id).with_for_update()):
                return
            for batch in batches(sorted(set(people))):
                named = (minutes_shares.c.minutes_id == minutes_id) & minutes_shares.c.person_id.in_(batch)
                connection.execute(minutes_shares.delete().where(named))
                rows = [{"minutes_id": minutes_id, "person_id": person} for person in batch if is_shared]
                insert_all(connection, minutes_shares, rows)

    def readers(self, minutes_id: str) -> frozenset[str]:
        with self._database.read() as connection:
            return frozenset(connection.scalars(sa.select(_READERS.c.person_id).where(_READERS.c.id == minutes_id)))

    def meeting_title(self, minutes_id: str) -> str | None:
        """Return the linked meeting's title, unless it is private, since not every reader may then see it."""
        query = sa.select(minutes_links.c.title).where(minutes_links.c.minutes_id == minutes_id)
        with self._database.read() as connection:
            return connection.scalar(query.where(minutes_links.c.private.is_(False))) or None

    def likely_names(self, minutes_id: str) -> dict[str, str]:
        """Map each of everyone's names to their main one: the readers first, then their departments, then the rest."""
        readers = self.readers(minutes_id)
        with self._database.read() as connection:
            people = read_people(connection)
        departments = {person.department for person in people if person.id in readers}
        people.sort(key=lambda person: (person.id not in readers, person.department not in departments))
        return {name: person.name for person in people for name in (person.name, person.english_name) if name}

    def mark_published(self, entry: MinutesEntry, readers: frozenset[str]) -> None:
        stamp = _stamp(entry.version, readers)
        with self._database.write() as connection:
            connection.execute(minutes.update().where(minutes.c.id == entry.id).values(published=stamp))

    def unpublished(self) -> list[str]:
        """Return the ids of minutes whose version or readers have changed since `mark_published`."""
        query = sa.select(minutes.c.id, minutes.c.version, minutes.c.published)
        readers = defaultdict(set)
        with self._database.read() as connection:
            for minutes_id, person_id in connection.execute(sa.select(_READERS)):
                readers[minutes_id].add(person_id)
            rows = connection.execute(query.where(minutes.c.findings.is_not(None), minutes.c.owner != OPERATOR.id))
            return [row.id for row in rows if row.published != _stamp(row.version, readers[row.id])]


def _stamp(version: int, readers: Collection[str]) -> str:
    return hashlib.sha256(repr((_PASSAGE_FORMAT, version, sorted(readers))).encode()).hexdigest()
