"""What a conversation remembers about minutes, and what a message can ask of them."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from mishu.company.files import Upload
from mishu.company.people import Person
from mishu.dialogue.listed import ListedItem
from mishu.features.minutes.edits import Edit
from mishu.features.minutes.exports import Format
from mishu.features.minutes.questions import Focus
from mishu.features.minutes.questions.clues import PHRASES as QUESTION_PHRASES
from mishu.features.minutes.stored import Brief
from mishu.language.phrases import Phrasebook

NAME = "minutes"
PHRASES = Phrasebook(Path(__file__).parent / "phrases", QUESTION_PHRASES)


class Held(BaseModel):
    """A file that waits for a clear instruction, or for another try."""

    id: str
    name: str
    brief: Brief = Brief()
    rounds: int = 0
    has_failed: bool = False


class MinutesState(BaseModel):
    held: Held | None = None
    working: list[str] = Field(default_factory=list)
    open: str | None = None
    focus: Focus = Field(default_factory=Focus)
    todos: list[tuple[str, str]] = Field(default_factory=list)
    """The person's own actions as last listed: the id of each one's minutes, and a digest of its task."""
    deleting: str | None = None
    ticked: tuple[str, str] | None = None
    """The action that the last reply marked as done, likewise."""
    undoable: list[tuple[str, int]] = Field(default_factory=list)
    """The latest changes, oldest first: the id of each one's minutes, and the version that it was made to."""


@dataclass(frozen=True, slots=True)
class Receive:
    upload: Upload


@dataclass(frozen=True, slots=True)
class Open:
    """A command to open minutes, and perhaps ask them a question. With no id, none were found."""

    minutes_id: str | None
    question: str | None = None
    meeting: ListedItem | None = None


@dataclass(frozen=True, slots=True)
class Browse:
    words: str
    days: tuple[date, date] | None
    opens: bool


@dataclass(frozen=True, slots=True)
class Tick:
    minutes_id: str
    index: int
    done: bool
    version: int
    task: str


@dataclass(frozen=True, slots=True)
class ListTodos:
    """A command to list the person's open actions: all, or those due from the first of these days to the last."""

    days: tuple[date, date] | None = None


@dataclass(frozen=True, slots=True)
class Settle:
    """A command to accept or drop an item to confirm, by its index in that version."""

    index: int
    accepts: bool
    version: int


@dataclass(frozen=True, slots=True)
class Correct:
    edit: Edit
    version: int | None = None


@dataclass(frozen=True, slots=True)
class Redo:
    day: date | None = None


@dataclass(frozen=True, slots=True)
class Share:
    """A command to give or withdraw access. Each name stands for all the people that it fits."""

    given: tuple[tuple[Person, ...], ...] = ()
    withdrawn: tuple[tuple[Person, ...], ...] = ()
    ends_all: bool = False


@dataclass(frozen=True, slots=True)
class LinkMeeting:
    """A command to link to a meeting of the last search, or else to the one that the words name."""

    meeting_id: str | None = None
    words: str = ""
    day: date | None = None


@dataclass(frozen=True, slots=True)
class Save:
    form: Format


@dataclass(frozen=True, slots=True)
class Delete:
    minutes_id: str


@dataclass(frozen=True, slots=True)
class Tell:
    key: str


Signal = Literal["instruct", "drop", "progress", "close", "ask", "readers", "unlink", "keep", "undo"]
Command = (
    Receive
    | Open
    | Browse
    | ListTodos
    | Tick
    | Settle
    | Correct
    | Redo
    | Share
    | LinkMeeting
    | Save
    | Delete
    | Tell
    | Signal
)
