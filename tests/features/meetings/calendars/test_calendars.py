"""Feeds from a fake web server, and CalDAV from a real Radicale."""

import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest
from support.calendars import Feed, calendar, event, sync

from mishu.errors import MishuError
from mishu.features.meetings.api import MEETINGS_CHANGED
from mishu.features.meetings.importers.meetings import import_meetings
from mishu.features.meetings.jobs import sync_calendars
from mishu.jobs.registered import all_jobs

SERIES = {
    "weekly": [
        event(
            "weekly",
            "週會",
            "RRULE:FREQ=WEEKLY;COUNT=4",
            "EXDATE;TZID=Asia/Taipei:20261214T090000",
            start="20261207T090000",
        ),
        event("weekly", "週會改期", "RECURRENCE-ID;TZID=Asia/Taipei:20261221T090000", start="20261222T140000"),
    ],
    "abroad": [event("abroad", "紐約連線", "LOCATION:雪山會議室", start="20261215T200000", zone="America/New_York")],
    "all-day": [event("all-day", "員工旅遊", "DTSTART;VALUE=DATE:20261218", "DTEND;VALUE=DATE:20261219", start=None)],
    "cancelled": [event("cancelled", "尾牙籌備", "STATUS:CANCELLED", start="20261217T100000")],
    "private": [event("private", "薪資", "CLASS:PRIVATE", "ATTENDEE:mailto:pan@example.com", start="20261223T100000")],
}
PUBLIC = [
    ("週會", "2026-12-07T09:00", "2026-12-07T10:00", "FINISHED"),
    ("紐約連線", "2026-12-16T09:00", "2026-12-16T10:00", "NOT_STARTED"),
    ("尾牙籌備", "2026-12-17T10:00", "2026-12-17T11:00", "CANCELED"),
    ("員工旅遊", "2026-12-18T00:00", "2026-12-19T00:00", "NOT_STARTED"),
    ("週會改期", "2026-12-22T14:00", "2026-12-22T15:00", "NOT_STARTED"),
    ("週會", "2026-12-28T09:00", "2026-12-28T10:00", "NOT_STARTED"),
]


@pytest.fixture(params=["feed", "caldav"])
def source(request, company):
    source = request.getfixturevalue(request.param)
    for uid, events in SERIES.items():
        source.put(uid, events)
    company.start(source.settings)
    return source


def found(company, user="P002"):
    return company.say("這個月有什麼會議", user=user).data["meetings"]


def titles(company, user="P002"):
    return [each["title"] for each in found(company, user)]


def test_repeats_exceptions_zones_all_day_cancelled_and_private_events(company, source):
    assert sync(company).added == 7
    assert [(m["title"], m["start"], m["end"], m["status"]) for m in found(company)] == PUBLIC
    assert found(company)[1]["room"] == "雪山會議室"
    assert "薪資" in titles(company, "P003")
    again = sync(company)
    assert (again.added, again.changed, again.removed, again.faults) == (0, 0, 0, [])


def test_what_changes_or_is_deleted_at_the_source_follows(company, source):
    sync(company)
    source.delete("weekly")
    source.put("abroad", [event("abroad", "紐約連線", "CLASS:CONFIDENTIAL")])
    assert (sync(company).removed, titles(company)) == (3, ["尾牙籌備", "員工旅遊"])
    for uid in SERIES.keys() - {"weekly"}:
        source.delete(uid)
    assert (sync(company).removed, titles(company, "P003")) == (4, [])


def test_the_doctor_reads_and_stores_nothing(company, source):
    company.now = datetime.now(UTC)
    [(first, _), (second, advice)] = company.doctor("calendars")
    assert (first, second, "mishu sync" in advice) == ("ok", "warning", True)
    assert company.say("查詢2026年12月的會議").data["total"] == 0
    done = subprocess.run([sys.executable, "-m", "mishu", "sync"], capture_output=True, text=True)
    assert (done.returncode, done.stdout[:6], done.stderr) == (0, "team: ", "")
    assert [verdict for verdict, _ in company.doctor("calendars")] == ["ok"]


def test_a_wrong_caldav_address_or_password_names_the_fix_and_removes_nothing(company, caldav):
    caldav.put("abroad", SERIES["abroad"])
    sync(company.start(caldav.settings))
    for wrong, fix in [
        (
            caldav.settings.replace(caldav.path, "/mishu/"),
            "is no calendar: set `url` to http://127.0.0.1:.*/mishu/test",
        ),
        (caldav.settings.replace(caldav.path, "/mishu/none/"), "HTTP 404"),
        (caldav.settings.replace('"secret"', '"wrong"'), "HTTP 401: check the account"),
    ]:
        with pytest.raises(MishuError, match=fix):
            sync(company.start(wrong))
    assert titles(company) == ["紐約連線"]


@pytest.mark.parametrize(
    "answer",
    [
        "drop",
        b"",
        b"<html>Sign in</html>",
        (500, b"", {}),
        calendar(*SERIES["abroad"])[:-15],
        calendar() + calendar()[:-15],
    ],
)
def test_a_feed_that_fails_or_is_cut_short_removes_nothing(company, fake, feed, answer):
    feed.put("weekly", SERIES["weekly"])
    sync(company.start(feed.settings))
    fake.answers["/team"] = answer
    with pytest.raises(MishuError) as error:
        sync(company)
    assert ("s3cret" in str(error.value), len(titles(company))) == (False, 3)


