"""Runs turns in threads, and hands over an answer as it is written."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import copy_context
from typing import Any

from mishu.dialogue.engine import Engine
from mishu.dialogue.messages import Message, Reply
from mishu.operations.slow_work import on_slow_work

Progress = asyncio.Queue[str | Reply]
"""A queue of any number of pieces of text, and then the reply."""

_HEAD_START_SECONDS = 0.05
_MOST_AT_ONCE = 40


class TurnQueue:
    """Starts turns one after another, since threads that compete for the interpreter all hold the database longer.

    The next one starts beside a turn that reaches `slow_work`, such as a search of the documents, or that takes long
    because it waits for another system.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._queue = asyncio.Lock()
        # A pool of its own is quicker to hand over to, and turns that wait for a model take no thread from the pages.
        self._threads = ThreadPoolExecutor(_MOST_AT_ONCE, "mishu-turn")

    async def take(self, message: Message, stream: Callable[[str], None] | None = None) -> Reply:
        context, head_start = copy_context(), Future[None]()
        context.run(on_slow_work.set, head_start.cancel)
        async with self._queue:
            turn = asyncio.wrap_future(self._threads.submit(context.run, self._engine.handle, message, stream))
            either: list[asyncio.Future[Any]] = [turn, asyncio.wrap_future(head_start)]
            await asyncio.wait(either, timeout=_HEAD_START_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        return await turn

    def close(self) -> None:
        self._threads.shutdown(wait=False)

    @asynccontextmanager
    async def streaming(self, message: Message) -> AsyncIterator[Progress]:
        """Start a turn, and give the queue of its text and reply.

        The block ends only when the turn does, so that a reader who leaves does not take its attachments away.
        """
        loop = asyncio.get_running_loop()
        progress = Progress()

        def report(text: str) -> None:
            loop.call_soon_threadsafe(progress.put_nowait, text)

        async def run() -> None:
            progress.put_nowait(await self.take(message, report))

        turn = asyncio.create_task(run())
        try:
            yield progress
        finally:
            await turn
