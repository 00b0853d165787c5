"""Reads a fetched calendar into meetings. One bad event does not hold up the rest."""

import re
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, tzinfo
from pathlib import Path

from mishu.company.directory import read_people
from mishu.db.database import Database
from mishu.errors import MishuError
from mishu.features.meetings.calendars.fetching import fetch_caldav, fetch_feed
from mishu.features.meetings.calendars.settings import CalendarSettings
from mishu.features.meetings.importers.calendar_updates import reach
from mishu.features.meetings.importers.calendars import MeetingReader, window_around
from mishu.features.meetings.importers.events import Occurrence, Series, read_series
from mishu.features.meetings.importers.references import room_references
from mishu.features.meetings.importers.series import series_key
from mishu.features.meetings.storage import MeetingRecord, read_rooms
from mishu.tables.faults import BadValueError, ImportFileError, quoted
from mishu.tables.files import MAX_ROWS
from mishu.tables.references import References, people_references

_LEAST_REACH = timedelta(days=14)
_UID = re.compile(r"^UID:(.*?)\r?$", re.MULTILINE)


@dataclass
class CalendarContents:
    window_start: datetime
    reach: datetime | None = None
    """How far back a feed is known to go. None for CalDAV, which gives every event."""
    meetings: dict[str, MeetingRecord] = field(default_factory=dict)
    series: set[str] = field(default_factory=set)
    repeating: set[str] = field(default_factory=set)
    private: set[str] = field(default_factory=set)
    unread: set[str] = field(default_factory=set)
    """The series that could not be read. Their stored meetings are kept unchanged."""
    faults: list[str] = field(default_factory=list)


class CalendarReader:
    """Reads events into meetings, adding the owner, room and privacy that the calendar's settings give them all."""

    def __init__(self, database: Database, settings: CalendarSettings) -> None:
        with database.read() as connection:
            people, rooms = read_people(connection), room_references(read_rooms(connection))
        self.settings = settings
        self._owner = _resolve_setting("owner", settings.owner, people_references(people))
        self._room = _resolve_setting("room", settings.room, rooms)
        self._reader = MeetingReader(people, rooms)

    def read(self, series: Series, occurrence: Occurrence) -> MeetingRecord:
        meeting = self._reader.read(series, occurrence)
        attendees = {*meeting.attendee_ids, *filter(None, [self._owner])} - {meeting.organizer_id}
        private = meeting.private or self.settings.is_private
        meeting = replace(meeting, attendee_ids=tuple(sorted(attendees)), private=private)
        return replace(meeting, room_id=self._room, location=None) if self._room else meeting


def read_calendar(database: Database, settings: CalendarSettings, zone: tzinfo, now: datetime) -> CalendarContents:
    """Fetch a calendar and read its meetings, without storing them."""
    reader, window = CalendarReader(database, settings), window_around(now, zone)
    contents = CalendarContents(window[0])
    for series in _caldav_series(settings, contents) if settings.kind == "caldav" else _feed_series(settings):
        contents.series.add(series.id)
        contents.private |= {series.id} if series.is_private else set()
        try:
            found = [reader.read(series, occurrence) for occurrence in series.occurrences(window, zone)]
        except BadValueError as error:
            contents.unread.add(series.id)
            # The event is named by its UID, since its title may be private.
            contents.faults.append(f"The event with the UID {quoted(str(series.events[0].get('UID', '')))} {error}")
            continue
        contents.repeating |= {series.id} if series.repeats else set()
        contents.meetings |= {meeting.id: meeting for meeting in found}
        if len(contents.meetings) > MAX_ROWS:
            raise MishuError(f"It holds more than the limit of {MAX_ROWS:,} meetings: split it")
    if settings.kind == "ics":
        contents.reach = reach(contents.meetings.values(), now - _LEAST_REACH)
    return contents


def _feed_series(settings: CalendarSettings) -> list[Series]:
    return read_series(Path(f"The feed of {settings.host}"), fetch_feed(settings), None, may_be_empty=True)[0]


def _caldav_series(settings: CalendarSettings, contents: CalendarContents) -> list[Series]:
    found = []
    for text in (resource.text for resource in fetch_caldav(settings)):
        try:
            found += read_series(Path("An event"), text, "utf-8", may_be_empty=True)[0]
        except ImportFileError as error:
            contents.unread |= set(map(series_key, _UID.findall(re.sub(r"\r?\n[ \t]", "", text.decode()))))
            contents.faults.append(str(error))
    return found


def _resolve_setting(setting: str, name: str | None, references: References) -> str | None:
    try:
        return references.one(name) if name else None
    except BadValueError as error:
        raise MishuError(f"Its {setting} {quoted(name or '')} {error}") from error
