"""The routes that correct, share and delete minutes."""

from typing import Annotated

from fastapi import Query, Request

from mishu.company.names import colleague_id
from mishu.features.minutes.edits import (
    AcceptItem,
    AddItem,
    ChangeFacts,
    ChangeItem,
    CorrectLine,
    NameSpeaker,
    RemoveItem,
    ReplaceWords,
)
from mishu.features.minutes.records import ItemKind, ItemList
from mishu.features.minutes.routes import TheService
from mishu.features.minutes.routes.schemas import (
    DoneForm,
    Facts,
    ItemForm,
    LineForm,
    LinkForm,
    MakingOptions,
    MinutesHeading,
    ReaderForm,
    Replacement,
    SpeakerForm,
)
from mishu.schemas import Id
from mishu.web.access import Employee
from mishu.web.backend import TheAssistant
from mishu.web.language import page_locale
from mishu.web.section import WebSection

section = WebSection("minutes")

_Version = Annotated[
    int | None, Query(description="The version that you saw. If what you change has changed since, 409.")
]


@section.api.patch("/minutes/{minutes_id}", status_code=204)
def change_facts(actor: Employee, service: TheService, minutes_id: str, facts: Facts, version: _Version = None) -> None:
    changes = {name: value or None for name, value in facts.model_dump(exclude_unset=True).items()}
    service.edit(actor.person, minutes_id, ChangeFacts(changes), version=version)


@section.api.delete("/minutes/{minutes_id}", status_code=204)
def delete_minutes(actor: Employee, minutes_id: str, service: TheService) -> None:
    service.delete(actor.person, minutes_id)


@section.api.post("/minutes/{minutes_id}/regeneration")
def regenerate(
    request: Request,
    actor: Employee,
    minutes_id: str,
    assistant: TheAssistant,
    service: TheService,
    making: MakingOptions,
) -> MinutesHeading:
    """Make the minutes again from the transcript as it now stands. Corrections and done marks stay."""
    entry = service.regenerate(actor.person, minutes_id, making.day)
    return MinutesHeading.of(entry, assistant.directory, page_locale(request))


@section.api.post("/minutes/{minutes_id}/findings/{kind}", status_code=204)
def add_item(
    actor: Employee, service: TheService, minutes_id: str, kind: ItemKind, form: ItemForm, version: _Version = None
) -> None:
    service.edit(actor.person, minutes_id, AddItem(kind, form.text, form.owner, form.due), version=version)


@section.api.put("/minutes/{minutes_id}/findings/{kind}/{index}", status_code=204)
def change_item(
    actor: Employee,
    service: TheService,
    minutes_id: str,
    kind: ItemKind,
    index: int,
    form: ItemForm,
    version: _Version = None,
) -> None:
    action = {"task": form.text, "owner": form.owner or None, "due": form.due}
    change = ChangeItem(kind, index, action if kind == "actions" else {"text": form.text})
    service.edit(actor.person, minutes_id, change, version=version)


@section.api.delete("/minutes/{minutes_id}/findings/{kind}/{index}", status_code=204)
def remove_item(
    actor: Employee, service: TheService, minutes_id: str, kind: ItemList, index: int, version: _Version = None
) -> None:
    service.edit(actor.person, minutes_id, RemoveItem(kind, index), version=version)


@section.api.post("/minutes/{minutes_id}/findings/to_confirm/{index}/acceptance", status_code=204)
def accept_item(actor: Employee, service: TheService, minutes_id: str, index: int, version: _Version = None) -> None:
    """Make an item to confirm one of the actions or decisions."""
    service.edit(actor.person, minutes_id, AcceptItem(index), version=version)


@section.api.delete("/minutes/{minutes_id}/revisions/{version}", status_code=204)
def undo(actor: Employee, service: TheService, minutes_id: str, version: int) -> None:
    """Undo your first change since that version, and leave all others."""
    service.undo(actor.person, minutes_id, version)


@section.api.put("/minutes/{minutes_id}/findings/actions/{index}/done", status_code=204)
def mark_done(
    actor: Employee, service: TheService, minutes_id: str, index: int, mark: DoneForm, version: _Version = None
) -> None:
    service.mark_done(actor.person, minutes_id, index, mark.done, version)


@section.api.put("/minutes/{minutes_id}/lines/{index}", status_code=204)
def correct_line(
    actor: Employee, service: TheService, minutes_id: str, index: int, form: LineForm, version: _Version = None
) -> None:
    naming = [NameSpeaker(form.speaker, lines=[index])] if form.speaker else []
    service.edit(actor.person, minutes_id, CorrectLine(index, form.text), *naming, version=version)


@section.api.post("/minutes/{minutes_id}/speakers", status_code=204)
def name_speaker(
    actor: Employee,
    assistant: TheAssistant,
    service: TheService,
    minutes_id: str,
    form: SpeakerForm,
    version: _Version = None,
) -> None:
    """Name the speaker with that label, by a name or an employee id. Their actions follow."""
    colleague = assistant.directory.get(form.name)
    service.edit(
        actor.person,
        minutes_id,
        NameSpeaker(colleague.name if colleague else form.name, form.label or None),
        version=version,
    )


@section.api.post("/minutes/{minutes_id}/replacements", status_code=204)
def replace_words(
    actor: Employee, service: TheService, minutes_id: str, form: Replacement, version: _Version = None
) -> None:
    """Replace words in the transcript and the findings."""
    service.edit(actor.person, minutes_id, ReplaceWords(form.old, form.new), version=version)


@section.api.post("/minutes/{minutes_id}/readers", status_code=204)
def share(actor: Employee, minutes_id: str, assistant: TheAssistant, service: TheService, reader: ReaderForm) -> None:
    service.share(actor.person, minutes_id, [colleague_id(assistant.database, reader.person)])


@section.api.delete("/minutes/{minutes_id}/readers", status_code=204)
def unshare(actor: Employee, minutes_id: str, assistant: TheAssistant, service: TheService, person: Id) -> None:
    service.share(actor.person, minutes_id, [colleague_id(assistant.database, person)], is_shared=False)


@section.api.put("/minutes/{minutes_id}/meeting", status_code=204)
def link(actor: Employee, minutes_id: str, service: TheService, form: LinkForm) -> None:
    """Link the minutes to a meeting, whose organiser and attendees may then read them. Null undoes it."""
    service.link(actor.person, minutes_id, form.meeting_id, form.day)
