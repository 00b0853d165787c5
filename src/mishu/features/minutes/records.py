"""What minutes are made of. They are stored as JSON, so a new field needs a default."""

import datetime as dt
from typing import Any, Literal

from pydantic import BaseModel

ItemKind = Literal["actions", "decisions"]
ITEM_KINDS: tuple[ItemKind, ...] = ("actions", "decisions")
ItemList = Literal["actions", "decisions", "to_confirm"]
ITEM_LISTS: tuple[ItemList, ...] = (*ITEM_KINDS, "to_confirm")


class Line(BaseModel):
    """One turn of a transcript. The times are seconds into the recording."""

    speaker: str | None = None
    text: str
    start: float | None = None
    end: float | None = None


class TranscriptHeader(BaseModel):
    """What is stated about a meeting outside the talk, as at the top of a transcript."""

    title: str | None = None
    project: str | None = None
    date: dt.date | None = None
    attendees: list[str] = []


class Quoted(BaseModel):
    quote: str
    """The words, copied exactly from one line."""
    line: int
    start: float | None = None


class ReplacedValue(BaseModel):
    """An outcome, an owner or a deadline that the meeting later changed."""

    field: Literal["text", "owner", "due"]
    value: str
    """A deadline is written YYYY-MM-DD."""
    line: int


class TalkItem(Quoted):
    """What decisions and actions have in common."""

    subject: str | None = None
    """What it is about, where the talk names that."""
    lines: list[int] = []
    """The lines that speak of it."""
    replaced: list[ReplacedValue] = []
    edited: bool = False
    """True once a person has changed it. Its quote may then say otherwise, and is not shown."""
    accepted: bool = False
    """True if a person took it from the items to confirm."""


class Decision(TalkItem):
    text: str
    id: int = 0
    """An id that stays the same when items move or are regenerated. It is 0 until the minutes are stored."""


class Action(TalkItem):
    task: str
    owner: str | None = None
    due: dt.date | None = None
    done: bool = False
    id: int = 0


def text_of(item: Action | Decision) -> str:
    return item.task if isinstance(item, Action) else item.text


def content_of(item: Action | Decision) -> tuple[object, ...]:
    """Return what a person can edit of an item."""
    return (item.task, item.owner, item.due) if isinstance(item, Action) else (item.text,)


class Findings(BaseModel):
    """What is worked out from a transcript."""

    title: str
    project: str | None = None
    meeting_type: str | None = None
    date: dt.date
    participants: list[str] = []
    deadline: dt.date | None = None
    topics: list[str] = []
    points: list[str] = []
    """The points of an open discussion, each with its speaker."""
    summary: str = ""
    decisions: list[Decision] = []
    actions: list[Action] = []
    undecided: list[str] = []
    """The subjects that the meeting left open."""
    to_confirm: list[Action | Decision] = []
    """What may be a decision or an action. It counts as neither until a person accepts it."""
    partial: bool = False
    """True if the model failed on a part, which was then read without it."""

    def every_item(self) -> list[Action | Decision]:
        return [*self.actions, *self.decisions, *self.to_confirm]


class MinutesRevision(BaseModel):
    """One change of some minutes."""

    version: int
    """The version that it was applied to."""
    person_id: str
    order: dict[ItemList, list[int]]
    """The ids of the items in that version."""
    changes: dict[str, tuple[Any, Any]]
    """Each part of a `Snapshot` that changed, before and after."""
    generated: Findings | None = None
    """If the findings were made again, the generated ones that they replaced."""


class History(BaseModel):
    """The record that is needed to keep, merge and undo people's corrections."""

    generated: Findings | None = None
    """The findings before anyone corrected them."""
    last_id: int = 0
    since: int | None = None
    """The earliest version from which no revision is missing."""
    revisions: list[MinutesRevision] = []
    own_title: str | None = None
    """While a linked meeting gives the title, the one that the file or the talk gave."""

    def number(self, findings: Findings) -> None:
        """Give an id to each item that has none."""
        for item in findings.every_item():
            if not item.id:
                item.id = self.last_id = self.last_id + 1
