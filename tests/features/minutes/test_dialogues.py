"""Plays `dialogues.txt`."""

import re
from pathlib import Path

import pytest

from mishu.company.sources import Audience, Document, Section

HERE = Path(__file__).parent
DIALOGUES = (HERE / "dialogues.txt").read_text("utf-8").strip().split("\n\n")[1:]
RULES = {
    "差旅辦法": ["國內出差住宿一晚上限 3,000 元。", "國外出差住宿一晚上限 200 美元。"],
    "資安規範": ["VPN 密碼每 90 天要更換一次。", "辦公室的門禁卡遺失要當天通報。"],
}

pytestmark = [pytest.mark.encoder, pytest.mark.usefixtures("with_encoders")]


def faults(reply, expected, spoken):
    outcome, *words = expected.split()
    if outcome.endswith("?") and (reply.skill, reply.kind) == ("minutes", "unknown"):
        return
    outcome = outcome.removesuffix("?")
    skill, slash, kind = outcome.rpartition("/")
    if (reply.skill or "") != (skill if slash else "minutes") or reply.kind != kind:
        yield f"{reply.skill}/{reply.kind}"
    for word in words:
        if bool(re.search(word.removeprefix("!"), reply.text)) == word.startswith("!"):
            yield word
    if (reply.skill, reply.kind) == ("minutes", "answer") and spoken:
        citations = reply.data["citations"]
        if not citations or any(citation["quote"] not in spoken for citation in citations):
            yield "citations"


@pytest.mark.parametrize("dialogue", DIALOGUES, ids=range(1, len(DIALOGUES) + 1))
def test_dialogue(company, dialogue):
    company.assistant.library.put(
        Document(name, name, tuple(map(Section, texts)), Audience()) for name, texts in RULES.items()
    )
    say, wrong, spoken = company.chat("A1"), [], ""
    for turn in dialogue.splitlines():
        name, text, expected = re.fullmatch(r"(?:@(\S+) )?(.*) => (.*)", turn).groups()
        files = [HERE / f"meetings/{name}.txt"] if name else []
        reply = say(text, attachments=files)
        # After a correction, quotes follow the corrected transcript.
        spoken = (
            spoken + files[0].read_text("utf-8")
            if files
            else ""
            if "transcript" in reply.data and reply.kind == "info"
            else spoken
        )
        if found := list(faults(reply, expected, spoken)):
            wrong.append(f"{text} -> {found}: {reply.text[:200]!r}")
    assert not wrong, "\n".join(wrong)


def test_a_decision_that_was_taken_back_is_not_given_as_the_answer(company, tmp_path):
    path = tmp_path / "party.txt"
    lines = ["甲：尾牙的餐點怎麼安排？", "乙：自助餐比較省。", "甲：好，那就決定吃自助餐。", "乙：抽獎的獎品我來買。"]
    lines += [
        "甲：主持人找誰？",
        "乙：請行銷部推一位。",
        "乙：剛問到，場地擺不下餐檯。",
        "甲：那自助餐取消，改成桌菜。",
    ]
    path.write_text("\n".join(lines), "utf-8")
    say = company.chat("A1")
    say("整理會議記錄", attachments=[path])
    reply = say("尾牙的餐點怎麼安排")
    assert (reply.kind, "桌菜" in reply.text, "決定吃自助餐" in reply.text) == ("answer", True, False)


def test_an_answer_goes_on_past_the_turn_that_raises_its_subject(company, tmp_path):
    path = tmp_path / "prices.txt"
    lines = ["甲：冷氣修好了。", "乙：總算。", "丙：辛苦了。", "甲：芒果禮盒的定價去年是八百五，今年要調。"]
    lines += ["乙：一千好了。", "甲：九百八，就這樣。", "丙：好。"]
    path.write_text("\n".join(lines), "utf-8")
    say = company.chat("A1")
    say("幫我摘要", attachments=[path])
    assert "九百八" in say("芒果禮盒的定價是多少").text
