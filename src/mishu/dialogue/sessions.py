"""When a session starts and ends, and what outlives it."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from mishu.dialogue.skill import AnySkill
from mishu.dialogue.skill_states import SkillStates, encoded
from mishu.dialogue.state import Conversation, Session, Thread
from mishu.language.locale import Locale


class OpenConversation:
    """A conversation during one turn, with the session and the skills' states of its current thread."""

    session: Session
    states: SkillStates
    ended: Session | None
    """The session that this turn found timed out."""
    is_new_session: bool

    def __init__(self, skills: Sequence[AnySkill], state: Conversation, now: datetime, time_out: timedelta) -> None:
        self.skills = skills
        self.state = state
        self.now = now
        self._time_out = time_out
        self._enter()

    def snapshot(self) -> Conversation:
        thread = self.state.current
        thread.session = self.session
        thread.skills = self.states.stored_over(thread.skills)
        return self.state

    def unfinished(self, locale: Locale) -> list[str]:
        return [line for skill in self.skills if (line := skill.status(locale, self.states.to_read(skill.name)))]

    def switch_to(self, thread: Thread) -> None:
        left = self.snapshot().current
        if thread is left:
            return
        # A preview stays behind with its thread, since another tab may still show it.
        left.session = self.ended or self.session
        self.state.make_current(thread)
        self._enter()

    def start_clean(self) -> None:
        """Start a new session, with this turn as its first message and nothing earlier as context."""
        _carry_over(self.skills, self.snapshot(), self.state.current)
        self.states = SkillStates(self.skills, self.state.current.skills)
        self.session = Session(last_at=self.now, started_at=self.now, messages=1, is_clean_start=True)
        self.ended = None

    def _enter(self) -> None:
        thread, now = self.state.current, self.now
        earlier = thread.session
        self.ended = earlier if earlier and now - earlier.last_at >= self._time_out else None
        if self.ended:
            _carry_over(self.skills, self.state, thread)
        self.states = SkillStates(self.skills, thread.skills)
        self.session = earlier if earlier and not self.ended else Session(last_at=now, started_at=now)
        self.session.last_at = max(self.session.last_at, now)
        self.session.messages += 1
        self.is_new_session = self.session.messages == 1


def has_draft(skills: Sequence[AnySkill], thread: Thread) -> bool:
    states = SkillStates(skills, thread.skills)
    return any(skill.status("en", states[skill.name]) for skill in skills)


def forget_threads(skills: Sequence[AnySkill], state: Conversation, threads: Iterable[Thread]) -> None:
    """Erase these threads' state, except their drafts. An inactive thread with no draft is removed."""
    for thread in threads:
        _carry_over(skills, state, thread)
        thread.name, thread.tags, thread.prepared = "", [], {}
        thread.session = thread.session and Session(last_at=thread.session.last_at)
        if not has_draft(skills, thread):
            state.parked = [other for other in state.parked if other is not thread]


def _carry_over(skills: Sequence[AnySkill], state: Conversation, thread: Thread) -> None:
    states = SkillStates(skills, thread.skills)
    writing = state.writing if thread is state.current else thread.writing
    kept = {
        skill.name: states[skill.name] if skill.name == writing else skill.carry_over(states[skill.name])
        for skill in skills
    }
    thread.skills = encoded(kept)
