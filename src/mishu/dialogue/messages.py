"""What goes into a turn and what comes out."""

from datetime import datetime
from functools import cached_property
from os import urandom
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, field_validator

from mishu.dialogue.cards import Card
from mishu.dialogue.controls import Control
from mishu.encoding import encode_json
from mishu.language.locale import Locale

Kind = Literal[
    "guide", "ask", "preview", "submitted", "rejected", "cancelled", "results", "answer", "unknown", "info", "silent",
    "error", "minutes", "progress",
]  # fmt: skip

LONGEST_ID = 128
HIGHEST_THREAD = 2**31 - 1
PRINTABLE = r"^[^\x00-\x1f]+$"
_YEARS = range(1971, 2100)

ConversationName = Annotated[str, Field(max_length=LONGEST_ID, pattern=PRINTABLE)]


class Spoken(BaseModel):
    """One message of a thread. `user` is an employee's id, or any name for someone else."""

    model_config = ConfigDict(frozen=True)

    user: str
    at: AwareDatetime
    text: str


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    user: str = Field(max_length=LONGEST_ID, pattern=PRINTABLE)
    conversation: ConversationName = "default"
    thread: int | None = Field(default=None, ge=1, le=HIGHEST_THREAD)
    """The id of the named conversation on the sender's screen. By default, the one that they used last."""
    text: str = ""
    at: datetime | None = None
    """The clock for the turn. Without an offset it is the time in the person's office."""
    id: str | None = None
    attachments: tuple[Path, ...] = ()
    group: bool = False
    addressed: bool = True
    seen: str | None = None
    """The id of the last reply on the sender's screen. If a newer one exists, a yes confirms nothing."""
    collects: str | None = Field(default=None, max_length=LONGEST_ID, pattern=PRINTABLE)
    """The id of finished background work. The reply is its result, and the text is not read."""
    earlier: tuple[Spoken, ...] | None = None
    """The thread before this message, oldest first, from a channel that can read it. It is then the only context."""
    control: Control | None = None
    """What was done with a button or a form. The text then only describes it for the history, and is not read."""
    by_agent: bool = False
    """A program sent it for the person. It can prepare a request, but it confirms nothing and changes no record."""

    @property
    def words(self) -> str:
        """The text that is to be understood."""
        return "" if self.control else self.text

    @field_validator("text")
    @classmethod
    def _storable(cls, text: str) -> str:
        # PostgreSQL stores no NUL, and no database stores half of a surrogate pair.
        return text.encode(errors="replace").decode().replace("\0", " ")

    @field_validator("at")
    @classmethod
    def _within_the_calendar(cls, at: datetime | None) -> datetime | None:
        if at and at.year not in _YEARS:
            raise ValueError(f"the year must be from {_YEARS[0]} to {_YEARS[-1]}")
        return at


class Work(BaseModel):
    """Background work that goes on after the reply."""

    id: str
    label: str = ""
    share: float = 0
    """How much of what the label names is done, from 0 to 1."""
    is_over: bool = False


class Reply(BaseModel):
    id: str = Field(default_factory=lambda: urandom(16).hex())
    to: str | None = None
    skill: str | None = None
    kind: Kind
    text: str = ""
    """The whole reply in plain text, the card included."""
    language: Locale = "en"
    new_session: bool = False
    private: bool = False
    choices: list[str] = Field(default_factory=list)
    """What to offer as buttons. Pressing one sends its text as a message."""
    data: dict[str, Any] = Field(default_factory=dict)
    card: Card | None = None
    """The same content as `text`, in parts, for a channel that can draw more than text."""
    work: Work | None = None
    opens_subject: bool = False
    """It shows something that the next messages will be about."""

    @cached_property
    def as_json(self) -> bytes:
        """For a reply that will not change. The history and the channel then share one encoding of it."""
        return encode_json(self)

    def __copy__(self) -> Self:
        twin = super().__copy__()
        vars(twin).pop("as_json", None)
        return twin


class Exchange(BaseModel):
    """A past message with its reply."""

    at: datetime
    text: str
    attachments: list[str]
    reply: Reply
