"""What a message can ask of the booking skill. Times stay unresolved, since they may count from the meeting meant."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from mishu import when

TimeUse = Literal["set", "whole", "end", "later", "earlier", "longer", "shorter", "background", "excluded"]
RoomWish = Literal["bigger", "smaller", "any", "other", "none", "that"]


@dataclass(frozen=True)
class TimeWords:
    expression: when.Expression
    use: TimeUse = "set"
    corrects: bool = False
    """It takes the place of an earlier time in the same message."""


@dataclass(frozen=True)
class InvitedName:
    typed: str
    candidates: tuple[str, ...]
    """The ids of those whom the words fit."""


@dataclass(frozen=True)
class BookingWords:
    """What a message says about a meeting. A field that it does not name is empty or None."""

    times: tuple[TimeWords, ...] = ()
    keeps_weekday: bool = False
    rooms: tuple[str, ...] = ()
    """Listed rooms, any of which will do, or one name as it was typed."""
    avoided_rooms: tuple[str, ...] = ()
    room_wish: RoomWish | None = None
    seats: int | None = None
    invited: tuple[InvitedName, ...] = ()
    uninvited: tuple[InvitedName, ...] = ()
    replaces_people: bool = False
    title: str | None = None
    private: bool | None = None
    refers_to_that_day: bool = False
    """It goes on from the talk before, as 那就訂… does, so with no day of its own it is about that talk's day."""


@dataclass(frozen=True)
class MeetingReference:
    """The words that say which meeting is meant."""

    times: tuple[TimeWords, ...] = ()
    titles: tuple[str, ...] = ()
    rooms: tuple[str, ...] = ()
    people: tuple[InvitedName, ...] = ()
    pointer: int | Literal["shown", "last", "next"] | None = None
    """A position in the last list, the meeting on screen, the one just booked, or the person's next."""


@dataclass(frozen=True)
class Book:
    words: BookingWords


@dataclass(frozen=True)
class EditBooking:
    words: BookingWords


@dataclass(frozen=True)
class ChangeMeeting:
    action: Literal["move", "cancel"]
    which: MeetingReference
    words: BookingWords = BookingWords()


@dataclass(frozen=True)
class AskFree:
    kind: Literal["rooms", "time"]
    words: BookingWords
    with_asker: bool = False
    follows: bool = False
    """It changes the last question, and keeps the rest of it."""
    adds: bool = False
    """Its people join those of the last question."""
    asks_when: bool = False


@dataclass(frozen=True)
class FillForm:
    values: Mapping[str, str]


@dataclass(frozen=True)
class ChooseOption:
    label: str


Command = (
    Book
    | EditBooking
    | ChangeMeeting
    | AskFree
    | ChooseOption
    | FillForm
    | MeetingReference
    | Literal["again", "discard", "hold", "undo", "describe", "unclear", "leave_alone"]
)
