"""The roles that people have been given."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa

from mishu.company.directory import read_person
from mishu.company.people import Person
from mishu.company.roles import Actor, GivenRole, Role
from mishu.company.tables import people, person_roles
from mishu.db.database import Database, insert_all
from mishu.db.prepared import Prepared

_IDS = sa.bindparam("ids", type_=people.c.id.type, expanding=True)
_ROLES = Prepared(
    sa.union(
        sa.select(person_roles).where(person_roles.c.person_id.in_(_IDS)),
        sa.select(people.c.manager, sa.literal_column("'manager'")).where(people.c.manager.in_(_IDS), people.c.active),
    )
)
_HOLDERS = Prepared(
    sa.select(people.c.id)
    .where(people.c.id.in_(sa.select(person_roles.c.person_id).where(person_roles.c.role == sa.bindparam("role"))))
    .where(people.c.active)
    .order_by(people.c.position)
)


def as_actors(connection: sa.Connection, persons: Sequence[Person]) -> list[Actor]:
    roles: dict[str, set[Role]] = {person.id: {"employee"} for person in persons}
    for person_id, role in _ROLES.rows(connection, {"ids": list(roles)}):
        roles[person_id].add(role)
    return [Actor(person, frozenset(roles[person.id])) for person in persons]


def holders(connection: sa.Connection, role: GivenRole) -> list[str]:
    """The active people who have the role, in directory order."""
    return _HOLDERS.scalars(connection, {"role": role})


def has_another(connection: sa.Connection, person_id: str, *roles: GivenRole) -> bool:
    """Whether anyone else who is active has one of the roles."""
    return any(holder != person_id for role in roles for holder in holders(connection, role))


def lock_roles(connection: sa.Connection) -> None:
    """Lock the roles until the transaction ends, so that two administrators can't each remove the other."""
    connection.execute(sa.select(person_roles).order_by(*person_roles.c).with_for_update())


def save_roles(connection: sa.Connection, person_id: str, roles: Collection[GivenRole]) -> None:
    connection.execute(person_roles.delete().where(person_roles.c.person_id == person_id))
    insert_all(connection, person_roles, [{"person_id": person_id, "role": role} for role in set(roles)])


def read_actor(database: Database, person_id: str) -> Actor | None:
    """Return the person with their current roles, or None if they are unknown or deactivated."""
    with database.read() as connection:
        person = read_person(connection, person_id)
        return as_actors(connection, [person])[0] if person and person.active else None
