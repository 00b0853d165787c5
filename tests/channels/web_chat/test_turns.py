import asyncio
import threading
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from mishu.channels.web_chat.turns import TurnQueue
from mishu.dialogue.messages import Message, Reply
from mishu.operations.slow_work import slow_work


@pytest.mark.parametrize(("work", "head_start"), [(nullcontext, 0.01), (slow_work, 3600)])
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


def test_turns_run_in_order_past_one_that_fails_and_one_that_is_given_up(monkeypatch):
    may_go_on, handled = threading.Event(), []

    def handle(message, _stream):
        may_go_on.wait(60)
        handled.append(message.user)
        if message.user == "fails":
            raise LookupError
        return Reply(kind="info", to=message.user)

    async def take_all():
        turns = TurnQueue(SimpleNamespace(handle=handle))
        tasks = [asyncio.create_task(turns.take(Message(user=user))) for user in ("first", "gone", "fails", "last")]
        await asyncio.sleep(0)
        tasks[1].cancel()
        may_go_on.set()
        return await asyncio.gather(*tasks, return_exceptions=True)

    monkeypatch.setattr("mishu.channels.web_chat.turns._HEAD_START_SECONDS", 3600)
    first, gone, failed, last = asyncio.run(take_all())
    assert (first.to, type(gone), type(failed), last.to) == ("first", asyncio.CancelledError, LookupError, "last")
    assert handled == ["first", "fails", "last"]


def test_a_reply_that_is_held_under_load_does_not_wait_for_a_slow_turn(monkeypatch):
    monkeypatch.setattr("mishu.channels.web_chat.turns._HEAD_START_SECONDS", 0.01)
    all_are_queued, first_has_arrived = threading.Event(), threading.Event()

    def handle(message, _stream):
        has_come = (all_are_queued if message.user == "first" else first_has_arrived).wait(60)
        return Reply(kind="info" if has_come else "error")

    async def take_all():
        turns = TurnQueue(SimpleNamespace(handle=handle))
        tasks = [asyncio.create_task(turns.take(Message(user=user))) for user in ["first"] + ["slow"] * 99]
        await asyncio.sleep(0)
        all_are_queued.set()
        await tasks[0]
        first_has_arrived.set()
        return await asyncio.gather(*tasks)

    assert {reply.kind for reply in asyncio.run(take_all())} == {"info"}
