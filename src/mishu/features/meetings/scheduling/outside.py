"""Finds the outside system that owns a meeting or a room, and sends a change to it."""

from collections.abc import Callable, Mapping

import sqlalchemy as sa

from mishu.company.people import Person
from mishu.features.meetings.calendars.settings import CalendarSettings
from mishu.features.meetings.remote_booking.settings import BookingSettings
from mishu.features.meetings.scheduling.changes import BookingAction, MeetingOwner, OutsideWriter
from mishu.features.meetings.scheduling.queries import holding_calendars
from mishu.features.meetings.storage import MeetingRecord, read_rooms
from mishu.immutable import immutable


@immutable
class OutsideSystems:
    calendars: Mapping[str, CalendarSettings]
    booking: BookingSettings | None
    open_writer: Callable[[MeetingOwner], OutsideWriter]

    def owner(self, connection: sa.Connection, actor: Person, meeting: MeetingRecord | None) -> MeetingOwner | None:
        """Return where the actor's meeting is kept, or where a new one would be if its room has no calendar."""
        names = holding_calendars(connection, meeting.id) if meeting else []
        if names:
            name = min(names, key=lambda name: (self._rank(name, actor), not self._is_writable(name, actor)))
            return MeetingOwner("calendar", name, self._is_writable(name, actor))
        return MeetingOwner("booking_system", self.booking.host) if self.booking else None

    def room_owner(self, connection: sa.Connection, room_id: str | None) -> MeetingOwner | None:
        """Return the calendar that holds the room's bookings. A booking system holds those of every room."""
        named = {name: each for name, each in self.calendars.items() if each.room}
        if self.booking or not (named and room_id):
            return None
        # Importing the table readers at the top would slow every start.
        from mishu.features.meetings.importers.references import room_references

        rooms = room_references(read_rooms(connection))
        found = [name for name, each in named.items() if rooms.matches(each.room or "") == [room_id]]
        name = max(found, key=lambda name: named[name].writable, default=None)
        return MeetingOwner("calendar", name, named[name].writable) if name else None

    def can_write(self, owner: MeetingOwner, action: BookingAction) -> bool:
        if owner.kind == "calendar":
            return owner.is_writable
        return bool(self.booking and self.booking.operations[action].call)

    def _rank(self, name: str, actor: Person) -> int:
        """The organiser's own copy comes first, then a shared calendar's or a room's, and an attendee's last."""
        settings = self.calendars.get(name)
        if settings is None or settings.owner is None:
            return 1
        from mishu.tables.references import people_references

        return 0 if people_references([actor]).matches(settings.owner) else 2

    def _is_writable(self, name: str, actor: Person) -> bool:
        # A change to an attendee's copy would reach nobody else.
        return name in self.calendars and self.calendars[name].writable and self._rank(name, actor) < 2
