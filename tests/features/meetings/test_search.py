"""Searches on Tuesday 2026-12-08."""

from datetime import timedelta

import pytest
from support.roles import say_marked

from mishu.features.meetings.storage import MeetingRecord, save_meetings

THIS_WEEK = "time=12-07..12-13"
SHORT_KEYS = {"meetingTitle": "title", "meetingRoomName": "room", "attendeeUserName": "with", "meetingStatus": "status"}


def short(reply):
    assert reply.kind == "results", reply.text
    query = dict(reply.data["query"])
    parts = ["booked"] * query.pop("isBookUser")
    if start := query.pop("meetingTimeStart", None):
        parts.append(
            f"time={start[5:].removesuffix(' 00:00:01')}..{query.pop('meetingTimeEnd')[5:].removesuffix(' 23:59:59')}"
        )
    return " ".join(parts + [f"{SHORT_KEYS.get(key, key)}={value}" for key, value in query.items()])


def ids(reply):
    return [meeting["id"] for meeting in reply.data["meetings"]]


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ("明天有會嗎", "time=12-09..12-09"),
        ("週一有什麼會", "time=12-07..12-07"),
        ("明天3點有沒有會", "time=12-09 15:00:01..12-09 15:00:59"),
        ("明天有哪些會 / 晚上呢", "time=12-09 18:00:01..12-09"),
        ("查下週整週培訓的會議", "time=12-14..12-20 title=培訓"),
        ("查這一週內培訓的會議", "time=12-07..12-13 title=培訓"),
        ("下週內部培訓的會", "time=12-14..12-20 title=內部培訓"),
        ("我記得下週好像有個預算的會", "time=12-14..12-20 title=預算"),
        ("下週的週會", "time=12-14..12-20 title=週會"),
        ("有沒有跟預算有關係的會", "title=預算"),
        ("meetings for the entire month of November", "time=11-01..11-30"),
        ("show called-off meetings", "status=CANCELED"),
        ("最近開了哪些會", ""),
        ("已取消的預算檢討", "title=預算檢討 status=CANCELED"),
        ("查Q3的會議", "time=07-01..09-30"),
        ("查詢第三季營收檢討會議", "title=第三季營收檢討"),
        ("查詢中秋節禮盒採購會議", "title=中秋節禮盒採購"),
        ("查詢搜尋引擎改版會議", "title=搜尋引擎改版"),
        ("查詢標題是「週一例會」的會議", "title=週一例會"),
        ("有沒有跟薪資有關的會議", "title=薪資"),
        ("產品週會幾點", "title=產品週會"),
        ("創新設計那間有什麼會", "room=創新與設計中心會議室"),
        ("查雪山的會議 / 那501呢", "room=501會議室"),
        ("查詢頂樓會議室的會議", "room=頂樓會議室"),
        ("周三豐參加的會", "with=周三豐"),
        ("查雅文的會議", "with=雅文"),
        ("我發起的會有哪些還沒審批", "booked auditStatus=TO_BE_AUDIT"),
        ("查本週會議 / 不要已取消的", f"{THIS_WEEK} status=NOT_STARTED,UNDERWAY,FINISHED"),
        ("查本週會議 / 有建宏的 / 再加Ava / 把建宏拿掉", f"{THIS_WEEK} with=江雅文"),
        ("查本週會議 / 有郭子儀的", f"{THIS_WEEK} with=郭子儀"),
        ("查本週會議 / 招募的呢 / 換成人事調整", f"{THIS_WEEK} title=人事調整"),
        ("查本週的招募會議 / 時間條件拿掉", "title=招募"),
        ("查本週會議 / 查人事調整會議", "title=人事調整"),
        ("查本週會議 / 只看我預約的 / 復原", THIS_WEEK),
        ("查本週會議 / 那上週呢", "time=11-30..12-06"),
        ("我明天要去台中出差，幫我看一下有什麼會", "time=12-09..12-09"),
        ("因為週五要請假，那天有什麼會", "time=12-11..12-11"),
        ("主管交代要盤點已結束的專案，請查本週的會議", THIS_WEEK),
        ("敬請提供本週各項會議以利安排人力", THIS_WEEK),
        ("查本週的會議，招募相關的", f"{THIS_WEEK} title=招募"),
        ("查本週會議 / 能否僅顯示本人所發起者", f"booked {THIS_WEEK}"),
        ("Please locate the meetings about hiring, so that I can prepare.", "title=hiring"),
        ("meetings with Ken and Ava / without Ava / in the Xueshan room", "room=雪山大會議室 with=羅建宏"),
        ("show meetings about hiring / only cancelled ones / any topic", "status=CANCELED"),
    ],
)
def test_query(talk, turns, expected):
    assert short(talk(turns)) == expected


