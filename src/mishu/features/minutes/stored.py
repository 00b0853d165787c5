"""Minutes as they are kept. The models are stored as JSON, so a new field needs a default."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from pathlib import PurePath
from typing import Any, Literal

from pydantic import BaseModel

from mishu.company.people import Person
from mishu.errors import MishuError
from mishu.features.minutes.records import Action, Findings, History, Line, TranscriptHeader
from mishu.language.locale import Locale

OPERATOR = Person(id="", name="")
"""Whoever runs the command line without naming a person. No message can come from this id."""

Scope = Literal["summary", "actions", "full"]
Status = Literal["held", "recording", "waiting", "preparing", "listening", "labelling", "writing", "ready", "failed"]
"""The state of some minutes.

A `held` file waits for its instruction, and a `recording` for more sound. The next five are stages of the job.
"""
UNDER_WAY: tuple[Status, ...] = ("waiting", "preparing", "listening", "labelling", "writing")

ACTIONS_PAGE = "/minutes/actions"


def page_of(minutes_id: str) -> str:
    """Return the path of the minutes' page in the web app."""
    return f"/minutes/{minutes_id}"


class Fault(BaseModel):
    code: str
    message: str
    details: dict[str, str | int] = {}


class MinutesError(MishuError):
    """A refusal or failure, whose `code` and `details` let a reply say it in the person's language."""

    def __init__(self, code: str, message: str, **details: str | int) -> None:
        super().__init__(message)
        self.fault = Fault(code=code, message=message, details=details)


class Brief(BaseModel):
    """What the uploader asked for."""

    locale: Locale = "en"
    instruction: str = ""
    scope: Scope = "summary"
    emphasis: list[str] = []
    """What to stress: `time`, `people`, or a subject in the uploader's own words."""
    day: date | None = None
    """The meeting's date, if the uploader stated it."""
    uses_model: bool = True
    uses_encoder: bool = True


class SourceFile(BaseModel):
    name: str
    header: TranscriptHeader = TranscriptHeader()
    seconds: float | None = None
    """The recording's length, or None for a transcript."""
    is_in_pieces: bool = False
    """Whether it was sent while being recorded, and is not yet one file of known length."""

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem


@dataclass(frozen=True, slots=True)
class MinutesEntry:
    """Everything about some minutes but their content."""

    id: str
    owner: str
    created_at: datetime
    digest: str
    source: SourceFile
    title: str
    day: date
    brief: Brief
    version: int = 1
    meeting_id: str | None = None
    status: Status = "held"
    share: float = 0
    """How much of the status's work is done, from 0 to 1."""
    heard_until: float = 0
    fault: Fault | None = None
    sound_at: datetime | None = None
    """When the last sound came, while the meeting is still being recorded."""
    finishes_at: datetime | None = None
    """When the transcription should be done, at its pace so far."""

    @property
    def is_under_way(self) -> bool:
        return self.status == "recording" or self.status in UNDER_WAY

    @property
    def seconds_left(self) -> float | None:
        """How much longer the transcription should take, once that can be told."""
        if self.status != "listening" or not self.finishes_at:
            return None
        return max(0, (self.finishes_at - datetime.now(UTC)).total_seconds())


@dataclass
class Minutes:
    entry: MinutesEntry
    findings: Findings
    lines: list[Line]
    history: History = field(default_factory=History)

    def __post_init__(self) -> None:
        self.history.number(self.findings)

    def as_data(self) -> dict[str, Any]:
        """Return the `minutes` object of `mishu minutes --json` and of a reply's `data`."""
        return {
            "id": self.entry.id,
            **self.findings.model_dump(mode="json"),
            "meeting_id": self.entry.meeting_id,
            "transcript": [line.model_dump() for line in self.lines],
        }


@dataclass(frozen=True, slots=True)
class Todo:
    entry: MinutesEntry
    index: int
    action: Action

    def is_overdue(self, today: date) -> bool:
        return not self.action.done and (self.action.due or today) < today


@dataclass(frozen=True, slots=True)
class Booking:
    """A meeting of the calendar."""

    id: str
    title: str
    start: datetime


_SHORT_ID = 12


def published_name(entry: MinutesEntry) -> str:
    """Return the name in the knowledge base. It holds part of the id, since two people's files may share a name."""
    return f"{entry.source.stem} ({entry.id[:_SHORT_ID]})"
