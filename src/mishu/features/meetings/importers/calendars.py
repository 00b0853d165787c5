"""Imports meetings from an iCalendar file."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, time, timedelta, tzinfo
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from mishu.company.directory import read_people
from mishu.company.people import Person
from mishu.db.columns import NAME_LENGTH
from mishu.db.database import Database
from mishu.features.meetings.calendars.storage import copies_of
from mishu.features.meetings.importers.calendar_updates import (
    CalendarFile,
    drop_missing,
    kept_private,
    stale_occurrences,
)
from mishu.features.meetings.importers.event_times import every
from mishu.features.meetings.importers.events import (
    Occurrence,
    Series,
    first_text,
    is_marked_private,
    read_series,
    series_id,
)
from mishu.features.meetings.importers.references import room_references
from mishu.features.meetings.importers.series import ID_PREFIX
from mishu.features.meetings.invitations.events import calendar_address
from mishu.features.meetings.storage import (
    MeetingRecord,
    booked_here,
    read_meeting_ends,
    read_meetings,
    read_rooms,
    save_imported,
)
from mishu.tables import values
from mishu.tables.faults import BadValueError, Faults, ImportFileError, quoted
from mishu.tables.files import MAX_ROWS
from mishu.tables.messages import message
from mishu.tables.options import ImportOptions, ImportReport
from mishu.tables.references import References

DAYS_BACK = 365
DAYS_AHEAD = 730
_MOST_NAMED = 20
UNTITLED = "(no title)"


def import_calendar(
    database: Database, zone: tzinfo, path: Path, content: bytes, options: ImportOptions
) -> ImportReport:
    all_series, notes = read_series(path, content, options.encoding)
    now = datetime.now(zone)
    window = window_around(now, zone)
    with database.read() as connection:
        reader = MeetingReader(read_people(connection), room_references(read_rooms(connection)))
    faults = Faults(str(path))
    meetings: dict[str, MeetingRecord] = {}
    called_public: set[str] = set()
    for number, series in enumerate(all_series, 1):
        try:
            for found in series.occurrences(window, zone):
                meetings[found.id] = reader.read(series, found)
                if first_text(found.event, "CLASS").upper() == "PUBLIC":
                    called_public.add(found.id)
        except BadValueError as error:
            first = series.events[0]
            title, uid = quoted(first_text(first, "SUMMARY")), quoted(first_text(first, "UID"))
            faults.add(number, message("bad-event", number=str(number), title=title, uid=uid, problem=error))
        if len(meetings) > MAX_ROWS:
            raise ImportFileError(message("too-many-meetings", path=str(path), limit=MAX_ROWS))
    faults.raise_any()
    if any(series.repeats for series in all_series):
        notes.append(message("repeats-imported", first=str(window[0].date()), last=str(window[1].date())))
    with database.write() as connection:
        report = _store(connection, CalendarFile(path, all_series, meetings, called_public, now), window[0])
    return replace(report, notes=notes + report.notes + reader.notes())


def window_around(now: datetime, zone: tzinfo) -> tuple[datetime, datetime]:
    today = datetime.combine(now.astimezone(zone).date(), time(), zone)
    return today - timedelta(DAYS_BACK), today + timedelta(DAYS_AHEAD)


def _store(connection: sa.Connection, file: CalendarFile, window_start: datetime) -> ImportReport:
    ends = read_meeting_ends(connection, ID_PREFIX)
    in_file = {series.id for series in file.series}
    stored = read_meetings(connection, [key for key in ends if series_id(key) in in_file])
    stale, dropped = stale_occurrences(file, ends, window_start), drop_missing(connection, file, ends)
    # An import never changes a meeting that a subscribed calendar has.
    subscribed = copies_of(connection, [*(meeting.id for meeting in stored), *dropped]).keys()
    booked = booked_here(connection)
    removed = read_meetings(connection, [k for k in (*stale, *dropped) if k not in subscribed and k not in booked])
    kept = kept_private(file, stored, stale)
    # When a series turns private, so do its past occurrences that the file leaves out.
    private_series, stale_ids = {series.id for series in file.series if series.is_private}, set(stale)
    past = [
        replace(one, private=True) for one in stored if series_id(one.id) in private_series and one.id not in stale_ids
    ]
    meetings = {meeting.id: meeting for meeting in (*past, *file.meetings.values(), *kept)}
    brought = [meeting for key, meeting in meetings.items() if key not in subscribed]
    differing = save_imported(connection, brought, [meeting.id for meeting in removed])
    added = len(file.meetings.keys() - ends.keys() - booked)
    report = ImportReport(added, len(file.meetings) - added)
    if differing:
        report.notes.append(message("kept-bookings", count=differing))
    if kept:
        report.notes.append(message("kept-private", count=len(kept)))
    if removed:
        report.notes.append(_removal_note(removed, file.now.tzinfo))
    return report


def _removal_note(removed: list[MeetingRecord], zone: tzinfo | None) -> str:
    """Write the note about removed meetings. It names each series once, by its first removed day."""
    firsts: dict[str, MeetingRecord] = {}
    for meeting in sorted(removed, key=lambda meeting: (meeting.starts_at, meeting.id)):
        firsts.setdefault(series_id(meeting.id), meeting)
    names = [
        message(
            "dated-meeting",
            title=message("private-meeting") if one.private else quoted(one.title),
            day=str(one.starts_at.astimezone(zone).date()),
        )
        for one in list(firsts.values())[:_MOST_NAMED]
    ]
    listed = [message("and-others", names=names)] if len(firsts) > _MOST_NAMED else names
    return message("removed-meetings", count=len(removed), names=listed)


class MeetingReader:
    def __init__(self, people: list[Person], rooms: References) -> None:
        self._rooms = rooms
        self._by_email: dict[str, list[str]] = {}
        for person in people:
            self._by_email.setdefault(attendee_email(calendar_address(person)), []).append(person.id)
        self._outsiders: set[str] = set()
        self._long_locations: set[str] = set()

    def read(self, series: Series, occurrence: Occurrence) -> MeetingRecord:
        event = occurrence.event
        # An exception need not repeat that its series is private or cancelled.
        both = [event] if series.master is None else [event, series.master]
        guests = [guest for guest in every(event, "ATTENDEE") if _parameter(guest, "PARTSTAT") != "DECLINED"]
        booked = [guest for guest in guests if is_room(guest)]
        location = _read(event, "LOCATION", self._location)
        room_id = self._room([location, *re.split("[;；]", location), *(_parameter(room, "CN") for room in booked)])
        title = _read(event, "SUMMARY", values.title)
        return MeetingRecord(
            id=occurrence.id,
            title=title or UNTITLED,
            starts_at=occurrence.starts_at,
            ends_at=occurrence.ends_at,
            room_id=room_id,
            location=None if room_id else location or None,
            organizer_id=next(iter(self._people(every(event, "ORGANIZER"))), None),
            attendee_ids=self._people([guest for guest in guests if guest not in booked]),
            cancelled=first_text(series.calendar, "METHOD").upper() == "CANCEL"
            or values.title_says_cancelled(title)
            or any(first_text(one, "STATUS").upper() == "CANCELLED" for one in both),
            private=any(map(is_marked_private, both)),
        )

    def notes(self) -> list[str]:
        notes: list[str] = []
        if self._outsiders:
            notes.append(message("left-out-participants", count=len(self._outsiders)))
        if self._long_locations:
            notes.append(message("shortened-locations", count=len(self._long_locations), limit=NAME_LENGTH))
        return notes

    def _people(self, addresses: list[Any]) -> tuple[str, ...]:
        found = []
        for address in addresses:
            email = attendee_email(address)
            match self._by_email.get(email, []):
                case []:
                    self._outsiders.add(email)
                case [person_id]:
                    found.append(person_id)
                case several:
                    raise BadValueError(message("shared-email", email=quoted(email), people=several))
        return tuple(found)

    def _room(self, names: list[str]) -> str | None:
        return next((matches[0] for matches in map(self._rooms.matches, names) if len(matches) == 1), None)

    def _location(self, text: str) -> str:
        """Clean a location, and shorten it if need be. A long video-call link is no reason to refuse a calendar."""
        location = values.line(text, len(text) * 3)
        if len(location) <= NAME_LENGTH:
            return location
        self._long_locations.add(location)
        return location[: NAME_LENGTH - 1] + "…"


def attendee_email(address: Any) -> str:
    stated = getattr(address, "params", {}).get("EMAIL")
    return str(stated or address).strip().lower().removeprefix("mailto:")


def is_room(address: Any) -> bool:
    return _parameter(address, "CUTYPE") in ("ROOM", "RESOURCE")


def _read(event: Any, name: str, parse: Callable[[str], str]) -> str:
    text = first_text(event, name)
    try:
        return parse(values.checked(text))
    except BadValueError as error:
        raise BadValueError(message("bad-property", name=name, value=quoted(text), problem=error)) from error


def _parameter(address: Any, name: str) -> str:
    return str(address.params.get(name, "")).upper()
