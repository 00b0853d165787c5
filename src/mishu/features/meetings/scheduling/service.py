"""Books, moves and cancels meetings."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from mishu.company import audit
from mishu.company.directory import read_people_by_id
from mishu.company.people import Person
from mishu.db.columns import NAME_LENGTH, TITLE_LENGTH
from mishu.db.database import Database, upsert
from mishu.db.write_guard import repeatable
from mishu.errors import MishuError, OutageError
from mishu.features.meetings.importers.series import series_key
from mishu.features.meetings.scheduling.changes import BookingAction, BookingChange, MeetingOwner
from mishu.features.meetings.scheduling.errors import (
    KeptElsewhereError,
    NotOrganizerError,
    OutcomeUnknownError,
    RoomTakenError,
)
from mishu.features.meetings.scheduling.intents import (
    find_intent,
    finish_intent,
    forget_intent,
    is_room_held,
    record_intent,
)
from mishu.features.meetings.scheduling.outside import OutsideSystems
from mishu.features.meetings.scheduling.queries import room_occupancies
from mishu.features.meetings.storage import MeetingRecord, read_meetings, save_meetings
from mishu.features.meetings.tables import bookings, meetings, rooms
from mishu.immutable import immutable
from mishu.refusals import ConflictError, ForbiddenError, InvalidError, NotFoundError

LONGEST_BOOKING = timedelta(days=14)

_ID = sa.bindparam("id", type_=meetings.c.id.type)
_LOCK_MEETING = sa.select(meetings.c.id).where(meetings.c.id == _ID).with_for_update(key_share=True)
_ROOM = sa.select(rooms.c.name).where(rooms.c.id == _ID)
_LOCK_ROOM = _ROOM.with_for_update(key_share=True)
_BOOKING = sa.select(bookings).where(bookings.c.id == _ID)


@dataclass(frozen=True, slots=True)
class BookingRequest:
    """A meeting as its organiser wants it. Its times are aware."""

    start: datetime
    end: datetime
    room_id: str | None
    title: str = ""
    attendee_ids: tuple[str, ...] = ()
    private: bool = False
    location: str | None = None
    """A place that is not a listed room."""

    @classmethod
    def of(cls, meeting: MeetingRecord) -> "BookingRequest":
        times = meeting.starts_at, meeting.ends_at
        return cls(*times, meeting.room_id, meeting.title, meeting.attendee_ids, meeting.private, meeting.location)

    def applied_to(self, meeting: MeetingRecord) -> MeetingRecord:
        return replace(
            meeting,
            title=self.title,
            starts_at=self.start.replace(microsecond=0),
            ends_at=self.end.replace(microsecond=0),
            room_id=self.room_id,
            location=None if self.room_id else self.location,
            attendee_ids=tuple(sorted(set(self.attendee_ids) - {meeting.organizer_id})),
            private=self.private,
        )


@immutable
class BookingService:
    """Each write takes an idempotency key, a repeat of which does nothing more, and may raise a ServiceError.

    `seen` is the meeting as the person was shown it, from `MeetingSchedule`. If it has changed since, they are refused.
    """

    database: Database
    notify: Callable[[sa.Connection, BookingChange], object]
    """Called inside the transaction that makes a change, or that records one made in an outside system."""
    members_changed: Callable[[], object]
    outside: OutsideSystems

    def book(self, key: str, actor: Person, request: BookingRequest, now: datetime) -> MeetingRecord:
        meeting_id = "B" + _digest(actor, key)[:12].upper()
        blank = MeetingRecord(meeting_id, "", request.start, request.end, organizer_id=actor.id)
        return self._write(BookingChange(_digest(actor, key), actor, None, request.applied_to(blank), now))

    def move(
        self, key: str, actor: Person, seen: MeetingRecord, request: BookingRequest, now: datetime
    ) -> MeetingRecord:
        """Change the meeting's time, room, title or attendees."""
        moved = self._write(BookingChange(_digest(actor, key), actor, seen, request.applied_to(seen), now))
        if (moved.attendee_ids, moved.private) != (seen.attendee_ids, seen.private):
            self.members_changed()
        return moved

    def cancel(self, key: str, actor: Person, seen: MeetingRecord, now: datetime) -> MeetingRecord:
        return self._write(BookingChange(_digest(actor, key), actor, seen, replace(seen, cancelled=True), now))

    def check_allowed(
        self,
        actor: Person,
        action: BookingAction,
        meeting: MeetingRecord | None,
        now: datetime,
        request: BookingRequest | None = None,
    ) -> MeetingOwner | None:
        """Raise if the person can't do this through Mishu at all. Return the outside system that it would go to.

        With the request, its room is checked too, since a room may have a calendar of its own.
        """
        with self.database.read() as connection:
            owner = self.outside.owner(connection, actor, meeting)
            is_freed = action == "cancel" and meeting and not owner and _is_left_to(connection, actor, meeting)
            if meeting and meeting.organizer_id != actor.id and not is_freed:
                organizer = read_people_by_id(connection, [meeting.organizer_id or ""]).get(meeting.organizer_id or "")
                raise (
                    KeptElsewhereError(owner)
                    if owner and not organizer
                    else NotOrganizerError(organizer.name if organizer else None)
                )
            rooms = [request.room_id, meeting.room_id if meeting else None] if request else []
            calendars = [self.outside.room_owner(connection, room) for room in rooms if len(set(rooms)) > 1]
        if meeting and (meeting.cancelled or meeting.ends_at <= now):
            raise ConflictError("meeting_cancelled" if meeting.cancelled else "meeting_over")
        if meeting and action == "move" and not meeting.holds_room:
            # It would seem to have its new room, and hold none.
            raise ConflictError("meeting_not_granted")
        if owner and not self.outside.can_write(owner, action):
            raise KeptElsewhereError(owner)
        if calendar := next(filter(None, calendars), None):
            if meeting or not calendar.is_writable:
                raise ForbiddenError("room_has_calendar" if meeting else "room_kept_in_calendar", name=calendar.name)
            return calendar
        return owner

    def validate(self, actor: Person, seen: MeetingRecord | None, request: BookingRequest, now: datetime) -> None:
        """Raise what a booking or a move would be refused for, as far as Mishu's own records tell."""
        after = request.applied_to(seen or MeetingRecord("", "", request.start, request.end, organizer_id=actor.id))
        change = BookingChange("", actor, seen, after, now)
        with self.database.read() as connection:
            # A write that is still in doubt holds the room against everything but its own repeat.
            if not find_intent(connection, change):
                _validate(connection, change)

    def _write(self, change: BookingChange) -> MeetingRecord:
        owner = self.check_allowed(
            change.actor, change.action, change.before, change.at, BookingRequest.of(change.after)
        )
        with repeatable():
            if owner:
                return self._write_outside(owner, change)
            with self.database.write() as connection:
                return self._store(connection, change)

    def _write_outside(self, owner: MeetingOwner, change: BookingChange) -> MeetingRecord:
        if intent := self._record_intent(owner, change):
            change = replace(change, key=intent.id, after=replace(change.after, id=intent.meeting_id))
            if intent.is_done:
                return change.after
        try:
            change = self.outside.open_writer(owner).write(change, is_repeat=intent is not None)
        except MishuError as error:
            if not (intent or isinstance(error, OutcomeUnknownError | OutageError)):
                with self.database.write() as connection:
                    forget_intent(connection, change.key)
            raise
        with self.database.write() as connection:
            if (earlier := finish_intent(connection, change.key, change.after.id)) is not None:
                self._announce(connection, replace(change, sequence=earlier + (change.before is not None)))
        return change.after

    def _record_intent(self, owner: MeetingOwner, change: BookingChange) -> Any:
        """Check a new write and record it, which holds its room. For a repeat, return the earlier intent."""
        try:
            with self.database.write() as connection:
                _lock(connection, change.after)
                if intent := find_intent(connection, change):
                    return intent
                is_copied = owner.kind == "calendar" and change.before
                if is_copied and read_meetings(connection, [change.after.id]) != [change.before]:
                    raise ConflictError("meeting_changed")
                _validate(connection, change)
                record_intent(connection, change)
        except sa.exc.IntegrityError as error:
            raise OutcomeUnknownError(owner, MishuError("The same change is being sent by another request")) from error
        return None

    def _announce(self, connection: sa.Connection, change: BookingChange) -> None:
        audit.record(connection, change.actor.id, f"meeting.{change.action}", change.after.id, change.at)
        self.notify(connection, change)

    def _store(self, connection: sa.Connection, change: BookingChange) -> MeetingRecord:
        after = change.after
        _lock(connection, after)
        stored = next(iter(read_meetings(connection, [after.id])), None)
        booking = connection.execute(_BOOKING, {"id": after.id}).first()
        if stored and (change.before is None or (booking and booking.last_key == change.key)):
            return stored
        if stored != change.before:
            raise ConflictError("meeting_changed") if stored else NotFoundError("no_such_meeting")
        _validate(connection, change)
        change = replace(change, sequence=booking.sequence + 1 if booking else int(stored is not None))
        save_meetings(connection, [after])
        row = {"id": after.id, "echo_id": series_key(change.uid), "sequence": change.sequence}
        upsert(connection, bookings, [row | {"last_key": change.key, "changed_at": change.at}])
        self._announce(connection, change)
        return after


