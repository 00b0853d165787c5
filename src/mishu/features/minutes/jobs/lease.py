"""Holds a job while it runs, so that no other process takes it."""

import threading
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Self
from uuid import uuid4

from mishu.db.leases import renewing
from mishu.features.minutes.records import Line
from mishu.features.minutes.storage import StoredLeases
from mishu.features.minutes.stored import Fault, Status

LENGTH = timedelta(seconds=15)
_SMALLEST_STEP = 0.01


class InterruptedJobError(Exception):
    """The job was cancelled or taken over, or this process is closing."""


class RunningJob:
    def __init__(self, leases: StoredLeases, minutes_id: str, stop: threading.Event) -> None:
        self._leases, self._id, self._stop = leases, minutes_id, stop
        self._token, self._length = uuid4().hex, LENGTH
        self._ended = threading.Event()
        # One passage of speech can take longer than the lease, so a thread renews it.
        self._renewing = renewing(LENGTH, self._renew)
        self._reported: tuple[Status, float] = ("waiting", 0)
        self._reported_at = datetime.now(UTC)

    def take(self) -> int | None:
        attempts = self._leases.take(self._id, self._token, LENGTH)
        # Each crash lengthens the lease, so that a burst of crashes does not use up the job's attempts.
        if attempts and attempts > 1:
            self._length = LENGTH * attempts
            self._leases.renew(self._id, self._token, self._length)
        return attempts

    def __enter__(self) -> Self:
        self._renewing.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self._renewing.__exit__(None, None, None)
        self._leases.release(self._id, self._token)

    def report(self, status: Status, share: float) -> None:
        is_held = not self._ended.is_set()
        if status != self._reported[0] or share - self._reported[1] >= _SMALLEST_STEP:
            self._reported, self._reported_at = (status, share), datetime.now(UTC)
            is_held = self._leases.report(self._id, self._token, status, share)
        self._interrupt_unless(is_held)

    def append(self, lines: Sequence[Line], until: float, share: float) -> None:
        """Store transcribed lines, and when the rest should be done at the pace since the last `report`."""
        now, gained = datetime.now(UTC), share - self._reported[1]
        done_at = now + (now - self._reported_at) * (1 - share) / gained if gained > 0 else None
        self._interrupt_unless(self._leases.append(self._id, self._token, lines, until, share, done_at))

    def await_sound(self) -> bool:
        return self._leases.await_sound(self._id, self._token)

    def fail(self, fault: Fault) -> None:
        self._leases.fail(self._id, self._token, fault)

    def _interrupt_unless(self, is_held: bool) -> None:
        if not is_held or self._stop.is_set():
            raise InterruptedJobError

    def _renew(self) -> None:
        if not (self._ended.is_set() or self._leases.renew(self._id, self._token, self._length)):
            self._ended.set()
