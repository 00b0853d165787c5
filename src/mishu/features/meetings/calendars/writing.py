"""Books, moves and cancels a meeting in a CalDAV calendar."""

import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from urllib.parse import quote

from mishu.clock import Clock
from mishu.errors import MishuError
from mishu.features.meetings.calendars.editing import SeriesEditor
from mishu.features.meetings.calendars.feed import CalendarReader
from mishu.features.meetings.calendars.fetching import DavResource, fetch_caldav
from mishu.features.meetings.calendars.settings import CalendarSettings
from mishu.features.meetings.calendars.storage import read_copy
from mishu.features.meetings.calendars.syncing import Calendars
from mishu.features.meetings.importers.calendars import UNTITLED, window_around
from mishu.features.meetings.importers.events import read_series
from mishu.features.meetings.importers.series import series_key
from mishu.features.meetings.invitations.events import EventIdentity, MeetingNames
from mishu.features.meetings.invitations.writing import calendar_text, event_component
from mishu.features.meetings.scheduling.changes import BookingChange, MeetingOwner
from mishu.features.meetings.scheduling.errors import (
    KeptElsewhereError,
    OutcomeUnknownError,
    RoomTakenError,
    unreachable,
)
from mishu.features.meetings.storage import MeetingRecord
from mishu.language.folding import search_key
from mishu.refusals import ConflictError, ServiceError
from mishu.remote.client import Client, RemoteError, UnsentError, status_error
from mishu.tables.faults import BadValueError, ImportFileError

logger = logging.getLogger(__name__)

# A server may place an event that has no zone in another zone than Mishu does.
_MARGIN = timedelta(days=1)


@dataclass(frozen=True)
class _ServerMeeting:
    """A meeting as the server has it."""

    resource: DavResource
    editor: SeriesEditor
    meeting: MeetingRecord


