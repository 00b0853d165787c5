"""Changes to meetings in a real Radicale."""

from dataclasses import replace
from datetime import datetime, timedelta
from hashlib import md5
from urllib.request import parse_http_list, parse_keqv_list

import pytest
from icalendar import Calendar
from support.calendars import calendar, event, sync

from mishu.features.meetings.calendars import syncing, writing
from mishu.features.meetings.components import booking_service, meeting_schedule
from mishu.features.meetings.scheduling.service import BookingRequest
from mishu.notices.queue import load_notice
from mishu.notices.tables import notices
from mishu.notices.wording import render_notice
from mishu.refusals import ServiceError
from mishu.remote.client import Client, RemoteError

PEOPLE = ("ORGANIZER:mailto:sung@example.com", "ATTENDEE:mailto:pan@example.com", "ATTENDEE:mailto:guest@example.org")
EXTRAS = ("DESCRIPTION:議程", "X-OURS:1", "BEGIN:VALARM", "ACTION:AUDIO", "TRIGGER:-PT5M", "END:VALARM")
REVIEW = event("review", "評審", "LOCATION:雪山會議室", *PEOPLE, *EXTRAS)


def at(day, clock="10:00"):
    return datetime.fromisoformat(f"2026-12-{day:02}T{clock}+08:00")


class Organizer:
    def __init__(self, company, settings):
        self.company = company.start(settings)
        self.service, self.person = booking_service(company.assistant), company.assistant.directory.get("P002")
        sync(company)

    def meetings(self):
        found = meeting_schedule(self.company.assistant).meetings_of(self.person, at(1), at(31), with_cancelled=True)
        return [each.record for each in found]

    def move(self, seen, start, key="move", **more):
        request = replace(BookingRequest.of(seen), start=start, end=start + timedelta(hours=1), **more)
        return self.service.move(key, self.person, seen, request, self.company.now)

    def book(self, start, key="book"):
        request = BookingRequest(start, start + timedelta(hours=1), "R2", "面試", ("P003",))
        return self.service.book(key, self.person, request, self.company.now)

    def told(self):
        with self.company.assistant.database.read() as connection:
            return [load_notice(row.content) for row in connection.execute(notices.select().order_by(notices.c.id))]

    def is_in_step(self):
        synced = sync(self.company)
        return (synced.added, synced.changed, synced.removed) == (0, 0, 0)


def refusal(action, *arguments, **options):
    with pytest.raises(ServiceError) as raised:
        action(*arguments, **options)
    return raised.value.code


@pytest.fixture
def open_writable(company, caldav):
    return lambda more="": Organizer(company, f"{caldav.settings}writable = true\n{more}")


def test_a_move_changes_the_event_and_keeps_what_mishu_does_not_know(caldav, open_writable):
    caldav.put("review", [REVIEW])
    sung = open_writable()
    (seen,) = sung.meetings()
    for _ in range(2):
        moved = sung.move(seen, at(17, "14:00"), room_id="R1", attendee_ids=("P001",))
    (stored,) = Calendar.from_ical(caldav.client.get(f"{caldav.path}review.ics").content).walk("VEVENT")
    assert (stored.start, stored.end, stored["LOCATION"]) == (at(17, "14:00"), at(17, "15:00"), "技術與工具中心會議室")
    assert sorted(stored["ATTENDEE"]) == ["mailto:guest@example.org", "mailto:yeh@example.com"]
    assert (stored["DESCRIPTION"], stored["X-OURS"], len(stored.walk("VALARM"))) == ("議程", "1", 1)
    assert sung.meetings() == [moved]
    assert sung.is_in_step()
    told = [(each.kind, each.event.identity.uid, each.event.identity.sequence) for each in sung.told()]
    assert told == [("meeting_booked", "review", 1), ("meeting_uninvited", "review", 1)]


