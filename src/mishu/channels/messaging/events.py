"""Incoming events and outgoing messages, in a form that fits every platform. All text is plain."""

from datetime import UTC, datetime
from typing import Literal, Self
from uuid import UUID, uuid4
from zlib import crc32

from pydantic import BaseModel, Field

from mishu.dialogue.cards import Download

_A_YEAR_AFTER_1970, _YEAR_2099 = 10**8, 4 * 10**9


class Place(BaseModel):
    """Where a message was written, or is to be sent."""

    chat: str | None = None
    """The chat's id, or None for the direct chat with `account`."""
    thread: str | None = None
    account: str = ""
    """The account that wrote the message, or that the reply is for."""
    is_group: bool = False
    answering: str | None = None
    """The id of the message that is being answered."""
    reply_token: str | None = None
    """What the platform gave for answering that message. It is used for one call, and may have expired."""


class Attachment(BaseModel):
    reference: str
    name: str
    """Empty if only the download tells it. A name with no ending gets the one that fits the content."""
    size: int = 0
    voice_seconds: float | None = None
    """The length of a voice note. None for any other file."""

    @classmethod
    def unnamed(cls, reference: str, stem: str, ending: str = "", voice_seconds: float | None = None) -> Self:
        """Name a picture or a recording that comes with no name."""
        name = f"{stem}-{crc32(reference.encode()):08x}{ending}"
        return cls(reference=reference, name=name, voice_seconds=voice_seconds)


class Post(BaseModel):
    id: str
    account: str
    author: str = ""
    text: str = ""
    at: datetime | None = None
    reply_to: str | None = None
    url: str | None = None
    edited: datetime | None = None


class Incoming(BaseModel):
    """A platform's event, translated by its adapter."""

    kind: Literal["said", "edited", "deleted", "pressed"]
    place: Place
    post: Post
    """The message. For a button press, its id is the press's own and its text is the button's reference."""
    addressed: bool = False
    """Whether it is said to Mishu. Never true for a bot's message, or two bots could answer each other for ever."""
    files: list[Attachment] = []
    is_transcribed: bool = False
    """Whether the text is the platform's own transcript of a voice note."""
    language: str = ""
    """The language of the sender's app, as an IETF tag."""
    former_chat: str | None = None
    """The group's old id, in an event that says it has a new one."""


class PlatformButton(BaseModel):
    label: str
    reference: str

    def label_within(self, longest: int) -> str:
        return self.label if len(self.label) <= longest else self.label[: longest - 1] + "…"


class OutgoingMessage(BaseModel):
    """One message, short enough for its platform, or one file."""

    place: Place
    key: UUID = Field(default_factory=uuid4)
    """The same at every attempt, for a platform that can drop a repeat."""
    text: str = ""
    """With a file, or with `only_buttons`, it is what to send in their place if the platform can't show them."""
    heading: str = ""
    """A line of the text to set in bold."""
    key_words: list[str] = []
    """Words to set in bold, as `marked_pieces` finds them."""
    tagged: str = ""
    """The name to show, if the message opens by tagging the place's account."""
    buttons: list[PlatformButton] = []
    only_buttons: bool = False
    """True if it holds the buttons of the message before it. `heading` is then a caption for them."""
    download: Download | None = None

    def as_text(self) -> Self:
        return self.model_copy(update={"buttons": [], "only_buttons": False, "download": None})


def moment(seconds: float) -> datetime | None:
    """Convert Unix time, or return None if it is implausible, as the 0 that stands for an unknown time."""
    return datetime.fromtimestamp(seconds, UTC) if _A_YEAR_AFTER_1970 < seconds < _YEAR_2099 else None
