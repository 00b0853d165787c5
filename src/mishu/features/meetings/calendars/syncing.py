"""Stores a calendar's meetings, and removes those that it no longer has."""

import logging
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, tzinfo

import sqlalchemy as sa

from mishu.db.database import Database
from mishu.errors import MishuError
from mishu.features.meetings.calendars import storage as stored
from mishu.features.meetings.calendars.feed import CalendarContents, read_calendar
from mishu.features.meetings.calendars.settings import CalendarSettings
from mishu.features.meetings.importers.events import series_id
from mishu.features.meetings.storage import MeetingRecord, read_meetings, save_imported

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Synced:
    added: int = 0
    changed: int = 0
    removed: int = 0
    faults: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Calendars:
    database: Database
    settings: Mapping[str, CalendarSettings]
    zone: tzinfo
    meetings_changed: Callable[[], None]

    def sync_due(self, now: datetime) -> None:
        self.drop_unlisted()
        for name, settings in self.settings.items():
            if stored.claim(self.database, name, now, timedelta(minutes=settings.every_minutes)):
                try:
                    for fault in self.sync(name, now).faults:
                        logger.warning("The calendar %s: %s", name, fault)
                except MishuError as error:
                    logger.warning("The calendar %s stays as it was: %s", name, error)

    def sync(self, name: str, now: datetime) -> Synced:
        stored.claim(self.database, name, now, timedelta(0))
        contents = read_calendar(self.database, self.settings[name], self.zone, now)
        with self.database.write() as connection:
            stored.lock(connection)
            before = stored.read_copies(connection, name)
            # What Mishu wrote while this fetch was under way is newer than the fetch.
            contents.meetings |= {key: before[key] for key in stored.stored_since(connection, name, now)}
            gone = [each.id for each in before.values() if not _is_kept(each, contents)]
            fresh = [each for each in contents.meetings.values() if each != before.get(each.id)]
            # Stored meetings that were not read this time must still turn private when their calendar or series does.
            kept = [before[key] for key in before.keys() - contents.meetings.keys() - set(gone)]
            now_private = [
                each for each in kept if self.settings[name].is_private or series_id(each.id) in contents.private
            ]
            fresh += [replace(each, private=True) for each in now_private if not each.private]
            stored.replace_copies(connection, name, fresh, gone, now)
            stored.mark_synced(connection, name, now)
            _publish(connection, before.keys() | contents.meetings.keys())
        if fresh or gone:
            self.meetings_changed()
        added = len(contents.meetings.keys() - before.keys())
        return Synced(added, len(fresh) - added, len(gone), contents.faults)

    def store_written(self, name: str, meeting: MeetingRecord, now: datetime) -> None:
        """Store a meeting that Mishu has written to the calendar, and make a sync due, to see what the server did."""
        stored.claim(self.database, name, now - timedelta(minutes=self.settings[name].every_minutes), timedelta(0))
        with self.database.write() as connection:
            stored.lock(connection)
            stored.replace_copies(connection, name, [meeting], [], now)
            _publish(connection, [meeting.id])

    def drop_unlisted(self) -> None:
        """Delete the calendars that are no longer in the settings, with their meetings."""
        with self.database.read() as connection:
            unlisted = stored.last_synced(connection).keys() - self.settings.keys()
        for name in unlisted:
            with self.database.write() as connection:
                stored.lock(connection)
                _publish(connection, stored.drop(connection, name))
            self.meetings_changed()


def _is_kept(meeting: MeetingRecord, contents: CalendarContents) -> bool:
    series = series_id(meeting.id)
    is_history = series in contents.repeating and meeting.ends_at <= contents.window_start
    is_beyond_feed = contents.reach is not None and series not in contents.series and meeting.ends_at < contents.reach
    return meeting.id in contents.meetings or series in contents.unread or is_history or is_beyond_feed


def _publish(connection: sa.Connection, ids: Collection[str]) -> None:
    merged = {key: _merged(copies) for key, copies in stored.copies_of(connection, list(ids)).items()}
    current = {meeting.id: meeting for meeting in read_meetings(connection, list(merged))}
    changed = [meeting for key, meeting in merged.items() if meeting != current.get(key)]
    save_imported(connection, changed, [key for key in ids if key not in merged])


def _merged(copies: list[MeetingRecord]) -> MeetingRecord:
    """Merge a meeting's copies from several calendars. The last copy is the most recently changed."""
    latest = copies[-1]
    people = {person for copy in copies for person in (copy.organizer_id, *copy.attendee_ids) if person}
    room = next((copy.room_id for copy in reversed(copies) if copy.room_id), None)
    return replace(
        latest,
        attendee_ids=tuple(sorted(people - {latest.organizer_id})),
        room_id=room,
        location=None if room else latest.location,
        private=any(copy.private for copy in copies),
    )
