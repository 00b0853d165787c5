from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from support.dialogue import MEETINGS, STAFF, TAIPEI, TUESDAY, meeting

from mishu.company.directory import save_people
from mishu.features.meetings.components import availability, booking_service, meeting_schedule
from mishu.features.meetings.scheduling.errors import NotOrganizerError, RoomTakenError
from mishu.features.meetings.scheduling.service import BookingRequest
from mishu.features.meetings.storage import RoomRecord, save_meetings, save_rooms
from mishu.refusals import ServiceError
from mishu.tables.importer import ImportRequest, importer_of
from mishu.tables.options import ImportOptions

SYLVIA, KEN, WILL, AVA = STAFF[:4]
REVIEW = MEETINGS[2]


def at(day, clock):
    return datetime.fromisoformat(f"2026-12-{day:02}T{clock}").replace(tzinfo=TAIPEI)


def wanted(day, clock, room="R1", **more):
    return BookingRequest(at(day, clock), at(day, clock) + timedelta(hours=1), room, **more)


@pytest.fixture
def changes():
    return []


@pytest.fixture
def service(company, changes):
    return replace(booking_service(company.assistant), notify=lambda _, change: changes.append(change))


def test_a_booking_keeps_its_uid_and_counts_its_changes_once_each(service, changes):
    for _ in range(2):
        booked = service.book("a", SYLVIA, wanted(9, "14:00", attendee_ids=("A2", "A3")), TUESDAY)
    for _ in range(2):
        moved = service.move("b", SYLVIA, booked, wanted(9, "14:30", attendee_ids=("A2",)), TUESDAY)
    for _ in range(2):
        service.cancel("c", SYLVIA, moved, TUESDAY)
    assert [(each.action, each.sequence, each.uninvited) for each in changes] == [
        ("book", 0, ()),
        ("move", 1, ("A3",)),
        ("cancel", 2, ()),
    ]
    assert len({each.uid for each in changes}) == 1


def test_of_those_who_race_for_a_room_one_gets_it(service, race):
    results = race(lambda person: service.book("a", person, wanted(9, "14:00"), TUESDAY), STAFF)
    assert sum(isinstance(each, RoomTakenError) for each in results) == len(STAFF) - 1
    assert sum(isinstance(each, Exception) for each in results) == len(STAFF) - 1


@pytest.mark.parametrize(("approval", "is_free"), [("REJECTED", True), ("WITHDRAWN", True), ("TO_BE_AUDIT", False)])
def test_a_meeting_that_was_not_granted_holds_no_room(company, service, approval, is_free):
    with company.assistant.database.write() as connection:
        save_meetings(connection, [review := replace(REVIEW, approval=approval)])
    period = at(16, "10:00"), at(16, "11:00")
    assert ("R1" in [room.id for room in availability(company.assistant).free_rooms(KEN, *period)]) == is_free
    assert bool(meeting_schedule(company.assistant).in_rooms(KEN, *period)) != is_free
    if is_free:
        assert service.book("a", KEN, wanted(16, "10:00"), TUESDAY).room_id == "R1"
        with pytest.raises(ServiceError) as refusal:
            service.move("b", SYLVIA, review, wanted(17, "10:00"), TUESDAY)
        assert refusal.value.code == "meeting_not_granted"


def test_only_a_live_meeting_holds_its_room_and_only_until_it_ends(company, service):
    with company.assistant.database.write() as connection:
        save_meetings(
            connection, [replace(meeting("L", "展覽", "2026-12-10T09:00", "R2", "A4"), ends_at=at(17, "09:00"))]
        )
        save_rooms(connection, [RoomRecord("R10", "小間"), RoomRecord("R0", "大間")])
    free = availability(company.assistant).free_rooms
    assert [room.id for room in free(KEN, at(16, "10:30"), at(16, "15:30"))] == ["R3", "R10", "R0"]
    service.book("a", KEN, wanted(16, "11:00"), TUESDAY)
    with pytest.raises(RoomTakenError):
        service.book("b", KEN, wanted(16, "11:00", "R2"), TUESDAY)


