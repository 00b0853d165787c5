"""How many questions have been asked each day."""

from collections.abc import Collection
from contextlib import suppress
from datetime import date

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from mishu.db.database import Database
from mishu.dialogue.quota import QuestionCharge
from mishu.dialogue.state import StaleConversationError
from mishu.dialogue.storage.tables import question_counts as counts


class StoredQuestionCounts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def used(self, day: date, payers: Collection[str]) -> dict[str, int]:
        query = sa.select(counts).where(counts.c.day == day, counts.c.person_id.in_(list(payers)))
        with self._database.read() as connection:
            return {row.person_id: row.used for row in connection.execute(query)}

    def take(self, charge: QuestionCharge) -> bool:
        self.prepare(charge)
        with suppress(StaleConversationError), self._database.write() as connection:
            if not take_question(connection, charge):
                raise StaleConversationError
            return True
        return False

    def prepare(self, charge: QuestionCharge) -> None:
        """Make the day's rows beforehand: inside the turn, two first questions of a day would collide."""
        for payer in charge.limits.keys() - self.used(charge.day, charge.limits):
            with suppress(IntegrityError), self._database.write() as connection:
                connection.execute(counts.insert(), {"day": charge.day, "person_id": payer, "used": 0})


def take_question(connection: sa.Connection, charge: QuestionCharge) -> bool:
    """Count one question. Return False if a limit has been reached; the transaction must then roll back."""
    one_more = counts.update().where(counts.c.day == charge.day).values(used=counts.c.used + 1)
    return all(
        connection.execute(one_more.where(counts.c.person_id == payer, counts.c.used < limit)).rowcount
        for payer, limit in sorted(charge.limits.items())
    )
