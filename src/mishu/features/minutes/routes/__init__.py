"""The pages and API routes of minutes."""

from collections.abc import AsyncIterator
from datetime import datetime
from typing import Annotated

from fastapi import Depends

from mishu.assistant import Assistant
from mishu.company.roles import Actor
from mishu.features.minutes.components import minutes_service
from mishu.features.minutes.service import MinutesService
from mishu.features.minutes.stored import MinutesError
from mishu.features.minutes.wording import WORDS, fault_words
from mishu.refusals import ConflictError, ForbiddenError, InvalidError, NotFoundError
from mishu.web.backend import provide

_REFUSALS = {
    "not-found": NotFoundError,
    "no-such-item": NotFoundError,
    "not-yours": ForbiddenError,
    "not-your-action": ForbiddenError,
    "not-ready": ConflictError,
    "recording-over": ConflictError,
    "changed": ConflictError,
    "cannot-undo": ConflictError,
}


async def _service(service: Annotated[MinutesService, provide(minutes_service)]) -> AsyncIterator[MinutesService]:
    """Give a route the service, and turn its errors into refusals with an HTTP status."""
    try:
        yield service
    except MinutesError as error:
        fault = error.fault
        refusal = _REFUSALS.get(fault.code, InvalidError)
        raise refusal.worded(fault.code, lambda locale: fault_words(WORDS[locale], fault)) from error


TheService = Annotated[MinutesService, Depends(_service)]


def local_time(assistant: Assistant, actor: Actor) -> datetime:
    return assistant.clock().astimezone(assistant.offices.get(actor.person.office).zone)
