"""Which stored document a file replaces, and who may read it."""

import pytest
import sqlalchemy as sa

from mishu.company.sources import Audience
from mishu.dialogue.messages import Message
from mishu.features.knowledge.documents.reader import read_document
from mishu.search.tables import library_changes

TAIPEI = "# 台北停車辦法\n\n台北辦公室的停車費每月 1500 元。"
KAOHSIUNG = "# 高雄停車辦法\n\n高雄辦公室的停車費每月 600 元。"


@pytest.fixture
def load(mishu, write):
    return lambda name, text, *flags, **more: mishu("import", "documents", write(name, text), *flags, **more)


@pytest.fixture
def texts(assistant, stored):
    return lambda: {one.name: stored(one.name)[-1].text for one in assistant.library.listed()}


def test_namesakes_both_answer_and_are_cited_by_their_files_name(load, assistant):
    load("台北/停車辦法.md", TAIPEI)
    assert 'stored as "停車辦法 (高雄)", and "停車辦法" stays' in load("高雄/停車辦法.md", KAOHSIUNG)
    for question, fee, source in (
        ("台北停車費多少？", "1500 元", None),
        ("高雄停車費多少？", "600 元", "停車辦法 (高雄)"),
    ):
        reply = assistant.engine.handle(Message(user="E1", text=question))
        citation = reply.data["citations"][0]
        assert fee in reply.text
        assert (citation["document"], citation.get("source")) == ("停車辦法", source)


@pytest.mark.parametrize(("second", "name"), [("it/a.md", "a (it)"), ("hr/a.txt", "a (txt)")])
@pytest.mark.parametrize("together", [False, True])
def test_another_folder_or_ending_is_another_document(mishu, load, write, texts, second, name, together):
    paths = [write("hr/a.md", "月費 1 元。"), write(second, "月費 2 元。")]
    for batch in [paths] if together else [paths[:1], paths[1:]]:
        mishu("import", "documents", *batch)
    assert texts() == {"a": "月費 1 元。", name: "月費 2 元。"}
    assert f'replaced "{name}"' in load(second, "月費 3 元。")
    assert texts() == {"a": "月費 1 元。", name: "月費 3 元。"}


def test_namesakes_of_one_title_are_offered_as_a_choice(load, assistant):
    load("甲棟/停車辦法.md", "# 停車辦法\n\n停車費每月 1500 元。")
    load("乙棟/停車辦法.md", "# 停車辦法\n\n停車費每月 600 元。")
    assert assistant.engine.handle(Message(user="E1", text="停車費多少？")).kind == "ask"
    assert "600 元" in assistant.engine.handle(Message(user="E1", text="停車辦法 (乙棟)")).text


@pytest.mark.parametrize(("second", "text"), [("b/規章.md", "# 研發規章\n甲。"), ("a/規章.md", "# 財務規章\n乙。")])
def test_another_departments_file_takes_nothing_from_the_first(load, audiences, second, text):
    load("a/規章.md", "# 研發規章\n甲。", "--department", "研發部")
    load(second, text, "--department", "財務部")
    assert list(audiences().values()) == [{"研發部"}, {"財務部"}]


def test_a_copy_or_a_moved_folder_adds_nothing(load, texts, tmp_path):
    load("old/台北/a.md", TAIPEI)
    assert "0 added, 1 updated" in load("copy/a.md", TAIPEI)
    (tmp_path / "old").rename(tmp_path / "new")
    assert 'replaced "a" (titled "台北停車辦法", from ' in load("new/台北/a.md", TAIPEI.replace("1500", "1800"))
    assert texts() == {"a": "台北辦公室的停車費每月 1800 元。"}


def test_replace_takes_a_file_from_elsewhere_for_the_stored_one(load, texts):
    load("a.md", TAIPEI, "--person", "E1")
    assert "Readable by 周雅婷 (E1): a" in load("new/a.txt", "改為免費。", "--replace")
    assert texts() == {"a": "改為免費。"}


