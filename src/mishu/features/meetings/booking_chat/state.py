"""What is remembered of a booking between turns. It is stored as JSON, so a new field needs a default."""

from datetime import datetime, tzinfo
from typing import Literal

from pydantic import BaseModel, Field

from mishu.features.meetings.booking_chat.commands import InvitedName
from mishu.features.meetings.booking_chat.parser import Topic
from mishu.features.meetings.booking_chat.slots import TimeSlot
from mishu.features.meetings.scheduling.changes import BookingAction
from mishu.features.meetings.scheduling.service import BookingRequest
from mishu.features.meetings.storage import MeetingRecord
from mishu.immutable import immutable, replace


@immutable
class BookingDraft:
    action: BookingAction
    meeting: MeetingRecord | None = None
    """The meeting to move or cancel, as it stood."""
    slots: tuple[TimeSlot, ...] = (TimeSlot(),)
    """More than one, until the person says which."""
    room_ids: tuple[str, ...] = ()
    """The rooms that were asked for, any of which will do."""
    room_choice: Literal["smallest", "ask", "none"] = "smallest"
    """How the room is chosen if none was asked for."""
    location: str | None = None
    unknown_room: str | None = None
    avoided_room_ids: tuple[str, ...] = ()
    seats: int | None = None
    least_capacity: int = 0
    title: str = ""
    attendee_ids: tuple[str, ...] = ()
    open_names: tuple[InvitedName, ...] = ()
    """Names that fit several people."""
    private: bool = False

    @classmethod
    def of(cls, action: BookingAction, meeting: MeetingRecord, zone: tzinfo) -> "BookingDraft":
        return cls(
            action,
            meeting,
            (TimeSlot.between(meeting.starts_at.astimezone(zone), meeting.ends_at.astimezone(zone)),),
            room_ids=(meeting.room_id,) if meeting.room_id else (),
            room_choice="smallest" if meeting.room_id else "none",
            location=meeting.location,
            title=meeting.title,
            attendee_ids=meeting.attendee_ids,
            private=meeting.private,
        )

    @property
    def meeting_id(self) -> str | None:
        return self.meeting.id if self.meeting else None

    @property
    def headcount(self) -> int:
        return max(self.seats or 0, len(self.attendee_ids) + 1)


@immutable
class Enquiry:
    """A question about what is free."""

    kind: Literal["rooms", "time"]
    booking: BookingDraft
    """Its times, rooms and people, as the booking that it may lead to."""
    with_asker: bool = True
    excluded: tuple[TimeSlot, ...] = ()
    draft: BookingDraft | None = None
    """The draft that it is about, if it was asked over one."""

    def as_booking(self) -> BookingDraft:
        """A question about other people does not invite them to a draft."""
        if self.draft is None:
            return self.booking
        rooms = self.booking.room_ids or (self.draft.room_ids if self.kind == "time" else ())
        return replace(self.booking, attendee_ids=self.draft.attendee_ids, room_ids=rooms)


class BookingState(BaseModel):
    draft: BookingDraft | None = None
    earlier: list[BookingDraft] = Field(default_factory=list)
    previewed: BookingRequest | None = None
    key: str = ""
    in_doubt: BookingDraft | None = None
    """A draft that an outside system may have taken. It is previewed unchanged, though its own room may look taken."""
    enquiry: Enquiry | None = None
    topic: Topic | None = None
    asked: str | None = None
    options: dict[str, BookingDraft | Enquiry] = Field(default_factory=dict)
    """What each choice of the last reply stands for."""
    last: tuple[str, datetime] | None = None
    """The id and start of the meeting last booked or moved."""
