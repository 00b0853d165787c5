"""Booking by chat, with no role reader unless a test scripts one. It is Tuesday 8 December, at ten."""

from datetime import timedelta

import pytest
from support.dialogue import ROOMS, meeting
from support.roles import say_marked
from support.templates import NOW

from mishu import Message, Settings
from mishu.cli.demo.folder import open_demo
from mishu.dialogue.controls import Control
from mishu.features.meetings.storage import MeetingRecord, RoomRecord, save_meetings, save_rooms

wording = pytest.mark.wording
DESIGN, SNOW, FIVE = (room.name for room in ROOMS)
DRAFT = "明天下午三點訂501，跟建宏討論改版"


def summary(reply):
    data = reply.data
    assert (reply.skill, reply.kind, data.get("unused", [])) == ("meetings", "preview", []), reply.text
    return f"{data['start'][5:]}-{data['end'][11:]}", data["room"], data["title"], data["attendees"]


@pytest.fixture
def seated(company):
    with company.assistant.database.write() as connection:
        save_rooms(connection, [RoomRecord(room.id, room.name, n) for room, n in zip(ROOMS, (10, 40, 4), strict=True)])


@wording
@pytest.mark.parametrize(
    ("said", "booking"),
    [
        (DRAFT, ("12-09T15:00-16:00", FIVE, "改版", ["A2"])),
        (
            "帮我订下周二上午十点到十一点半的雪山，主题是需求评审，叫上罗建宏和周三丰",
            ("12-15T10:00-11:30", SNOW, "需求评审", ["A2", "A3"]),
        ),
        (
            "Can you book room 501 tomorrow at 2pm for 90 minutes with Ken? Topic: Q1 plan",
            ("12-09T14:00-15:30", FIVE, "Q1 plan", ["A2"]),
        ),
        (
            "12/10 14:00-15:00 雪山 主題：合約續約 與會：建宏、周三豐",
            ("12-10T14:00-15:00", SNOW, "合約續約", ["A2", "A3"]),
        ),
        ("禮拜四早上9點 501 季報彩排 幫訂", ("12-10T09:00-10:00", FIVE, "季報彩排", [])),
        ("明天一點半幫我卡一下501 要跟Ken喬活動預算", ("12-09T13:30-14:30", FIVE, "活動預算", ["A2"])),
        ("不要訂雪山，訂明天三點的501", ("12-09T15:00-16:00", FIVE, None, [])),
        ("anywhere open to meet tmrw at 3pm? / cool, I'll take 501", ("12-09T15:00-16:00", FIVE, None, [])),
        ("明早9點半 雪山 半小時", ("12-09T09:30-10:00", SNOW, None, [])),
        ("訂週五下午兩點，啊不對，是三點，雪山", ("12-11T15:00-16:00", SNOW, None, [])),
        ("週四整個下午借雪山辦新人訓練", ("12-10T13:30-17:30", SNOW, "新人訓練", [])),
        ("明天兩點訂501，約我主管討論明年的目標", ("12-09T14:00-15:00", FIVE, "明年的目標", ["A3"])),
        ("明天兩點訂501，跟財務部討論請假制度", ("12-09T14:00-15:00", FIVE, "請假制度", ["A5"])),
        ("下週三想借雪山 / 下午一點半到三點", ("12-16T13:30-15:00", SNOW, None, [])),
        ("下週三十點訂創新與設計中心 / 那就501吧", ("12-16T10:00-11:00", FIVE, None, [])),
        ("明天三點訂501找雅文 / 財務部的", ("12-09T15:00-16:00", FIVE, None, ["A5"])),
        ("週四或週五下午兩點訂501 / 2", ("12-11T14:00-15:00", FIVE, None, [])),
        ("明天三點哪間會議室有空 / 那四點呢 / 就雪山吧", ("12-09T16:00-17:00", SNOW, None, [])),
        ("Is 501 free tomorrow at 3? / what about 4 / book it", ("12-09T16:00-17:00", FIVE, None, [])),
        ("我跟建宏週四什麼時候都有空 / 那就三點，訂501", ("12-10T15:00-16:00", FIVE, None, ["A2"])),
    ],
)
def test_a_booking_is_read(talk, said, booking):
    assert summary(talk(said)) == booking


