"""Minutes beside the rest of a conversation: a draft of leave, and the history."""

import pytest


@pytest.mark.parametrize("content", ["因感冒就醫，建議休養一天。\n", "姓名：何思妤\n診斷：感冒\n醫師：王大同\n"])
def test_a_note_sent_to_a_draft_is_not_taken_for_a_meeting(company, tmp_path, transcript, content):
    say = company.chat()
    (note := tmp_path / "證明.txt").write_text(content, "utf-8")
    say("明天請病假")
    reply = say("", attachments=[note])
    assert (reply.skill, reply.kind) == ("leave", "preview")
    assert any("證明.txt" in warning for warning in reply.card.warnings)
    assert say("", attachments=[transcript]).skill == "minutes"


def test_deleted_minutes_leave_the_history(company, made):
    say = company.chat("A4")
    first = company.assistant.engine.history("A4", "default")[0].reply
    say("特休還剩多少", "刪除這份會議記錄")
    assert say("確認").kind == "submitted"
    redacted, other, *_ = (each.reply for each in company.assistant.engine.history("A4", "default"))
    assert first.data["id"] == made
    assert (redacted.id, redacted.text, redacted.data) == (first.id, "這則回覆提到的會議記錄已經刪除。", {})
    assert "balances" in other.data
