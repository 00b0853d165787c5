"""How the reader's intent is weighed against the rules."""

import pytest
from support.roles import say_marked

from mishu.company.sources import Audience, Document, Section

pytestmark = pytest.mark.wording


def test_what_no_skill_serves_is_declined_and_the_draft_is_kept(say):
    draft = say("明天請特休").data
    reply = say_marked(say, "幫我弄一張[後天|want]的車票", "unsupported")
    assert (reply.kind, reply.skill, reply.data) == ("guide", None, {"unsupported": True})
    again = say("好")
    assert (again.kind, again.data["start"]) == ("preview", draft["start"])


@pytest.mark.parametrize(("answer", "kind"), [("1", "preview"), ("請假", "preview"), ("2", "guide")])
def test_where_neither_is_sure_it_asks_and_the_answer_decides(say, answer, kind):
    reply = say_marked(say, "[明天|want]請[特休|want]的自動回信", "unsupported", 0.85)
    assert (reply.kind, reply.data["missing"], reply.choices) == ("ask", ["meaning"], ["請假", "別的意思"])
    assert say(answer).kind == kind


def test_a_question_about_a_message_lasts_one_turn(say):
    say_marked(say, "[明天|want]請[特休|want]的自動回信", "unsupported", 0.85)
    assert say("你好", "1").kind == "guide"


def test_a_strong_claim_stands_against_a_leaning(say):
    assert say_marked(say, "[明天|want]請[特休|want]去辦護照", "unsupported", 0.7).kind == "preview"


@pytest.mark.parametrize("confidence", [0.6, 0.9])
def test_a_question_goes_to_the_sources_first(company, say, tmp_path, mishu, monkeypatch, confidence):
    path = tmp_path / "便當.md"
    path.write_text("# 午餐\n\n訂便當的截止時間是上午十點。\n", "utf-8")
    monkeypatch.setenv("MISHU_HOME", str(company.home))
    mishu("import", "documents", path)
    assert say_marked(say, "訂便當的截止時間是幾點？", "unsupported", confidence).kind == "answer"
    assert say_marked(say, "可以幫我叫計程車嗎？", "unsupported", confidence).data == {"unsupported": True}


@pytest.mark.parametrize(("intent", "confidence"), [("question", 0.6), ("detail", 0.9)])
def test_a_question_that_a_search_cannot_use_whole_goes_to_the_sources_first(company, say, intent, confidence):
    question = "勞資會議的通知要在[幾天前|story]發出，[臨時會|other]除外？"
    assert say_marked(company.chat(), question, intent, confidence).kind != "answer"
    rule = Section("除臨時會外，勞資會議的通知應於七天前發出。")
    company.assistant.library.put([Document("勞資會議辦法", "勞資會議辦法", (rule,), Audience())])
    assert "七天前" in say_marked(say, question, intent, confidence).text


def test_a_question_of_fact_is_not_declined(say):
    assert say_marked(say, "公司統編幾號", "people", 0.97).kind == "unknown"


def test_a_question_about_the_draft_stays_with_it(say):
    say("明天請特休")
    assert say_marked(say, "這樣總共幾個小時？", "question").skill == "leave"


def test_a_remark_before_the_request_is_no_request(say):
    reply = say_marked(say, "剛才離開一下，‖[下週|want]那些會列給我", "leave+search", 0.85)
    assert (reply.kind, reply.data["unused"]) == ("results", [])
