"""Reads and changes people and their roles, for HR's pages and the API."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import Annotated, Any

import sqlalchemy as sa
from pydantic import Field

from mishu.assistant import Assistant, component
from mishu.clock import Clock
from mishu.company import audit
from mishu.company.consistency import inconsistencies
from mishu.company.directory import PEOPLE, read_people, read_person
from mishu.company.names import check_colleague, find_person, resolve_person_id
from mishu.company.office import Offices
from mishu.company.own_records import refuse_own_changes, refuse_own_role
from mishu.company.people import Person, name_key
from mishu.company.role_holders import as_actors, holders, lock_roles, save_roles
from mishu.company.roles import Actor, GivenRole, Role, require
from mishu.company.tables import people, person_names, person_roles
from mishu.db.database import Database
from mishu.errors import MishuError
from mishu.features.people.changes import DirectoryWriter, last_administrator
from mishu.features.people.hooks import DirectoryChange
from mishu.language.locale import Locale
from mishu.refusals import ConflictError, InvalidError
from mishu.schemas import Colleague, Day, Form, Id, Line, Page, Paging

Name = Annotated[Line, Field(min_length=1)]
Email = Annotated[str, Field(max_length=255, pattern=r"^([^@\s,;<>\x00-\x1f]+@[^@\s,;<>\x00-\x1f]+)?$")]


class PeopleQuery(Paging):
    text: Line = ""
    """Part of an id, a name in either script, an address or a department."""
    role: GivenRole | None = None
    active: bool | None = None


class PersonForm(Form):
    name: Name = ""
    english_name: Line | None = None
    email: Email | None = None
    extension: Line | None = None
    department: Line | None = None
    hired: Day | None = None
    last_day: Day | None = None
    """The last day of employment. The person is deactivated once it has passed."""
    manager: Line | None = None
    deputy: Line | None = None
    office: Line | None = None
    weekly_hours: Annotated[float, Field(gt=0, le=168)] | None = None
    """With fewer hours than a full week, leave is prorated."""
    earlier_service_months: Annotated[int, Field(ge=0, le=960)] | None = None
    """Service with other employers, which counts towards annual leave on the mainland."""


class NewPerson(PersonForm):
    id: Id
    name: Name


class PersonView(Colleague):
    email: str | None
    extension: str | None
    hired: date | None
    last_day: date | None
    manager: str | None
    deputy: str | None
    office: str | None
    weekly_hours: float | None
    earlier_service_months: int | None
    language: Locale | None
    roles: list[Role]


@dataclass(frozen=True)
class PeopleService:
    database: Database
    offices: Offices
    clock: Clock
    writer: DirectoryWriter

    def has_administrator(self) -> bool:
        with self.database.read() as connection:
            return bool(holders(connection, "administrator"))

    def colleagues(self, actor: Actor, query: PeopleQuery) -> Page[Colleague]:
        """List the active people, for anyone to pick from."""
        require(actor, "employee")
        with self.database.read() as connection:
            rows, total = query.read(connection, _matching(PeopleQuery(text=query.text, active=True)))
        return query.of([Colleague.of(Person(*row)) for row in rows], total)

    def search(self, actor: Actor, query: PeopleQuery) -> Page[PersonView]:
        require(actor, "hr")
        with self.database.read() as connection:
            rows, total = query.read(connection, _matching(query))
            return query.of(_views(connection, *(Person(*row) for row in rows)), total)

    def get(self, actor: Actor, person_id: str) -> PersonView:
        if person_id != actor.id:
            require(actor, "hr")
        with self.database.read() as connection:
            return _views(connection, find_person(connection, person_id))[0]

    def add(self, actor: Actor, form: NewPerson) -> PersonView:
        require(actor, "hr")
        with self.database.write() as connection:
            lock_roles(connection)
            if read_person(connection, form.id):
                raise ConflictError("id_taken", id=form.id)
            return self._save(connection, actor, "add", self._apply_form(connection, Person(form.id, form.name), form))

    def edit(self, actor: Actor, person_id: str, form: PersonForm) -> PersonView:
        """Change the fields that the form gives, and keep the others."""
        with self.database.write() as connection:
            person = _lock_for_change(connection, actor, person_id)
            return self._save(connection, actor, "edit", self._apply_form(connection, person, form))

    def set_language(self, actor: Actor, language: Locale | None) -> PersonView:
        """Set the language of the actor's own notices. With none, it is the one they last chatted in."""
        with self.database.write() as connection:
            lock_roles(connection)
            person = replace(find_person(connection, actor.id), language=language)
            return self._save(connection, actor, "language", person)

    def set_roles(self, actor: Actor, person_id: str, roles: Collection[GivenRole]) -> PersonView:
        require(actor, "administrator")
        with self.database.write() as connection:
            person = _lock_for_change(connection, actor, person_id)
            if "administrator" not in roles:
                _refuse_last_administrator(connection, person)
            before = as_actors(connection, [person])[0].roles - {"employee", "manager"}
            if set(roles) - before:
                refuse_own_role(connection, actor, person.id)
            save_roles(connection, person.id, roles)
            changes = audit.differences({"roles": sorted(before)}, {"roles": sorted(set(roles))})
            subject = " ".join([person.id, *sorted(set(roles))])
            audit.record(connection, actor.id, "people.roles", subject, self.clock(), changes)
            return _views(connection, person)[0]

    def set_active(self, actor: Actor, person_id: str, active: bool) -> PersonView:
        with self.database.write() as connection:
            person = _lock_for_change(connection, actor, person_id)
            today = self.writer.today(person)
            if active != person.active:
                # Storing a last day also stops an old file, in which they are still active, from reactivating them.
                person = replace(person, last_day=None if active else min(person.leaving_day or today, today))
            action = "reactivate" if active else "deactivate"
            return self._save(connection, actor, action, replace(person, active=active))

    def handover(self, actor: Actor, person_id: str, locale: Locale) -> list[str]:
        """Describe what deactivating the person would hand over: their reports, waiting requests and deputy duties."""
        require(actor, "hr")
        with self.database.read() as connection:
            person = find_person(connection, person_id)
            effects = self.writer.preview_deactivation(connection, person) if person.active else []
        return [line for effect in effects for line in effect.describe(locale)]

    def _apply_form(self, connection: sa.Connection, person: Person, form: PersonForm) -> Person:
        changes: dict[str, Any] = {field: value or None for field, value in form.model_dump(exclude_unset=True).items()}
        for field in {"manager", "deputy"} & changes.keys():
            changes[field] = changes[field] and resolve_person_id(connection, changes[field])
        after = replace(person, **changes)
        for chosen, earlier in (after.manager, person.manager), (after.deputy, person.deputy):
            if chosen and chosen != earlier:
                check_colleague(connection, person, chosen)
        try:
            self.offices.get(after.office)
        except MishuError as error:
            raise InvalidError("no_office") from error
        return after

    def _save(self, connection: sa.Connection, actor: Actor, action: str, person: Person) -> PersonView:
        if action in ("add", "edit") and person.active and person.has_left_by(self.writer.today(person)):
            person = replace(person, active=False)
            action = "deactivate" if action == "edit" else action
        if last_administrator(connection, [person]):
            raise ConflictError("last_administrator")
        before = read_person(connection, person.id)
        changes = audit.differences(asdict(before) if before else {"id": person.id}, asdict(person))
        if before:
            refuse_own_changes(connection, actor, {person.id: changes})
        self.writer.save(connection, DirectoryChange(checked_directory(connection, person), [person]))
        audit.record(connection, actor.id, f"people.{action}", person.id, self.clock(), changes)
        return _views(connection, person)[0]


