"""Changes to meetings in a fake booking system."""

import pytest
from support.web import WebApp

SLOT = {"day": "2026-12-16", "starts": "10:00", "ends": "11:00", "room": "R2", "title": "面試", "attendees": ["潘怡君"]}
WRITES = """
book.call = "POST /meetings"
move.call = "PUT /meetings/{id}"
cancel.call = "DELETE /meetings/{id}"
"""


class System:
    def __init__(self, fake):
        self.meetings, self.answer, self.shows = {}, {"id": "X/1"}, True
        fake.answers["/meeting_search_interactive_proxy"] = lambda _: {
            "meetings": [*self.meetings.values()] * self.shows
        }
        fake.answers["/meetings"] = fake.answers["/meetings/X%2F1"] = self.write

    def write(self, sent):
        if not isinstance(self.answer, tuple):
            change = {"status": "CANCELED"} if sent.method == "DELETE" else sent.json
            self.meetings["X/1"] = (
                self.meetings.get("X/1", {"id": "X/1", "organizer": sent.headers["x-on-behalf-of"]}) | change
            )
        return self.answer


@pytest.fixture
def system(fake):
    return System(fake)


@pytest.fixture
def open_client(company, fake, system):
    return lambda writes=WRITES: WebApp(company.start(f'[booking]\nurl = "{fake.url}"\n{writes}').assistant).with_token(
        "P002"
    )


def confirm(client, route, form):
    preview = client.post(f"/api/v1/{route}/preview", json=form).raise_for_status().json()
    return client.post(f"/api/v1/{route}", json=preview["confirmation"])


def test_a_meeting_is_booked_moved_and_cancelled_there(company, open_client, system, fake):
    client, which = open_client(), {"meeting": "X/1", "at": "2026-12-16T10:00+08:00"}
    assert "面試" in client.get(confirm(client, "bookings", SLOT).json()["page"]).text
    assert fake.to("/meetings")[0].json == {
        "title": "面試",
        "start": "2026-12-16T10:00+08:00",
        "end": "2026-12-16T11:00+08:00",
        "room": "雪山會議室",
        "attendees": ["P003"],
        "private": False,
    }
    assert client.post("/api/v1/bookings/preview", json=SLOT).json()["code"] == "room_taken"
    confirm(client, "bookings", SLOT | which | {"ends": "12:00"}).raise_for_status()
    confirm(client, "cancellations", which).raise_for_status()
    assert [system.meetings["X/1"][name] for name in ("end", "status")] == ["2026-12-16T12:00+08:00", "CANCELED"]
    told = WebApp(company.assistant).with_token("P003").get("/api/v1/notices").json()["items"]
    assert [each["kind"] for each in told] == ["meeting_cancelled", "meeting_moved", "meeting_booked"]


def test_without_a_call_for_it_the_system_is_named(open_client, fake):
    client, where = open_client(""), f"booking system ({fake.url.removeprefix('http://')})"
    assert where in client.post("/api/v1/bookings/preview", json=SLOT).json()["detail"]
    assert where in client.get("/meetings").text


def test_a_refusal_is_passed_on_and_holds_no_room(open_client, system):
    client, system.answer = open_client(), (409, {"message": "需要主管同意"}, {})
    assert "需要主管同意" in confirm(client, "bookings", SLOT).json()["detail"]
    system.answer = "X/1"
    assert confirm(client, "bookings", SLOT | {"title": "複試"}).json()["id"] == "X/1"


def test_a_booking_whose_answer_is_lost_is_never_sent_twice(open_client, system, fake):
    client, system.answer, system.shows = open_client(), "drop", False
    confirmation = client.post("/api/v1/bookings/preview", json=SLOT).json()["confirmation"]
    assert client.post("/api/v1/bookings", json=confirmation).json()["code"] == "outside_outcome_unknown"
    assert confirm(client, "bookings", SLOT).json()["code"] == "outside_outcome_unknown"
    system.shows = True
    assert client.post("/api/v1/bookings", json=confirmation).json()["id"] == "X/1"
    assert len(fake.to("/meetings")) == 1


def test_a_system_that_is_down_shows_no_empty_day(open_client, fake):
    client = open_client()
    link = client.post("/api/v1/calendar-link").json()["url"]
    fake.answers.clear()
    assert [client.get(path).status_code for path in ("/meetings", "/api/v1/rooms", link)] == [503] * 3
