"""The pages of minutes, and the routes that make and read them."""

from contextlib import suppress
from datetime import date
from functools import partial
from math import ceil
from typing import Annotated
from urllib.parse import quote

from fastapi import Query, Request, Response
from fastapi.responses import FileResponse

from mishu.channels.web_chat.page_setup import chat_setup
from mishu.features.minutes.exports import Format
from mishu.features.minutes.routes import TheService, local_time
from mishu.features.minutes.routes.schemas import (
    Answered,
    MinutesHeading,
    MinutesQuery,
    MinutesView,
    NewMinutes,
    QuestionForm,
)
from mishu.features.minutes.stored import Booking, Brief, MinutesError
from mishu.features.minutes.voices import unnamed_voices
from mishu.features.minutes.wording import WORDS, earlier_forms
from mishu.language.locale import locale_of
from mishu.refusals import InvalidError, NotFoundError
from mishu.schemas import Colleague, Page, Paging
from mishu.web.access import Employee
from mishu.web.backend import TheAssistant, TheBackend
from mishu.web.files import FILES_BODY, Uploaded
from mishu.web.language import page_locale
from mishu.web.section import NavLink, WebSection

_LINES_A_PAGE = 200
_LATEST = MinutesQuery(size=6)
# Only these types are sent, so that a browser never runs the file, whatever it holds.
_SOUND_TYPES = {
    ".wav": "audio/wav",
    ".mp3": "audio/mpeg",
    ".m4a": "audio/mp4",
    ".mp4": "audio/mp4",
    ".flac": "audio/flac",
    ".webm": "audio/webm",
    **dict.fromkeys((".ogg", ".oga", ".opus"), "audio/ogg"),
}

section = WebSection("minutes", NavLink("minutes", "/minutes", "minutes", rank=10))

Search = Annotated[MinutesQuery, Query()]


@section.api.get("/minutes")
def list_minutes(
    request: Request, actor: Employee, assistant: TheAssistant, service: TheService, query: Search
) -> Page[MinutesHeading]:
    days, offset = (query.first_day or date.min, query.last_day or date.max), (query.page - 1) * query.size
    entries = service.listed(actor.person, query.text, days=days, limit=query.size, offset=offset)
    headings = [MinutesHeading.of(entry, assistant.directory, page_locale(request)) for entry in entries]
    return query.of(headings, service.count(actor.person, query.text, days))


@section.uploads.post("/minutes", status_code=201, openapi_extra=FILES_BODY)
def make_minutes(
    request: Request,
    actor: Employee,
    assistant: TheAssistant,
    service: TheService,
    files: Uploaded,
    form: Annotated[NewMinutes, Query()],
) -> MinutesHeading:
    """Make minutes of one recording or transcript. While `is_under_way`, the id also names work to follow or cancel."""
    if len(files) != 1:
        raise InvalidError("one_file")
    brief = Brief(locale=page_locale(request), instruction=form.instruction, day=form.day)
    entry = service.create(actor.person, files[0], local_time(assistant, actor).date(), brief)
    return MinutesHeading.of(entry, assistant.directory, brief.locale)


@section.api.get("/minutes/{minutes_id}")
def get_minutes(
    request: Request, actor: Employee, assistant: TheAssistant, service: TheService, minutes_id: str
) -> MinutesView:
    person, made = actor.person, None
    entry = service.progress(person, minutes_id)
    with suppress(MinutesError):
        made = service.get(person, minutes_id)
        entry = made.entry
    actions = made.findings.actions if made else []
    return MinutesView.of(
        entry,
        assistant.directory,
        page_locale(request),
        findings=made.findings if made else None,
        transcript=made.lines if made else [],
        unnamed_voices=unnamed_voices(made.lines) if made and entry.source.seconds else [],
        shared_with=list(map(Colleague.of, service.shared_with(person, minutes_id))),
        meeting=service.linked(person, minutes_id),
        is_own=entry.owner == person.id,
        may_mark=[index for index, action in enumerate(actions) if service.may_mark(person, entry, action)],
        unmatched=service.unmatched(made) if made else [],
        owners_without_access=list(map(Colleague.of, service.owners_without_access(made))) if made else [],
    )