def test_some_room_with_a_time_and_a_topic_is_a_new_booking(company, seated):
    reply = company.chat()("週四兩點到五點要一間坐得下35人的會議室，主題是消防講習")
    assert (reply.data["action"], reply.data["room"], reply.data["title"]) == ("book", SNOW, "消防講習")


def test_a_room_that_is_taken_back_is_not_booked(company):
    reply = say_marked(company.chat(), "訂[明天四點|want]的[501|want]，啊不要[501|drop]，[雪山|want]好了", "book")
    assert reply.data["room"] == SNOW


def test_someone_in_the_story_is_invited_by_a_pronoun(company):
    reply = say_marked(
        company.chat(), "[建宏|story][兩點|story]才回來，訂[明天四點|want]的[501|want]，我跟他兩個人", "book"
    )
    assert reply.data["attendees"] == ["A2"]


def test_someone_who_is_ruled_out_replaces_nobody(company):
    marked = "book [501|want] [tomorrow at 4|want] with [Ken|want]. No need to invite [Will|drop]."
    assert say_marked(company.chat(), marked, "book").data["attendees"] == ["A2"]


def test_someone_who_is_taken_back_from_a_list_leaves_the_rest(company):
    marked = "book [501|want] [tomorrow at 4|want] with Ken and [Will|drop]. actually scratch [Will|drop]"
    reply = say_marked(company.chat(), marked, "book")
    assert (reply.data["attendees"], reply.data["title"]) == (["A2"], None)


def test_words_of_the_story_are_no_topic(company):
    marked = "[Ken|story]'s in a workshop till [2|story], so grab [501|want] [tomorrow at 4|want]"
    assert say_marked(company.chat(), marked, "book").data["title"] is None


def test_a_meeting_that_is_to_be_left_for_now_is_not_cancelled(company):
    reply = company.chat()(DRAFT, "確認", "明天三點的會可能會取消，現在先不要動它")
    assert (reply.skill, reply.kind) == ("meetings", "info")


@wording
@pytest.mark.parametrize(
    ("edit", "changed"),
    [
        ("好，不過改到四點", {0: "12-09T16:00-17:00"}),
        ("提早一小時，啊不，提早半小時就夠", {0: "12-09T14:30-15:30"}),
        ("往後推半小時", {0: "12-09T15:30-16:30"}),
        ("一小時應該講不完，拉到五點", {0: "12-09T15:00-17:00"}),
        ("提前半个钟头吧", {0: "12-09T14:30-15:30"}),
        ("不对不对，是往后，改成四点半", {0: "12-09T16:30-17:30"}),
        ("主題是「<b>x」", {2: "<b>x"}),
        ("主題是「好了嗎？」", {2: "好了嗎？"}),
        ("主題是C++", {2: "C++"}),
        ("建宏那天要請特休 把他拿掉吧", {3: []}),
        ("我還有幾天特休 / 建宏那天休假，不用找他了", {3: []}),
        ("開到五點", {0: "12-09T15:00-17:00"}),
        ("make it 4 / 30 minutes earlier", {0: "12-09T15:30-16:30"}),
        ("不是週三，是週四", {0: "12-10T15:00-16:00"}),
        ("下週同一時間 / 改週五", {0: "12-18T15:00-16:00"}),
        ("501太小了，換雪山", {1: SNOW}),
        ("不用會議室，改線上", {1: None}),
        ("主題寫下週三的發表會", {2: "下週三的發表會"}),
        ("周三豐也要來 / 建宏不用來了", {3: ["A3"]}),
        ("not Ken, Will", {3: ["A3"]}),
        ("建宏那天請假，拿掉他", {3: []}),
        ("建宏趕不回來，不等他了把他拿掉", {3: []}),
        ("Ken is on leave that day, drop him", {3: []}),
        ("主題是用戶訪談", {2: "用戶訪談"}),
        ("主題改版檢討", {2: "改版檢討"}),
        ("改四點 / 復原", {}),
        ("我還有幾天特休 / 好", {}),
        ("周三豐那時有空嗎 / 還有哪間有空 / 那就雪山", {1: SNOW}),
    ],
)
def test_an_edit_changes_only_what_it_names(talk, edit, changed):
    expected = dict(enumerate(("12-09T15:00-16:00", FIVE, "改版", ["A2"]))) | changed
    assert summary(talk(f"{DRAFT} / {edit}")) == tuple(expected.values())


