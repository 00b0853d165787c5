"""Reads an iCalendar file into series of dated occurrences."""

import re
import threading
import warnings
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from pathlib import Path
from typing import Any

import recurring_ical_events
from icalendar import Calendar
from icalendar.timezone import tzp

from mishu.features.meetings.importers.event_times import every, instant, normalized
from mishu.features.meetings.importers.series import series_key
from mishu.features.meetings.importers.zones import named_zone
from mishu.tables.dates import YEARS
from mishu.tables.faults import BadValueError, ImportFileError, quoted
from mishu.tables.files import decode
from mishu.tables.messages import message

_FOLD = re.compile(rb"(?:\r\n?|\n)[ \t]")
_REPEAT_LINE = re.compile(r"(RRULE|RDATE|EXDATE)[;:]", re.IGNORECASE)
_PARSING = threading.Lock()


@dataclass(frozen=True, slots=True)
class Occurrence:
    id: str
    starts_at: datetime
    ends_at: datetime
    event: Any


@dataclass(frozen=True, slots=True)
class Series:
    """The events that share a UID: one meeting, or a rule with its exceptions."""

    id: str
    calendar: Any
    events: list[Any]

    @property
    def masters(self) -> list[Any]:
        return [event for event in self.events if "RECURRENCE-ID" not in event]

    @property
    def master(self) -> Any:
        """The latest revision of the series' main event. None if the file holds only exceptions."""
        return max(self.masters, key=revision, default=None)

    @property
    def repeats(self) -> bool:
        return self.master is not None and ("RRULE" in self.master or "RDATE" in self.master)

    @property
    def is_private(self) -> bool:
        return self.master is not None and is_marked_private(self.master)

    def occurrences(self, window: tuple[datetime, datetime], zone: tzinfo) -> list[Occurrence]:
        """List the occurrences. The window limits a repeating series, but not a single event."""
        try:
            alone = Calendar({key: self.calendar[key] for key in ("CALSCALE",) if key in self.calendar})
            for event in normalized(self.events, zone, self._calendar_zone()):
                alone.add_component(event)
            span = window if self.repeats else (date(YEARS[0], 1, 1), date(YEARS[-1], 12, 31))
            return [self._occurrence(event, zone) for event in recurring_ical_events.of(alone).between(*span)]
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError) as error:
            raise BadValueError(message("unreadable-times", cause=quoted(str(error)))) from error

    def _calendar_zone(self) -> tzinfo | None:
        name = first_text(self.calendar, "X-WR-TIMEZONE")
        if name and not named_zone(name):
            raise BadValueError(message("unknown-calendar-zone", zone=quoted(name)))
        return named_zone(name) if name else None

    def _occurrence(self, event: Any, zone: tzinfo) -> Occurrence:
        occurrence_id = self.id
        if self.repeats or len(self.masters) < len(self.events):
            # The id uses the time that the rule gave it, which stays the same when this occurrence is moved.
            occurrence_id += f"-{instant(event['RECURRENCE-ID'].dt, zone).astimezone(UTC):%Y%m%dT%H%M%SZ}"
        return Occurrence(occurrence_id, instant(event["DTSTART"].dt, zone), instant(event["DTEND"].dt, zone), event)


def series_id(meeting_id: str) -> str:
    return "-".join(meeting_id.split("-")[:2])


def read_series(
    path: Path, content: bytes, encoding: str | None, may_be_empty: bool = False
) -> tuple[list[Series], list[str]]:
    # Some programs fold a long line in the middle of a character.
    text, notes = decode(path, _FOLD.sub(b"", content), encoding)
    if not text.lstrip().upper().startswith("BEGIN:VCALENDAR"):
        raise ImportFileError(message("not-a-calendar", path=str(path)))
    lines = [line.rstrip() for line in re.split(r"\r\n?|\n", text.strip())]
    try:
        calendars = [calendar for part in _split(lines) for calendar in _parse(part)]
    except Exception as error:  # Broken zones and parameters raise more than ValueError.
        raise ImportFileError(message("damaged-calendar", path=str(path), cause=quoted(str(error)))) from error
    found: dict[str, Series] = {}
    for calendar in calendars:
        for event in calendar.walk("VEVENT"):
            key = series_key(str(event.get("UID") or f"{event.get('SUMMARY')} {event.get('DTSTART')}"))
            found.setdefault(key, Series(key, calendar, [])).events.append(event)
    if sum(line.upper() == "BEGIN:VCALENDAR" for line in lines) != len(calendars):
        raise ImportFileError(message("calendar-cut-short", path=str(path)))
    if not found and not may_be_empty:
        raise ImportFileError(message("no-events", path=str(path)))
    return list(found.values()), notes


def first_text(component: Any, name: str) -> str:
    return str(next(iter(every(component, name)), "")).strip()


def is_marked_private(event: Any) -> bool:
    return first_text(event, "CLASS").upper() not in ("", "PUBLIC")


def revision(event: Any) -> int:
    number = event.get("SEQUENCE")
    return number if isinstance(number, int) else 0


def _split(lines: list[str]) -> list[list[str]]:
    """Split the lines by calendar, dropping the spaces and empty rules that some programs write."""
    parts: list[list[str]] = []
    for line in lines:
        if line.upper() == "BEGIN:VCALENDAR" or not parts:
            parts.append([])
        if not _REPEAT_LINE.match(line):
            parts[-1].append(line)
            continue
        head, colon, value = line.rpartition(":")
        if value := "".join(value.split()).strip(";,"):
            parts[-1].append(head + colon + value)
    return parts


def _parse(lines: list[str]) -> list[Any]:
    with _PARSING, warnings.catch_warnings(action="ignore"):
        # The library keeps zones by name for the whole process, but one calendar's name means nothing in another.
        tzp.use_zoneinfo()
        return Calendar.from_ical("\r\n".join([*lines, ""]).encode(), multiple=True)
