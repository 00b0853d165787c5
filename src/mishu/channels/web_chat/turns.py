"""Runs turns in threads, and hands over an answer as it is written."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from contextvars import Context, copy_context
from functools import partial
from typing import NamedTuple

from mishu.dialogue.engine import Engine
from mishu.dialogue.messages import Message, Reply
from mishu.operations.slow_work import on_slow_work

Progress = asyncio.Queue[str | Reply]
"""A queue of any number of pieces of text, and then the reply."""

_HEAD_START_SECONDS = 0.05
_MOST_AT_ONCE = 40
# A finished reply waits for others, but for at most one turn in this many of those still queued.
_QUEUED_FOR_EACH_HELD = 8


class _WaitingTurn(NamedTuple):
    message: Message
    stream: Callable[[str], None] | None
    context: Context
    reply: asyncio.Future[Reply]


class TurnQueue:
    """Runs turns one after another, since threads that compete for the interpreter all hold the database longer.

    One thread, the runner, takes them for as long as any wait. Another takes its place when its turn reaches
    `slow_work`, such as a search of the documents, or takes long because it waits for another system.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._waiting: deque[_WaitingTurn] = deque()
        self._finished: deque[tuple[asyncio.Future[Reply], Reply | Exception]] = deque()
        self._lock = threading.Lock()
        self._runner: object = None
        self._began = 0.0
        self._watched_by: asyncio.AbstractEventLoop | None = None
        # With a pool of its own, turns that wait for a model take no thread from the pages.
        self._threads = ThreadPoolExecutor(_MOST_AT_ONCE, "mishu-turn")

    async def take(self, message: Message, stream: Callable[[str], None] | None = None) -> Reply:
        loop = asyncio.get_running_loop()
        turn = _WaitingTurn(message, stream, copy_context(), loop.create_future())
        self._waiting.append(turn)
        if not self._replace(None) and self._watched_by is not loop:
            self._watch(loop)
        return await turn.reply

    def _replace(self, runner: object) -> bool:
        """Give the runner's place to a new one, if it still has that place."""
        with self._lock:
            if self._runner is not runner:
                return False
            self._runner, self._began = object(), time.monotonic()
            self._threads.submit(self._run, self._runner)
            return True

    def _watch(self, loop: asyncio.AbstractEventLoop) -> None:
        """While turns wait, replace a runner whose turn has used up its head start."""
        self._deliver()
        self._watched_by = loop if self._waiting else None
        if self._waiting:
            if time.monotonic() >= self._began + _HEAD_START_SECONDS:
                self._replace(self._runner)
            loop.call_later(self._began + _HEAD_START_SECONDS - time.monotonic(), self._watch, loop)

    def _run(self, runner: object) -> None:
        while turn := self._next(runner):
            if turn.reply.cancelled():
                continue
            turn.context.run(on_slow_work.set, partial(self._replace, runner))
            try:
                self._finished.append((turn.reply, turn.context.run(self._engine.handle, turn.message, turn.stream)))
            except Exception as error:
                self._finished.append((turn.reply, error))
            # Each waking of the loop interrupts the turns, so under load it gets several replies at once.
            if len(self._finished) * _QUEUED_FOR_EACH_HELD >= len(self._waiting):
                # The loop has closed if the server stopped without waiting for this turn.
                with suppress(RuntimeError):
                    turn.reply.get_loop().call_soon_threadsafe(self._deliver)

    def _deliver(self) -> None:
        while self._finished:
            reply, outcome = self._finished.popleft()
            if reply.cancelled():
                continue
            if isinstance(outcome, Exception):
                reply.set_exception(outcome)
            else:
                reply.set_result(outcome)

    def _next(self, runner: object) -> _WaitingTurn | None:
        with self._lock:
            if self._runner is not runner:
                return None
            if not self._waiting:
                self._runner = None
                return None
            self._began = time.monotonic()
            return self._waiting.popleft()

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
