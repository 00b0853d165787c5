"""Work that outlasts a turn. A channel watches it, and sends a message that collects the result."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from mishu.company.people import Directory
from mishu.dialogue.messages import Message, Reply, Work
from mishu.dialogue.skill import AnySkill, WorkingSkill
from mishu.language.locale import Locale

_POLL_SECONDS = 0.2


def working_skill(skills: Sequence[AnySkill]) -> WorkingSkill[Any, Any] | None:
    return next((skill for skill in skills if isinstance(skill, WorkingSkill)), None)


def collecting(message: Message, work_id: str) -> Message:
    """Build the message that fetches the result of the work that `message` started."""
    return Message(**message.model_dump(include={"user", "conversation", "thread", "at", "group"}), collects=work_id)


class BackgroundWork:
    def __init__(self, skills: Sequence[AnySkill], directory: Directory, handle: Callable[[Message], Reply]) -> None:
        self._skill = working_skill(skills)
        self._directory = directory
        self._handle = handle

    def progress(self, user: str, work_id: str, locale: Locale) -> Work:
        """Report the work's progress. Work that is cancelled, unknown or someone else's counts as over."""
        person = self._directory.get(user)
        work = self._skill.progress(person, locale, work_id) if self._skill and person else None
        return work or Work(id=work_id, is_over=True)

    def cancel(self, user: str, work_id: str) -> None:
        if self._skill and (person := self._directory.get(user)):
            self._skill.cancel(person, work_id)

    def handle_and_wait(self, message: Message) -> Reply:
        """Answer a message and wait for its background work, for a channel that can show no progress."""
        first = reply = self._handle(message)
        while reply.work and not reply.work.is_over:
            while not self.progress(message.user, reply.work.id, reply.language).is_over:
                time.sleep(_POLL_SECONDS)
            reply = self._handle(collecting(message, reply.work.id))
        return reply if reply is first else reply.model_copy(update={"new_session": first.new_session})
