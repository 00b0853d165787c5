"""Every skill, on each platform."""

import pytest

MEETINGS = """id,title,start,end,organizer
M1,預算會議,2026-12-22 10:00,2026-12-22 11:00,A2
M2,招募會議,2026-12-23 10:00,2026-12-23 11:00,A2
"""
TRANSCRIPT = "何思妤：我們決定改用新的供應商。\n羅建宏：我週五前寄出合約。"


@pytest.fixture(params=["slack", "telegram"])
def chat(request, migrated_url):
    return request.getfixturevalue(request.param)


def test_leave_is_filed_announced_and_approved(chat):
    def notices(chat_ids):
        before = len(chat.server.sent)
        chat.office.send_notices()
        chat.office.settle()
        sent = chat.server.sent[before:]
        return [one["text"] for one in sent if (one.get("chat_id") or one["channel"]) in chat_ids]

    chat.write(1, "明天請事假")
    chat.write(1, "確認")
    (request,) = chat.office.requests()
    assert ["等你簽核" in text for text in notices({"3", "DU3"})] == [True]
    chat.write(3, f"核准 {request.number}")
    chat.write(3, "確認")
    assert chat.office.requests()[0].status == "approved"
    assert ["核准" in text for text in notices({"1", "DU1"})] == [True]


def test_meetings_are_found_and_narrowed(chat, mishu, tmp_path):
    (tmp_path / "meetings.csv").write_text(MEETINGS, "utf-8")
    mishu("import", "meetings", tmp_path / "meetings.csv")
    replies = [chat.write(1, text)[0]["text"] for text in ("這週有什麼會議", "明天的呢")]
    assert [("預算會議" in text, "招募會議" in text) for text in replies] == [(True, True), (True, False)]


def test_minutes_are_taken_and_asked_about(chat):
    assert "新的供應商" in chat.write(1, "整理摘要", ("週會.txt", TRANSCRIPT.encode()))[-1]["text"]
    assert "羅建宏" in chat.write(1, "誰負責寄出合約？")[0]["text"]


def test_a_question_is_answered_with_its_source(chat):
    (answer,) = chat.write(1, "how does C# async handle errors?")
    assert "Task holds the exception" in answer["text"]
    assert "— C# async" in answer["text"]
