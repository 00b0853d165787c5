"""Every example sentence that Mishu shows does something in the demo."""

from datetime import datetime

import pytest

from mishu import Message, Settings
from mishu.cli.demo import DEFAULT_PERSON, open_demo

GREETINGS = {"en": "hello, how are you", "zh-Hant": "謝謝", "zh-Hans": "谢谢"}


def play(assistant, locale, conversation, texts):
    messages = [
        Message(user=DEFAULT_PERSON, conversation=conversation, text=text) for text in (GREETINGS[locale], *texts)
    ]
    return list(map(assistant.engine.handle, messages))[1:]


def is_empty(reply):
    finds_nothing = reply.data.get("meetings") == [] or reply.data.get("people") == []
    return finds_nothing or reply.data.get("unused") or reply.kind in ("guide", "unknown", "error")


@pytest.mark.parametrize("now", ["2026-12-21T09:30+08:00", "2027-03-01T09:30+08:00"])
def test_each_skills_examples_play_in_order(tmp_path, now):
    with open_demo(tmp_path, Settings(), lambda: datetime.fromisoformat(now)) as assistant:
        faults = []
        for locale in GREETINGS:
            groups = [item.details for item in play(assistant, locale, locale, ["/help"])[0].card.items]
            assert [group[0] for group in groups] == assistant.engine.examples(locale)
            for group in groups:
                replies = play(assistant, locale, f"{locale} {group[0]}", group)
                faults += [
                    f"{text}: {reply.text[:80]!r}"
                    for text, reply in zip(group, replies, strict=True)
                    if is_empty(reply) or (reply.skill or "", reply.language) != (replies[0].skill, locale)
                ]
        assert not faults, "\n".join(faults)