@wording
@pytest.mark.parametrize(
    ("said", "period", "room"),
    [
        ("把下週三的架構評審改到四點", "12-16T16:00-17:00", DESIGN),
        ("架構評審來不及準備了，挪到週四同一時間", "12-17T10:00-11:00", DESIGN),
        ("架構評審不是要取消，是延後一小時", "12-16T11:00-12:00", DESIGN),
        ("架構評審想改個時間，週四下午兩點可以嗎", "12-17T14:00-15:00", DESIGN),
        ("12/16的會換到雪山", "12-16T10:00-11:00", SNOW),
        ("Move my meeting on Dec 16 to 4", "12-16T16:00-17:00", DESIGN),
        ("我這個月有什麼會 / 第二個 / 延長到十一點半", "12-16T10:00-11:30", DESIGN),
    ],
)
def test_a_move_keeps_what_it_does_not_name(talk, said, period, room):
    reply = talk(said)
    assert (*summary(reply)[:2], reply.data["action"], reply.data["meeting"]) == (period, room, "move", "M3")


@wording
@pytest.mark.parametrize(
    ("said", "missing"),
    [
        ("幫我訂明天下午的會議室", "period"),
        (f"{DRAFT} / 不要改到四點", "change"),
        (f"{DRAFT} / 不要拿掉建宏", "change"),
        ("昨天兩點訂501", "period"),
        ("2月30日兩點訂501", "period"),
        ("明天上午十點和下午三點訂501", "period"),
        ("訂明天十點的305", "room"),
        ("我跟老王明天什麼時候有空", "attendees"),
        ("取消明天的架構評審", "meeting"),
        ("這個月有什麼會 / 誰會參加？", "meeting"),
    ],
)
def test_what_is_unsure_is_asked(talk, said, missing):
    reply = talk(said)
    assert (reply.kind, reply.data["missing"]) == ("ask", [missing])


@wording
@pytest.mark.parametrize("words", ["王大明", "投影機", "每", "請週五特休"])
def test_what_has_no_effect_is_reported(talk, words):
    said = {"王大明": "，跟王大明開會", "投影機": "，要有投影機", "每": "，每週都要", "請週五特休": "，順便請週五特休"}[
        words
    ]
    assert words in "".join(talk(f"明天三點訂501{said}").data["unused"])


@wording
@pytest.mark.parametrize("answer", ["取消", "不要取消", "取消送出", "取消嗎？", "不", "先不要"])
def test_only_a_plain_yes_cancels_a_meeting(talk, answer):
    assert talk(f"取消架構評審 / {answer}").kind != "submitted"


@wording
def test_the_reader_tells_a_story_from_the_booking(say):
    reply = say_marked(say, "[客戶|story][三點|story]到，[兩點半|want]先幫我佔[雪山|want]", "book")
    assert summary(reply)[:2] == ("12-08T14:30-15:30", SNOW)


@pytest.mark.parametrize("language", ["明天三點訂501", "明天三点订501", "book 501 tomorrow at 3pm"])
def test_a_booking_is_made_moved_and_cancelled_by_its_buttons(say, language):
    later, drop = ("move it to 4", "cancel it") if language.isascii() else ("改到4:00", "取消")
    done = [say(say(text).choices[0]) for text in (language, later, drop)]
    assert [(each.kind, each.data["action"], each.data["start"][11:]) for each in done] == [
        ("submitted", "book", "15:00"),
        ("submitted", "move", "16:00"),
        ("submitted", "cancel", "16:00"),
    ]
    assert len({each.data["number"] for each in done}) == 1
    assert say("好").kind == "info"


