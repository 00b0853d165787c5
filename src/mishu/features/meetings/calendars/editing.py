"""Changes one meeting in a calendar's own text, and leaves all that Mishu does not know of as it is."""

from copy import deepcopy
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from typing import Any

from icalendar import vDDDTypes

from mishu.features.meetings.importers.calendars import attendee_email, is_room
from mishu.features.meetings.importers.event_times import every, instant
from mishu.features.meetings.importers.events import Occurrence, Series, first_text, revision
from mishu.features.meetings.invitations.events import CalendarEvent, EventIdentity
from mishu.features.meetings.invitations.writing import attendee, one_line

_REPEATS = ("RRULE", "RDATE", "EXDATE", "EXRULE")


@dataclass(frozen=True)
class SeriesEditor:
    series: Series
    occurrence: Occurrence
    zone: tzinfo

    def apply(self, before: CalendarEvent, after: CalendarEvent) -> bytes:
        """Make the change in the series, and return its calendar's new text."""
        sequence = max(map(revision, self.series.events)) + 1
        event = self._stored_event() or self._new_exception()
        if (after.start, after.end) != (before.start, before.end):
            _set_times(event, after.start, after.end)
        if after.title != before.title:
            _set(event, "SUMMARY", one_line(after.title))
        if after.place != before.place:
            _set(event, "LOCATION", one_line(after.place or ""))
            event["ATTENDEE"] = [each for each in every(event, "ATTENDEE") if not is_room(each)]
        if after.private != before.private:
            _set(event, "CLASS", "PRIVATE" if after.private else "PUBLIC")
        if after.status == "CANCELLED":
            _set(event, "STATUS", after.status)
        _set_attendees(event, before, after)
        _set(event, "SEQUENCE", sequence)
        for name in "DTSTAMP", "LAST-MODIFIED":
            _set(event, name, after.changed_at.astimezone(UTC))
        text: bytes = self.series.calendar.to_ical()
        return text

    def identity(self) -> EventIdentity:
        event, slot = self.occurrence.event, self._slot
        slot = slot.astimezone(UTC) if isinstance(slot, datetime) else slot
        written = vDDDTypes(slot).to_ical().decode() if slot else None
        return EventIdentity(first_text(event, "UID"), revision(event), written, first_text(event, "DESCRIPTION"))

    @property
    def _slot(self) -> date | None:
        """The time that the series' rule gave this occurrence. None for a single event."""
        return None if self.occurrence.id == self.series.id else self.occurrence.event["RECURRENCE-ID"].dt

    def _stored_event(self) -> Any:
        if (slot := self._slot) is None:
            return self.series.master
        zone = getattr(slot, "tzinfo", None) or self.zone
        exceptions = [each for each in self.series.events if "RECURRENCE-ID" in each]
        own = [each for each in exceptions if instant(each["RECURRENCE-ID"].dt, zone) == instant(slot, zone)]
        return max(own, key=revision, default=None)

    def _new_exception(self) -> Any:
        event, found = deepcopy(self.series.master), self.occurrence.event
        for name in (*_REPEATS, "DURATION"):
            event.pop(name, None)
        model = event["DTSTART"]
        for name in "RECURRENCE-ID", "DTSTART", "DTEND":
            event[name] = _written_like(model, found[name].dt)
        self.series.calendar.add_component(event)
        return event


def _written_like(model: Any, value: date) -> Any:
    """Write a time in the form of another. One that has no zone is given in the zone that it was read in."""
    if isinstance(value, datetime) and isinstance(model.dt, datetime):
        value = value.astimezone(model.dt.tzinfo) if model.dt.tzinfo else value.replace(tzinfo=None)
    written = vDDDTypes(value)
    written.params.update(model.params)
    return written


def _set_times(event: Any, start: datetime, end: datetime) -> None:
    model = event["DTSTART"]
    event.pop("DURATION", None)
    for name, value in ("DTSTART", start), ("DTEND", end):
        has_zone = getattr(model.dt, "tzinfo", None)
        event[name] = _written_like(model, value) if has_zone else vDDDTypes(value.astimezone(UTC))


def _set_attendees(event: Any, before: CalendarEvent, after: CalendarEvent) -> None:
    added = [each for each in after.attendees if each not in before.attendees]
    # An added person's old line is replaced, since it says that they declined.
    changed = {attendee_email(each.address) for each in {*before.attendees} ^ {*after.attendees}}
    kept = [each for each in every(event, "ATTENDEE") if attendee_email(each) not in changed]
    event["ATTENDEE"] = kept + [attendee(each, schedule_agent="CLIENT") for each in added]


def _set(event: Any, name: str, value: object) -> None:
    event.pop(name, None)
    if value:
        event.add(name, value)
