"""Erases old history, and the files that nothing refers to, a little at a time, so that no turn waits long."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Protocol

from mishu.dialogue.sessions import forget_threads
from mishu.dialogue.skill import AnySkill
from mishu.dialogue.state import ConversationStore, StaleConversationError

logger = logging.getLogger(__name__)

_STATES_AT_ONCE = 20
_OVERDUE_SECONDS = 3600


class ExpiringHistory(Protocol):
    def delete_some(self, before: datetime) -> bool:
        """Delete a batch of older messages, receipts and counts. False if there were none."""

    def idle(self, before: datetime, limit: int) -> list[tuple[str, str]]:
        """List each user and conversation with a thread that has been idle since before then."""

    def scrub(self) -> None: ...


class UnusedFiles(Protocol):
    def erase_some(self) -> bool:
        """Erase a batch of files that no request, state or kept reply refers to. False if there were none."""


class Retention:
    def __init__(
        self,
        expiry: ExpiringHistory,
        files: UnusedFiles,
        store: ConversationStore,
        skills: Sequence[AnySkill],
        keep: timedelta,
    ) -> None:
        self._expiry = expiry
        self._files = files
        self._store = store
        self._skills = skills
        self._keep = keep
        self._overdue_at = 0.0

    def erase(self, now: datetime) -> None:
        while self._erase_some(now):
            pass
        # A process may have ended before it could wipe what it had erased.
        self._expiry.scrub()

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._overdue_at

    def catch_up(self, now: datetime) -> None:
        """Erase one batch, for a process that runs no jobs, unless everything was erased within the hour."""
        if not self.is_due:
            return
        try:
            if self._erase_some(now):
                self._overdue_at = 0.0
        except Exception:
            logger.exception("Old history could not be erased")

    def _erase_some(self, now: datetime) -> bool:
        self._overdue_at = time.monotonic() + _OVERDUE_SECONDS
        before = now - self._keep
        deleted = self._expiry.delete_some(before)
        idle = self._expiry.idle(before, _STATES_AT_ONCE)
        for user, conversation in idle:
            state = self._store.load(user, conversation)
            old = [thread for thread in state.threads if thread.session and thread.session.last_at < before]
            forget_threads(self._skills, state, old)
            with suppress(StaleConversationError):
                self._store.save(user, conversation, state)
        if deleted or idle:
            self._expiry.scrub()
            return True
        # Files go last, since the history refers to them, and so that failing storage can't keep messages from being
        # erased.
        return self._files.erase_some()
