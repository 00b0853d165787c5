"""Sentences and what they resolve to, on Monday 2026-12-21 at 09:30."""

from datetime import date, datetime

import pytest

from mishu.when import Edge, Period, Reading, scan

NOW = datetime(2026, 12, 21, 9, 30)
READING = Reading(weekdays="future", that_day=date(2027, 3, 10))

# One case a line: the sentence, then each period. `_` is an edge with no date, and `!` a weekday in conflict.
CASES = """
元旦前兩天 => 26-12-30 .. 26-12-31
元旦後三天 => 27-01-02 .. 27-01-04
元旦前第二天 => 26-12-30
元旦前一週 => 26-12-25 .. 26-12-31
元旦前一週的週三 => 26-12-23
去年的今天 => 25-12-21
下一個12號 => 27-01-12
本月至今 => 26-12-01 .. 26-12-21
明年三月的第二個週末 => 27-03-13 .. 27-03-14
一個月零三天前 => 26-11-18
1 month and 21 days ago => 26-10-31
1 day 2 hours later => 26-12-22 11:30
from 4 to 22 next month => 27-01-04 .. 27-01-22
next week between Wednesday and Friday => 26-12-30 .. 27-01-01
January between 19 and 20 => 27-01-19 .. 27-01-20
next week, preferably on Tuesday => 26-12-29
on 28 at 8:00 => 26-12-28 08:00
October. 2nd => 26-10-02
the weekend after the next => 27-01-09 .. 27-01-10
the week beginning on January 4 => 27-01-04 .. 27-01-10
明兒下午 => 26-12-22 afternoon
明早九點 => 26-12-22 morning 09:00
下 週 三 下午 3 點 => 26-12-30 afternoon 15:00
下周一下午 => 26-12-28 afternoon
那週五呢 => 26-12-25
週三十點 => 26-12-23 10:00
馬上週三 => 26-12-23
後年 => 28-01-01 .. 28-12-31
明年第一季 => 27-01-01 .. 27-03-31
月底 => 26-12-31
下月上旬 => 27-01-01 .. 27-01-10
下週末 => 27-01-02 .. 27-01-03
這個月第二個禮拜三 => 26-12-09
本月最後一個工作天 => 26-12-31
民國116年1月5日 => 27-01-05
二〇二七年一月五日 => 27-01-05
１２／３０ => 26-12-30
12/29 pm => 26-12-29 afternoon
a week from Friday => 27-01-01
a week on Friday => 27-01-01
a week tomorrow => 26-12-29
Friday after next => 27-01-08
12.30请假 => 26-12-30
2026-12-30T14:00 => 26-12-30 14:00
下週三(12/30) => 26-12-30
12/29(三) => 26-12-29 !
Wed Dec 29 => 26-12-29 !
差十分三點 => _ 14:50
明天一上午 => 26-12-22 morning
週五整個下午 => 26-12-25 afternoon
明天後半天 => 26-12-22 afternoon
明天中午過後 => 26-12-22 afternoon
明天中午前 => 26-12-22 morning
明天上下午 => 26-12-22 all_day
月底下午 => 26-12-31 afternoon
下週日常維運 => 26-12-28 .. 27-01-03
下週尾牙 => 26-12-28 .. 27-01-03
下週一對一 => 26-12-28 .. 27-01-03
tomorrow after lunch => 26-12-22 afternoon
the first half of tomorrow => 26-12-22 morning
the first half of January => 27-01-01 .. 27-01-15
the whole week of Jan 4 => 27-01-04 .. 27-01-10
今晚1點 => 26-12-22 evening 01:00
明天早一點到 => 26-12-22
後天一整天 => 26-12-23 all_day
12/30-31 => 26-12-30 .. 26-12-31
30號到2號 => 26-12-30 .. 27-01-02
11/20到11/18 => 26-11-20 .. 26-11-18
5點到3點 => _ 17:00 .. _ 15:00
5點到7點 => _ 17:00 .. _ 19:00
週五到週一 => 26-12-25 .. 26-12-28
週一到五 => 26-12-21 .. 26-12-25
明天1400-1600 => 26-12-22 14:00 .. 26-12-22 16:00
明天9-12點 => 26-12-22 09:00 .. 26-12-22 12:00
下週四、五 => 26-12-31; 27-01-01
週四五兩天 => 26-12-24; 26-12-25
明後天下午 => 26-12-22 afternoon; 26-12-23 afternoon
12/30和31 => 26-12-30; 26-12-31
一天半 => +1.5day
一個半小時 => +1.5hour
請假3日 => +3day
明天下午半天 => 26-12-22 afternoon +0.5day
週五起 => from 26-12-25
下週一起請假 => from 26-12-28
下週一起吃飯 => 26-12-28 .. 27-01-03
請到週五 => until 26-12-25
改到週五 => 26-12-25
下週三請假到週五 => 26-12-30; until 27-01-01
那天下午 => 27-03-10 afternoon
隔天 => 27-03-11
前一天 => 27-03-09
12/30那週 => 26-12-28 .. 27-01-03
五個工作天後 => 26-12-28
兩週後的週三 => 27-01-06
半小時後 => 26-12-21 10:00
過去七天 => 26-12-15 .. 26-12-21
除夕到初五 => 27-02-05 .. 27-02-10
臘月二十到廿八 => 27-01-27 .. 27-02-04
臘月廿八到初三 => 27-02-04 .. 27-02-08
小年到初五 => 27-01-30 .. 27-02-10
農曆七月廿九到初二 => 26-09-10 .. 26-09-12
臘月三十 => 27-02-05
小年夜 => 27-02-04
明天黃昏 => 26-12-22 evening
冬至 => 26-12-22
明年清明 => 27-04-05
國慶日 => 26-10-10
国庆节 => 26-10-01
元旦後一天 => 27-01-02
Dec 24-26 => 26-12-24 .. 26-12-26
April 3-5, 2025 => 25-04-03 .. 25-04-05
the 1990s => 90-01-01 .. 99-12-31
30-31 Dec => 26-12-30 .. 26-12-31
Dec 30 PM => 26-12-30 afternoon
Mon-Wed next week => 26-12-28 .. 26-12-30
Thursday and Friday next week => 26-12-31; 27-01-01
Jan 4, 5 and 6 => 27-01-04; 27-01-05; 27-01-06
11-1pm => _ 11:00 .. _ 13:00
9 to 5 tomorrow => 26-12-22 09:00 .. 26-12-22 17:00
half past two => _ 14:30
the day after tomorrow => 26-12-23
the day after => 27-03-11
a week from today => 26-12-28
take 3 days from Tuesday => from 26-12-22 +3day
Friday for 3 days => 26-12-25 +3day
one more day => +1day
two and a half hours => +2.5hour
first week of January => 27-01-04 .. 27-01-10
the rest of the week => 26-12-21 .. 26-12-27
end of the month => 26-12-31
EOD Friday => 26-12-25
through Friday => until 26-12-25
move it to Friday => 26-12-25
I may be out in May => 27-05-01 .. 27-05-31
the day before Thanksgiving => 26-11-25
"""
NOT_TIMES = """
有一點不舒服|早一點|一點點|快一點|第三點|我有三點建議|4/5G|39度|301會議室|3號會議室|研發週會|年假|年度|此時此刻|最近|近期
E003|v4.2|L20261230-001|周一凡|周三豐|高明|哪一天|每一天|有一天|一天到晚|每週三|咳了一晚上|早安|早上好|我現在想請假
May Chen|may I|good morning|I sat down|the 3rd floor|room 2019|ask April to cover|\ue000\ue001
"""


