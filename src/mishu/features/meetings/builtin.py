"""The built-in booking system, over imported meetings."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any

import sqlalchemy as sa

from mishu.company.commitments import Commitment
from mishu.company.people import name_key
from mishu.company.tables import people, person_names
from mishu.db.database import Database
from mishu.db.prepared import Prepared
from mishu.db.read_cache import remembered
from mishu.features.meetings.booking import CODE_SEPARATOR, NAME_SEPARATOR, Meeting, MeetingPage, MeetingSearch, Status
from mishu.features.meetings.storage import LONG_MEETING
from mishu.features.meetings.tables import meeting_people, meetings, rooms
from mishu.language.folding import search_key

Condition = sa.ColumnElement[bool]
Filter = tuple[Condition, dict[str, object]]
"""A SQL condition, with the values of its parameters."""

_CACHED_STATEMENTS = 256
_ROOM_NAMES = Prepared(sa.select(rooms.c.name).order_by(rooms.c.position, rooms.c.id))
_EARLIEST_FIRST = (meetings.c.starts_at, meetings.c.id)
_ROOMS_NAMED = Prepared(sa.select(rooms.c.id).where(rooms.c.name_key == sa.bindparam("key")))
_LISTING = (
    sa.select(*meetings.c["id", "title", "starts_at", "ends_at", "organizer_id", "cancelled", "approval", "private"])
    .add_columns(sa.func.coalesce(rooms.c.name, meetings.c.location))
    .outerjoin(rooms)
    .order_by(*_EARLIEST_FIRST)
    .offset(sa.bindparam("offset", type_=sa.Integer))
    .limit(sa.bindparam("limit", type_=sa.Integer))
)
_COUNT = sa.select(sa.func.count()).select_from(meetings)
_LONG_NOT_OVER = Prepared(sa.select(meetings.c.starts_at).where(meetings.c.long_ends_at >= sa.bindparam("start")))
_MEMBERS = Prepared(
    sa.select(meeting_people.c.meeting_id, people.c.id, people.c.name)
    .join_from(meeting_people, people)
    .where(meeting_people.c.meeting_id.in_(sa.bindparam("ids", expanding=True)))
    .order_by(people.c.position)
)
_COMMITMENTS = Prepared(
    sa.select(meetings.c.title, meetings.c.starts_at, meetings.c.ends_at)
    .join_from(meeting_people, meetings)
    .where(meeting_people.c.person_id == sa.bindparam("person"), ~meetings.c.cancelled)
    .where(meetings.c.starts_at < sa.bindparam("end"), meetings.c.ends_at > sa.bindparam("start"))
    .order_by(*_EARLIEST_FIRST)
)

_OVERLAPS = meetings.c.starts_at.between(sa.bindparam("earliest"), sa.bindparam("end")) & (
    meetings.c.ends_at >= sa.bindparam("start")
)
_IN_ROOMS = meetings.c.room_id.in_(sa.bindparam("rooms", expanding=True))
_ELSEWHERE = meetings.c.room_id.is_(None) & meetings.c.location_key.contains(sa.bindparam("place"), escape="/")
_IN_ROOMS_OR_ELSEWHERE = _IN_ROOMS | _ELSEWHERE
_OWN = meetings.c.id.in_(
    sa.select(meeting_people.c.meeting_id).where(meeting_people.c.person_id == sa.bindparam("asker"))
)
_VISIBLE = ~meetings.c.private | _OWN
_BOOKED = meetings.c.organizer_id == sa.bindparam("asker")
_TITLED = meetings.c.title_key.contains(sa.bindparam("title"), escape="/")
_APPROVED_AS = meetings.c.approval.in_(sa.bindparam("approvals", expanding=True))


class MeetingTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    def room_names(self) -> list[str]:
        return remembered(_ROOM_NAMES, self._read_room_names)

    def _read_room_names(self) -> list[str]:
        with self._database.read() as connection:
            return _ROOM_NAMES.scalars(connection)

    def search(self, search: MeetingSearch) -> MeetingPage:
        with self._database.read() as connection:
            filters = dict(
                [*_period_filter(connection, search), *_room_filter(connection, search), *_other_filters(search)]
            )
            listing, count = _statements(*filters)
            values = {name: value for each in filters.values() for name, value in each.items()}
            rows = listing.rows(connection, values | {"offset": search.offset, "limit": search.limit})
            is_all = not search.offset and len(rows) < search.limit
            total = len(rows) if is_all else count.first(connection, values)[0]
            members = _members(connection, [row.id for row in rows])
        return MeetingPage([_meeting(row, members[row.id], search.now) for row in rows], total)

    def commitments(self, person_id: str, start: datetime, end: datetime) -> list[Commitment]:
        with self._database.read() as connection:
            rows = _COMMITMENTS.rows(connection, {"person": person_id, "start": start, "end": end})
            return [Commitment(*row) for row in rows]


@lru_cache(_CACHED_STATEMENTS)
def _statements(*conditions: Condition) -> tuple[Prepared, Prepared]:
    """Build the listing and counting queries. They are cached, as building takes longer than running them."""
    return Prepared(_LISTING.where(*conditions)), Prepared(_COUNT.where(*conditions))


def _period_filter(connection: sa.Connection, search: MeetingSearch) -> Iterator[Filter]:
    if "meetingTimeStart" not in search.query:
        return
    start = datetime.fromisoformat(search.query["meetingTimeStart"]).replace(tzinfo=search.now.tzinfo)
    end = datetime.fromisoformat(search.query["meetingTimeEnd"]).replace(tzinfo=search.now.tzinfo)
    # This lower bound changes no result, but spares reading every meeting of earlier years.
    earliest = min([start.astimezone(UTC) - LONG_MEETING, *_LONG_NOT_OVER.scalars(connection, {"start": start})])
    yield _OVERLAPS, {"earliest": earliest, "start": start, "end": end}


def _room_filter(connection: sa.Connection, search: MeetingSearch) -> Iterator[Filter]:
    """Yield the filter for the room.

    A listed room's name means that room alone; other words match any place that has them.
    """
    if not (name := search.query.get("meetingRoomName")):
        return
    key = search_key(name)
    if listed := _ROOMS_NAMED.scalars(connection, {"key": key}):
        yield _IN_ROOMS, {"rooms": listed}
    elif alike := connection.scalars(
        sa.select(rooms.c.id).where(rooms.c.name_key.contains(key, autoescape=True))
    ).all():
        yield _IN_ROOMS_OR_ELSEWHERE, {"rooms": alike, "place": _escape_like(key)}
    else:
        yield _ELSEWHERE, {"place": _escape_like(key)}


def _other_filters(search: MeetingSearch) -> Iterator[Filter]:
    query = search.query
    yield _OWN if search.only_own else _VISIBLE, {"asker": search.asker}
    if query["isBookUser"]:
        yield _BOOKED, {}
    if title := query.get("meetingTitle"):
        yield _TITLED, {"title": _escape_like(search_key(title))}
    for number, name in enumerate(filter(None, query.get("attendeeUserName", "").split(NAME_SEPARATOR))):
        yield _attended(number), {f"attendee_{number}": name_key(name)}
    if statuses := query.get("meetingStatus"):
        yield _has_any_status(frozenset(statuses.split(CODE_SEPARATOR))), {"now": search.now}
    if approvals := query.get("auditStatus"):
        yield _APPROVED_AS, {"approvals": approvals.split(CODE_SEPARATOR)}


def _escape_like(words: str) -> str:
    return re.sub("[/%_]", r"/\g<0>", words)


@cache
def _attended(number: int) -> Condition:
    called = sa.select(person_names.c.person_id).where(person_names.c.name_key == sa.bindparam(f"attendee_{number}"))
    return meetings.c.id.in_(sa.select(meeting_people.c.meeting_id).where(meeting_people.c.person_id.in_(called)))


@cache
def _has_any_status(statuses: frozenset[str]) -> Condition:
    now = sa.bindparam("now", type_=meetings.c.starts_at.type)
    has_begun, is_over = meetings.c.starts_at <= now, meetings.c.ends_at <= now
    phases = {"NOT_STARTED": ~has_begun, "UNDERWAY": has_begun & ~is_over, "FINISHED": is_over}
    cancelled = meetings.c.cancelled
    return sa.or_(*(cancelled.is_(True) if each == "CANCELED" else ~cancelled & phases[each] for each in statuses))


def _members(connection: sa.Connection, ids: Sequence[str]) -> dict[str, dict[str, str]]:
    members: dict[str, dict[str, str]] = defaultdict(dict)
    for meeting_id, person_id, name in _MEMBERS.rows(connection, {"ids": ids}) if ids else ():
        members[meeting_id][person_id] = name
    return members


def _meeting(row: sa.Row[*tuple[Any, ...]], members: dict[str, str], now: datetime) -> Meeting:
    meeting_id, title, start, end, organizer, is_cancelled, approval, is_private, room = row
    status: Status = "FINISHED" if end <= now else "UNDERWAY" if start <= now else "NOT_STARTED"
    return Meeting(
        id=meeting_id,
        title=title,
        start=start,
        end=end,
        room=room,
        organizer=members.get(organizer),
        attendees=tuple(name for person_id, name in members.items() if person_id != organizer),
        status="CANCELED" if is_cancelled else status,
        approval=approval,
        private=is_private,
    )
