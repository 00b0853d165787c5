import asyncio
import threading
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from mishu.channels.web_chat.turns import TurnQueue
from mishu.dialogue.messages import Message, Reply
from mishu.operations.slow_work import slow_work


@pytest.mark.parametrize(("work", "head_start"), [(nullcontext, 0.01), (slow_work, None)])
def test_slow_turns_hold_nobody_up(monkeypatch, work, head_start):
    monkeypatch.setattr("mishu.channels.web_chat.turns._HEAD_START_SECONDS", head_start)
    quick_has_run = threading.Event()

    def handle(message, _stream):
        if message.user == "quick":
            quick_has_run.set()
            return Reply(kind="info")
        with work():
            has_run = quick_has_run.wait(60)
        with work():
            return Reply(kind="info" if has_run else "error")

    async def take_all():
        turns = TurnQueue(SimpleNamespace(handle=handle))
        return await asyncio.gather(*(turns.take(Message(user=user)) for user in ["slow"] * 5 + ["quick"]))

    assert [reply.kind for reply in asyncio.run(take_all())] == ["info"] * 6
