import logging
from datetime import timedelta

import pytest
from icalendar import Calendar
from support.mail import receiving_mail
from support.web import NOW

from mishu.identity.tables import credentials
from mishu.jobs.registered import send_notices

SLOT = {"day": "2026-12-22", "starts": "16:00", "ends": "17:00", "title": "改版討論"}


def preview(client, route="bookings", **form):
    return client.post(f"/api/v1/{route}/preview", json=form).json()


def confirm(client, route="bookings", **form):
    """Confirms twice, as a double click does."""
    confirmation = preview(client, route, **form)["confirmation"]
    first, second = (client.post(f"/api/v1/{route}", json=confirmation).raise_for_status().json() for _ in range(2))
    assert first == second
    return first["id"]


@pytest.fixture
def ming(site):
    return site.with_token("A103")


def test_mail_clients_get_one_event_that_is_updated_and_cancelled(open_site):
    with receiving_mail() as mailbox:
        site = open_site(smtp=mailbox.settings)
        ming, title = site.with_token("A103"), "改版; 討論, END:VEVENT"
        meeting = confirm(ming, **SLOT | {"title": title}, invite="A104，A105")
        confirm(ming, **SLOT | {"title": title, "ends": "17:30"}, meeting=meeting, attendees=["A104"])
        confirm(ming, "cancellations", meeting=meeting)
        send_notices(site.assistant, NOW + timedelta(seconds=1))
    people = {site.assistant.directory.get(key).email: key for key in ("A103", "A104", "A105")}
    seen, uids = [], set()
    for (address,), mail in (each for each in mailbox.mails if "改版" in each[1]["subject"]):
        assert mail.get_content_type() == "multipart/alternative"
        _, part = mail.iter_parts()
        calendar = Calendar.from_ical(part.get_content())
        (event,) = calendar.walk("VEVENT")
        assert (part.get_content_type(), part.get_param("method")) == ("text/calendar", calendar["METHOD"])
        assert (event["SUMMARY"], people[event.organizer.email]) == (title, "A103")
        uids.add(event["UID"])
        invited = [people[each.email] for each in event.attendees]
        seen.append((people[address], calendar["METHOD"], event["SEQUENCE"], f"{event.end:%H:%M%z}", invited))
    assert len(uids) == 1
    assert sorted(seen, key=lambda each: (each[0], each[2])) == [
        ("A104", "REQUEST", 0, "09:00+0000", ["A104", "A105"]),
        ("A104", "REQUEST", 1, "09:30+0000", ["A104"]),
        ("A104", "CANCEL", 2, "09:30+0000", ["A104"]),
        ("A105", "REQUEST", 0, "09:00+0000", ["A104", "A105"]),
        ("A105", "CANCEL", 1, "09:00+0000", ["A105"]),
    ]


def test_a_preview_picks_a_room_warns_and_books_nothing(ming):
    before = ming.get("/api/v1/meetings").json()
    shown = preview(ming, **SLOT | {"starts": "14:00"}, invite="李佳穎")
    assert (shown["facts"]["place"], shown["warnings"]) == ("九份會客室", ["Busy then: 李佳穎."])
    assert ming.get("/api/v1/meetings").json() == before


def test_only_what_was_previewed_can_be_confirmed(site, ming):
    booking = preview(ming, **SLOT)["confirmation"]
    assert ming.post("/api/v1/bookings", json=booking | {"ends": "18:00"}).json()["code"] == "preview_changed"
    meeting = confirm(ming, **SLOT | {"title": "另一場"})
    taken = ming.post("/api/v1/bookings", json=booking)
    assert (taken.status_code, taken.json()["code"]) == (409, "room_taken")
    cancellation = preview(ming, "cancellations", meeting=meeting)["confirmation"]
    assert site.with_token("A104").post("/api/v1/cancellations", json=cancellation).json()["code"] == "not_organizer"
    confirm(ming, **SLOT, meeting=meeting)
    assert ming.post("/api/v1/cancellations", json=cancellation).json()["code"] == "preview_changed"


@pytest.mark.parametrize("language", ["en", "zh-TW", "zh-CN"])
def test_a_private_meeting_shows_its_title_to_its_members_alone(site, ming, language):
    meeting = confirm(ming, **SLOT | {"title": "<b>機密"}, private=True, attendees=["A104"])
    member, other = site.with_token("A104"), site.with_token("A101")
    paths = [f"/meetings/{meeting}", "/meetings", "/meetings/rooms?day=2026-12-22", "/notices"]
    for path in paths:
        assert "&lt;b&gt;機密" in member.get(path, headers={"accept-language": language}).text
    for path in [*paths, f"/api/v1/meetings/{meeting}", "/api/v1/rooms?day=2026-12-22"]:
        assert "機密" not in other.get(path).text
    assert preview(other, "cancellations", meeting=meeting)["code"] == "no_such_meeting"
    (room,) = [each for each in other.get("/api/v1/rooms?day=2026-12-22").json()["rooms"] if each["room"]["id"] == "R4"]
    assert [(each["start"][11:16], each["end"][11:16]) for each in room["free"]] == [
        ("08:00", "16:00"),
        ("17:00", "19:00"),
    ]


def test_a_calendar_link_gives_own_meetings_and_leave_and_is_kept_nowhere(site, ming, caplog):
    caplog.set_level(logging.INFO, "mishu")
    for text in "1/6 請病假", "確認":
        ming.post("/api/v1/messages", json={"text": text})
    link = ming.post("/api/v1/calendar-link").json()["url"]
    feed = site.stranger().get(link)
    events = {each["SUMMARY"]: each for each in Calendar.from_ical(feed.content).walk("VEVENT")}
    assert {"一對一面談", "研發週會", "請假（待簽核）"} <= events.keys()
    assert not any(words in feed.text for words in ("薪酬調整討論", "預算審查", "病假"))
    with site.assistant.database.read() as connection:
        kept = [
            *connection.execute(credentials.select()),
            *(vars(each) for each in caplog.records if "mishu" in each.name),
        ]
    assert "/calendar/{secret}.ics" in str(kept)
    assert link.rpartition("/")[2].removesuffix(".ics") not in str(kept)


@pytest.mark.parametrize("end", ["DELETE", "POST", "deactivation"])
def test_a_calendar_link_dies_when_revoked_replaced_or_its_owner_leaves(site, ming, end):
    link = ming.post("/api/v1/calendar-link").json()["url"]
    assert site.stranger().get(link).status_code == 200
    if end == "deactivation":
        for active in False, True:
            site.with_token("A110").put("/api/v1/people/A103/active", json={"active": active}).raise_for_status()
    else:
        ming.request(end, "/api/v1/calendar-link").raise_for_status()
    assert site.stranger().get(link).status_code == 404


def test_a_meeting_leads_to_its_minutes_only_for_their_readers(site, ming):
    days = ming.get("/api/v1/meetings?day=2026-12-15").json()["days"]
    (review,) = days[1]["meetings"]
    assert review["minutes"] in ming.get(review["page"]).text
    assert ming.get(review["minutes"]).status_code == 200
    page = site.with_token("A111").get(review["page"]).text
    assert (review["title"] in page, review["minutes"] in page) == (True, False)
