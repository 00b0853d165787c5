"""The interface of whatever reads a message for its intent and roles: the encoder, or a language model."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Protocol

from mishu.immutable import immutable


class Screen(StrEnum):
    """What the person is looking at as they write."""

    NONE = "none"
    DRAFT = "draft"
    SEARCH = "search"
    BOOKING = "booking"
    SUBMITTED = "submitted"


class MentionRole(StrEnum):
    """What a mention of a time, length, person, room, type, status or topic is for."""

    WANT = "want"
    """The request is for this: a period, a filter, an attendee, a new value, the part that stays."""
    DROP = "drop"
    """It is ruled out: negated, excepted, corrected, or the old value."""
    EITHER = "either"
    """It is one of several alternatives."""
    STORY = "story"
    """It belongs to the reason or the background, and sets nothing."""
    BACK = "back"
    """The person is at work again then."""
    LEAVE_AT = "leave_at"
    """The person leaves work early then."""
    DEPUTY = "deputy"
    ORGANISER = "organiser"
    OTHER = "other"
    """It matters to the writer in some other way, such as a person to notify."""
    LIFT = "lift"
    """It is the name of a filter or field that is to be cleared."""


@immutable
class IntentGuess:
    name: str
    """One of the intents that `training/roles/README.md` lists."""
    confidence: float


@immutable
class RoleGuess:
    """The role of `text[start:end]`."""

    start: int
    end: int
    role: MentionRole
    confidence: float


class MessageReading(Protocol):
    """What a reader found in one message.

    Offsets count characters of the given text, and a confidence is the chance of being right.
    """

    @property
    def intents(self) -> Sequence[IntentGuess]:
        """The intent of each request in the message, in order: one, or two."""

    @property
    def second_request_at(self) -> int | None:
        """Where the second request begins, if there is one."""

    @property
    def mentions(self) -> Sequence[RoleGuess]:
        """The mentions that the reader itself sees, in order, including any that the grammar missed."""

    def role_of(self, start: int, end: int) -> RoleGuess | None:
        """The role of a span, given that it is a mention. None if the reader has nothing to say about it."""


class RoleReader(Protocol):
    def read(self, text: str, screen: Screen, shown: str = "") -> MessageReading | None:
        """None if the reader is not available, or the text is empty or too long for it.

        `shown` is the draft or the filters on the screen, for a reader that can make use of them.
        """
