import shutil

import pytest

from mishu.assistant import open_assistant
from mishu.company.people import Person
from mishu.search.terms import terms

QUESTION = "設計獎金多少錢"


def test_only_its_audience_reads_a_source(stored_desk):
    stored_desk.put("獎金", "設計獎金是 9000 元。", ["設計部"])
    assert stored_desk.say(QUESTION).kind == "unknown"
    reply = stored_desk.say(QUESTION, user="A106", group=True)
    assert ("9000" in reply.text, reply.private) == (True, True)


def test_hidden_sources_take_no_place_in_the_ranking(desk):
    for number in range(30):
        desk.put(f"密件{number}", "設計獎金：設計獎金是 9000 元。", ["設計部"])
    desk.put("公告", "歲末各項活動照常舉行，今年的設計獎金是 500 元。")
    assert desk.say(QUESTION).data["citations"][0]["document"] == "公告"


def test_words_that_most_passages_repeat_are_still_found(desk):
    desk.put("獎金", "\n\n".join(["設計獎金是 9000 元。" * 60] * 200))
    assert "9000" in desk.say(QUESTION).text


def test_a_source_is_replaced_and_removed_at_once(stored_desk):
    stored_desk.put("獎金", "設計獎金是 9000 元。")
    assert "9000" in stored_desk.say(QUESTION).text
    stored_desk.put("獎金", "設計獎金是 7000 元。")
    assert [each["quote"] for each in stored_desk.say(QUESTION).data["citations"]] == ["設計獎金是 7000 元。"]
    assert stored_desk.assistant.library.remove(["獎金", "沒有"]) == ["獎金"]
    assert stored_desk.say("詳細說說").kind == "unknown"


def test_another_process_sees_a_new_source(desk, tmp_path):
    assert desk.say(QUESTION).kind == "unknown"
    reader = desk.assistant
    with open_assistant(tmp_path) as desk.assistant:
        desk.put("獎金", "設計獎金是 9000 元。")
    desk.assistant = reader
    assert "9000" in desk.say(QUESTION).text


def test_a_damaged_or_missing_index_is_rebuilt(desk, tmp_path):
    for damage in (lambda folder: (folder / "meta.json").write_text("{"), shutil.rmtree):
        damage(tmp_path / "index")
        with open_assistant(tmp_path) as desk.assistant:
            assert "2400" in desk.say("忘記密碼怎麼辦").text


@pytest.mark.parametrize("hidden", [2, 9])
def test_a_large_and_mostly_open_library_gives_the_same_passages(desk, monkeypatch, hidden):
    for number in range(hidden):
        desk.put(f"密件{number}", "設計獎金：設計獎金是 9000 元。", ["設計部"])
    desk.put("舊辦法", "設計獎金：設計獎金是 8000 元。")
    for number in range(60):
        desk.put(f"公告{number}", "活動照常舉行，" * number + "設計獎金是 500 元。")
    library = desk.assistant.library.seen_by(Person("X1", "訪客")).without(["舊辦法"])
    weights = dict.fromkeys(terms("設計獎金"), 1.0)
    usual = [each.document for each in library.search(weights, 3)]
    monkeypatch.setattr("mishu.search.index._MOST_COUNTED", 10)
    assert [each.document for each in library.search(weights, 3)] == usual == ["公告0", "公告1", "公告2"]
