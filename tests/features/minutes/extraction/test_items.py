"""What code makes of talk whose reading is given, in the marks of the training data."""

from datetime import date

import pytest

from mishu.features.minutes.extraction import summarize
from mishu.features.minutes.extraction.items import sort_items
from mishu.features.minutes.extraction.points import is_discussion
from mishu.features.minutes.extraction.remarks import ItemPart, PartWords
from mishu.features.minutes.records import Findings
from training.meetings.examples import MarkedMeeting, MarkedTurn

MONDAY = date(2026, 12, 21)
ASKED = "林美玲：{A1 ask [建宏|o]，[週三前|d][寄報價單|t]。} / 陳建宏：{A1 take 好。}"
CHOSEN = "林美玲：{D1 topic [員工旅遊|s]去哪？} / 陳建宏：{D1 propose [去宜蘭|v]吧。} / 林美玲：{D1 decide 好。}"
CHAT = " / 黃淑芬：冰箱好吵。" * 4


def meeting(talk):
    return MarkedMeeting("", [MarkedTurn.parse(turn) for turn in talk.split(" / ")])


def items(talk):
    marked = meeting(talk)
    return sort_items(marked.threads(), marked.lines, MONDAY, is_discussion(marked.lines))


@pytest.mark.parametrize(
    ("more", "expected", "replaced"),
    [
        ("", [("陳建宏", "12-23")], []),
        (" / 陳建宏：{A1 date 改[下週一|d]好嗎？} / 林美玲：{A1 take 好。}", [("陳建宏", "12-28")], ["2026-12-23"]),
        (" / 陳建宏：{A1 date 延[一週|d]吧。}", [("陳建宏", "12-30")], ["2026-12-23"]),
        (" / 陳建宏：{A1 refuse 我排不開。}", [(None, "12-23")], []),
        (" / 陳建宏：{A1 refuse 來不及。} / 林美玲：{A1 date 那[週五|d]。}", [("陳建宏", "12-25")], ["2026-12-23"]),
        (" / 陳建宏：{A1 refuse 我排不開。} / 黃淑芬：{A1 take 我來。}", [("黃淑芬", "12-23")], ["陳建宏"]),
        (f"{CHAT} / 林美玲：{{A1 hand 改給[淑芬|o]。}}", [("黃淑芬", "12-23")], ["陳建宏"]),
        (" / 黃淑芬：{A1 take 我跟他一起。}", [("陳建宏", "12-23"), ("黃淑芬", "12-23")], []),
        (" / 林美玲：{A1 drop 不用寄了。}", [], []),
        (" / 黃淑芬：{A1 done 我昨天寄了。}", [], []),
    ],
)
def test_a_task_stands_in_its_last_form(more, expected, replaced):
    actions = items(ASKED + more).actions
    assert [(each.owner, f"{each.due:%m-%d}") for each in actions] == expected
    assert [was.value for each in actions for was in each.replaced] == replaced
    assert all(each.task == "寄報價單" for each in actions)


def test_whoever_answers_to_an_unknown_name_owns_the_task():
    [action] = items("林美玲：{A1 ask [Wayne|o]，你[訂餐廳|t]。} / 張家瑋：{A1 take 好。}").actions
    assert (action.owner, action.replaced) == ("張家瑋", [])


@pytest.mark.parametrize(
    ("work", "confidence", "expected"),
    [
        ("買", 0.5, "買急救包"),
        ("買", 0.05, "我去買，週三"),
        ("買延長線跟膠帶", 0.9, "買延長線跟膠帶"),
    ],
)
def test_a_task_that_means_nothing_alone_takes_a_likely_subject(work, confidence, expected):
    marked = meeting(f"黃淑芬：急救包少兩個。 / 陳建宏：{{A1 take 我去[{work}|t]，[週三|d]。}}")
    [thread] = marked.threads()
    thread[0].referent = PartWords(ItemPart.SUBJECT, 0, 3, "急救包", confidence)
    assert [action.task for action in sort_items([thread], marked.lines, MONDAY).actions] == [expected]


def test_a_task_takes_its_subject_from_an_earlier_turn():
    [action] = items("黃淑芬：{A1 topic [官網的價格頁|s]是舊的。} / 陳建宏：{A1 take 我來[改|t]。}").actions
    assert (action.task, action.quote, action.lines) == ("改官網的價格頁", "我來改。", [0, 1])


@pytest.mark.parametrize(
    ("more", "expected", "replaced"),
    [
        ("", ["員工旅遊：去宜蘭"], []),
        (f"{CHAT} / 林美玲：{{D1 reverse 那宜蘭就算了，[改去台南|v]。}}", ["員工旅遊：改去台南"], ["去宜蘭"]),
        (
            f"{CHAT} / 黃淑芬：{{D1 propose [台南|v]呢？}} / 林美玲：{{D1 reverse 那就照你說的。}}",
            ["員工旅遊：台南"],
            ["去宜蘭"],
        ),
        (f"{CHAT} / 林美玲：{{D1 reverse 剛剛的不算。}}", [], []),
        (f"{CHAT} / 黃淑芬：{{D1 propose [台南|v]呢？}} / 林美玲：{{D1 reject 不改了。}}", ["員工旅遊：去宜蘭"], []),
        (f"{CHAT} / 林美玲：{{D1 decide 總之就是[宜蘭|v]。}}", ["員工旅遊：去宜蘭"], []),
    ],
)
def test_a_decision_stands_in_its_last_form(more, expected, replaced):
    decisions = items(CHOSEN + more).decisions
    assert [each.text for each in decisions] == expected
    assert [was.value for each in decisions for was in each.replaced] == replaced


