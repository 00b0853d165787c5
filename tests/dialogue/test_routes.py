"""A skill with no cue is not asked once another explains every word. These are the cues that such a claim hides."""

import pytest

pytestmark = pytest.mark.wording

LIST = "本週有什麼會議"
ASKING = "我想請假"


@pytest.mark.parametrize(
    ("turns", "skill", "kind"),
    [
        (f"{ASKING} / 明天的會", "meetings", "results"),
        (f"{ASKING} / 那個週五好了 / 那天有什麼會", "meetings", "results"),
        (f"{ASKING} / 我主管是誰", "people", "info"),
        (f"{LIST} / 禮拜四請特休", "leave", "preview"),
        (f"{LIST} / 二十分鐘後叫我去拿包裹", "reminders", "info"),
        (f"{LIST} / 明天上午十点有空闲会议室吗", "meetings", "info"),
        (f"{LIST} / 後天下午兩點訂個會議室", "meetings", "preview"),
    ],
)
def test_the_skill_in_focus_does_not_keep_another_skills_request(talk, turns, skill, kind):
    reply = talk(turns)
    assert (reply.skill, reply.kind) == (skill, kind)
