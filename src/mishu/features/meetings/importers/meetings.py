"""Imports meetings from a table, and passes an iCalendar file to its own importer."""

from dataclasses import replace
from datetime import datetime, timedelta, tzinfo
from functools import partial
from pathlib import Path
from typing import Any

from mishu.assistant import Assistant
from mishu.company.directory import read_people
from mishu.company.office import Offices
from mishu.db.database import Database
from mishu.db.optimistic import DeferringDatabase
from mishu.features.meetings.components import MEETINGS_CHANGED
from mishu.features.meetings.importers.preview import preview_meetings
from mishu.features.meetings.importers.references import room_references
from mishu.features.meetings.storage import MeetingRecord, read_meetings, read_rooms, save_imported
from mishu.tables import values
from mishu.tables.dates import DateReader
from mishu.tables.files import read_file
from mishu.tables.importer import ImportRequest, StagedImport, TableImporter
from mishu.tables.messages import message
from mishu.tables.options import DEFAULT_OPTIONS, ImportOptions, ImportReport
from mishu.tables.references import References, people_references
from mishu.tables.table import TableRow, read_table
from mishu.tables.vocabulary import meanings, word_key

# This maps each column to its field, and to the value that the field gets when the cell is cleared.
_FIELDS: dict[str, tuple[str, object]] = {
    "title": ("title", ""),
    "organizer": ("organizer_id", None),
    "attendees": ("attendee_ids", ()),
    "approval": ("approval", "NOT_NEED_AUDIT"),
}


def import_meetings(
    database: Database, offices: Offices, path: Path, options: ImportOptions = DEFAULT_OPTIONS
) -> ImportReport:
    content = read_file(path)
    if path.suffix.lower() == ".ics" or b"BEGIN:VCALENDAR" in content[:32].upper():
        from mishu.features.meetings.importers.calendars import import_calendar

        return import_calendar(database, offices.main.zone, path, content, options)
    table = read_table("meetings", path, content, options)
    rows = table.rows_by_id()
    dates = DateReader(table.texts("date", "start", "end_date", "end"), options.date_order)
    periods = {meeting_id: _period(row, dates, offices.main.zone) for meeting_id, row in rows.items()}
    with database.write() as connection:
        people, rooms = people_references(read_people(connection)), room_references(read_rooms(connection))
        stored = {meeting.id: meeting for meeting in read_meetings(connection, list(rows))}
        meetings = []
        for meeting_id, row in rows.items():
            change = _private_and_cancelled(row, meeting_id not in stored) | _details(row, people) | _place(row, rooms)
            if period := periods[meeting_id]:
                meeting = stored.get(meeting_id) or MeetingRecord(meeting_id, "", *period)
                meetings.append(replace(meeting, starts_at=period[0], ends_at=period[1], **change))
        table.faults.raise_any()
        kept = save_imported(connection, meetings)
    notes = [message("kept-bookings", count=kept)] if kept else []
    return ImportReport(len(rows) - len(stored), len(stored), [*table.notes, *notes])


def _details(row: TableRow, people: References) -> dict[str, Any]:
    parsers = {"title": values.title, "organizer": people.one, "attendees": people.many, "approval": values.approval}
    found = row.changes(parsers)
    return {field: found[column] or cleared for column, (field, cleared) in _FIELDS.items() if column in found}


def _private_and_cancelled(row: TableRow, is_new: bool) -> dict[str, Any]:
    """Read whether the row's meeting is private, and whether it is cancelled."""
    found: dict[str, Any] = {}
    # A column headed only "status" may mix cancellations with the stages of approval.
    if approval := meanings("values", "approval").get(word_key(row.cells.get("cancelled_status", ""))):
        found["approval"] = approval
        row = replace(row, cells=row.cells | {"cancelled_status": ""})
    found |= {question: said for question in ("private", "cancelled") if (said := row.answer(question)) is not None}
    # Under "public", people tick the public meetings and leave the others empty.
    if is_new and "not_private" in row.cells:
        found.setdefault("private", True)
    if values.title_says_cancelled(row.cells["title"]):
        found["cancelled"] = True
    return found


def _place(row: TableRow, rooms: References) -> dict[str, Any]:
    """Read the row's place, which is a listed room or some other location, never both."""
    found = row.changes({"room": rooms.one, "location": values.line})
    if room_id := found.get("room"):
        return {"room_id": room_id, "location": None}
    if location := found.get("location"):
        listed = rooms.matches(location)
        return {"room_id": listed[0], "location": None} if len(listed) == 1 else {"room_id": None, "location": location}
    return dict.fromkeys(["room_id", "location"] if "location" in found else ["room_id"] if found else [])


def _period(row: TableRow, dates: DateReader, zone: tzinfo) -> tuple[datetime, datetime] | None:
    """Read a row's start and end, or report its fault and return None."""
    start, end = row.read("start", dates.moment), row.read("end", dates.moment)
    first_day, last_day = row.read("date", dates.day), row.read("end_date", dates.day)
    if not start or not end:
        return None
    first_day = start.day or first_day
    if not first_day:
        row.fault("start", message("no-date"))
        return None
    if (start.clock is None) != (end.clock is None):
        row.fault("start" if start.clock is None else "end", message("no-clock"))
        return None
    starts_at = start.on(first_day, zone)
    ends_at = end.on(end.day, zone) if end.day else end.on(last_day or first_day, start.zone or zone)
    if ends_at < starts_at:
        row.fault("end", message("before-start", start=f"{starts_at:%Y-%m-%d %H:%M}"))
        return None
    return starts_at, ends_at + timedelta(days=1 if end.clock is None else 0)


def _stage(assistant: Assistant, database: DeferringDatabase, request: ImportRequest) -> StagedImport:
    report = import_meetings(database, assistant.offices, request.only_path, request.options)
    return StagedImport(report, partial(preview_meetings, assistant, database.connection))


IMPORTER = TableImporter(_stage, after_commit=MEETINGS_CHANGED.call)
