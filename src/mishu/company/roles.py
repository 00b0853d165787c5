"""Who is acting, and in which roles."""

from typing import Literal

from mishu.company.people import Person
from mishu.immutable import immutable
from mishu.refusals import ForbiddenError

GivenRole = Literal["hr", "administrator"]
# Everyone is an employee, and a manager is whoever the directory names as one.
Role = Literal["employee", "manager", GivenRole]


@immutable
class Actor:
    person: Person
    roles: frozenset[Role]

    @property
    def id(self) -> str:
        return self.person.id

    def may_act_as(self, role: Role) -> bool:
        """Return whether the actor has the role. An administrator may also do all that HR may."""
        return role in self.roles or (role == "hr" and "administrator" in self.roles)


SYSTEM = Actor(Person("", ""), frozenset({"administrator"}))
"""The command line and scheduled jobs. No person has its id."""


def require(actor: Actor, role: Role) -> None:
    if not actor.may_act_as(role):
        raise ForbiddenError("forbidden")


def require_own(actor: Actor, person_id: str | None) -> None:
    """Refuse anyone but the account's owner or an administrator."""
    if person_id != actor.id:
        require(actor, "administrator")