@dataclass(frozen=True)
class CalendarWriter:
    calendars: Calendars
    owner: MeetingOwner
    reader: CalendarReader
    clock: Clock

    @property
    def _settings(self) -> CalendarSettings:
        return self.reader.settings

    def write(self, change: BookingChange, is_repeat: bool) -> BookingChange:
        meeting_id = change.after.id if change.before else series_key(change.uid)
        try:
            entries = self._fetch(change)
        except RemoteError as error:
            raise unreachable(self.owner, error) from error
        entry = entries.get(meeting_id)
        if not (is_repeat and entry and _shows(entry.meeting, change)):
            entry = self._change(change, meeting_id, entries)
        self.calendars.store_written(self.owner.name, entry.meeting, self.clock())
        return replace(change, after=replace(change.after, id=meeting_id), identity=entry.editor.identity())

    def _change(self, change: BookingChange, meeting_id: str, entries: dict[str, _ServerMeeting]) -> _ServerMeeting:
        after, entry = change.after, entries.get(meeting_id)
        with self.calendars.database.read() as connection:
            names = MeetingNames.read(connection, change.before, after)
            known = read_copy(connection, self.owner.name, meeting_id)
        if (entry and entry.meeting) != known:
            raise self._after_sync(change.at, ConflictError("meeting_changed"))
        if any(key != meeting_id and after.clashes_with(each.meeting) for key, each in entries.items()):
            raise self._after_sync(change.at, RoomTakenError(names.place(after) or ""))
        identity = EventIdentity(change.uid)
        event = names.event(after, identity, change.at)
        if entry and change.before:
            others = self._others(entry.resource, meeting_id, change.at)
            text = entry.editor.apply(names.event(change.before, identity, change.at), event)
            resource, condition = replace(entry.resource, text=text), {"If-Match": entry.resource.etag}
        else:
            # Mishu mails the invitations, so the server is asked not to.
            text, others = calendar_text([event_component(event, schedule_agent="CLIENT")]), []
            url = f"{self._settings.url.rstrip('/')}/{quote(change.uid.replace('@', '-'))}.ics"
            resource, condition = DavResource(url, "", text), {"If-None-Match": "*"}
        # The new text is read back first, since some series can't be changed in one occurrence alone.
        written = self._read(resource, self._window(change)).get(meeting_id)
        is_exact = (
            written and _shows(written.meeting, change) and self._others(resource, meeting_id, change.at) == others
        )
        if not (written and is_exact and all(condition.values()) and self._settings.is_own_url(resource.url)):
            raise KeptElsewhereError(self.owner)
        self._put(resource, condition, change, meeting_id)
        return written

    def _put(self, resource: DavResource, condition: dict[str, str], change: BookingChange, meeting_id: str) -> None:
        headers = condition | {"Content-Type": "text/calendar; charset=utf-8"}
        try:
            status = Client(self._settings).send("PUT", resource.url, headers, content=resource.text).status
            if status == 412:
                raise self._after_sync(change.at, ConflictError("meeting_changed"))
            if 400 <= status < 500:
                logger.warning("The calendar %s: %s", self.owner.name, status_error(self._settings, status))
                raise ConflictError("outside_refused", name=self.owner.name, reason=f"HTTP {status}")
            if not 200 <= status < 300:
                raise status_error(self._settings, status)
        except UnsentError as error:
            raise unreachable(self.owner, error) from error
        except RemoteError as error:
            with suppress(RemoteError):
                if (entry := self._fetch(change).get(meeting_id)) and _shows(entry.meeting, change):
                    return
            raise OutcomeUnknownError(self.owner, error) from error

    def _fetch(self, change: BookingChange) -> dict[str, _ServerMeeting]:
        window = self._window(change)
        found = (self._read(resource, window) for resource in fetch_caldav(self._settings, window))
        return {key: entry for entries in found for key, entry in entries.items()}

    def _window(self, change: BookingChange) -> tuple[datetime, datetime]:
        both = [each for each in (change.before, change.after) if each]
        return min(each.starts_at for each in both) - _MARGIN, max(each.ends_at for each in both) + _MARGIN

    def _read(self, resource: DavResource, window: tuple[datetime, datetime]) -> dict[str, _ServerMeeting]:
        """Read a resource's meetings. As in a sync, one that can't be read holds up no other."""
        zone = self.calendars.zone
        try:
            return {
                each.id: _ServerMeeting(resource, SeriesEditor(series, each, zone), self.reader.read(series, each))
                for series in read_series(Path("An event"), resource.text, "utf-8", may_be_empty=True)[0]
                for each in series.occurrences(window, zone)
            }
        except (BadValueError, ImportFileError):
            return {}

    def _others(self, resource: DavResource, meeting_id: str, now: datetime) -> list[MeetingRecord]:
        entries = self._read(resource, window_around(now, self.calendars.zone))
        return [entries[key].meeting for key in sorted(entries) if key != meeting_id]

    def _after_sync(self, now: datetime, refusal: ServiceError) -> ServiceError:
        """Catch up with the calendar, so that the person who is refused then sees why."""
        with suppress(MishuError):
            self.calendars.sync(self.owner.name, now)
        return refusal


def _shows(found: MeetingRecord, change: BookingChange) -> bool:
    """Whether a calendar's copy has the change. The meeting may have more from its copies in other calendars."""
    wanted, before = change.after, change.before or replace(change.after, room_id=None, attendee_ids=(), private=False)
    added = set(wanted.attendee_ids) - set(before.attendee_ids)
    return (
        (found.starts_at, found.ends_at, found.cancelled) == (wanted.starts_at, wanted.ends_at, wanted.cancelled)
        and search_key(found.title) == search_key(wanted.title or UNTITLED)
        and (found.room_id == wanted.room_id or before.room_id == wanted.room_id)
        and (found.private == wanted.private or before.private == wanted.private)
        and added.issubset(found.attendee_ids)
        and set(change.uninvited).isdisjoint(found.attendee_ids)
    )
