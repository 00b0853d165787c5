"""Books, moves and cancels a meeting in the booking system, on the organiser's behalf."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import tzinfo
from typing import Any

from mishu.company.office import Offices
from mishu.db.columns import ID_LENGTH
from mishu.features.meetings.booking import SearchFailedError
from mishu.features.meetings.invitations.events import MeetingNames
from mishu.features.meetings.remote_booking.settings import BookingSettings
from mishu.features.meetings.scheduling.changes import BookingChange, MeetingOwner
from mishu.features.meetings.scheduling.errors import OutcomeUnknownError, RoomTakenError, unreachable
from mishu.features.meetings.scheduling.schedule import MeetingSchedule
from mishu.features.meetings.storage import MeetingRecord
from mishu.refusals import ConflictError
from mishu.remote.calls import Caller, DeclinedError, Shape, Text
from mishu.remote.client import RemoteError, UnsentError


class _Booked(Shape):
    id: Text | None = None
    number: Text | None = None
    """An answer that is the id alone is read into this."""


@dataclass(frozen=True)
class RemoteBookingWriter:
    settings: BookingSettings
    owner: MeetingOwner
    schedule: MeetingSchedule
    offices: Offices

    def write(self, change: BookingChange, is_repeat: bool) -> BookingChange:
        meeting_id = self._outcome(change) if is_repeat else None
        if is_repeat and not meeting_id and not change.before:
            # The first try may only be slow to show, and a second would book twice.
            raise OutcomeUnknownError(self.owner, RemoteError("The booking that was sent does not show"))
        after = replace(change.after, id=meeting_id or self._send(change))
        return replace(change, after=after, invites=not self.settings.sends_invitations)

    def _send(self, change: BookingChange) -> str:
        before, after = change.before, change.after
        with self.schedule.database.read() as connection:
            names = MeetingNames.read(connection, before, after)
        try:
            if before and before not in self._listed(change, before):
                raise ConflictError("meeting_changed")
            if any(each.id != after.id and after.clashes_with(each) for each in self._listed(change, after)):
                raise RoomTakenError(names.place(after) or "")
        except SearchFailedError as error:
            raise unreachable(self.owner, error) from error
        try:
            values = _placeholders(change, names, self._zone(change))
            result = Caller(self.settings, self.settings.operations).call(change.action, values, is_write=True)
            if before:
                return after.id
            booked = result.one(_Booked) or _Booked()
            if not 0 < len(meeting_id := booked.id or booked.number or "") <= ID_LENGTH:
                raise RemoteError("Its answer has no meeting's id: check `book.result` and `book.fields`")
        except DeclinedError as declined:
            reason = declined.text or declined.code or "—"
            raise ConflictError("outside_refused", name=self.owner.name, reason=reason) from None
        except UnsentError as error:
            raise unreachable(self.owner, error) from error
        except RemoteError as error:
            if found := self._outcome(change):
                return found
            raise OutcomeUnknownError(self.owner, error) from error
        return meeting_id

    def _outcome(self, change: BookingChange) -> str | None:
        """Return the meeting's id if a search shows that the change was made."""
        after = change.after
        with suppress(SearchFailedError):
            listed = self._listed(change, after)
            if after.cancelled:
                # Some systems no longer list a cancelled meeting.
                return None if any(each.id == after.id and not each.cancelled for each in listed) else after.id
            for each in listed:
                is_same = each.id == after.id or not change.before
                if is_same and _essentials(each) == _essentials(after) and len(each.id) <= ID_LENGTH:
                    return each.id
        return None

    def _listed(self, change: BookingChange, meeting: MeetingRecord) -> list[MeetingRecord]:
        zone = self._zone(change)
        return self.schedule.remote_meetings(change.actor, meeting.starts_at.astimezone(zone), meeting.ends_at, False)

    def _zone(self, change: BookingChange) -> tzinfo:
        return self.offices.get(change.actor.office).zone


def _essentials(meeting: MeetingRecord) -> tuple[object, ...]:
    return meeting.starts_at, meeting.ends_at, meeting.room_id, meeting.title, meeting.member_ids, meeting.cancelled


def _placeholders(change: BookingChange, names: MeetingNames, zone: tzinfo) -> dict[str, Any]:
    after, invited = change.after, change.before.attendee_ids if change.before else ()
    return {
        "key": change.key,
        "employee": change.actor.id,
        "email": change.actor.email,
        "zone": str(zone),
        "id": after.id,
        "title": after.title,
        "start": after.starts_at.astimezone(zone),
        "end": after.ends_at.astimezone(zone),
        "room": names.place(after),
        "room_id": after.room_id,
        "attendees": list(after.attendee_ids),
        "added": [key for key in after.attendee_ids if key not in invited],
        "removed": list(change.uninvited),
        "private": after.private,
    }