def test_chat_writes_to_the_calendar_only_what_was_confirmed(caldav, open_writable):
    def stored():
        (found,) = Calendar.from_ical(caldav.client.get(f"{caldav.path}review.ics").content).walk("VEVENT")
        return found.start, found.get("STATUS")

    caldav.put("review", [REVIEW])
    sung = open_writable()
    say = sung.company.say
    assert (say("把12/16的評審改到12/17下午兩點").kind, stored()) == ("preview", (at(16), None))
    assert (say("好").kind, stored()[0]) == ("submitted", at(17, "14:00"))
    assert (say("好").kind, say("取消12/17的評審").kind, stored()[1]) == ("info", "preview", None)
    assert (say("確認").kind, stored()[1]) == ("submitted", "CANCELLED")
    assert [each.kind for each in sung.told()] == ["meeting_moved", "meeting_cancelled"]
    assert sung.is_in_step()


def test_chat_says_when_the_calendar_has_changed_since_the_preview(caldav, open_writable):
    caldav.put("review", [REVIEW])
    sung = open_writable()
    sung.company.say("把12/16的評審改到12/17下午兩點")
    caldav.put("review", [event("review", "評審（延後）", *PEOPLE)])
    assert [sung.company.say("好").kind for _ in range(3)] == ["rejected", "preview", "submitted"]
    assert [(each.title, each.starts_at) for each in sung.meetings()] == [("評審（延後）", at(17, "14:00"))]


def test_chat_books_a_room_in_its_calendar(open_writable):
    sung = open_writable('room = "雪山會議室"\n')
    booked = sung.company.say("12/16上午十點訂雪山，主題是面試", "好")
    assert [(each.id, each.title) for each in sung.meetings()] == [(booked.data["meeting"], "面試")]
    assert sung.is_in_step()
    assert sung.company.say("把它改到十一點", "好").kind == "submitted"
    assert [each.starts_at for each in sung.meetings()] == [at(16, "11:00")]


@pytest.mark.parametrize("start", [";TZID=Asia/Taipei:20261209T100000", ":20261209T020000Z", ":20261209T100000"])
def test_one_occurrence_of_a_series_is_changed_alone(caldav, open_writable, start):
    times = f"DTSTART{start}", "DURATION:PT1H", "RRULE:FREQ=WEEKLY;COUNT=3"
    caldav.put("weekly", [event("weekly", "週會", *times, *PEOPLE, start=None)])
    sung = open_writable()
    first, second, third = sung.meetings()
    moved = sung.move(sung.move(second, at(19, "14:00")), at(20, "15:00"), key="again")
    cancelled = sung.service.cancel("cancel", sung.person, third, sung.company.now)
    assert sung.is_in_step()
    assert sung.meetings() == [first, moved, cancelled]
    assert b"RECURRENCE-ID:20261223T020000Z" in render_notice(sung.told()[-1], "en").invitation.write("m@example.com")
    assert [each.event.identity.recurrence_id for each in sung.told()] == ["20261216T020000Z"] * 2 + [
        "20261223T020000Z"
    ]


@pytest.mark.parametrize("is_last_moment", [False, True])
def test_a_change_made_in_the_calendar_meanwhile_is_not_overwritten(caldav, open_writable, monkeypatch, is_last_moment):
    caldav.put("review", [REVIEW])
    sung, fetch = open_writable(), writing.fetch_caldav
    (seen,) = sung.meetings()

    def fetch_and_change(*arguments):
        fetched = fetch(*arguments)
        caldav.put("review", [event("review", "評審（延後）", *PEOPLE)])
        return fetched if is_last_moment else fetch(*arguments)

    monkeypatch.setattr(writing, "fetch_caldav", fetch_and_change)
    assert refusal(sung.move, seen, at(17)) == "meeting_changed"
    assert [(each.title, each.starts_at) for each in sung.meetings()] == [("評審（延後）", at(16))]
    assert not sung.told()


def test_a_room_with_a_calendar_is_booked_there_and_only_when_it_is_free_there(caldav, open_writable):
    sung = open_writable('room = "雪山會議室"\n')
    caldav.put("unseen", [event("unseen", "搶先", start="20261215T103000")])
    assert refusal(sung.book, at(15)) == "room_taken"
    booked = [sung.book(at(16)) for _ in range(2)]
    assert sung.meetings() * 2 == booked
    assert sung.is_in_step()
    assert refusal(sung.move, booked[0], at(16), room_id="R1") == "room_has_calendar"


