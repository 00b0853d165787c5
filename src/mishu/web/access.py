"""Who may call a route. Each route states one of these rules, and the app does not start with one that states none."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from fastapi.dependencies.models import Dependant

from mishu.company.roles import Actor, Role, require
from mishu.web.identity import Visitor, VisitorOrAgent, check_signed_in


@dataclass(frozen=True)
class _RequireRole:
    role: Role

    async def __call__(self, request: Request, visitor: Visitor) -> Actor:
        await request.app.state.rate_limit.count(request, visitor)
        actor = check_signed_in(request, request.app.state.backend, visitor)
        require(actor, self.role)
        return actor


class _AdmitAgents(_RequireRole):
    async def __call__(self, request: Request, visitor: VisitorOrAgent) -> Actor:
        return await super().__call__(request, visitor)


async def _anyone(request: Request) -> None:
    await request.app.state.rate_limit.count(request, None)


ANYONE = [Depends(_anyone)]
"""The `dependencies` of a route that is open to strangers."""
Employee = Annotated[Actor, Depends(_RequireRole("employee"))]
EmployeeOrAgent = Annotated[Actor, Depends(_AdmitAgents("employee"))]
Hr = Annotated[Actor, Depends(_RequireRole("hr"))]
Administrator = Annotated[Actor, Depends(_RequireRole("administrator"))]


def access_rules(route: Dependant) -> Iterator[str]:
    """Yield the roles that a route requires, or "anyone"."""
    for dependency in route.dependencies:
        if isinstance(dependency.call, _RequireRole):
            yield dependency.call.role
        elif dependency.call is _anyone:
            yield "anyone"
        yield from access_rules(dependency)
