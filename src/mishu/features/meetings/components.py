"""Builds the parts of meetings for an assistant."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

import sqlalchemy as sa

from mishu.assistant import Assistant, Hook, component
from mishu.company.commitments import Commitment, TimeAway
from mishu.company.people import Person
from mishu.dialogue.skill import AnySkill
from mishu.features.meetings.booking_chat.skill import BookingSkill
from mishu.features.meetings.builtin import MeetingTable
from mishu.features.meetings.lookup import MeetingLookup
from mishu.features.meetings.scheduling.availability import Availability
from mishu.features.meetings.scheduling.changes import BookingChange, MeetingOwner, OutsideWriter
from mishu.features.meetings.scheduling.outside import OutsideSystems
from mishu.features.meetings.scheduling.schedule import MeetingSchedule
from mishu.features.meetings.scheduling.service import BookingService
from mishu.features.meetings.settings import MeetingSettings
from mishu.features.meetings.skill import MeetingSkill
from mishu.language.folding import search_key
from mishu.status import StatusPart

if TYPE_CHECKING:
    from mishu.features.meetings.calendars.syncing import Calendars
    from mishu.features.meetings.remote_booking.system import RemoteBooking

MEETINGS_CHANGED: Hook[[], None] = Hook("meetings_changed")
"""Called once an import, a sync or a change to a meeting's members is committed."""
BOOKING_CHANGED: Hook[[sa.Connection, BookingChange], None] = Hook("booking_changed")
"""Called inside the transaction that books, moves or cancels a meeting, or records that this was done outside."""
MINUTES_PAGES: Hook[[Person, Sequence[str]], dict[str, str]] = Hook("minutes_pages")
"""Asks which of these meetings have minutes that the person may read, and for the path of each one's page."""
TIME_AWAY: Hook[[Person, Sequence[Person], datetime, datetime], list[TimeAway] | None] = Hook("time_away")
"""Asks, for the first person, when the others are on leave. None means that an outside system keeps the leave."""


@component
def booking_system(assistant: Assistant) -> "MeetingTable | RemoteBooking":
    """The company's booking system if one is set, or else the built-in table."""
    table = MeetingTable(assistant.database)
    if not (settings := assistant.settings.of(MeetingSettings).booking):
        return table
    from mishu.features.meetings.remote_booking.system import RemoteBooking

    return RemoteBooking(settings, assistant.directory, table)


def meeting_lookup(assistant: Assistant) -> MeetingLookup:
    system = booking_system(assistant)
    return MeetingLookup(assistant.database, assistant.offices, None if isinstance(system, MeetingTable) else system)


@component
def meeting_schedule(assistant: Assistant) -> MeetingSchedule:
    system = booking_system(assistant)
    return MeetingSchedule(assistant.database, None if isinstance(system, MeetingTable) else system)


@component
def availability(assistant: Assistant) -> Availability:
    def time_away(asker: Person, people: Sequence[Person], start: datetime, end: datetime) -> list[TimeAway] | None:
        return next(iter(TIME_AWAY.call(assistant, asker, people, start, end)), None)

    return Availability(meeting_schedule(assistant), assistant.offices, time_away)


@component
def booking_service(assistant: Assistant) -> BookingService:
    settings = assistant.settings.of(MeetingSettings)
    return BookingService(
        assistant.database,
        notify=partial(BOOKING_CHANGED.call, assistant),
        members_changed=partial(MEETINGS_CHANGED.call, assistant),
        outside=OutsideSystems(settings.calendars, settings.booking, partial(_open_writer, assistant)),
    )


def _open_writer(assistant: Assistant, owner: MeetingOwner) -> OutsideWriter:
    settings = assistant.settings.of(MeetingSettings)
    if owner.kind == "booking_system" and settings.booking:
        from mishu.features.meetings.remote_booking.writing import RemoteBookingWriter

        return RemoteBookingWriter(settings.booking, owner, meeting_schedule(assistant), assistant.offices)
    from mishu.features.meetings.calendars.feed import CalendarReader
    from mishu.features.meetings.calendars.writing import CalendarWriter

    reader = CalendarReader(assistant.database, settings.calendars[owner.name])
    return CalendarWriter(open_calendars(assistant), owner, reader, assistant.clock)


def open_calendars(assistant: Assistant) -> "Calendars":
    from mishu.features.meetings.calendars.syncing import Calendars

    def changed() -> None:
        MEETINGS_CHANGED.call(assistant)

    settings = assistant.settings.of(MeetingSettings)
    return Calendars(assistant.database, settings.calendars, assistant.offices.main.zone, changed)


def minutes_pages(assistant: Assistant, person: Person, ids: Sequence[str]) -> dict[str, str]:
    return {key: page for pages in MINUTES_PAGES.call(assistant, person, ids) for key, page in pages.items()}


def meeting_skill(assistant: Assistant) -> AnySkill:
    system, pages = booking_system(assistant), partial(minutes_pages, assistant)
    return MeetingSkill(system, assistant.directory, pages, is_remote=not isinstance(system, MeetingTable))


def booking_skill(assistant: Assistant) -> AnySkill:
    system = booking_system(assistant)
    return BookingSkill(booking_service(assistant), availability(assistant), system, assistant.directory)


def status_parts(assistant: Assistant) -> list[StatusPart]:
    settings = assistant.settings.of(MeetingSettings)
    return [
        StatusPart("booking", settings.booking.host if settings.booking else None),
        StatusPart("calendars", ", ".join(settings.calendars) or None),
    ]


def commitments(assistant: Assistant, person_id: str, start: datetime, end: datetime) -> list[Commitment]:
    return booking_system(assistant).commitments(person_id, start, end)


def known_names(assistant: Assistant) -> dict[str, Callable[[str], bool]]:
    rooms = set(map(search_key, MeetingTable(assistant.database).room_names()))
    return {"rooms": lambda name: search_key(name) in rooms}
