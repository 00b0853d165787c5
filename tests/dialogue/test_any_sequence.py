"""Whatever is said, every stored request and booking equals a preview that its owner had just confirmed."""

from datetime import date, datetime, time, timedelta
from itertools import combinations, count

from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from mishu.company.directory import save_people
from mishu.company.people import Person
from mishu.dialogue.messages import Message
from mishu.features.leave.builtin.ledger import read_entries
from mishu.features.leave.cards import application_data
from mishu.features.leave.components import built_in_hr
from mishu.features.meetings.cards import wall_clock
from mishu.features.meetings.components import meeting_schedule

YES = ["確認", "好的，麻煩您了", "ok 送", "yes please"]
REQUESTS = ["1/{day} 請事假", "1月{day}号下午请病假", "personal leave on Jan {day}", "1/{day} 請事假，直接送出"]
REQUESTS += ["1/{day} 早上事假下午病假", "1/{day} 和 1/14 請事假", "1/{day} 到 1/14 請事假"]
CHANGES = ["1/{day} 那天不請了", "剛剛的假改到 1/{day}", "1/{day} 的假改成下午", "第二張改病假"]
OVERTIME = ["1/{day} 晚上加班六點到九點，換補休", "1/{day} 晚上七點到八點加班，領加班費", "改到十點"]
OTHERS = [
    *["改成 1/{day}", "好，改成上午", "代理人換羅建宏", "代理人雅文", "多請一天", "事由是搬家", "病假", "我要請假"],
    *["先不要送出", "確認了嗎？", "不確認", "嗯…", "1", "取消", "復原", "繼續請假", "/clear", "/new 另一個", "/status"],
    *["那天有什麼會議", "我還有幾天特休", "病假要附證明嗎", "怪怪的"],
]
BOOKINGS = ["{on} {hour}點訂501", "{on} {hour}點半訂雪山，跟羅建宏討論改版", "book a room on {on} at {hour}pm with Ken"]
BOOKINGS += ["{on} {hour}點訂501，主題是 secret{user}，不公開"]
MEETING_CHANGES = ["把 {on} 的會改到{hour}點", "取消 {on} {hour}點的會", "剛剛訂的換到501", "把 {on} 501的會延後半小時"]
MEETING_TALK = [
    *[
        "改{hour}點",
        "好，換雪山",
        "周三豐也要來",
        "開兩小時",
        "繼續預約",
        "不訂了",
        "2",
        "第一個",
        "誰會參加？",
        "就訂那間",
    ],
    *["{on} {hour}點哪間會議室有空", "我跟 S{other} {on} 什麼時候都有空", "{on} 有什麼會議", "{on} 501什麼時候有空"],
]
TIME_OUT = timedelta(minutes=30)

seats = st.tuples(st.sampled_from([0, 0, 0, 1]), st.sampled_from(["group", "group", "group", "direct"]))
waits = st.sampled_from([1, 1, 1, 1, 16, 31])
days = st.integers(4, 12)
serial = count()


class Talk(RuleBasedStateMachine):
    def __init__(self, company, submissions):
        super().__init__()
        self.company, self.submissions = company, submissions
        self.users = [f"S{next(serial)}" for _ in range(2)]
        with company.assistant.database.write() as connection:
            save_people(connection, [Person(user, f"Tester {user}", deputy="A1") for user in self.users])
        self.last = {}
        self.confirmed = {user: {} for user in self.users}
        self.sent = []

    def send(self, seat, text, wait, **more):
        self.company.now += timedelta(minutes=wait)
        place = {"user": self.users[seat[0]], "conversation": seat[1], "group": seat[1] == "group"}
        message = Message(text=text, at=self.company.now, id=str(next(serial)), **place, **more)
        reply = self.company.assistant.engine.handle(message)
        assert reply.kind != "error"
        if message.addressed:
            self.sent.append(message)
            self.last[seat] = self.company.now, reply
        return reply

    @rule(seat=seats, text=st.sampled_from(REQUESTS), day=days, wait=waits)
    def ask_for_leave(self, seat, text, day, wait):
        self.send(seat, text.format(day=day), wait)

    @rule(seat=seats, text=st.sampled_from(OTHERS), day=days, wait=waits)
    def say_something_else(self, seat, text, day, wait):
        self.send(seat, text.format(day=day), wait)

    @rule(seat=seats, text=st.sampled_from(YES), wait=waits, seen=st.sampled_from([None, None, None, "older"]))
    def say_yes(self, seat, text, wait, seen):
        at, shown = self.last.get(seat, (None, None))
        if (reply := self.send(seat, text, wait, seen=seen)).kind == "submitted":
            assert (shown.kind, seen) == ("preview", None)
            assert self.company.now - at <= TIME_OUT
            self.record(self.confirmed[self.users[seat[0]]], shown.data, reply.data)
            self.submissions.append(shown.data)

    def record(self, confirmed, shown, receipt):
        if shown["action"] == "withdraw":
            del confirmed[shown["number"]]
            return
        numbers = [each["number"] for each in receipt.get("requests") or [receipt]]
        kept = [shown["number"]] if shown["action"] == "change" else []
        assert [number for number in numbers if number in confirmed] == kept
        confirmed.update(zip(numbers, shown.get("requests") or [shown], strict=True))

    @rule(seat=seats, text=st.sampled_from(REQUESTS + CHANGES * 2 + OVERTIME), day=days, agrees=st.booleans())
    def ask_and_perhaps_agree(self, seat, text, day, agrees):
        self.send(seat, text.format(day=day), 1)
        if agrees:
            self.say_yes(seat, YES[0], 1, None)

    @rule(seat=seats, text=st.sampled_from(CHANGES), day=days)
    def file_and_change(self, seat, text, day):
        self.ask_and_perhaps_agree(seat, "1/{day} 到 1/14 請事假", day, True)
        self.ask_and_perhaps_agree(seat, text, day + 1, True)

    @rule(seat=seats, text=st.sampled_from(YES + REQUESTS), day=days)
    def talk_to_others(self, seat, text, day):
        self.send((seat[0], "group"), text.format(day=day), 0, addressed=False)

    @precondition(lambda self: self.sent)
    @rule(back=st.integers(1, 3))
    def deliver_again(self, back):
        self.company.assistant.engine.handle(self.sent[-back:][0])

    @invariant()
    def requests_are_the_confirmed_previews(self):
        hr = built_in_hr(self.company.assistant)
        for user, previews in self.confirmed.items():
            live = {request.number: request.application for request in hr.requests(user) if request.is_live}
            assert live.keys() == previews.keys()
            for number, application in live.items():
                fields = ("start", "end", "hours", "paid_as", "reason") if application.paid_as else None
                stored = application_data(application)
                assert {key: stored[key] for key in fields or stored}.items() <= previews[number].items()
            with hr.database.read() as connection:
                held = -sum(entry.minutes for entry in read_entries(connection, user))
            assert held == sum(application.minutes for application in live.values() if not application.paid_as)


