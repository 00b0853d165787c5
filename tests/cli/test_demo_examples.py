"""Every example sentence that Mishu shows does something in the demo."""

from datetime import datetime

import pytest

from mishu import Message, Settings
from mishu.cli.demo import DEFAULT_PERSON, open_demo
from mishu.language.locale import LOCALES


@pytest.mark.parametrize("now", ["2026-12-21T09:30+08:00", "2027-03-01T09:30+08:00"])
def test_each_skills_examples_play_in_order(tmp_path, now):
    with open_demo(tmp_path, Settings(), lambda: datetime.fromisoformat(now)) as assistant:
        faults = []
        for locale in LOCALES:

            def say(text, conversation):
                return assistant.engine.handle(Message(user=DEFAULT_PERSON, conversation=conversation, text=text))

            say({"en": "hello there", "zh-Hant": "謝謝", "zh-Hans": "谢谢"}[locale], locale)
            groups = [item.details for item in say("/help", locale).card.items]
            assert [group[0] for group in groups] == assistant.engine.examples(locale)
            for group in groups:
                replies = [say(text, f"{locale} {group[0]}") for text in group]
                for text, reply in zip(group, replies, strict=True):
                    is_empty = (
                        reply.data.get("total") == 0 or reply.data.get("people") == [] or reply.data.get("unused")
                    )
                    is_lost = reply.skill is None or reply.skill != replies[0].skill or reply.language != locale
                    if is_empty or is_lost or reply.kind in ("guide", "unknown", "error"):
                        faults.append((text, reply.skill, reply.text[:80]))
        assert not faults, "\n".join(map(str, faults))