def test_a_caldav_answer_that_the_server_cut_short_is_refused(company, fake):
    def multistatus(inner):
        names = 'xmlns="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav"'
        return 207, f"<multistatus {names}><response><href>/c/</href>{inner}</response></multistatus>".encode(), {}

    fake.answers["/c/"] = lambda sent: multistatus(
        "<propstat><prop><resourcetype><c:calendar/></resourcetype></prop></propstat>"
        if sent.method == "PROPFIND"
        else "<status>HTTP/1.1 507 Insufficient Storage</status>"
    )
    with pytest.raises(MishuError, match="held back"):
        sync(company.start(f'[calendars.team]\nkind = "caldav"\nurl = "{fake.url}/c/"'))


def test_one_bad_event_stays_as_it_was_and_holds_up_no_other(company, feed):
    feed.put("a", [event("a", "甲")])
    sync(company.start(feed.settings))
    feed.series |= {"a": [event("a", "甲改", zone="Nowhere")], "b": [event("b", "乙", start="20261217T100000")]}
    [fault] = sync(company).faults
    assert ('UID "a" has the unknown zone' in fault, titles(company)) == (True, ["甲", "乙"])


def test_the_job_fetches_each_calendar_at_its_interval_and_survives_a_dead_one(company, fake, feed, closed_url):
    company.start(f'[calendars.dead]\nurl = "{closed_url}"\n{feed.settings}every_minutes = 30')
    feed.put("a", [event("a", "甲")])
    fetches = []
    for minutes in 0, 1, 29, 30, 31:
        sync_calendars(company.assistant, company.now + timedelta(minutes=minutes))
        fetches.append(len(fake.received))
    assert (fetches, titles(company), sync_calendars in all_jobs()) == ([1, 1, 1, 2, 2], ["甲"], True)
    sync_calendars(company.start("").assistant, company.now)
    assert titles(company) == []


def test_a_meeting_in_two_peoples_calendars_is_one_and_theirs_alone(company, fake):
    sung, pan = Feed(fake, "sung"), Feed(fake, "pan")
    company.start(f'{sung.settings}owner = "宋志偉"\n{pan.settings}owner = "P003"')
    sung.put("a", [event("a", "面談")]), pan.put("a", [event("a", "面談")])
    sync(company, "sung"), sync(company, "pan")
    assert [each["attendees"] for each in found(company)] == [["宋志偉", "潘怡君"]]
    assert titles(company, "P001") == []
    assert "面談" in company.say("下週三請事假").card.warnings[0]
    pan.put("a", [event("a", "面談改期")])
    sync(company, "pan"), sync(company, "sung")
    assert titles(company) == ["面談改期"]
    sung.delete("a")
    sync(company, "sung")
    assert (titles(company), titles(company, "P003")) == ([], ["面談改期"])


def test_a_rooms_calendar_and_repeats_that_have_left_the_window(company, feed):
    feed.put("a", [event("a", "週會", "RRULE:FREQ=WEEKLY;COUNT=2")])
    sync(company.start(feed.settings + 'room = "雪山會議室"'))
    company.now += timedelta(days=500)
    assert sync(company).removed == 0
    assert [each["room"] for each in company.say("查詢週會會議").data["meetings"]] == ["雪山會議室"] * 2
    with pytest.raises(MishuError, match="is no known room"):
        sync(company.start(feed.settings + 'room = "月球"'))


def test_each_feed_has_its_own_zones(company, fake):
    feeds = {"+0000": Feed(fake, "london"), "+0800": Feed(fake, "taipei")}
    for offset, feed in feeds.items():
        rule = ["BEGIN:STANDARD", "DTSTART:16010101T000000", f"TZOFFSETFROM:{offset}", f"TZOFFSETTO:{offset}"]
        zone = ["BEGIN:VTIMEZONE", "TZID:Custom", *rule, "END:STANDARD", "END:VTIMEZONE"]
        feed.put("a", [zone, event(offset, offset, zone="Custom")])
    company.start("".join(feed.settings for feed in feeds.values()))
    sync(company, "london"), sync(company, "taipei")
    assert [(each["title"], each["start"][-5:]) for each in found(company)] == [("+0800", "10:00"), ("+0000", "18:00")]


def test_repeats_that_have_left_the_window_follow_their_series_into_privacy(company, feed):
    feed.put("a", [event("a", "週會", "RRULE:FREQ=WEEKLY;COUNT=2")])
    sync(company.start(feed.settings))
    company.now += timedelta(days=500)
    feed.put("a", [event("a", "週會", "RRULE:FREQ=WEEKLY;COUNT=2", "CLASS:PRIVATE")])
    sync(company)
    assert company.say("查詢週會會議").data["total"] == 0


def test_a_file_neither_opens_nor_removes_what_a_subscribed_calendar_has(company, feed, tmp_path):
    def load(*events):
        (tmp_path / "team.ics").write_bytes(calendar(["X-WR-RELCALID:1"], *events))
        import_meetings(company.assistant.database, company.assistant.offices, tmp_path / "team.ics")
        MEETINGS_CHANGED.call(company.assistant)

    feed.put("a", [event("a", "面談")])
    sync(company.start(feed.settings + 'owner = "P003"'))
    load(event("a", "面談", "CLASS:PUBLIC"))
    assert titles(company) == []
    load(event("b", "早會", start="20261215T100000"))
    assert titles(company, "P003") == ["早會", "面談"]


def test_the_past_stays_when_a_feed_no_longer_reaches_back_to_it(company, feed):
    for uid, day in ("a", "0601"), ("b", "0901"), ("c", "1001"):
        feed.put(uid, [event(uid, f"週會{uid}", start=f"2026{day}T100000")])
    sync(company.start(feed.settings))
    feed.delete("a"), feed.delete("c")
    assert sync(company).removed == 1
    assert {each["title"] for each in company.say("查詢週會會議").data["meetings"]} == {"週會a", "週會b"}