def test_every_request_is_a_confirmed_preview(company):
    submissions = []
    machine = seed(1)(lambda: Talk(company, submissions))
    run_state_machine_as_test(
        machine, settings=settings(max_examples=20, stateful_step_count=30, deadline=None, database=None)
    )
    kinds = {(shown["action"], "requests" in shown) for shown in submissions}
    assert kinds >= {("request", False), ("request", True), ("change", False), ("change", True), ("overtime", False)}


meeting_days = (date(2027, 2, 1) + timedelta(days=later) for later in count())
hours = st.integers(2, 3)


class TalkOfMeetings(Talk):
    """Two people compete for the same rooms on one afternoon, and talk of leave in between."""

    def __init__(self, company, submissions):
        super().__init__(company, submissions)
        self.day, self.booked = next(meeting_days), {}

    def send(self, seat, text, wait, **more):
        reply = super().send(seat, text, wait, **more)
        assert f"secret{self.users[1 - seat[0]]}" not in reply.model_dump_json()
        assert "secret" not in reply.text or reply.private or seat[1] != "group"
        return reply

    def record(self, confirmed, shown, receipt):
        if shown["action"] not in ("book", "move", "cancel"):
            return super().record(confirmed, shown, receipt)
        assert (receipt["number"] in self.booked) == (shown["action"] != "book")
        self.booked[receipt["number"]] = shown, next(user for user in self.users if self.confirmed[user] is confirmed)
        return None

    @rule(seat=seats, text=st.sampled_from(MEETING_TALK + MEETING_CHANGES + BOOKINGS), hour=hours, wait=waits)
    def talk_of_meetings(self, seat, text, hour, wait):
        user, other = self.users[seat[0]], self.users[1 - seat[0]]
        self.send(seat, text.format(on=f"{self.day:%Y/%m/%d}", hour=hour, user=user, other=other[1:]), wait)

    @rule(seat=seats, texts=st.tuples(st.sampled_from(BOOKINGS), st.sampled_from(MEETING_CHANGES)), hour=hours)
    def book_and_change(self, seat, texts, hour):
        for text, at in zip(texts, (hour, hour + ("取消" not in texts[1])), strict=True):
            self.talk_of_meetings(seat, text, at, 1)
            self.say_yes(seat, YES[0], 1, None)

    @rule(text=st.sampled_from(BOOKINGS), hour=hours)
    def both_preview_and_then_agree(self, text, hour):
        for user in (0, 1):
            self.talk_of_meetings((user, "direct"), text, hour, 1)
        for user in (0, 1):
            self.say_yes((user, "direct"), YES[0], 1, None)

    @invariant()
    def meetings_are_the_confirmed_previews_and_share_no_room(self):
        assistant = self.company.assistant
        zone, schedule = assistant.offices.main.zone, meeting_schedule(assistant)
        start = datetime.combine(self.day, time(), zone)
        period = start - timedelta(days=90), start + timedelta(days=90)
        views = [
            each for user in self.users for each in schedule.meetings_of(assistant.directory.get(user), *period, True)
        ]
        assert {each.record.id for each in views} == self.booked.keys()
        for view in views:
            (shown, owner), stored = self.booked[view.record.id], view.record
            times = [wall_clock(each, zone) for each in (stored.starts_at, stored.ends_at)]
            fields = view.place, *times, stored.title or None, list(stored.attendee_ids), stored.private
            assert fields == tuple(shown[key] for key in ("room", "start", "end", "title", "attendees", "private"))
            assert (stored.organizer_id, stored.cancelled) == (owner, shown["action"] == "cancel")
        for one, other in combinations([each.record for each in views if not each.record.cancelled], 2):
            assert one.room_id != other.room_id or one.ends_at <= other.starts_at or other.ends_at <= one.starts_at


def test_every_booking_is_a_confirmed_preview(company):
    submissions = []
    machine = seed(1)(lambda: TalkOfMeetings(company, submissions))
    run_state_machine_as_test(
        machine, settings=settings(max_examples=12, stateful_step_count=25, deadline=None, database=None)
    )
    assert {shown["action"] for shown in submissions} >= {"book", "move", "cancel", "request"}
    assert any(shown.get("private") for shown in submissions)
