"""The page and the API route of a person's own actions, across meetings."""

from fastapi import Request, Response

from mishu.features.minutes.routes import TheService
from mishu.features.minutes.routes.schemas import OwnAction
from mishu.features.minutes.stored import ACTIONS_PAGE
from mishu.web.access import Employee
from mishu.web.backend import TheAssistant
from mishu.web.section import WebSection

section = WebSection("minutes")


@section.api.get(ACTIONS_PAGE)
def list_own_actions(
    actor: Employee, assistant: TheAssistant, service: TheService, done: bool = False
) -> list[OwnAction]:
    """List your open actions, the earliest deadline first. With `done`, those done in your latest minutes."""
    today = assistant.offices.day_at(actor.person.office, assistant.clock())
    return [OwnAction.of(todo, today) for todo in (service.finished if done else service.todos)(actor.person)]


@section.pages.get(ACTIONS_PAGE)
def actions_page(request: Request, actor: Employee, assistant: TheAssistant, service: TheService) -> Response:
    waiting, finished = (list_own_actions(actor, assistant, service, done) for done in (False, True))
    return section.render(request, "minutes/actions.html", waiting=waiting, finished=finished)
