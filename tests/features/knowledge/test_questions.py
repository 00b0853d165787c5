from contextvars import copy_context
from pathlib import Path

import pytest

import mishu.features.knowledge.demo
from mishu.operations.slow_work import on_slow_work

DOCUMENTS = Path(mishu.features.knowledge.demo.__file__).parent / "documents"


@pytest.mark.parametrize(
    ("turns", "document", "fact"),
    [
        ("出差住宿一晚上限多少？", "travel", "2,800"),
        ("出差回来多久要报销", "travel", "十個工作天"),
        ("What is the hotel limit on a business trip abroad?", "travel", "170"),
        ("病假要附證明嗎", "leave-notes", "診斷證明"),
        ("特休沒休完怎麼辦", "leave-notes", "遞延"),
        ("忘記密碼", "it-guide", "2400"),
        ("How long does a visitor's Wi-Fi code last?", "it-guide", "12 hours"),
        ("最近有什麼技術討論？", "dev-channel", "Redis"),
        ("今天有什麼更新？", "dev-channel", "部署"),
        ("出差住宿一晚上限多少？ / 那國外呢？", "travel", "170"),
        ("訂單快取用什麼 / 它多久過期", "dev-channel", "15"),
        ("密碼至少要幾個字 / 它多久過期", "it-guide", "120"),
        ("訂單快取用什麼 / 它和 Memcached 相比呢", "dev-channel", "持久化"),
        ("出差要誰核准 / 詳細說說", "travel", "部門主管"),
        ("訂單快取用什麼 / 補休多久要休完", "leave-notes", "六個月"),
        ("密碼至少要幾個字 / 下週有什麼會議 / 它多久過期", "it-guide", "120"),
    ],
)
def test_the_answer_is_quoted_from_its_source(ask, turns, document, fact):
    reply = ask(turns)
    assert (reply.skill, reply.kind) == ("knowledge", "answer")
    assert fact in reply.text
    first = reply.data["citations"][0]
    assert first["document"] == document
    assert first["quote"] in (DOCUMENTS / f"{document}.md").read_text("utf-8")


@pytest.mark.parametrize(
    "turns",
    [
        "公司有健身房嗎",
        "年終獎金發幾個月",
        "Is there a parking subsidy?",
        "上個月有什麼更新",
        "出差住宿一晚上限多少？ / 可以帶寵物上班嗎",
    ],
)
def test_what_no_source_says_is_unknown(ask, turns):
    reply = ask(turns)
    assert (reply.kind, reply.data.get("citations")) == ("unknown", None)


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("模具倉的溫度要設幾度", "unknown"),
        ("模具倉的推車載重幾公斤", "answer"),
        ("模具倉的推車寬幾公分", "unknown"),
        ("模具倉的推車用哪個版本", "unknown"),
        ("推車遺失要賠多少錢", "unknown"),
    ],
)
def test_a_passage_must_hold_the_kind_of_figure_that_is_asked_for(desk, question, kind):
    desk.put("store", "模具倉的溫度要每日記錄。模具倉的推車載重為八十公斤。推車遺失須通報倉管。")
    assert desk.say(question).kind == kind


def test_how_long_a_thing_lasts_is_not_how_early_to_ask(desk):
    desk.put("applying", "借用腳架須提前 3 天申請。")
    desk.put("lending", "腳架借用期限為 21 天。")
    assert "21" in desk.say("腳架能借多少天").text
    assert "3 天" in desk.say("借腳架要提前幾天申請", conversation="another").text


@pytest.mark.parametrize(
    "question", ["為什麼會延期", "什麼會影響考績", "Where do I find the NDA template", "宿舍能带朋友不"]
)
def test_a_question_that_only_looks_like_a_search_is_for_the_sources(ask, question):
    assert ask(question).skill == "knowledge"


def test_a_question_about_leave_starts_no_draft(ask):
    assert ask("病假要附證明嗎 / 確認").kind == "info"


def test_a_time_out_drops_the_topic(desk):
    desk.say("出差要誰核准")
    reply = desk.say("詳細說說", wait=31)
    assert (reply.kind, reply.new_session) == ("ask", True)
    assert "2400" in desk.say("忘記密碼怎麼辦").text


def test_it_asks_when_two_sources_fit_equally(desk):
    desk.put("Kotlin 筆記", "取消協程要呼叫 job.cancel。")
    desk.put("Python 筆記", "取消協程要呼叫 task.cancel。")
    reply = desk.say("怎麼取消協程")
    assert (reply.kind, sorted(reply.choices)) == ("ask", ["Kotlin 筆記", "Python 筆記"])
    assert desk.say("1").data["citations"][0]["document"] == reply.choices[0]


def test_in_a_group_the_askers_own_topic_comes_first(desk):
    desk.say("密碼至少要幾個字", group=True)
    desk.say("訂單快取用什麼", user="A104", group=True)
    assert "120" in desk.say("它多久過期", group=True).text
    assert "15" in desk.say("它多久過期", user="A104", group=True).text


def test_a_question_lets_other_turns_start(desk):
    desk.put("門禁", "門禁卡補發收費三百元。")
    told, context = [], copy_context()
    context.run(on_slow_work.set, lambda: told.append("slow"))
    assert (context.run(desk.say, "明天請特休").kind, told) == ("preview", [])
    assert (context.run(desk.say, "門禁卡補發要多少錢").kind, told) == ("answer", ["slow"])
