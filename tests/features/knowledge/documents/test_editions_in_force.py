"""Which edition, and whose rule, a question is answered from."""

from datetime import datetime

import pytest

from mishu.dialogue.messages import Message

HOTEL = "國內出差住宿每晚上限多少？"


def rule(amount, title="差旅辦法", opening=""):
    return f"# {title}\n\n{opening}\n\n國內出差住宿每晚上限 {amount} 元。\n"


@pytest.fixture
def ask(assistant):
    def ask(text, user="E1", day="2026-12-21", conversation=None):
        at = datetime.fromisoformat(f"{day}T10:00+08:00")
        return assistant.engine.handle(Message(user=user, text=text, at=at, conversation=conversation or text + day))

    return ask


@pytest.fixture
def load(mishu, write):
    return lambda name, text, *flags: mishu("import", "documents", write(name, text), *flags)


@pytest.fixture(autouse=True)
def _english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.mark.parametrize(
    ("old", "old_text", "new", "new_text"),
    [
        ("差旅辦法2024", {}, "差旅辦法2026", {"title": "員工差旅管理辦法"}),
        ("差旅辦法113", {}, "差旅辦法114年版", {}),
        ("差旅辦法_v1.9", {}, "差旅辦法_v1.10", {}),
        ("差旅辦法(舊版)", {"opening": "更新日期：2026/5/1"}, "差旅辦法", {}),
        ("2024/差旅辦法", {}, "2025/差旅辦法", {}),
        ("a", {"title": "差旅辦法（第二版）"}, "b", {"title": "差旅辦法（第三版）"}),
        (
            "出差旅費要點",
            {"title": "出差旅費要點"},
            "差旅辦法",
            {"opening": "本辦法施行後，原《出差旅費要點》同時廢止。"},
        ),
        ("旅費規則", {"title": "旅費規則", "opening": "本規則已於 2025 年 1 月 1 日廢止。"}, "差旅辦法", {}),
        ("旅費規則（已廢止）", {"title": "旅費規則"}, "差旅辦法", {}),
        ("差旅辦法2026草案", {}, "差旅辦法2025", {}),
    ],
)
def test_the_edition_in_force_answers(load, ask, old, old_text, new, new_text):
    report = load(f"{new}.md", rule(2800, **new_text)) + load(f"{old}.md", rule(2000, **old_text))
    assert any(words in report for words in ("newer edition", "is repealed", "is a draft"))
    reply = ask(HOTEL)
    assert (reply.kind, "2800" in reply.text, reply.card.warnings) == ("answer", True, [])


def test_a_caution_names_three_rival_editions_at_most(load, ask):
    for number, name in enumerate("abcde"):
        load(f"{name}.md", rule(2000 + number, title="差旅辦法（第二版）"))
    cautions = [warning for warning in ask(HOTEL).card.warnings if "看不出哪一版較新" in warning]
    assert {len(caution.split("、")) for caution in cautions} == {3}


def test_the_document_that_a_question_names_answers_it(load, ask):
    load("a.md", "# 差旅費規定\n\n住宿上限每晚500元。\n")
    load("b.md", "# 差旅辦法\n\n國內出差的住宿上限為每晚2800元，憑收據報支。\n")
    assert "2800" in ask("差旅辦法住宿上限多少？").text


def test_numbered_parts_of_one_document_are_not_doubted_as_editions(load, ask):
    load("手冊-1.md", rule(2000))
    load("手冊-2.md", rule(2000).partition("\n")[0] + "\n\n出差前三天應填寫申請單。\n")
    reply = ask(HOTEL)
    assert ("2000" in reply.text, reply.card.warnings) == (True, [])


def test_an_answer_says_when_nothing_shows_which_edition_is_newer(load, ask):
    load("差旅辦法.md", rule(2000))
    assert "nothing shows which is the newest" in load("差旅辦法2026.md", rule(2800))
    assert "看不出哪一版較新" in ask(HOTEL).text
    reply = ask("2026年的住宿上限多少？")
    assert ("2800" in reply.text, reply.card.warnings) == (True, [])


