"""Keeps people's reminders. Every read and change is for one person."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import datetime

import sqlalchemy as sa

from mishu.db.database import Database, insert_numbered
from mishu.features.reminders.records import Reminder, Repeat
from mishu.features.reminders.tables import reminders
from mishu.immutable import immutable

REMINDERS = sa.select(reminders).order_by(reminders.c.due_at, reminders.c.id)


@immutable
class ReminderStore:
    database: Database

    def of(self, person_id: str) -> list[Reminder]:
        """Return the person's reminders, the earliest first."""
        with self.database.read() as connection:
            return [Reminder(*row) for row in connection.execute(REMINDERS.where(reminders.c.person_id == person_id))]

    def add(self, person_id: str, text: str, at: datetime, repeats: Repeat | None = None) -> Reminder:
        row = {"person_id": person_id, "text": text, "due_at": at, "first_at": at, "repeats": repeats}
        with self.database.write() as connection:
            return Reminder(insert_numbered(connection, reminders, row), person_id, text, at, at, repeats)

    def replace(self, old: Reminder, text: str, at: datetime, repeats: Repeat | None) -> Reminder:
        """Put a new reminder in the place of one, even if that has just been sent."""
        # A series on the 31st is due on the 28th in February, and must not stay there.
        first = old.first_at if (at, repeats) == (old.due_at, old.repeats) else at
        row = {"person_id": old.person_id, "text": text, "due_at": at, "first_at": first, "repeats": repeats}
        with self.database.write() as connection:
            connection.execute(reminders.delete().where(reminders.c.id == old.id))
            return Reminder(insert_numbered(connection, reminders, row), old.person_id, text, at, first, repeats)

    def restore(self, removed: Collection[Reminder]) -> list[Reminder]:
        """Store deleted reminders again, under new ids."""
        rows = [{name: value for name, value in asdict(each).items() if name != "id"} for each in removed]
        with self.database.write() as connection:
            return [Reminder(id=insert_numbered(connection, reminders, row), **row) for row in rows]

    def delete(self, person_id: str, ids: Collection[int]) -> None:
        with self.database.write() as connection:
            connection.execute(reminders.delete().where(reminders.c.person_id == person_id, reminders.c.id.in_(ids)))
