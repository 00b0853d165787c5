"""The bodies of requests and responses. Lines, decisions and actions are numbered from 0."""

from datetime import date, datetime
from typing import Annotated, Self

from pydantic import BaseModel, Field, StringConstraints

from mishu.company.people import Directory
from mishu.features.minutes.questions import Focus
from mishu.features.minutes.records import Action, Findings, Line, Quoted
from mishu.features.minutes.stored import Booking, MinutesEntry, Status, Todo
from mishu.features.minutes.voices import VoiceSample
from mishu.features.minutes.wording import WORDS, fault_words
from mishu.language.locale import Locale
from mishu.schemas import Colleague, Day, Form, Id, Note, Paging
from mishu.schemas import Line as Words

Text = Annotated[Note, StringConstraints(min_length=1)]
Name = Annotated[Words, StringConstraints(min_length=1)]


class MinutesQuery(Paging):
    text: Words = ""
    """Words to find in the title, the findings or the transcript, in either script."""
    first_day: Day | None = None
    last_day: Day | None = None


class MakingOptions(Form):
    day: Day | None = None
    """The meeting's date, which deadlines count from."""


class NewMinutes(MakingOptions):
    instruction: Note = ""


class Facts(Form):
    """Changes to a meeting's facts. A field that is left out stays as it is."""

    title: Name | None = None
    project: Words | None = None
    deadline: Day | None = None
    summary: Text | None = None


class ItemForm(Form):
    """An action or a decision. A decision has only `text`."""

    text: Text
    owner: Words | None = None
    due: Day | None = None


class DoneForm(Form):
    done: bool


class LineForm(Form):
    text: Text
    speaker: Words = ""
    """If it is empty, the speaker stays the same."""


class SpeakerForm(Form):
    label: Words | None = None
    """The label to replace, or None for the lines that have no speaker."""
    name: Name


class Replacement(Form):
    old: Text
    new: Text


class ReaderForm(Form):
    person: Id


class LinkForm(Form):
    meeting_id: Id | None
    day: Day | None = None
    """The day of a booking system's meeting, if it is not that of the minutes."""


class QuestionForm(Form):
    text: Text
    focus: Focus = Field(default_factory=Focus)
    """The focus of the last answer, for a follow-up question."""


class Answered(BaseModel):
    text: str
    is_known: bool
    quotes: list[Quoted]
    focus: Focus


class MinutesHeading(BaseModel):
    id: str
    title: str
    day: date
    file_name: str
    seconds: float | None
    """The recording's length, or None for a transcript."""
    uploader: Colleague | None
    created_at: datetime
    version: int
    status: Status
    is_under_way: bool
    share: float
    seconds_left: float | None
    """How much longer the transcription should take, once that can be told."""
    fault: str | None

    @classmethod
    def of(cls, entry: MinutesEntry, directory: Directory, locale: Locale, **more: object) -> Self:
        uploader, source = directory.get(entry.owner), entry.source
        same = ("id", "title", "day", "created_at", "version", "status", "is_under_way", "share", "seconds_left")
        fields = {name: getattr(entry, name) for name in same} | more
        return cls(
            **fields,
            file_name=source.name,
            seconds=source.seconds,
            uploader=Colleague.of(uploader) if uploader else None,
            fault=fault_words(WORDS[locale], entry.fault, source.name) if entry.fault else None,
        )


class MinutesView(MinutesHeading):
    findings: Findings | None
    """None until the minutes have been made."""
    transcript: list[Line]
    unnamed_voices: list[VoiceSample]
    """A stretch of the recording for each speaker who has only a number."""
    shared_with: list[Colleague]
    meeting: Booking | None
    is_own: bool
    may_mark: list[int]
    """The actions that the caller may mark as done."""
    unmatched: list[str]
    """The participants and owners whose names fit no single colleague."""
    owners_without_access: list[Colleague]


class OwnAction(BaseModel):
    """One of the caller's actions, with what is needed to mark it as done."""

    minutes_id: str
    title: str
    day: date
    version: int
    index: int
    action: Action
    is_overdue: bool

    @classmethod
    def of(cls, todo: Todo, today: date) -> Self:
        entry = todo.entry
        return cls(
            minutes_id=entry.id,
            title=entry.title,
            day=entry.day,
            version=entry.version,
            index=todo.index,
            action=todo.action,
            is_overdue=todo.is_overdue(today),
        )
