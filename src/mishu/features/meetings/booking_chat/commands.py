"""What a message can ask of the booking skill. Times stay unresolved, since they may count from the meeting meant."""

from collections.abc import Mapping
from typing import Literal

from mishu import when
from mishu.immutable import immutable

TimeUse = Literal["set", "whole", "end", "later", "earlier", "longer", "shorter", "background", "excluded"]
RoomWish = Literal["bigger", "smaller", "any", "other", "none", "that"]


@immutable
class TimeWords:
    expression: when.Expression
    use: TimeUse = "set"
    corrects: bool = False
    """It takes the place of an earlier time in the same message."""


@immutable
class InvitedName:
    typed: str
    candidates: tuple[str, ...]
    """The ids of those whom the words fit."""


@immutable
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


@immutable
class MeetingReference:
    """The words that say which meeting is meant."""

    times: tuple[TimeWords, ...] = ()
    titles: tuple[str, ...] = ()
    rooms: tuple[str, ...] = ()
    people: tuple[InvitedName, ...] = ()
    pointer: int | Literal["shown", "last", "next"] | None = None
    """A position in the last list, the meeting on screen, the one just booked, or the person's next."""


@immutable
class Book:
    words: BookingWords


@immutable
class EditBooking:
    words: BookingWords


@immutable
class ChangeMeeting:
    action: Literal["move", "cancel"]
    which: MeetingReference
    words: BookingWords = BookingWords()


@immutable
class AskFree:
    kind: Literal["rooms", "time"]
    words: BookingWords
    with_asker: bool = False
    follows: bool = False
    """It changes the last question, and keeps the rest of it."""
    adds: bool = False
    """Its people join those of the last question."""
    asks_when: bool = False


@immutable
class FillForm:
    values: Mapping[str, str]


@immutable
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