def test_an_old_edition_answers_only_for_its_year_or_once_the_new_one_is_removed(load, ask, mishu):
    load("差旅辦法2024.md", rule(2000, opening="更新日期：2024/3/1") + "\n計程車車資每趟上限 300 元。")
    load("差旅辦法2026.md", rule(2800, opening="更新日期：2026/9/1\n\n本辦法取代 2024 年版。"))
    assert "2800" in ask("最新的差旅辦法住宿上限多少？").text
    assert "300" not in ask("計程車車資每趟上限多少？").text
    for question in (
        "2024年的住宿上限多少？",
        "民國113年的住宿上限多少？",
        "2025年住宿上限多少？",
        "舊版的住宿上限多少？",
    ):
        reply = ask(question)
        assert ("2000" in reply.text, reply.card.warnings) == (True, ["這個版本已不再適用。"]), question
    ask(HOTEL, conversation="c")
    assert "2000" in ask("那2024年呢？", conversation="c").text
    assert "2800" not in ask("詳細說說", conversation="c").text
    assert "2800" in ask(HOTEL, conversation="c").text
    mishu("documents", "remove", "差旅辦法2026")
    assert "2000" in ask(HOTEL).text


def test_an_edition_waits_for_its_day(load, ask):
    load("差旅辦法2024.md", rule(2000))
    report = load("差旅辦法2090.md", rule(2800, opening="本辦法自 2090 年 3 月 1 日起施行。"))
    assert "takes effect on 2090-03-01" in report
    assert "尚未生效" in ask("2090年的住宿上限多少？").text
    assert "2000" in ask(HOTEL, day="2090-02-28").text
    assert "2800" in ask(HOTEL, day="2090-03-01").text


def test_an_edition_that_someone_cannot_read_replaces_nothing_for_them(load, ask):
    load("差旅辦法2024.md", rule(2000))
    load("差旅辦法2026.md", rule(2800), "--department", "財務部")
    assert ("2000" in ask(HOTEL).text, "2800" in ask(HOTEL, "E3").text) == (True, True)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("週會紀錄2025-03-02", "週會紀錄2026-03-09"),
        ("差旅辦法會議紀錄2025", "差旅辦法會議紀錄2026"),
        ("研發部/請款規定", "財務部/請款規定"),
        ("發票作廢", "Deprecated APIs"),
    ],
)
def test_records_and_namesakes_replace_nothing(load, ask, first, second):
    load(f"{first}.md", "更新日期：2025/3/2\n\n置物櫃押金每人 200 元。")
    assert "edition" not in load(f"{second}.md", "更新日期：2026/3/9\n\n停車費每月 900 元。")
    assert ("200" in ask("置物櫃押金多少？").text, "900" in ask("停車費每月多少？").text) == (True, True)


def test_old_editions_take_no_place_among_the_candidates(mishu, write, ask):
    for year in range(2000, 2026):
        write(f"all/差旅辦法{year}.md", rule(1000))
    folder = write("all/差旅辦法2026.md", rule(2800) + "\n" + "其餘事項另行公告。" * 20).parent
    mishu("import", "documents", folder)
    assert "2800" in ask(HOTEL).text


@pytest.fixture
def offices(mishu, write, load):
    mishu("import", "people", write("more.csv", "id,name,office\nE2,許文傑,CN\n"))
    assert "Rules of the CN office alone: 上海差旅辦法" in load(
        "上海差旅辦法.md", rule(500, "上海差旅辦法") + "\n高溫津貼每月 300 元。", "--office", "cn"
    )
    load("差旅辦法.md", rule(2800))


@pytest.mark.usefixtures("offices")
def test_another_offices_rule_is_left_out_unless_it_is_named(ask):
    assert ("2800" in ask(HOTEL).text, "500" in ask(HOTEL, "E2").text) == (True, True)
    assert not ask(HOTEL, "E2").card.warnings
    assert "300" not in ask("高溫津貼每月多少？").text
    assert "500" not in ask("去上海出差住宿每晚上限多少？").text
    for question in ("上海辦公室的住宿上限多少？", "大陸的同事住宿每晚上限多少？"):
        reply = ask(question)
        assert ("500" in reply.text, "不是你所屬辦公室的" in reply.text) == (True, True), question


@pytest.mark.usefixtures("offices")
def test_ones_own_rule_is_marked_when_the_question_names_another_place(ask):
    assert "其他辦公室可能不同" in ask("台北的高溫津貼每月多少？", "E2").text
    assert not ask("上海的高溫津貼每月多少？", "E2").card.warnings
    assert not ask("去北京出差住宿每晚上限多少？", "E2").card.warnings


@pytest.mark.usefixtures("offices")
def test_a_document_and_its_next_edition_keep_their_office(load, mishu, write):
    assert "CN office alone" in load("上海差旅辦法.md", rule(550, "上海差旅辦法"))
    assert "CN office alone" in load("上海差旅辦法2026.md", rule(600, "上海差旅辦法"))
    assert "office alone" not in load("上海差旅辦法.md", rule(550, "上海差旅辦法"), "--office", "all")
    assert "all, main, CN" in mishu("import", "documents", write("a.md", "內容"), "--office", "火星", fails=True)
