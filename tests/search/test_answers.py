"""Questions put to the real encoders."""

from datetime import datetime

import pytest
import sqlalchemy as sa

from mishu.company.sources import Audience, Document, Section
from mishu.features.knowledge.vectors import embed_passages
from mishu.search import embedding
from mishu.search.tables import passage_vectors

pytestmark = [pytest.mark.encoder, pytest.mark.usefixtures("with_encoders")]

# It shares no word with the question, in either language.
KITTENS, BY_MEANING = "宿舍內禁止飼養貓狗。", "Can I keep a kitten in the dormitory?"


def stored_vectors(desk):
    with desk.assistant.database.read() as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(passage_vectors))


def test_the_answer_is_one_statement_with_its_exception(desk):
    desk.put("門禁", "大門每晚十點關閉。門禁卡補發收費三百元。但因公損壞者免費。訪客須換證。")
    reply = desk.say("门禁卡补发要多少钱")
    assert (reply.kind, reply.card.body) == ("answer", "門禁卡補發收費三百元。但因公損壞者免費。")


def test_an_item_is_shown_under_the_opening_of_its_list(desk):
    desk.put("禮金", "到職滿一年者，發給下列禮金：\n一、生日一千元。\n二、生育三千元。\n三、喬遷兩千元。")
    reply = desk.say("喬遷禮金多少錢")
    assert reply.card.body == "到職滿一年者，發給下列禮金：\n三、喬遷兩千元。"
    assert reply.data["citations"][0]["quote"] == "三、喬遷兩千元。"


def test_a_passage_on_the_subject_is_related_and_no_answer(desk):
    desk.put("門禁", "門禁卡補發收費三百元。", ["設計部"])
    reply = desk.say("門禁卡補發要等幾天", user="A106", group=True)
    assert (reply.kind, reply.private, reply.data.get("citations")) == ("unknown", True, None)
    assert {"document": "門禁", "quote": "門禁卡補發收費三百元。"} in reply.data["related"]
    assert reply.text.index("不一定") < reply.text.index("三百元")
    assert "三百元" not in desk.say("門禁卡補發要等幾天").text


def test_a_question_that_carries_on_keeps_the_subject_of_the_last(desk):
    rules = "停車位一年最多可以申請四次。", "健康檢查須在三天前預約。", "健康檢查一年以兩次為限。"
    desk.assistant.library.put([Document("福利", "福利", tuple(map(Section, rules)), Audience())])
    assert "三天" in desk.say("健康檢查要幾天前預約？").text
    assert desk.say("那一年最多可以申請幾次").card.body == rules[2]


def test_hidden_sources_take_no_place_among_the_vectors(desk, monkeypatch):
    monkeypatch.setattr(embedding, "_RESCORED", 3)
    hidden = Audience(departments=frozenset(["設計部"]))
    desk.assistant.library.put(Document(f"密件{n}", "", (Section(BY_MEANING),), hidden) for n in range(20))
    desk.put("住宿", KITTENS)
    reader = desk.assistant.library.seen_by(desk.assistant.directory.get("A103"))
    assert next(iter(reader.similar(BY_MEANING, [], 1))).text == KITTENS


def test_vectors_follow_their_readers_and_are_erased_with_their_source(stored_desk):
    desk, library = stored_desk, stored_desk.assistant.library
    desk.say(BY_MEANING)
    before = stored_vectors(desk)
    desk.put("住宿", KITTENS)
    assert KITTENS in desk.say(BY_MEANING).text
    library.set_audience("住宿", Audience(departments=frozenset(["設計部"])))
    assert KITTENS not in desk.say(BY_MEANING).text
    assert KITTENS in desk.say(BY_MEANING, user="A106").text
    assert stored_vectors(desk) == before + 1
    library.remove(["住宿"])
    assert stored_vectors(desk) == before
    assert KITTENS not in desk.say(BY_MEANING, user="A106").text


def test_words_serve_a_large_upload_until_the_job_has_embedded_it(desk, monkeypatch):
    monkeypatch.setattr(embedding, "_FEW_PASSAGES", 0)
    desk.put("住宿", KITTENS)
    assert desk.say("宿舍可以飼養貓狗嗎").kind == "answer"
    assert stored_vectors(desk) == 0
    embed_passages(desk.assistant, datetime.now().astimezone())
    assert stored_vectors(desk) == sum(each.passages for each in desk.assistant.library.listed())


def test_vectors_find_no_old_edition_and_no_other_offices_rule(desk):
    old = [Document(f"宿舍規則{year}", "宿舍規則", (Section(KITTENS),), Audience()) for year in range(2005, 2025)]
    theirs = Document("外地宿舍", "外地宿舍", (Section(KITTENS),), Audience(), office="CN")
    desk.assistant.library.put([*old, theirs, Document("宿舍規則2026", "宿舍規則", (Section(KITTENS),), Audience())])
    assert {source.document for source in desk.say(BY_MEANING).card.sources} == {"宿舍規則2026"}