@pytest.mark.usefixtures("seated")
def test_the_smallest_free_room_that_seats_everyone_is_assumed(say):
    assert say("明天三點訂會議室，找建宏").data["room"] == FIVE
    reply = say("我們有五個人")
    assert (reply.data["room"], reply.data["assumed"]) == (DESIGN, ["room"])
    assert say("改到12/16十點").data["room"] == SNOW
    assert say("明天三點有坐得下八個人的會議室嗎").data["free_rooms"] == [DESIGN, SNOW]


def test_a_room_taken_since_the_preview_is_asked_for_again(company, say):
    say("明天三點訂501")
    assert company.chat("A2")("明天三點半訂501，主題是機密，不公開", "確認").kind == "submitted"
    reply = say("確認")
    assert (reply.kind, reply.data["missing"], reply.choices) == ("ask", ["room"], [DESIGN, SNOW])
    assert "機密" not in reply.model_dump_json()


def test_the_preview_warns_of_those_who_cannot_come(company, say):
    company.chat("A3")("12/16請事假", "確認")
    warnings = say("12/16十點訂501，找建宏和周三豐").card.warnings
    assert warnings == ["你那時有另一場會議。", "周三豐那時請假。", "羅建宏那時另有行程。"]


def test_only_the_organiser_changes_a_meeting_and_a_private_one_is_not_found(company):
    ken = company.chat("A2")
    reply = ken("取消架構評審")
    assert (reply.kind, "何思妤" in reply.text, ken("確認").kind) == ("info", True, "info")
    company.chat("A4")("明天三點訂501，主題是裁員名單，不公開", "確認")
    for said in ("取消明天501的會", "把明天三點的會改到四點", "明天三點501有空嗎", "江雅文明天什麼時候有空"):
        assert "裁員" not in ken(said).model_dump_json()


def test_a_free_time_is_booked_with_one_press(say):
    found = say("我跟建宏下週三上午什麼時候都有空")
    assert [(each["start"][11:], each["end"][11:]) for each in found.data["free"]] == [
        ("08:30", "10:00"),
        ("11:00", "12:30"),
    ]
    assert summary(say(found.choices[1])) == ("12-16T11:00-12:00", DESIGN, None, ["A2"])


def test_a_draft_outlives_a_time_out_and_can_be_edited_by_hand(say):
    say(DRAFT)
    assert say("確認", wait=60).kind == "preview"
    values = {"start": "2026-12-10T09:00", "room": "R2", "invite": "Will"}
    reply = say("編輯", control=Control(skill="booking", values=values))
    assert summary(reply) == ("12-10T09:00-10:00", SNOW, "改版", ["A2", "A3"])


def test_a_row_opens_by_its_number_or_a_press_even_from_an_older_list(say):
    rows = say("這個月有什麼會").card.items
    assert [row.number for row in rows] == [1, 2, 3]
    for said in ("2", "誰會參加？", rows[1].choice):
        assert [each["id"] for each in say(said).data["meetings"]] == ["M3"]
    say("明天有什麼會")
    assert [each["id"] for each in say(rows[0].choice).data["meetings"]] == ["M1"]


def test_a_row_shows_whether_it_has_minutes(copy_demo, tmp_path):
    copy_demo(tmp_path)
    with open_demo(tmp_path, Settings(), lambda: NOW) as assistant:
        reply = assistant.engine.handle(Message(user="A103", text="上週有什麼會議"))
    marked = [each["title"] for each in reply.data["meetings"] if each["has_minutes"]]
    assert marked == [row.title for row in reply.card.items if "有會議記錄" in row.tags] == ["新版首頁設計評審"]


@pytest.mark.parametrize(
    ("title", "said", "action"),
    [
        ("改版", "取消明天的改版", "cancel"),
        ("改版", "把改版改到五點", "move"),
        ("預約系統", "取消明天的預約系統", "cancel"),
        ("取消政策", "取消政策要改期到週五", "move"),
        ("請假制度", "明天的請假制度不開了", "cancel"),
        ("Office move", "Cancel tomorrow's office move", "cancel"),
    ],
)
def test_no_verb_is_read_inside_the_title_of_a_meeting(say, title, said, action):
    booked = say(f"明天下午三點訂501，主題是「{title}」", "確認").data["meeting"]
    reply = say(said, wait=60)
    assert (reply.kind, reply.data.get("action"), reply.data.get("meeting")) == ("preview", action, booked), reply.text