def checked_directory(connection: sa.Connection, changed: Person) -> dict[str, Person]:
    """Return everyone as stored, after checking that the change repeats no id or address and makes no manager loop."""
    stored = {person.id: person for person in read_people(connection)}
    for found in inconsistencies(stored, [changed]):
        code = {"id": "id_taken", "email": "email_taken", "manager": "manager_loop"}[found.field]
        names = [stored.get(other, changed).name for other in found.others]
        raise ConflictError(code, id=found.others[0], others=" → ".join(names))
    return stored


def _lock_for_change(connection: sa.Connection, actor: Actor, person_id: str) -> Person:
    require(actor, "hr")
    lock_roles(connection)
    person = find_person(connection, person_id)
    # Whoever may change an administrator's address could sign in as them.
    if "administrator" in as_actors(connection, [person])[0].roles:
        require(actor, "administrator")
    return person


def _refuse_last_administrator(connection: sa.Connection, person: Person) -> None:
    if holders(connection, "administrator") == [person.id]:
        raise ConflictError("last_administrator")


def _matching(query: PeopleQuery) -> sa.Select[*tuple[object, ...]]:
    found = PEOPLE
    if query.text:
        by_name = person_names.c.name_key.contains(name_key(query.text), autoescape=True)
        elsewhere = [column.icontains(query.text, autoescape=True) for column in people.c["email", "department"]]
        found = found.where(sa.or_(people.c.id.in_(sa.select(person_names.c.person_id).where(by_name)), *elsewhere))
    if query.role:
        found = found.join(person_roles).where(person_roles.c.role == query.role)
    return found if query.active is None else found.where(people.c.active == query.active)


def _views(connection: sa.Connection, *persons: Person) -> list[PersonView]:
    return [PersonView(**asdict(each.person), roles=sorted(each.roles)) for each in as_actors(connection, persons)]


@component
def people_service(assistant: Assistant) -> PeopleService:
    return PeopleService(assistant.database, assistant.offices, assistant.clock, DirectoryWriter(assistant))
