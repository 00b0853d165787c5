"""A change to a meeting, as those who are told of it and the outside systems that may own it see it."""

import hashlib
from datetime import datetime
from typing import Literal, Protocol

from mishu.company.people import Person
from mishu.features.meetings.invitations.events import EventIdentity
from mishu.features.meetings.storage import MeetingRecord
from mishu.immutable import immutable

BookingAction = Literal["book", "move", "cancel"]


def meeting_uid(meeting_id: str) -> str:
    """Return the meeting's iCalendar UID, which is the same in every invitation and subscription."""
    return f"{hashlib.sha256(meeting_id.encode()).hexdigest()[:32]}@mishu"


@immutable
class BookingChange:
    key: str
    """The idempotency key."""
    actor: Person
    before: MeetingRecord | None
    """None for a new booking."""
    after: MeetingRecord
    at: datetime
    sequence: int = 0
    """iCalendar's SEQUENCE: 0 for a new booking, and one more at each change."""
    identity: EventIdentity | None = None
    """Set by an outside calendar, whose event has a UID and a SEQUENCE of its own."""
    invites: bool = True
    """False if the outside system mails its own invitations."""

    @property
    def action(self) -> BookingAction:
        return "book" if self.before is None else "cancel" if self.after.cancelled else "move"

    @property
    def uid(self) -> str:
        return meeting_uid(self.after.id)

    @property
    def uninvited(self) -> tuple[str, ...]:
        """The ids of the attendees whom this change takes off the meeting."""
        invited = self.before.attendee_ids if self.before else ()
        return tuple(each for each in invited if each not in self.after.attendee_ids)


@immutable
class MeetingOwner:
    """The outside system in which a meeting is kept."""

    kind: Literal["calendar", "booking_system"]
    name: str
    """The calendar's name in the settings, or the booking system's host."""
    is_writable: bool = False
    """For a calendar, whether Mishu may make the change in it."""


class OutsideWriter(Protocol):
    """Changes meetings in one outside system."""

    def write(self, change: BookingChange, is_repeat: bool) -> BookingChange:
        """Make the change there, bring Mishu's copy up to date, and return the change with the system's ids.

        It is called with no transaction open, once Mishu's own checks have passed. A repeat may already have had its
        effect. It raises OutcomeUnknownError if this try may have had one, and another ServiceError if it has not.
        """