@pytest.mark.parametrize("title", ["/new plan", "／clear", "取消所有提醒", "明天九點提醒我交報告", "明天請特休"])
def test_a_pressed_row_opens_its_meeting_whatever_its_title_says(company, say, title):
    start = company.now + timedelta(days=40)
    with company.assistant.database.write() as connection:
        records = [
            MeetingRecord(key, title, start + n * timedelta(hours=1), start + timedelta(hours=3))
            for n, key in enumerate("XY")
        ]
        save_meetings(connection, records)
    row = say(f"{start:%Y/%m/%d}有什麼會議").card.items[0].choice
    reply = say("週五三點提醒我拿藥", row)
    assert [each["id"] for each in reply.data.get("meetings", [])] == ["X"], reply.text


@pytest.mark.parametrize("answer", ["時間改吧", "日期也改吧"])
def test_a_wish_to_change_more_confirms_no_move(say, answer):
    say(DRAFT, "確認")
    assert say("把它改到五點").kind == "preview"
    assert say(answer).kind != "submitted"


@wording
@pytest.mark.parametrize(
    "said",
    ["不要訂明天三點的501", "明天三點501不用訂了", "不要把架構評審改到四點", "don't book 501 tomorrow at 3"],
)
def test_what_is_forbidden_is_not_previewed(talk, said):
    reply = talk(said)
    assert (reply.skill, reply.kind, reply.data) == ("meetings", "info", {})


@wording
@pytest.mark.parametrize(
    ("said", "unused"),
    [("明天三點哪間會議室沒空", "沒空"), ("建宏明天三點要訂501", "建宏"), ("我們部門這週有什麼會", "我們部門")],
)
def test_an_answer_to_a_nearby_question_says_so(talk, said, unused):
    assert talk(said).data["unused"] == [unused]


@wording
@pytest.mark.parametrize("edit", ["make it two days", "make that the morning only"])
def test_the_verb_of_an_edit_to_leave_is_no_title(company, say, edit):
    start = NOW + timedelta(days=1)
    with company.assistant.database.write() as connection:
        save_meetings(connection, [MeetingRecord("X", "Make or buy", start, start + timedelta(hours=1))])
    reply = say("I need annual leave next Monday", edit)
    assert (reply.skill, reply.kind) == ("leave", "preview"), reply.text


@pytest.mark.parametrize(
    "said",
    [
        "明天三點訂會議室，3個人，說錯，20個",
        "明天三點訂會議室，三個人，喔不，二十個",
        "book a room at 3 for 3 people, no, 20",
    ],
)
@pytest.mark.usefixtures("seated")
def test_a_corrected_headcount_needs_no_noun(say, said):
    assert say(said).data["room"] == SNOW


@wording
def test_two_days_joined_by_or_are_asked_about(talk):
    assert len(talk("架構評審改到17號還是18號").choices) == 2
    assert talk("架構評審改到17號，還是18號好了").data["start"] == "2026-12-18T10:00"


@pytest.fixture
def weekly(company):
    series = [meeting(f"W{day}", "維運例會", f"2026-12-{day}T11:00", "R1", "A1") for day in (10, 17)]
    with company.assistant.database.write() as connection:
        save_meetings(connection, series)


@pytest.mark.parametrize("said", ["維運例會12/10照常，12/17取消", "12/10的維運例會保留，12/17的不開了"])
@pytest.mark.usefixtures("weekly")
def test_of_two_dates_the_one_beside_the_verb_is_cancelled(say, said):
    assert say(said).data["meeting"] == "W17"


@pytest.mark.parametrize("said", ["取消12/10和12/17的維運例會", "取消12/17和12/24的維運例會"])
@pytest.mark.usefixtures("weekly")
def test_one_of_two_dates_is_not_cancelled_without_asking(say, said):
    assert say(said).data["missing"] == ["meeting"]
