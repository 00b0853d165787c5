"""The directory's queries that go beyond an id or a name. They find only people who still work here."""

from collections.abc import Collection

import sqlalchemy as sa

from mishu.company.directory import PEOPLE
from mishu.company.people import Person
from mishu.company.tables import people
from mishu.db.database import Database
from mishu.db.prepared import Prepared
from mishu.db.read_cache import cached_in_directory
from mishu.features.people.chat.state import Relation
from mishu.immutable import immutable

_DEPARTMENTS = Prepared(
    sa.select(people.c.department).where(people.c.active, people.c.department.is_not(None)).distinct()
)


@immutable
class DirectoryLookup:
    database: Database

    def departments(self) -> list[str]:
        return _departments(self.database, "")

    def with_ids(self, ids: Collection[str]) -> list[Person]:
        return self._where(people.c.id.in_(ids))

    def members(self, departments: Collection[str]) -> list[Person]:
        return self._where(people.c.department.in_(departments))

    def heads(self, department: str) -> list[Person]:
        """Return those in the department whose own manager is outside it, and of them those who lead any of it."""
        members = self.members([department])
        ids, managers = {each.id for each in members}, {each.manager for each in members}
        topmost = [each for each in members if each.manager not in ids]
        leading = [each for each in topmost if each.id in managers]
        return leading or (topmost if len(members) == 1 else self.related(topmost, "manager"))

    def at_extension(self, extension: str) -> list[Person]:
        return self._where(people.c.extension == extension)

    def related(self, persons: Collection[Person], relation: Relation) -> list[Person]:
        match relation:
            case "manager" | "deputy":
                return self.with_ids({key for each in persons if (key := getattr(each, relation))})
            case "colleagues":
                return self.members({each.department for each in persons if each.department})
            case _:
                column = people.c.manager if relation == "reports" else people.c.deputy
                return self._where(column.in_([each.id for each in persons]))

    def _where(self, condition: sa.ColumnElement[bool]) -> list[Person]:
        with self.database.read() as connection:
            return [Person(*row) for row in connection.execute(PEOPLE.where(people.c.active, condition))]


@cached_in_directory
def _departments(database: Database, _all: str) -> list[str]:
    with database.read() as connection:
        return sorted(_DEPARTMENTS.scalars(connection))
