"""Links minutes to meetings, and follows changes of those meetings' members."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

from mishu.company.people import Directory, Person
from mishu.features.meetings.api import MeetingDetails, MeetingLookup, SearchFailedError
from mishu.features.minutes.storage.links import LinkStore
from mishu.features.minutes.stored import Booking, MinutesEntry, MinutesError
from mishu.immutable import immutable

# Each check costs a call to the booking system.
_CHECKED_AT_ONCE = 20


@immutable
class MeetingLinker:
    links: LinkStore
    meetings: MeetingLookup
    directory: Directory

    def candidates(self, person: Person, day: date) -> list[Booking]:
        with _booking_errors():
            return list(map(_booking, self.meetings.on_day(person, day)))

    def link(self, person: Person, entry: MinutesEntry, meeting_id: str, day: date | None) -> Booking:
        # The meeting that the minutes are already linked to may be on another day than theirs.
        if not day and (linked := self.linked(person, entry.id)) and linked.id == meeting_id:
            day = self.meetings.day_of(person, linked.start)
        with _booking_errors():
            meeting = self.meetings.find(person, meeting_id, day or entry.day)
        if meeting is None:
            raise MinutesError("no-such-meeting", f"There is no meeting {meeting_id!r} in the calendar")
        self.links.link(entry.id, meeting)
        return _booking(meeting)

    def linked(self, person: Person, minutes_id: str) -> Booking | None:
        if not (link := self.links.get(minutes_id)) or not (meeting := link.meeting):
            return None
        # The booking system showed the meeting to the uploader, even where it does not say whether it is private.
        is_shown = meeting.is_open_to(person.id) or (meeting.is_remote and person.id == link.owner)
        return _booking(meeting) if is_shown else None

    def refresh_built_in(self) -> None:
        links = self.links.built_in()
        current = self.meetings.stored({link.meeting_id for link in links})
        for link in links:
            if (meeting := current.get(link.meeting_id)) != link.meeting:
                self.links.update(link, meeting)

    def refresh_remote(self) -> None:
        """Ask the booking system about a few links, in turn. While it is down, their members stay as they are."""
        for link in self.links.remote(_CHECKED_AT_ONCE):
            if not (known := link.meeting) or not (owner := self.directory.get(link.owner)):
                self.links.update(link, known)
                continue
            try:
                meeting = self.meetings.find_remote(owner, known.id, self.meetings.day_of(owner, known.start))
            except SearchFailedError:
                # Saving the link sends it to the back of the queue, so that one refusal does not hold up the others.
                self.links.update(link, known)
                return
            self.links.update(link, meeting or replace(known, private=True, members=frozenset()))


@contextmanager
def _booking_errors() -> Iterator[None]:
    try:
        yield
    except SearchFailedError as error:
        raise MinutesError("booking-failed", "The booking system gave no meetings: try again later") from error


def _booking(meeting: MeetingDetails) -> Booking:
    return Booking(meeting.id, meeting.title, meeting.start)
