"""One database transaction of the built-in HR system."""

from collections.abc import Callable, Collection, Mapping
from functools import cache, partial

import sqlalchemy as sa

from mishu.company.directory import read_people, read_people_by_id, read_person
from mishu.company.office import AmendedOffice
from mishu.company.office_moves import read_moves, with_moves
from mishu.company.own_hours import known_with_own_hours, people_with_own_hours
from mishu.company.people import Person
from mishu.company.role_holders import holders
from mishu.company.roles import GivenRole
from mishu.company.stored_rosters import read_roster
from mishu.company.tables import people
from mishu.db.database import batches
from mishu.db.prepared import Prepared
from mishu.features.leave.builtin.accounts import Accounts, StoredLedger
from mishu.features.leave.rules import LeaveRules, Rulebook
from mishu.lazy import cached_property

OfficeReader = Callable[[sa.Connection, str | None], AmendedOffice]

_LOCK = Prepared(
    sa.select(people.c.id)
    .where(people.c.id.in_(sa.bindparam("employees", expanding=True)))
    .with_for_update(key_share=True)
)


class LeaveTransaction:
    """A connection, with the people, roles and offices that were read through it cached."""

    def __init__(
        self,
        connection: sa.Connection,
        read_office: OfficeReader,
        rulebook: Rulebook,
    ) -> None:
        self.connection = connection
        self._read_office = read_office
        self._rulebook = rulebook
        self._people: dict[str, Person | None] = {}
        self._offices: dict[str | None, AmendedOffice] = {}
        self._own_offices: dict[str, AmendedOffice] = {}
        self._with_own_hours = known_with_own_hours(connection)

    @cached_property
    def holders(self) -> Callable[[GivenRole], list[str]]:
        return cache(partial(holders, self.connection))

    def everyone(self) -> list[Person]:
        """Read and cache all people in one query."""
        found = read_people(self.connection)
        self._people |= {person.id: person for person in found}
        self._with_own_hours = people_with_own_hours(self.connection)
        return found

    def read_ahead(self, ids: Collection[str]) -> None:
        """Read and cache these people together."""
        self._people |= read_people_by_id(self.connection, [each for each in ids if each not in self._people])

    def suppose(self, changed: Mapping[str, Person]) -> None:
        """From now on it answers as if these people were stored."""
        self._people |= changed
        self._own_offices.clear()
        self.holders = cache(lambda role: list(filter(self.is_active, holders(self.connection, role))))

    def find(self, person_id: str) -> Person | None:
        if person_id not in self._people:
            self._people[person_id] = read_person(self.connection, person_id)
        return self._people[person_id]

    def person(self, person_id: str) -> Person:
        """Find a person by a stored id. An unknown id gives an inactive placeholder."""
        return self.find(person_id) or Person(person_id, person_id, active=False)

    def is_active(self, person_id: str | None) -> bool:
        return bool(person_id and self.person(person_id).active)

    def office(self, person_id: str) -> AmendedOffice:
        """The person's office, with their own roster, and the hours of those that they have moved from."""
        if person_id not in self._own_offices:
            office = self._shared_office(self.person(person_id).office)
            if self._with_own_hours is None or person_id in self._with_own_hours:
                office = with_moves(office, read_moves(self.connection, person_id), self._shared_office)
                office = office.with_roster(read_roster(self.connection, person_id))
            self._own_offices[person_id] = office
        return self._own_offices[person_id]

    def with_offices(self, read_office: OfficeReader) -> "LeaveTransaction":
        """Return one on the same connection and people that reads other offices, such as those before a change."""
        other = LeaveTransaction(self.connection, read_office, self._rulebook)
        other._people, other._with_own_hours = self._people, self._with_own_hours
        return other

    def _shared_office(self, name: str | None) -> AmendedOffice:
        if name not in self._offices:
            self._offices[name] = self._read_office(self.connection, name)
        return self._offices[name]

    def rules(self, person_id: str) -> LeaveRules:
        return self._rulebook.of(self._shared_office(self.person(person_id).office))

    def accounts(self, person_id: str) -> Accounts:
        ledger = StoredLedger(self.connection, person_id)
        return Accounts(self.person(person_id), self.office(person_id), self.rules(person_id), ledger)

    def lock(self, *employees: str) -> None:
        """Lock these employees' rows until the transaction ends, so that no hours are spent or given back twice."""
        for batch in batches(sorted(employees)):
            _LOCK.rows(self.connection, {"employees": batch})