def test_moving_the_meeting_on_is_no_decision():
    assert items("林美玲：{D1 decide 那我們就[直接開始|v]。}").decisions == []


def test_among_speeches_only_what_is_said_outright_is_a_finding():
    speech = "天氣冷的時候來的人比較少，夏天又太擠，附近的居民各有各的習慣。" * 4
    talk = f"黃淑芬：{speech} / 王志明：{speech} / " * 4
    talk += f"林美玲：{speech}{{D1 decide 比如[以淨灘為主|v]。}}{{A1 ask 請[總務處|o][盤點置物櫃|t]。}}"
    found = items(talk)
    assert ([a.task for a in found.actions], found.decisions) == (["盤點置物櫃"], [])
    assert [each.text for each in found.to_confirm] == ["以淨灘為主"]


def test_what_is_unsure_waits_for_a_person():
    marked = meeting(f"{CHOSEN} / 陳建宏：{{A1 take 我來[訂遊覽車|t]。}}")
    threads = marked.threads()
    for thread in threads:
        thread[-1].chances[thread[-1].act] = 0.4
    found = sort_items(threads, marked.lines, MONDAY)
    assert (found.decisions, found.actions, [each.line for each in found.to_confirm]) == ([], [], [1, 3])


@pytest.mark.parametrize(
    "later",
    [
        "林美玲：{D1 reject 那宜蘭不去了。}",
        "林美玲：{D2 reverse 宜蘭就算了。}",
        "陳建宏：宜蘭的飯店全滿了。 / 林美玲：{D2 reverse 那[改辦聚餐|v]。}",
    ],
)
def test_a_decision_does_not_stand_if_its_reversal_was_misread(later):
    assert not any("宜蘭" in each.text for each in items(f"{CHOSEN}{CHAT * 3} / {later}").decisions)


def test_a_decision_that_a_later_exchange_may_undo_waits_for_a_person():
    marked = meeting(CHOSEN)
    threads = marked.threads()
    threads[0][-1].undone = 0.3
    found = sort_items(threads, marked.lines, MONDAY)
    assert (found.decisions, [each.text for each in found.to_confirm]) == ([], ["員工旅遊：去宜蘭"])


def test_the_option_that_was_given_up_is_no_heading():
    talk = f"林美玲：{{D1 decide [水車|s]就[叫水車進場|v]。}}{CHAT} / 林美玲：{{D1 reverse 那[改用掃地機器人|v]。}}"
    assert [each.text for each in items(talk).decisions] == ["改用掃地機器人"]


def test_a_subject_does_not_open_with_a_stray_measure_word():
    assert items("林美玲：{A1 take 那[件蓑衣|s]我[月底|d][重做|t]。}").actions[0].subject == "蓑衣"


def test_a_name_alone_is_no_item():
    found = items("林美玲：{A1 ask [陳建宏|s]。} / 陳建宏：到。")
    assert (found.actions, found.to_confirm) == ([], [])


def test_in_an_open_discussion_only_what_is_said_outright_is_a_finding():
    marked = meeting(f"{ASKED} / 陳建宏：{{A2 take 我們[明天|d]會[研究一下電池|t]。}}")
    found = sort_items(marked.threads(), marked.lines, MONDAY, is_open=True)
    assert [[each.task for each in items] for items in (found.actions, found.to_confirm)] == [
        ["寄報價單"],
        ["研究一下電池"],
    ]


def test_an_outcome_that_names_nothing_waits_unless_it_is_called_a_decision():
    found = items("林美玲：{D1 decide [今年不考慮|v]。} / 林美玲：{D2 decide 那就決定[採用 A 版|v]。}")
    assert [[each.text for each in its] for its in (found.decisions, found.to_confirm)] == [
        ["採用 A 版"],
        ["今年不考慮"],
    ]


def test_the_summary_says_what_came_of_each_topic():
    talk = f"{CHOSEN} / 陳建宏：{{A1 take 我來[訂宜蘭的飯店|t]。}} / 林美玲：{{D2 defer [年終獎金|s]下次再談。}}"
    findings = Findings(title="", date=MONDAY, **vars(items(f"{talk}{CHAT} / {ASKED.replace('A1', 'A2')}")))
    assert summarize(findings, "zh-Hant").splitlines() == [
        "員工旅遊：去宜蘭。待辦：訂宜蘭的飯店（陳建宏）。",
        "尚未定案：年終獎金。",
        "待辦：寄報價單（陳建宏）。",
    ]