def test_documents_stored_without_their_paths_are_neither_doubled_nor_indexed_again(mishu, write, assistant, stored):
    first, second = write("docs/台北/a.md", TAIPEI), write("docs/高雄/a.md", KAOHSIUNG)
    edited = write("docs/b.md", TAIPEI)
    assistant.library.put(read_document(path, Audience())[0] for path in (second, edited))
    before = stored("a")
    assert "0 added, 2 updated" in mishu("import", "documents", edited, write("copy/a.md", KAOHSIUNG))
    with assistant.database.read() as connection:
        assert connection.scalar(sa.select(sa.func.max(library_changes.c.id))) == 1
    assistant.library.put([read_document(edited, Audience())[0]])
    write("docs/b.md", TAIPEI.replace("1500", "1800"))
    assert "1 added, 2 updated" in mishu("import", "documents", first.parents[1])
    assert stored("a") == before


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("薪資表2026.md", "薪資表2027.md"),
        ("薪資表.md", "薪资表_2027-01（修订版）.txt"),
        ("115年度薪資表.md", "116年度薪資表 (1).md"),
        ("薪資表 第一版.md", "薪資表 第二版 - 副本.md"),
        ("薪資表十二月.md", "薪資表1月份.md"),
        ("Pay_scale_v1.2.md", "pay-scale FY27 final.md"),
        ("2026/薪資表.md", "2027/薪資表.md"),
        ("薪資表1.md", "薪資表2.md"),
    ],
)
def test_a_new_edition_keeps_the_earlier_ones_readers(load, audiences, first, second):
    assert "Readable by 財務部" in load(first, "經理月薪九萬元。", "--department", "財務部")
    report = load(second, "經理月薪十萬元。")
    assert "has the readers of" in report
    assert "Readable by 財務部" in report
    assert list(audiences().values()) == [{"財務部"}] * 2


def test_a_renamed_edition_is_known_by_its_title_and_other_documents_stay_open(load, audiences):
    load("薪資表2026.md", "# 薪資表 2026\n九萬。", "--person", "E3")
    load("pay.md", "# 2027 年薪資表\n十萬。")
    assert "Readable by everyone: 行事曆2027" in load("行事曆2027.md", "元旦放假。")
    assert audiences() == {"薪資表2026": {"E3"}, "pay": {"E3"}, "行事曆2027": set()}


def test_a_renamed_file_keeps_its_readers_and_the_old_name_is_reported(mishu, load, audiences, tmp_path):
    load("docs/薪資.md", "經理月薪九萬元。", "--person", "E3")
    (tmp_path / "docs/薪資.md").rename(tmp_path / "docs/待遇.md")
    assert "files are gone: 薪資." in mishu("import", "documents", tmp_path / "docs")
    assert audiences() == {"薪資": {"E3"}, "待遇": {"E3"}}


def test_stated_readers_hold_for_that_edition_and_later_ones(load, audiences):
    load("表2025.md", "一。", "--person", "E3")
    load("表2026.md", "二。", "--everyone")
    load("表2027.md", "三。")
    load("表2024.md", "四。")
    assert audiences() == {"表2024": {"E3"}, "表2025": {"E3"}, "表2026": set(), "表2027": set()}


def test_an_edition_follows_its_own_folder_and_is_left_out_if_that_does_not_tell(load, audiences):
    load("rd/表2026.md", "一。", "--department", "研發部")
    load("fin/表2026.md", "二。", "--department", "財務部")
    assert "say who may read it" in load("表2027.md", "三。", fails=True)
    load("fin/表2027.md", "三。")
    load("rd/表2028.md", "四。")
    assert (audiences()["表2027"], audiences()["表2028"]) == ({"財務部"}, {"研發部"})


def test_notes_and_unknown_readers_come_in_the_readers_language(load, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_TW")
    assert load("a.md", "月費 1 元。").splitlines() == ["Imported documents: 1 added, 0 updated.", "所有人可閱讀：a"]
    assert "財務部可閱讀：a" in load("a.md", "月費 2 元。", "--department", "財務部")
    assert "1 份文件仍限制閱讀對象" in load("a.md", "月費 3 元。")
    assert '--person "路人" 不在名錄中' in load("a.md", "月費 4 元。", "--person", "路人", fails=True)
    assert '--department "火星部" 不是現有的部門' in load("a.md", "月費 4 元。", "--department", "火星部", fails=True)
