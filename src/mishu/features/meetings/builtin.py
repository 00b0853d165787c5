"""The built-in booking system, over imported meetings."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any

import sqlalchemy as sa

from mishu.company.commitments import Commitment
from mishu.company.directory import read_listed_names
from mishu.company.people import name_key
from mishu.company.tables import person_names
from mishu.db.database import Database
from mishu.db.functions import contains
from mishu.db.prepared import Prepared
from mishu.db.read_cache import cached_in_directory
from mishu.features.meetings.booking import CODE_SEPARATOR, NAME_SEPARATOR, Meeting, MeetingPage, MeetingSearch, Status
from mishu.features.meetings.storage import LONG_MEETING
from mishu.features.meetings.tables import meeting_people, meetings, rooms
from mishu.language.folding import search_key

Condition = sa.ColumnElement[bool]
Filter = tuple[Condition, dict[str, object]]
"""A SQL condition, with the values of its parameters."""

_CACHED_STATEMENTS = 256
_NAME = itemgetter(1)
_ROOM_NAMES = Prepared(sa.select(rooms.c.id, rooms.c.name).order_by(rooms.c.position, rooms.c.id))
_EARLIEST_FIRST = (meetings.c.starts_at, meetings.c.id)
_ROOMS_NAMED = Prepared(sa.select(rooms.c.id).where(rooms.c.name_key == sa.bindparam("key")))
_BETWEEN_IDS = "\x1f"
_MEMBER_IDS = sa.select(sa.func.aggregate_strings(meeting_people.c.person_id, _BETWEEN_IDS)).where(
    meeting_people.c.meeting_id == meetings.c.id
)
_LISTING = (
    sa.select(*meetings.c["id", "title", "starts_at", "ends_at", "organizer_id", "cancelled", "approval", "private"])
    .add_columns(meetings.c.room_id, meetings.c.location, _MEMBER_IDS.label("members"))
    .order_by(*_EARLIEST_FIRST)
    .offset(sa.bindparam("offset", type_=sa.Integer))
    .limit(sa.bindparam("limit", type_=sa.Integer))
)
_COUNT = sa.select(sa.func.count()).select_from(meetings)
_LONG_NOT_OVER = Prepared(sa.select(meetings.c.starts_at).where(meetings.c.long_ends_at >= sa.bindparam("start")))
_MEMBER_STARTS = meeting_people.c.starts_at.between(sa.bindparam("earliest"), sa.bindparam("end"))
_COMMITMENTS = Prepared(
    sa.select(meetings.c.title, meetings.c.starts_at, meetings.c.ends_at)
    .join_from(meeting_people, meetings)
    .where(meeting_people.c.person_id == sa.bindparam("person"), _MEMBER_STARTS, ~meetings.c.cancelled)
    .where(meeting_people.c.starts_at < sa.bindparam("end"), meetings.c.ends_at > sa.bindparam("start"))
    .order_by(meeting_people.c.starts_at, meeting_people.c.meeting_id)
)

_OVERLAPS = meetings.c.starts_at.between(sa.bindparam("earliest"), sa.bindparam("end")) & (
    meetings.c.ends_at >= sa.bindparam("start")
)
_IN_ROOMS = meetings.c.room_id.in_(sa.bindparam("rooms", expanding=True))
_ELSEWHERE = meetings.c.room_id.is_(None) & contains(meetings.c.location_key, "place")
_IN_ROOMS_OR_ELSEWHERE = _IN_ROOMS | _ELSEWHERE
_BOOKED = meetings.c.organizer_id == sa.bindparam("asker")
_TITLED = contains(meetings.c.title_key, "title")
_APPROVED_AS = meetings.c.approval.in_(sa.bindparam("approvals", expanding=True))


class MeetingTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    def room_names(self) -> list[str]:
        return list(_room_names(self._database, "").values())

    def search(self, search: MeetingSearch) -> MeetingPage:
        with self._database.read() as connection:
            # SQLite tests the conditions in their order, so those that nearly every row passes come last.
            filters = dict([*_room_filter(connection, search), *_other_filters(search), *_scope(connection, search)])
            listing, count = _statements(*filters)
            values = {name: value for each in filters.values() for name, value in each.items()}
            rows = listing.rows(connection, values | {"offset": search.offset, "limit": search.limit})
            is_all = not search.offset and len(rows) < search.limit
            total = len(rows) if is_all else count.first(connection, values)[0]
            members: list[list[str]] = [row.members.split(_BETWEEN_IDS) if row.members else [] for row in rows]
            names = read_listed_names(connection, set().union(*members))
        now, places = search.now.astimezone(UTC), _room_names(self._database, "")
        found = [_meeting(row, ids, names, places, now) for row, ids in zip(rows, members, strict=True)]
        return MeetingPage(found, total)

    def commitments(self, person_id: str, start: datetime, end: datetime) -> list[Commitment]:
        with self._database.read() as connection:
            rows = _COMMITMENTS.rows(connection, _period(connection, start, end) | {"person": person_id})
            return [Commitment(*row) for row in rows]


@cached_in_directory
def _room_names(database: Database, _all: str) -> dict[str, str]:
    with database.read() as connection:
        return dict(_ROOM_NAMES.rows(connection))


@lru_cache(_CACHED_STATEMENTS)
def _statements(*conditions: Condition) -> tuple[Prepared, Prepared]:
    """Build the listing and counting queries. They are cached, as building takes longer than running them."""
    return Prepared(_LISTING.where(*conditions)), Prepared(_COUNT.where(*conditions))


def _scope(connection: sa.Connection, search: MeetingSearch) -> Iterator[Filter]:
    """Yield the filters for what the asker may see, and for the period."""
    has_period = "meetingTimeStart" in search.query
    yield _open_to_asker(search.only_own, has_period), {"asker": search.asker}
    if not has_period:
        return
    start = datetime.fromisoformat(search.query["meetingTimeStart"]).replace(tzinfo=search.now.tzinfo)
    end = datetime.fromisoformat(search.query["meetingTimeEnd"]).replace(tzinfo=search.now.tzinfo)
    yield _OVERLAPS, _period(connection, start, end)


def _period(connection: sa.Connection, start: datetime, end: datetime) -> dict[str, object]:
    # The earliest start changes no result, but spares reading every meeting of earlier years.
    earliest = min([start.astimezone(UTC) - LONG_MEETING, *_LONG_NOT_OVER.scalars(connection, {"start": start})])
    return {"earliest": earliest, "start": start, "end": end}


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
        yield _IN_ROOMS_OR_ELSEWHERE, {"rooms": alike, "place": key}
    else:
        yield _ELSEWHERE, {"place": key}


def _other_filters(search: MeetingSearch) -> Iterator[Filter]:
    query, has_period = search.query, "meetingTimeStart" in search.query
    if query["isBookUser"]:
        yield _BOOKED, {}
    if title := query.get("meetingTitle"):
        yield _TITLED, {"title": search_key(title)}
    for number, name in enumerate(filter(None, query.get("attendeeUserName", "").split(NAME_SEPARATOR))):
        yield _attended(number, has_period), {f"attendee_{number}": name_key(name)}
    if statuses := query.get("meetingStatus"):
        yield _has_any_status(frozenset(statuses.split(CODE_SEPARATOR))), {"now": search.now}
    if approvals := query.get("auditStatus"):
        yield _APPROVED_AS, {"approvals": approvals.split(CODE_SEPARATOR)}


def _with_member(member: Condition, has_period: bool) -> Condition:
    attended = sa.select(meeting_people.c.meeting_id).where(member, *[_MEMBER_STARTS] * has_period)
    return meetings.c.id.in_(attended)


@cache
def _open_to_asker(only_own: bool, has_period: bool) -> Condition:
    own = _with_member(meeting_people.c.person_id == sa.bindparam("asker"), has_period)
    return own if only_own else ~meetings.c.private | own


@cache
def _attended(number: int, has_period: bool) -> Condition:
    called = sa.select(person_names.c.person_id).where(person_names.c.name_key == sa.bindparam(f"attendee_{number}"))
    return _with_member(meeting_people.c.person_id.in_(called), has_period)


@cache
def _has_any_status(statuses: frozenset[str]) -> Condition:
    now = sa.bindparam("now", type_=meetings.c.starts_at.type)
    has_begun, is_over = meetings.c.starts_at <= now, meetings.c.ends_at <= now
    phases = {"NOT_STARTED": ~has_begun, "UNDERWAY": has_begun & ~is_over, "FINISHED": is_over}
    cancelled = meetings.c.cancelled
    return sa.or_(*(cancelled.is_(True) if each == "CANCELED" else ~cancelled & phases[each] for each in statuses))


def _meeting(
    row: Sequence[Any],
    members: list[str],
    names: Mapping[str, tuple[int, str]],
    places: Mapping[str, str],
    now: datetime,
) -> Meeting:
    meeting_id, title, start, end, organizer_id, is_cancelled, approval, is_private, room_id, location, _ = row
    status: Status = "FINISHED" if end <= now else "UNDERWAY" if start <= now else "NOT_STARTED"
    organizer = None
    if organizer_id in members:
        members.remove(organizer_id)
        organizer = names[organizer_id][1]
    attendees = tuple(map(_NAME, sorted(filter(None, map(names.get, members)))))
    status, room = "CANCELED" if is_cancelled else status, places.get(room_id, location)
    return Meeting(meeting_id, title, start, end, room, organizer, attendees, status, approval, is_private)
