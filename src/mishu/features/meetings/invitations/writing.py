"""Writes events as iCalendar."""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from typing import Any

from icalendar import Calendar, Event, vCalAddress

from mishu.features.meetings.invitations.events import CalendarEvent, EventMember
from mishu.immutable import replace
from mishu.language.printable import printable


def calendar_text(events: Iterable[Any], **properties: str) -> bytes:
    """Write a calendar of VEVENT components. An underscore in a property's name stands for a hyphen."""
    calendar = Calendar()
    for name, value in ({"version": "2.0", "prodid": "-//Mishu//Mishu//EN"} | properties).items():
        calendar.add(name.replace("_", "-"), value)
    for event in events:
        calendar.add_component(event)
    text: bytes = calendar.to_ical()
    return text


def invitation_text(event: CalendarEvent, method: str, sender: str) -> bytes:
    """Write an invitation that is mailed from `sender` on the organiser's behalf."""
    own = f"mailto:{sender}"
    organizer = event.organizer or EventMember("", "", own)
    # Mail clients take an invitation only from an organiser with an email address.
    organizer = organizer if organizer.address.startswith("mailto:") else replace(organizer, address=own)
    component = event_component(replace(event, organizer=organizer))
    if organizer.address != own:
        component["ORGANIZER"].params["SENT-BY"] = own
    return calendar_text([component], method=method)


def event_component(event: CalendarEvent, **member_parameters: str) -> Any:
    identity, component = event.identity, Event()
    properties = {
        "UID": identity.uid,
        "SEQUENCE": identity.sequence,
        "RECURRENCE-ID": identity.recurrence_id and _date_or_time(identity.recurrence_id),
        "DTSTAMP": event.changed_at.astimezone(UTC),
        "DTSTART": event.start.astimezone(UTC),
        "DTEND": event.end.astimezone(UTC),
        "SUMMARY": one_line(event.title),
        "LOCATION": one_line(event.place or ""),
        "DESCRIPTION": identity.description,
        "STATUS": event.status,
        "CLASS": "PRIVATE" if event.private else None,
        "ORGANIZER": event.organizer and _address(event.organizer, member_parameters),
    }
    for name, value in properties.items():
        if value not in (None, ""):
            component.add(name, value)
    for member in event.attendees:
        component.add("ATTENDEE", attendee(member, **member_parameters))
    return component


def attendee(member: EventMember, **parameters: str) -> Any:
    # No reply is asked for, since Mishu reads no mail.
    return _address(member, {"role": "REQ-PARTICIPANT", "partstat": "NEEDS-ACTION", "rsvp": "FALSE"} | parameters)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _date_or_time(text: str) -> date:
    return datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)


def _address(member: EventMember, parameters: dict[str, str]) -> Any:
    given = parameters | {"cn": one_line(member.name)}
    return vCalAddress(member.address, params={name.replace("_", "-"): value for name, value in given.items() if value})
