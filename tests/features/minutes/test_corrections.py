"""People's corrections and ticks: kept, undone, and made side by side."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from mishu.features.minutes.components import minutes_service
from mishu.features.minutes.edits import AddItem, ChangeFacts, ChangeItem, CorrectLine, RemoveItem, ReplaceWords
from mishu.features.minutes.stored import MinutesError
from mishu.features.minutes.tables import minutes as minutes_table

EDITS = [
    "標題改成搬遷會議",
    "任務2改給錢磊",
    "任務3改到1/15",
    "任務1完成了",
    "刪除任務4",
    "刪除決議1",
    "新增待辦：訂便當",
    "把「裝潢」改成「裝修」",
    "第1行是白新人說的",
]


@pytest.fixture
def service(company):
    return minutes_service(company.assistant)


@pytest.fixture
def owner(people):
    return people["A4"]


@pytest.fixture
def now(service, owner, made):
    return lambda: service.get(owner, made)


def forget_history(company):
    """Leaves the minutes as a release without ids and history stored them."""
    with company.assistant.database.write() as connection:
        findings = json.loads(connection.execute(minutes_table.select()).one().findings)
        del findings["history"]
        for item in findings["actions"] + findings["decisions"] + findings["to_confirm"]:
            del item["id"]
        connection.execute(minutes_table.update().values(findings=json.dumps(findings)))


@pytest.mark.parametrize("is_old", [False, True])
def test_corrections_survive_regenerating_and_another_date(company, now, is_old):
    say = company.chat("A4")
    # A corrected transcript may be read a little differently, so that comes first.
    say(*EDITS[-2:], "重新整理", *EDITS[:-2])
    if is_old:
        forget_history(company)
    before = now().findings
    assert say("重新整理", "重新整理").kind == "minutes"
    assert now().findings.model_dump(exclude={"participants"}) == before.model_dump(exclude={"participants"})
    assert set(now().findings.participants) == set(before.participants)
    say("會議日期是12/1")
    after = now().findings
    assert (after.title, after.date, after.decisions) == ("搬遷會議", date(2026, 12, 1), before.decisions)
    assert [(a.task, a.owner, a.done) for a in after.actions] == [(a.task, a.owner, a.done) for a in before.actions]
    assert [action.due for action in after.actions if "專線" in action.task] == [date(2026, 12, 2)]
    assert after.actions[2].due == date(2027, 1, 15)


def test_a_written_summary_stays_and_a_corrected_line_adds_its_action(service, owner, made, now):
    line = CorrectLine(16, "我來申請新的門禁卡，下週三前辦好。")
    count = len(service.edit(owner, made, ChangeFacts({"summary": "我寫的"}), line).findings.actions)
    service.regenerate(owner, made)
    assert now().findings.summary == "我寫的"
    assert ["門禁卡" in action.task for action in now().findings.actions] == [False] * count + [True]


def test_a_summary_that_an_earlier_release_worded_still_follows_the_items(company, service, owner, made, now):
    with company.assistant.database.write() as connection:
        findings = json.loads(connection.execute(minutes_table.select()).one().findings)
        findings["summary"] = findings["history"]["generated"]["summary"] = "本次會議共有五項待辦。"
        connection.execute(minutes_table.update().values(findings=json.dumps(findings)))
    service.edit(owner, made, ChangeItem("actions", 0, {"task": "訂便當"}))
    assert "訂便當" in now().findings.summary


def test_each_chat_edit_is_undone_in_turn(company, now):
    say, states = company.chat("A4"), []
    for text in [*EDITS, "會議日期是12/1", "第2行改成租金不漲"]:
        states.append((now().findings, now().lines))
        say(text)
        assert (now().findings, now().lines) != states[-1], text
    for text in ["復原", "undo", "撤銷", "改回原本的", "取消剛剛的修改", "還原", *["上一步"] * 5]:
        say(text)
        assert (now().findings, now().lines) == states.pop(), text
    assert "沒有可以復原" in say("復原").text


def test_an_undo_leaves_other_changes_and_overwrites_none(company, service, owner, made, now):
    say, first = company.chat("A4"), now().findings.actions[0]
    say("任務3改給錢磊", "刪除任務1")
    service.mark_done(owner, made, 0)
    service.edit(owner, made, ChangeItem("actions", 1, {"owner": "白新人"}))
    say("復原")
    assert "沒辦法復原" in say("復原").text
    actions = now().findings.actions
    assert (actions[0], actions[1].done, actions[2].owner) == (first, True, "白新人")


NOT_DONE = [
    *("第1項快完成了", "比價明天會完成", "任務1明天完成", "任務1今天完成", "任務1差不多做完了", "任務1應該完成了"),
    *("任務1完成了一半", "任務1完成了八成", "任務1下午就好了", "任務1完成了吧", "任務1完成了嗎", "任務1即將完成"),
    *("任務1正在努力完成", "等任務1完成了再說", "任務1無法完成", "任務1完成了才怪", "任務1眼看著完成了"),
    *("任務1還沒完成", "任務1給雅文好了", "列出已完成的任務"),
    *("task 1 is almost done", "task 1 will be done tomorrow", "task 1 is far from done", "I think task 1 is done"),
]  # fmt: skip
DONE = [
    *("第1項完成了", "任務1已經做完了，謝謝", "搬家公司的比價昨天完成了", "比價搞定了", "把任務1標成完成", "任務1完成"),
    *("我把第1項做好了喔", "task 1 is done", "mark task 1 as done", "I finished task 1 yesterday"),
]  # fmt: skip


@pytest.mark.parametrize(("user", "opening"), [("A4", "有誰出席"), ("A5", "我有哪些待辦")])
def test_only_a_plain_statement_ticks(company, service, owner, made, now, user, opening):
    service.share(owner, made, ["A5"])
    say, wrong = company.chat(user), []
    for text in NOT_DONE + DONE:
        say(opening, text)
        if now().findings.actions[0].done != (text in DONE):
            wrong.append(text)
        service.mark_done(owner, made, 0, False)
    assert not wrong


@pytest.mark.parametrize(("user", "opening"), [("A4", "有誰出席"), ("A5", "我有哪些待辦")])
def test_an_action_is_reopened(company, service, owner, made, now, user, opening):
    service.share(owner, made, ["A5"])
    say = company.chat(user)
    for text in "還沒完成", "第1項還沒完成", "比價其實還沒做完", "不對，還沒弄好", "task 1 isn't done yet", "復原":
        say(opening, "第1項完成了")
        assert now().findings.actions[0].done
        say(text)
        assert not now().findings.actions[0].done, text


@pytest.mark.parametrize(
    ("old", "new", "text", "expected"),
    [
        ("孟潔", "謝孟潔", "孟潔說，謝孟潔會做", "謝孟潔說，謝孟潔會做"),
        ("雅文", "江雅文", "雅文和方雅文", "江雅文和方雅文"),
        ("Tom", "Tom Lee", "Tom and Tom Lee, Tomorrow, 請Tom做", "Tom Lee and Tom Lee, Tomorrow, 請Tom Lee做"),
        ("謝孟潔", "孟潔", "謝孟潔和孟潔", "孟潔和孟潔"),
        ("15", r"\1", "15萬, 150萬", r"\1萬, 150萬"),
    ],
)
def test_a_replacement_leaves_what_is_right(service, owner, made, old, new, text, expected):
    assert service.edit(owner, made, CorrectLine(0, text), ReplaceWords(old, new)).lines[0].text == expected


def test_only_a_change_to_the_same_item_conflicts(service, owner, made, now):
    seen, tasks = now().entry.version, [action.task for action in now().findings.actions]
    service.mark_done(owner, made, 1, version=seen)
    allowed = RemoveItem("actions", 0), ChangeItem("actions", 2, {"owner": "甲"}), AddItem("actions", "訂便當")
    for edit in (*allowed, ChangeFacts({"title": "一"}), CorrectLine(0, "一")):
        service.edit(owner, made, edit, version=seen)
    service.mark_done(owner, made, 3, version=seen)
    refused = allowed[0], ChangeItem("actions", 2, {"owner": "乙"}), allowed[2]
    for edit in (*refused, ChangeFacts({"title": "二"}), CorrectLine(0, "二")):
        with pytest.raises(MinutesError, match="changed meanwhile"):
            service.edit(owner, made, edit, version=seen)
    actions = now().findings.actions
    assert [action.task for action in actions if action.done] == [tasks[1], tasks[3]]
    assert [action.task for action in actions if action.owner == "甲"] == [tasks[2]]


def test_everyone_ticks_at_once(service, owner, made, now):
    seen = now()
    with ThreadPoolExecutor() as pool:
        indexes = range(len(seen.findings.actions))
        list(pool.map(lambda index: service.mark_done(owner, made, index, version=seen.entry.version), indexes))
    assert all(action.done for action in now().findings.actions)