@pytest.mark.parametrize("has_arrived", [False, True])
def test_a_write_with_no_answer_holds_its_room_and_is_made_once(open_writable, monkeypatch, has_arrived):
    sung, send = open_writable('room = "R2"\n'), Client.send
    yeh = sung.company.assistant.directory.get("P001")
    rivals = []

    def lose_answer(client, method, *arguments, **body):
        if method == "PUT":
            # This write would hang if a lock were held during the call.
            rivals.append(refusal(sung.service.book, "b", yeh, BookingRequest(at(16), at(17), "R2"), sung.company.now))
        if not rivals or (method == "PUT" and has_arrived):
            answer = send(client, method, *arguments, **body)
        if rivals:
            raise RemoteError("It broke off")
        return answer

    with monkeypatch.context() as patch:
        patch.setattr(Client, "send", lose_answer)
        assert refusal(sung.book, at(16)) == "outside_outcome_unknown"
    assert rivals == ["room_taken"]
    assert sung.meetings() == []
    assert [sung.book(at(16), key="previewed again")] == sung.meetings()
    assert sung.is_in_step()
    assert len(sung.told()) == 1


def test_a_sync_that_was_under_way_does_not_undo_a_write(open_writable, monkeypatch):
    sung, read = open_writable('room = "R2"\n'), syncing.read_calendar

    def read_then_book(*arguments):
        contents = read(*arguments)
        sung.company.now += timedelta(seconds=2)
        sung.book(at(16))
        return contents

    monkeypatch.setattr(syncing, "read_calendar", read_then_book)
    sync(sung.company)
    assert len(sung.meetings()) == 1


@pytest.mark.parametrize("more", ["", 'writable = true\nowner = "P003"\n'])
def test_a_calendar_that_is_not_writable_or_is_an_attendees_is_named_instead(company, caldav, more):
    caldav.put("review", [REVIEW])
    sung = Organizer(company, caldav.settings + more)
    with pytest.raises(ServiceError, match="comes from the calendar “team”"):
        sung.move(sung.meetings()[0], at(17))


def test_a_room_that_has_a_feed_is_not_booked_here(company, feed):
    assert refusal(Organizer(company, f'{feed.settings}room = "R2"\n').book, at(16)) == "room_kept_in_calendar"


def test_a_digest_challenge_is_answered(company, fake):

    def digest(*parts):
        return md5(":".join(parts).encode()).hexdigest()

    def guarded(received):
        scheme, _, rest = received.headers["authorization"].partition(" ")
        sent = parse_keqv_list(parse_http_list(rest)) if scheme == "Digest" else {}
        nonces = [sent.get(name, "") for name in ("nc", "cnonce", "qop")]
        right = digest(digest("mishu", "Dav", "secret"), "n1", *nonces, digest(received.method, received.path))
        challenge = {"WWW-Authenticate": 'Digest realm="Dav",qop="auth",nonce="n1",opaque="o1"'}
        return calendar(REVIEW) if sent.get("response") == right else (401, b"", challenge)

    fake.answers["/team"] = guarded
    settings = f'[calendars.team]\nurl = "{fake.url}/team"\nusername = "mishu"\npassword = '
    assert sync(company.start(settings + '"secret"')).added == 1
    with pytest.raises(RemoteError, match="check the account"):
        sync(company.start(settings + '"wrong"'))


def test_a_lunar_repeat_is_refused_as_such_and_a_gregorian_one_is_read(company, feed):
    rules = [
        "CHINESE;FREQ=YEARLY",
        "chinese;FREQ=YEARLY;BYMONTH=5L;SKIP=FORWARD",
        "GREGORIAN;FREQ=DAILY;COUNT=2;SKIP=OMIT",
    ]
    for number, rule in enumerate(rules):
        feed.put(number, [event(number, "拜拜", f"RRULE:RSCALE={rule}")])
    synced = sync(company.start(feed.settings))
    assert (synced.added, ["lunar calendar" in each for each in synced.faults]) == (2, [True, True])