def _is_left_to(connection: sa.Connection, actor: Person, meeting: MeetingRecord) -> bool:
    """Whether the actor may cancel a leaver's meeting, which would otherwise hold its room for good."""
    if meeting.organizer_id in (None, actor.id):
        return False
    staying = {key for key, person in read_people_by_id(connection, meeting.member_ids).items() if person.active}
    return meeting.organizer_id not in staying and (actor.id in staying or not (staying or meeting.private))


def _lock(connection: sa.Connection, meeting: MeetingRecord) -> None:
    # Every writer locks the meeting before the room, so none waits for another in a circle.
    connection.execute(_LOCK_MEETING, {"id": meeting.id})
    connection.execute(_LOCK_ROOM, {"id": meeting.room_id})


def _validate(connection: sa.Connection, change: BookingChange) -> None:
    before, after = change.before, change.after
    if after.cancelled:
        return
    if after.ends_at <= after.starts_at:
        raise InvalidError("booking_backwards")
    if after.ends_at <= change.at:
        raise InvalidError("booking_past")
    if after.ends_at - after.starts_at > LONGEST_BOOKING:
        raise InvalidError("booking_too_long", days=LONGEST_BOOKING.days)
    if len(after.title) > TITLE_LENGTH or len(after.location or "") > NAME_LENGTH:
        raise InvalidError("booking_words_too_long", title=TITLE_LENGTH, place=NAME_LENGTH)
    invited = set(after.attendee_ids) - set(before.attendee_ids if before else ())
    known = read_people_by_id(connection, invited)
    if unknown := sorted(key for key in invited if key not in known or not known[key].active):
        raise InvalidError("no_such_attendee", person=unknown[0])
    if after.room_id is None:
        return
    if (room := connection.scalar(_ROOM, {"id": after.room_id})) is None:
        raise NotFoundError("no_such_room")
    if is_room_held(connection, change):
        raise RoomTakenError(room)
    for each in room_occupancies(connection, after.starts_at, after.ends_at):
        if each.holder == after.room_id and each.meeting_id != after.id and not each.cancelled:
            raise RoomTakenError(room)


def _digest(actor: Person, key: str) -> str:
    return hashlib.sha256(f"{actor.id}\n{key}".encode()).hexdigest()
