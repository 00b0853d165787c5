"""The routes that take in a meeting while it is being recorded."""

from typing import Annotated, Literal

from fastapi import Depends, Request
from pydantic import BaseModel, ConfigDict, Field

from mishu.features.minutes.components import live_recorder
from mishu.features.minutes.live import LARGEST_PIECE, LiveRecorder
from mishu.features.minutes.records import Line
from mishu.features.minutes.routes import TheService, local_time
from mishu.features.minutes.routes.schemas import MinutesHeading
from mishu.features.minutes.stored import Brief
from mishu.schemas import Day, Form
from mishu.web.access import Employee
from mishu.web.backend import TheAssistant
from mishu.web.language import page_locale, page_wording
from mishu.web.section import WebSection

section = WebSection("minutes")


class NewRecording(Form):
    format: Literal["webm", "ogg", "m4a"]
    day: Day | None = None
    """The meeting's date, if it is not today."""


class SoundPiece(Form):
    model_config = ConfigDict(val_json_bytes="base64", ser_json_bytes="base64")

    offset: int = Field(ge=0)
    """How many bytes of the recording come before this piece."""
    sound: bytes = Field(max_length=LARGEST_PIECE)
    heard_until: float = 0
    """That of the last answer."""


class RecordingProgress(BaseModel):
    size: int
    """How many bytes are stored, and so the next piece's offset."""
    lines: list[Line]
    """What has been transcribed since the `heard_until` that was sent."""
    heard_until: float


def _recorder(assistant: TheAssistant, _words_its_errors: TheService) -> LiveRecorder:
    return live_recorder(assistant)


_TheRecorder = Annotated[LiveRecorder, Depends(_recorder)]


@section.api.post("/recordings", status_code=201)
def start_recording(
    request: Request, actor: Employee, assistant: TheAssistant, recorder: _TheRecorder, form: NewRecording
) -> MinutesHeading:
    """Start minutes of a meeting that is being recorded. The id is that of the minutes."""
    locale, now = page_locale(request), local_time(assistant, actor)
    day = form.day or now.date()
    moment = f"{now:%Y-%m-%d %H%M}" if day == now.date() else day.isoformat()
    name = f"{page_wording(section.name, locale)('recording')} {moment}.{form.format}"
    entry = recorder.start(actor.person, name, day, Brief(locale=locale))
    return MinutesHeading.of(entry, assistant.directory, locale)


@section.api.post("/recordings/{minutes_id}/sound")
def add_sound(actor: Employee, recorder: _TheRecorder, minutes_id: str, piece: SoundPiece) -> RecordingProgress:
    """Add the next bytes. It is safe to send a piece again. After three minutes without one, the recording ends."""
    size = recorder.append(actor.person, minutes_id, piece.offset, piece.sound)
    lines, until = recorder.heard(actor.person, minutes_id, piece.heard_until)
    return RecordingProgress(size=size, lines=lines, heard_until=until)


@section.api.post("/recordings/{minutes_id}/end")
def end_recording(
    request: Request, actor: Employee, assistant: TheAssistant, recorder: _TheRecorder, minutes_id: str
) -> MinutesHeading:
    """End the recording, and make its minutes."""
    return MinutesHeading.of(recorder.end(actor.person, minutes_id), assistant.directory, page_locale(request))