@section.api.post("/minutes/{minutes_id}/questions")
def ask(
    request: Request,
    actor: Employee,
    assistant: TheAssistant,
    service: TheService,
    minutes_id: str,
    question: QuestionForm,
) -> Answered:
    """Answer from that meeting alone, in the question's language."""
    locale, now = locale_of(question.text, page_locale(request)), local_time(assistant, actor)
    answer = service.ask(actor.person, minutes_id, question.text, now, locale, question.focus)
    quotes = [each for each in answer.quotes or answer.near().quotes if each.quote]
    text = answer.text or WORDS[locale]("related" if quotes else "unknown")
    return Answered(text=text, is_known=bool(answer.text), quotes=quotes, focus=answer.focus)


@section.api.get("/minutes/{minutes_id}/recording")
def get_recording(actor: Employee, service: TheService, minutes_id: str) -> FileResponse:
    """Send the recording, or the part that `Range` names."""
    path = service.audio(actor.person, minutes_id)
    if not path or not path.is_file():
        raise NotFoundError("no_recording")
    return FileResponse(path, media_type=_SOUND_TYPES.get(path.suffix, "application/octet-stream"))


@section.api.get("/minutes/{minutes_id}/exports/{form}")
def export(request: Request, actor: Employee, service: TheService, minutes_id: str, form: Format) -> Response:
    file = service.export(actor.person, minutes_id, form, page_locale(request))
    disposition = f"attachment; filename*=utf-8''{quote(file.name, safe='')}"
    return Response(file.content, media_type=file.media_type, headers={"Content-Disposition": disposition})


@section.api.get("/minutes/{minutes_id}/meetings")
def list_meetings_that_day(actor: Employee, service: TheService, minutes_id: str) -> list[Booking]:
    """List the meetings of the minutes' day, which they can be linked to."""
    return service.bookings(actor.person, minutes_id)


@section.pages.get("/minutes")
def history_page(
    request: Request, actor: Employee, assistant: TheAssistant, service: TheService, query: Search
) -> Response:
    found = list_minutes(request, actor, assistant, service, query)
    return section.render(request, "minutes/history.html", query=query, found=found)


@section.pages.get("/minutes/new")
def new_page(request: Request, actor: Employee, backend: TheBackend, service: TheService) -> Response:
    latest = list_minutes(request, actor, backend.assistant, service, _LATEST).items
    setup = chat_setup(backend, actor, page_locale(request), "minutes") | {"startsAfresh": True}
    most_hours = backend.assistant.settings.speech_max_hours
    return section.render(request, "minutes/new.html", latest=latest, setup=setup, most_hours=most_hours)


@section.pages.get("/minutes/{minutes_id}")
def meeting_page(
    request: Request,
    actor: Employee,
    assistant: TheAssistant,
    service: TheService,
    minutes_id: str,
    page: Annotated[int, Query(ge=1)] = 1,
) -> Response:
    minutes = get_minutes(request, actor, assistant, service, minutes_id)
    meetings = []
    # A booking system that is down must not keep the page from opening.
    with suppress(MinutesError):
        meetings = service.bookings(actor.person, minutes_id) if minutes.is_own else []
    lines, changed_from = minutes.transcript, partial(earlier_forms, WORDS[page_locale(request)])
    page = min(page, max(ceil(len(lines) / _LINES_A_PAGE), 1))
    talk = Paging(page=page, size=_LINES_A_PAGE).of(lines[(page - 1) * _LINES_A_PAGE :][:_LINES_A_PAGE], len(lines))
    return section.render(
        request, "minutes/meeting.html", minutes=minutes, meetings=meetings, talk=talk, changed_from=changed_from
    )
