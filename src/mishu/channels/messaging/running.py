"""Runs the platforms: their listeners, and the threads that work through the inbox."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager

from mishu.channels.messaging.delivery import DeliveryWorker
from mishu.channels.messaging.handler import HandlerDependencies
from mishu.channels.messaging.inbox import LEASE, Inbox, InboxEntry
from mishu.channels.messaging.platform import Platform, RateLimitedError, Webhook
from mishu.db.leases import renewing
from mishu.operations.repeating import repeating

_WORKERS = 8
_IDLE_SECONDS = 0.5
_STOP_SECONDS = 15


@contextmanager
def running(platforms: Sequence[Platform], dependencies: HandlerDependencies) -> Iterator[dict[str, Webhook]]:
    """Run the platforms until the block ends, and give their webhooks by name."""
    workers = {platform.name: DeliveryWorker(platform, dependencies) for platform in platforms}
    with ExitStack() as stack:
        for platform in platforms:
            stack.enter_context(platform.listening(workers[platform.name].accept))
        pool = ThreadPoolExecutor(_WORKERS, "mishu-chat")
        dispatch = _Dispatcher(dependencies.services.inbox, workers, pool)
        # These exit in reverse order: claiming stops, the running turns finish, and only then does lease renewal stop.
        stack.enter_context(renewing(LEASE, dispatch.renew))
        stack.enter_context(pool)
        stack.enter_context(background_loop("The inbox", dispatch, dependencies.services.inbox.wakeup.set))
        yield webhooks_of(platforms, dependencies)


def webhooks_of(platforms: Sequence[Platform], dependencies: HandlerDependencies) -> dict[str, Webhook]:
    """Return the webhooks by platform. Each only stores an event, for whichever process works through the inbox."""
    return {one.name: hook for one in platforms if (hook := one.webhook(DeliveryWorker(one, dependencies).accept))}


def background_loop(
    name: str, step: Callable[[], float], interrupt: Callable[[], object] = tuple
) -> AbstractContextManager[None]:
    """Repeat a step in a thread. It waits out rate limits, and stopping does not wait long for a step that hangs."""

    def within_limits() -> float:
        try:
            return step()
        except RateLimitedError as limit:
            return limit.seconds

    return repeating(name, within_limits, interrupt=interrupt, stop_timeout=_STOP_SECONDS)


class _Dispatcher:
    def __init__(self, inbox: Inbox, workers: Mapping[str, DeliveryWorker], pool: ThreadPoolExecutor) -> None:
        self._inbox = inbox
        self._workers = workers
        self._pool = pool
        self._under_way: dict[InboxEntry, Future[None]] = {}

    def renew(self) -> None:
        self._inbox.renew([entry for entry, future in self._under_way.copy().items() if not future.done()])

    def __call__(self) -> float:
        self._inbox.wakeup.wait(_IDLE_SECONDS)
        self._inbox.wakeup.clear()
        self._under_way = {entry: future for entry, future in self._under_way.items() if not future.done()}
        # After a stall, a lease can expire while its thread still works. Claiming that entry again would stop the
        # thread.
        own = {entry.id for entry in self._under_way}
        ready = [name for name, worker in self._workers.items() if worker.is_ready]
        for entry in self._inbox.claim(ready, _WORKERS - len(own), own):
            self._under_way[entry] = future = self._pool.submit(self._workers[entry.platform].run, entry)
            future.add_done_callback(lambda _: self._inbox.wakeup.set())
        return 0
