"""The sample company's rooms and meetings."""

from collections.abc import Iterator
from datetime import date, datetime, time
from pathlib import Path

from mishu.assistant import Assistant
from mishu.cli.demo.sample import sample_day, sample_people, sample_rows
from mishu.features.meetings.invitations.notices import notify_attendees
from mishu.features.meetings.scheduling.changes import BookingChange
from mishu.features.meetings.storage import MeetingRecord, RoomRecord, save_meetings, save_rooms

_FOLDER = Path(__file__).parent
_JUST_BOOKED = "行動版上線檢查"


def seed(assistant: Assistant, now: datetime) -> None:
    rooms = [RoomRecord(row["id"], row["name"], int(row["capacity"])) for row in sample_rows(_FOLDER / "rooms.csv")]
    meetings = list(sample_meetings(assistant, now.date()))
    with assistant.database.write() as connection:
        save_rooms(connection, rooms)
        save_meetings(connection, meetings)
        latest = next(each for each in meetings if each.title == _JUST_BOOKED)
        organizer = sample_people()[latest.organizer_id or ""]
        notify_attendees(assistant, connection, BookingChange(latest.id, organizer, None, latest, now))


def sample_meetings(assistant: Assistant, today: date) -> Iterator[MeetingRecord]:
    offices = {person.id: assistant.offices.get(person.office) for person in sample_people().values()}
    for number, row in enumerate(sample_rows(_FOLDER / "meetings.csv"), 1):
        office, day, flags = offices[row["organizer"]], sample_day(row, today), row["flags"].split()
        # `always` keeps the meetings that the example sentences look for, even on a holiday.
        if office.shifts(day) or "always" in flags:
            yield MeetingRecord(
                id=f"M{number:03}",
                title=row["title"],
                starts_at=datetime.combine(day, time.fromisoformat(row["start"]), office.zone),
                ends_at=datetime.combine(day, time.fromisoformat(row["end"]), office.zone),
                room_id=row["room"],
                organizer_id=row["organizer"],
                attendee_ids=tuple(row["attendees"].split()),
                cancelled="cancelled" in flags,
                approval=row["approval"] or "NOT_NEED_AUDIT",
                private="private" in flags,
            )
