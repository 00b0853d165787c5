"""The chat page, and messages, history, work and files for the person signed in."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Annotated

from fastapi import Depends, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from pydantic import AfterValidator

from mishu.assistant import Assistant, component
from mishu.channels.web_chat.groups import group_service
from mishu.channels.web_chat.incoming import MESSAGE_BODY, receive_message
from mishu.channels.web_chat.page_setup import chat_setup
from mishu.channels.web_chat.thumbnails import THUMBNAIL_TYPE, make_thumbnail
from mishu.channels.web_chat.turns import Progress, TurnQueue
from mishu.company.files import StoredFile
from mishu.dialogue.controls import Subject
from mishu.dialogue.conversation_names import unowned
from mishu.dialogue.listing import ThreadSummary
from mishu.dialogue.messages import HIGHEST_THREAD, ConversationName, Exchange, Message, Reply, Work
from mishu.language.locale import Locale
from mishu.web.access import Employee
from mishu.web.backend import Backend, TheBackend
from mishu.web.downloads import file_response
from mishu.web.language import page_locale
from mishu.web.section import NavLink, WebSection

_CONVERSATION = "web"

section = WebSection("chat", NavLink("chat", "/", "chat", rank=0))

Conversation = Annotated[ConversationName, Query(), AfterValidator(unowned)]
Thread = Annotated[
    int | None, Query(ge=1, le=HIGHEST_THREAD, description="An id from /conversations. By default, the last used.")
]


@section.pages.get("/")
def chat_page(request: Request, backend: TheBackend, actor: Employee) -> Response:
    locale = page_locale(request)
    setup = chat_setup(backend, actor, locale, _CONVERSATION)
    return section.render(request, "chat.html", examples=backend.assistant.engine.examples(locale), setup=setup)


@component
def _shared_turns(assistant: Assistant) -> TurnQueue:
    return assistant.closing.enter_context(closing(TurnQueue(assistant.engine)))


def _turns(request: Request) -> TurnQueue:
    return _shared_turns(request.app.state.backend.assistant)


@asynccontextmanager
async def _admitted(request: Request, actor: Employee) -> AsyncIterator[Message]:
    backend: Backend = request.app.state.backend
    async with receive_message(request, actor.person, backend.assistant.settings.limits) as message:
        # Unaddressed talk becomes the group's context even without `group`.
        if message.group or not message.addressed:
            await run_in_threadpool(group_service(backend.assistant).admit, actor, message.conversation)
        yield message


@section.uploads.post("/messages", openapi_extra=MESSAGE_BODY, response_model=Reply)
async def post_message(request: Request, actor: Employee) -> Response:
    async with _admitted(request, actor) as message:
        return Response((await _turns(request).take(message)).as_json, media_type="application/json")


async def _turn(request: Request, actor: Employee) -> AsyncIterator[Progress]:
    async with _admitted(request, actor) as message, _turns(request).streaming(message) as progress:
        yield progress


@section.uploads.post("/messages/stream", openapi_extra=MESSAGE_BODY)
async def stream_message(progress: Annotated[Progress, Depends(_turn)]) -> AsyncIterator[dict[str, str | Reply]]:
    while isinstance(step := await progress.get(), str):
        yield {"text": step}
    yield {"reply": step}


@section.api.get("/history")
def get_history(
    backend: TheBackend, actor: Employee, conversation: Conversation = "default", thread: Thread = None
) -> list[Exchange]:
    return backend.assistant.engine.history(actor.id, conversation, thread)


@section.api.get("/conversations")
def list_conversations(
    backend: TheBackend, actor: Employee, conversation: Conversation = "default", thread: Thread = None
) -> list[ThreadSummary]:
    """List the named conversations. To change them, send /new, /switch, /rename or /delete as a message."""
    return backend.assistant.engine.conversations(actor.id, conversation, thread=thread)


@section.api.get("/subjects")
def list_subjects(
    backend: TheBackend,
    actor: Employee,
    conversation: Conversation = "default",
    language: Locale = "en",
    thread: Thread = None,
) -> list[Subject]:
    """List the conversation's open subjects: a leave draft, an open meeting, a file that waits."""
    return backend.assistant.engine.subjects(actor.person, conversation, language, thread)


@section.api.get("/work/{work_id}")
def get_work(work_id: str, backend: TheBackend, actor: Employee, language: Locale = "en") -> Work:
    return backend.assistant.engine.works.progress(actor.id, work_id, language)


@section.api.delete("/work/{work_id}", status_code=204)
def cancel_work(work_id: str, backend: TheBackend, actor: Employee) -> None:
    backend.assistant.engine.works.cancel(actor.id, work_id)


def _located(file_id: str, backend: TheBackend, actor: Employee) -> tuple[StoredFile, Path]:
    found = backend.assistant.files.locate(file_id, actor.id) if file_id.isprintable() else None
    if not found or not found[1].is_file():
        raise HTTPException(404, "No such file.")
    return found


Located = Annotated[tuple[StoredFile, Path], Depends(_located)]


@section.api.get("/files/{file_id}")
def get_file(located: Located) -> FileResponse:
    return file_response(*located)


@section.api.get("/files/{file_id}/thumbnail")
def get_thumbnail(located: Located) -> Response:
    if not (thumbnail := make_thumbnail(located[1])):
        raise HTTPException(404, "This file has no thumbnail.")
    return Response(thumbnail, media_type=THUMBNAIL_TYPE)