@pytest.mark.parametrize("turns", ["幫我訂明天的會議室", "查本週會議 / 明天天氣如何", "那下週呢", "不要取消"])
def test_is_no_search(talk, turns):
    assert talk(turns).kind != "results"


def test_the_filters_and_any_unused_words_are_shown(say):
    reply = say("查下週雪山的會議", "下午呢")
    assert [(row.label, row.value) for row in reply.card.filters] == [
        ("時間", "2026/12/14（一） – 2026/12/20（日）"),
        ("會議室", "雪山大會議室"),
    ]
    assert reply.data["unused"] == ["下午"]
    assert "下午" in reply.card.notices[0]


DECEMBER = "查這個月的會議"


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ("不要16號", ["M1"]),
        ("產品週會除外", ["M3", "M4"]),
        ("我沒參加的", []),
        ("不是我預約的", ["M1", "M4"]),
        ("沒有羅建宏的", ["M4"]),
        ("羅建宏沒參加的", ["M4"]),
        ("有羅建宏的 / 那沒有羅建宏的呢", ["M4"]),
        ("創新設計那間以外的", ["M4"]),
        ("不在501的 / 只看501", ["M4"]),
        ("501或雪山的", ["M4"]),
        ("周三豐或江雅文參加的", ["M1", "M4"]),
        ("周三豐或江雅文參加的 / 去掉周三豐", ["M4"]),
        ("只看何思妤發起的", ["M3"]),
        ("只看何思妤發起的 / 那周三豐呢", ["M1"]),
        ("不是周三豐主持的", ["M3", "M4"]),
        ("only the ones organised by Sylvia", ["M3"]),
        ("with either Ava or Will", ["M1", "M4"]),
        ("not in room 501", ["M1", "M3"]),
        ("501的 / 有羅建宏的 / 把會議室的條件拿掉", ["M1", "M3"]),
        ("501的 / 有羅建宏的 / 把羅建宏的條件拿掉", ["M4"]),
        ("501的 / 有羅建宏的 / 拿掉最後一個條件", ["M4"]),
        ("不在501的 / 哪間都可以", ["M1", "M3", "M4"]),
    ],
)
def test_narrowing_and_lifting(talk, turns, expected):
    reply = talk(f"{DECEMBER} / {turns}")
    assert (ids(reply), reply.data["total"], reply.data["unused"]) == (expected, len(expected), [])
    assert short(reply).startswith("time=12-01..12-31")


def test_a_long_list_of_exceptions_is_shown(talk):
    days = "，".join(f"不要{month}/{day}" for month in (1, 2, 3) for day in range(1, 29))
    assert "03/28" in talk(f"{DECEMBER} / {days}").text


def test_the_days_between_two_listed_ones_are_left_out(talk):
    assert ids(talk("12/15跟12/17的會議")) == []


def test_a_negation_that_sets_no_filter_is_owned_up_to(talk):
    assert talk("show meetings this month but not those").data["unused"] == ["not"]


def test_what_the_query_cannot_say_stays_out_of_it_and_is_shown(say):
    reply = say(DECEMBER, "周三豐或江雅文參加的", "501以外的")
    assert short(reply) == "time=12-01..12-31"
    assert [row.value for row in reply.card.filters[1:]] == ["周三豐 或 江雅文", "排除 501會議室"]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("撇開[春酒|drop]還剩什麼", ["M1", "M3"]),
        ("[何思妤|organiser]攢的", ["M3"]),
        ("[江雅文|story]在問，看[羅建宏|want]有去的", ["M1", "M3"]),
        ("[周三豐|either][江雅文|either]有一個就行", ["M1", "M4"]),
    ],
)
def test_a_role_needs_no_cue(say, marked, expected):
    say(DECEMBER)
    reply = say_marked(say, marked, "refine")
    assert (ids(reply), reply.data["unused"]) == (expected, [])