def describe_edge(edge: Edge) -> str:
    day = f"{edge.day:%y-%m-%d}" if edge.dated else "_"
    return " ".join(filter(None, [day, edge.part, edge.clock and f"{edge.clock:%H:%M}"]))


def describe(period: Period) -> str:
    words = [
        period.side,
        period.first and describe_edge(period.first),
        period.last and f".. {describe_edge(period.last)}",
        period.length and f"+{period.length.amount:g}{period.length.unit}",
        period.weekday_conflict and "!",
    ]
    return " ".join(filter(None, words))


def periods(text: str, reading: Reading = READING) -> list[Period]:
    return [period for expression in scan(text) for period in expression.resolve(NOW, reading)]


@pytest.mark.parametrize(("text", "expected"), [line.split(" => ") for line in CASES.strip().splitlines()])
def test_resolves(text, expected):
    assert "; ".join(map(describe, periods(text))) == expected


@pytest.mark.parametrize("text", NOT_TIMES.strip().replace("\n", "|").split("|"))
def test_finds_nothing(text):
    assert scan(text) == []


@pytest.mark.parametrize("text", ["2/30", "13月5日", "25點", "那天", "2027/2/29", "99999999天後", "9999年最後一週"])
def test_unreal_time_is_scanned_but_gives_no_period(text):
    [expression] = scan(text)
    assert expression.resolve(NOW, Reading()) == ()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("我從週五開始休", "從週五開始"),
        ("延到週五", "週五"),
        ("see tomorrow's agenda", "tomorrow's"),
        ("PTO on Dec 30 please", "on Dec 30"),
        ("off 3 days starting Friday.", "3 days starting Friday"),
    ],
)
def test_position_holds_the_expressions_own_words(text, words):
    assert [text[slice(*expression.position)] for expression in scan(text)] == [words]


@pytest.mark.parametrize(
    ("text", "reading", "day"),
    [
        ("12/18", Reading(), date(2026, 12, 18)),
        ("12/18", Reading(dates="future"), date(2027, 12, 18)),
        ("12/18到12/28", Reading(dates="future"), date(2026, 12, 18)),
        ("2/29", Reading(dates="past"), date(2024, 2, 29)),
        ("15號", Reading(month_days="future"), date(2027, 1, 15)),
        ("21號", Reading(month_days="future"), date(2026, 12, 21)),
        ("週日", Reading(), date(2026, 12, 20)),
        ("週日", Reading(weekdays="this_week"), date(2026, 12, 27)),
        ("週一", Reading(weekdays="future"), date(2026, 12, 21)),
    ],
)
def test_reading_settles_what_is_open(text, reading, day):
    assert periods(text, reading)[0].first.day == day


def test_grain_and_festival():
    found = periods("3點。下午。明天。下週。一月。Q1。明年。三天。春節")
    assert [period.grain for period in found] == [
        "clock",
        "part",
        "day",
        "week",
        "month",
        "quarter",
        "year",
        None,
        "day",
    ]
    assert [period.festival for period in found] == [False] * 8 + [True]


@pytest.mark.parametrize("text", ["more than two weeks ago", "不到三天前", "最後一個週三", "the second Sunday"])
def test_a_time_that_the_words_before_it_change_is_not_found(text):
    assert not [period for expression in scan(text) for period in expression.resolve(NOW, READING) if period.first]