def test_a_change_needs_the_organiser_and_the_meeting_as_they_saw_it(service):
    with pytest.raises(NotOrganizerError, match="何思妤"):
        service.cancel("a", KEN, REVIEW, TUESDAY)
    service.move("b", SYLVIA, REVIEW, wanted(16, "16:00"), TUESDAY)
    with pytest.raises(ServiceError, match="changed meanwhile"):
        service.cancel("c", SYLVIA, REVIEW, TUESDAY)


def test_a_leavers_meeting_can_be_cancelled_by_those_it_is_left_to(company, service):
    shared = service.book("a", SYLVIA, wanted(9, "14:00", title="交接", attendee_ids=("A2",)), TUESDAY)
    alone = service.book("b", SYLVIA, wanted(9, "15:00"), TUESDAY)
    with company.assistant.database.write() as connection:
        save_people(connection, [replace(SYLVIA, active=False)])
    with pytest.raises(NotOrganizerError):
        service.cancel("c", WILL, shared, TUESDAY)
    with pytest.raises(NotOrganizerError):
        service.move("d", KEN, shared, wanted(9, "17:00"), TUESDAY)
    assert company.chat("A2")("取消明天的交接", "確認").kind == "submitted"
    service.cancel("e", WILL, alone, TUESDAY)
    assert "R1" in [room.id for room in availability(company.assistant).free_rooms(KEN, at(9, "14:00"), at(9, "16:00"))]


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        (wanted(7, "10:00"), "booking_past"),
        (wanted(9, "10:00", "R9"), "no_such_room"),
        (wanted(9, "10:00", attendee_ids=("X",)), "no_such_attendee"),
    ],
)
def test_an_impossible_booking_is_refused(service, request_, code):
    with pytest.raises(ServiceError) as refusal:
        service.book("a", KEN, request_, TUESDAY)
    assert refusal.value.code == code


def test_free_time_is_what_meetings_leave_and_breaks_spare(company, say):
    say("12/16下午請特休", "確認")
    found = availability(company.assistant)
    free = found.free_time(WILL, [WILL, SYLVIA], at(16, "00:00"), at(17, "00:00")).intervals
    assert free == [(at(16, "08:30"), at(16, "10:00")), (at(16, "11:00"), at(16, "12:30"))]
    reasons = {
        asker.id: [
            (each.person.id, each.reason)
            for each in found.unavailable(asker, STAFF[:3], at(16, "14:00"), at(16, "15:00"))
        ]
        for asker in (WILL, AVA)
    }
    assert reasons == {"A3": [("A1", "away")], "A4": [("A1", "busy")]}


def test_anothers_private_meeting_shows_only_its_time_and_room(company):
    schedule = meeting_schedule(company.assistant)
    (hidden,) = schedule.in_rooms(KEN, at(2, "00:00"), at(3, "00:00"))
    assert (hidden.is_hidden, hidden.record.title, hidden.organizer, hidden.attendees) == (True, "", None, ())
    assert schedule.meeting(KEN, "M2") is None
    assert [each.record.title for each in schedule.meetings_of(WILL, at(1, "00:00"), at(3, "00:00"))] == [
        "產品週會",
        "薪資討論",
    ]


def test_an_import_neither_undoes_a_move_nor_doubles_an_invitation(company, service, changes, tmp_path):
    moved = service.move("a", SYLVIA, REVIEW, wanted(16, "16:00", title="架構評審"), TUESDAY)
    files = {
        "m.csv": "id,title,start,end,room\nM3,架構評審,2026-12-16 10:00,2026-12-16 11:00,R1\n",
        "own.ics": f"BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:{changes[0].uid}\nSUMMARY:架構評審\n"
        "LOCATION:創新與設計中心會議室\nDTSTART:20261216T080000Z\nDTEND:20261216T090000Z\nEND:VEVENT\nEND:VCALENDAR\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
        importer_of("meetings").load(company.assistant, ImportRequest([tmp_path / name], ImportOptions()))
    held = meeting_schedule(company.assistant).in_rooms(SYLVIA, at(16, "00:00"), at(17, "00:00"))
    assert [each.record for each in held] == [moved]