def test_a_remark_in_which_the_reader_sees_no_mention_is_not_unused(say):
    assert say_marked(say, "心累，[下週|want]有什麼會", "search").data["unused"] == []


def test_a_role_that_the_reader_only_leans_to_is_asked_about(say):
    say(DECEMBER)
    reply = say_marked(say, "[何思妤|organiser?]弄的", "refine")
    assert (reply.kind, reply.choices) == ("ask", ["發起會議的人", "別的意思"])
    assert ids(say("1")) == ["M3"]


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ("下週有什麼會 / 只看週三的", "time=12-16..12-16"),
        ("上週的會議 / 週二呢 / 週三上午呢", "time=12-02..12-02 11:59:59"),
        ("下週有什麼會 / 週三有什麼會議", "time=12-09..12-09"),
    ],
)
def test_a_bare_weekday_in_a_fragment_is_in_the_week_shown(talk, turns, expected):
    assert short(talk(turns)) == expected


@pytest.mark.parametrize(
    "said", ["為了準備下週的報告，請列出本週的會議", "I'm writing to Ken, so list this week's meetings"]
)
def test_the_story_sets_no_filter_and_is_not_unused(talk, said):
    reply = talk(said)
    assert (short(reply), reply.data["unused"]) == (THIS_WEEK, [])


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ("架構評審幾號", "M3"),
        ("我下一個會是幾點", "M3"),
        ("when is my next meeting?", "M3"),
        (f"{DECEMBER} / 第二個有誰參加", "M3"),
        (f"{DECEMBER} / 打開第二個 / 第一場在哪", "M1"),
        ("12/1到12/15的會議 / 最後那場在哪開", "M1"),
        (f"{DECEMBER} / 倒數第三個幾點", "M1"),
    ],
)
def test_a_question_about_one_meeting_shows_it_with_its_attendees(talk, turns, expected):
    reply = talk(turns)
    assert (ids(reply), reply.data["total"]) == ([expected], 1)
    assert "羅建宏" in reply.text


def test_a_private_title_is_not_given_away_by_the_route(talk):
    assert talk("薪資討論是哪天").skill == "knowledge"


def test_a_rooms_name_shows_no_language(say):
    assert say("What meetings are there this month?", "only in 創新與設計中心會議室").language == "en"


def test_a_private_meeting_is_kept_from_outsiders_and_from_the_group(company):
    outsider, attendee = (company.chat(user, group=True)("上週有什麼會") for user in ("A1", "A3"))
    assert (ids(outsider), outsider.data["total"], outsider.private) == (["M1"], 1, False)
    assert (ids(attendee), attendee.private) == (["M1", "M2"], True)


def test_my_meetings_are_those_that_i_am_in(company):
    assert ids(company.chat("A4")("我這個月有什麼會")) == ["M2", "M4"]


def test_a_long_list_comes_in_pages(company, say):
    hour = timedelta(hours=1)
    records = [
        MeetingRecord(f"S{n:02}", "站會", company.now + n * hour, company.now + (n + 1) * hour) for n in range(60)
    ]
    with company.assistant.database.write() as connection:
        save_meetings(connection, records)
    first = say("查詢站會會議")
    second = say(*first.choices)
    assert (len(ids(first)), first.data["total"], second.choices) == (50, 60, [])
    assert ids(first) + ids(second) == [record.id for record in records]
    assert ids(say("更多")) == []
    first = say("明天的除外")
    assert (len(ids(first)), first.data["total"], first.choices) == (36, 36, [])
    first = say("查詢站會會議", "不要雪山的")
    assert (len(ids(first)), len(ids(say("更多"))), ids(say("第二個幾點"))) == (50, 10, ["S51"])
