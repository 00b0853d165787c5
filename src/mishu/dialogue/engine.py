"""The one entry for every channel: a message in, a committed reply out."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from uuid import uuid4

from mishu.company.office import Offices
from mishu.company.people import Directory, Person
from mishu.db.write_guard import ReadOnlyError, WriteGuard, guarded_by
from mishu.dialogue.company_words import CompanyWords
from mishu.dialogue.controls import Subject
from mishu.dialogue.days import day_in_group_chat, refers_to_that_day
from mishu.dialogue.fallback_replies import WORDS, examples, out_of_questions
from mishu.dialogue.limits import BadMessageError, Limits, check_message, clipped
from mishu.dialogue.listing import ThreadSummary, list_threads
from mishu.dialogue.locks import KeyedLocks
from mishu.dialogue.memory import Memory
from mishu.dialogue.messages import Exchange, Message, Reply
from mishu.dialogue.persona import Persona
from mishu.dialogue.quota import FREE_KINDS
from mishu.dialogue.recall import ContextScope
from mishu.dialogue.router import Router
from mishu.dialogue.sessions import OpenConversation
from mishu.dialogue.skill import AnySkill, Response, Turn
from mishu.dialogue.state import Conversation, Record, StaleConversationError, read_conversation
from mishu.dialogue.turn import TurnRunner
from mishu.dialogue.turn_input import read_turn
from mishu.dialogue.work import BackgroundWork
from mishu.errors import MishuError
from mishu.immutable import replace
from mishu.language.locale import Locale, locale_of
from mishu.lazy import once

logger = logging.getLogger(__name__)

_ATTEMPTS = 8
_HISTORY = 100
# How long a repeated message waits for the reply that another process is still working on.
_REPLY_WAIT_SECONDS, _POLL_SECONDS = 5.0, 0.05


class Engine:
    def __init__(
        self,
        skills: Sequence[AnySkill],
        router: Router,
        memory: Memory,
        persona: Persona,
        company_words: CompanyWords,
        directory: Directory,
        offices: Offices,
        limits: Limits,
        clock: Callable[[], datetime],
    ) -> None:
        self._skills = skills
        self.router = router
        self._memory = memory
        self._store = memory.store
        self._persona = persona
        self._company_words = company_words
        self._directory = directory
        self._offices = offices
        self._limits = limits
        self._clock = clock
        self._locks = KeyedLocks()
        self.works = BackgroundWork(skills, directory, self.handle)
        self.on_turn: Callable[[Reply, float], None] = lambda _reply, _seconds: None

    def handle(self, message: Message, stream: Callable[[str], None] | None = None) -> Reply:
        """Answer a message. It never raises: whatever goes wrong becomes a reply of kind `error`."""
        started = time.perf_counter()
        reply = self._handle(message, stream)
        self.on_turn(reply, time.perf_counter() - started)
        return reply

    def _handle(self, message: Message, stream: Callable[[str], None] | None) -> Reply:
        # The time is capped at the clock, so that a message dated ahead erases nobody's history early.
        if self._memory.retention.is_due:
            self._memory.retention.catch_up(min(self._moment(message), self._clock()))
        # The lock keeps one person's turns in order here; the state's version does so between processes.
        with self._locks.of(message.user, message.conversation):
            try:
                sending = message.id or uuid4().hex
                for _ in range(_ATTEMPTS):
                    state = self._store.load(message.user, message.conversation)
                    state.select(message.thread)
                    shown = state.current.session and state.current.session.shown
                    try:
                        with self._store.caching_reads():
                            return self._attempt(message, state, sending, stream)
                    except StaleConversationError:
                        # A yes is tied to the preview that it first found, so running it again confirms no later one.
                        if message.seen is None:
                            message = message.model_copy(update={"seen": shown.reply_id if shown else ""})
                return self._error(message, BadMessageError("busy"))
            except Exception:
                logger.exception("A turn could not be stored")
                return self._error(message, BadMessageError("unavailable"))

    def history(self, user: str, conversation: str, thread: int | None = None) -> list[Exchange]:
        """Return the latest exchanges, oldest first.

        `thread` is an id from `conversations`; by default, the current one.
        """
        self._memory.retention.catch_up(self._clock())
        thread = thread or self._store.load(user, conversation).current.number
        return self._store.history(user, conversation, _HISTORY, thread)

    def conversations(
        self, user: str, conversation: str, tag: str = "", thread: int | None = None
    ) -> list[ThreadSummary]:
        """List the person's named conversations. To change them, send a command to `handle`."""
        state = self._store.load(user, conversation)
        state.select(thread)
        return list_threads(state, self._store.activity(user, conversation), tag)

    def subjects(self, person: Person, conversation: str, locale: Locale, thread: int | None = None) -> list[Subject]:
        """List what the conversation is working on, such as drafts. It changes nothing."""
        office, state = self._offices.of(person), self._store.load(person.id, conversation)
        if not state.select(thread):
            return []
        opened = OpenConversation(self._skills, state, self._clock().astimezone(office.zone), self._memory.time_out)
        turn = replace(read_turn("", (), person, office, opened, self._directory, self._company_words), locale=locale)
        return [subject for skill in self._skills for subject in skill.in_hand(turn, opened.states[skill.name])]

    def answer_once(self, person: Person, question: str, answer: Callable[[Turn], Response]) -> Response:
        """Have a question answered outside any conversation. It counts against the quota, and nothing else is kept."""
        office, quota = self._offices.of(person), self._memory.quota
        now = self._clock().astimezone(office.zone)
        opened = OpenConversation(self._skills, Conversation(), now, self._memory.time_out)
        turn = read_turn(question, (), person, office, opened, self._directory, self._company_words)
        if (allowance := quota.allowance(person.id, now)).left != 0:
            response = answer(turn)
            if response.kind in FREE_KINDS or not allowance.charge or quota.counts.take(allowance.charge):
                return response
        return out_of_questions(turn, quota.allowance(person.id, now))

    def erase_old_history(self, now: datetime) -> None:
        self._memory.retention.erase(now)

    def name(self, locale: Locale) -> str:
        """Return the persona's name for the assistant."""
        return self._persona[locale].name

    def examples(self, locale: Locale) -> list[str]:
        return examples(self._skills, locale)

    def _attempt(
        self, message: Message, state: Conversation, sending: str, stream: Callable[[str], None] | None
    ) -> Reply:
        person = self._directory.get(message.user)
        if person is None and message.addressed:
            return self._error(message, BadMessageError("unknown_user", user=message.user))
        if person and message.addressed and self._has_left(person, message):
            return self._error(message, BadMessageError("deactivated"))
        if message.id and (first := self._first_reply(message, state)):
            return first
        if message.thread not in (None, state.current.number):
            return self._error(message, BadMessageError("conversation_gone"), state)
        guard = self._store.write_guard(message, state, self._moment(message))
        if person and message.addressed:
            with guarded_by(guard):
                record = self._answer(message, person, state, sending, stream)
        else:
            record = self._overhear(message, state)
        if guard.has_written:
            return self._commit_written(record, guard)
        return self._commit(record)

    def _commit(self, record: Record) -> Reply:
        reply = record.reply
        if self._store.commit(record):
            return reply
        warning = WORDS[reply.language]("erased-copy-pending")
        card = reply.card and reply.card.model_copy(update={"warnings": [*reply.card.warnings, warning]})
        data = reply.data | {"copy_pending": True}
        return reply.model_copy(update={"text": f"{reply.text}\n{warning}", "card": card, "data": data})

    def _commit_written(self, record: Record, guard: WriteGuard) -> Reply:
        """Commit a turn that has written and so must not run again, merging it with any turn that committed first."""
        message, left = record.message, record.conversation
        state = left
        for _ in range(_ATTEMPTS):
            with suppress(StaleConversationError):
                return self._commit(replace(record, conversation=state, has_written=True))
            state = self._store.load(message.user, message.conversation)
            if left:
                state.absorb(read_conversation(guard.loaded), left)
        return self._commit(replace(record, conversation=None, charge=None, has_written=True))

    def _first_reply(self, message: Message, state: Conversation) -> Reply | None:
        """Return the reply to a repeat of a message, or None if its id is new."""
        deadline = time.monotonic() + _REPLY_WAIT_SECONDS
        while (first := self._store.first_reply(message)) == "unanswered" and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
        if isinstance(first, Reply) or not first:
            return first or None
        locale = state.locale or self._offices.main.locale
        text = WORDS[locale]("already-answered" if first is True else "already-begun")
        return Reply(to=message.user, kind="info", language=locale, text=text)

    def _answer(
        self, message: Message, person: Person, state: Conversation, sending: str, stream: Callable[[str], None] | None
    ) -> Record:
        try:
            office = self._offices.of(person)
            uploads = check_message(message, self._limits, sending)
        except BadMessageError as problem:
            return self._refuse(message, state, problem)
        except MishuError as error:
            return self._refuse(message, state, BadMessageError("set_up", detail=str(error)))
        at = message.at or self._clock()
        now = at.astimezone(office.zone) if at.tzinfo else at.replace(tzinfo=office.zone)
        try:
            conversation = OpenConversation(self._skills, state, now, self._memory.time_out)
            turn = read_turn(message.words, uploads, person, office, conversation, self._directory, self._company_words)
            voice = self._persona[turn.locale]
            scope = ContextScope(message, state.current.number, conversation.session)
            context = once(partial(self._memory.recall.context, scope, voice.tone))
            turn = replace(
                turn, group=message.group, context=context, stream=stream, listed=conversation.session.listed
            )
            if message.group and not turn.that_day and refers_to_that_day(turn):
                turn = replace(turn, that_day=day_in_group_chat(turn))
            return TurnRunner(self.router, self._memory, voice, conversation, message, turn).answer()
        except StaleConversationError:
            raise
        except Exception as error:
            stored = self._store.load(message.user, message.conversation)
            stored.select(message.thread)
            if isinstance(error, ReadOnlyError):
                return self._refuse(message, stored, BadMessageError("person_only"))
            logger.exception("A turn failed")
            return self._refuse(message, stored, BadMessageError("unavailable" if stored.writing else "failed"))

    def _refuse(self, message: Message, state: Conversation, problem: BadMessageError) -> Record:
        """Record an error reply. Nothing changes, except that the preview is no longer the last reply."""
        if state.current.session:
            state.current.session.shown = None
        # It is stored without its id, so that the message can be sent again once the cause is gone.
        kept = clipped(message, self._limits).model_copy(update={"id": None})
        return Record(kept, self._moment(message), self._error(message, problem, state), state, state.current.number)

    def _overhear(self, message: Message, state: Conversation) -> Record:
        reply = Reply(to=message.user, kind="silent", language=state.locale or self._offices.main.locale)
        return Record(clipped(message, self._limits), self._moment(message), reply, None, state.current.number)

    def _error(self, message: Message, problem: BadMessageError, state: Conversation | None = None) -> Reply:
        usual = (state and state.locale) or self._offices.main.locale
        typed = clipped(message, self._limits).text
        locale = locale_of(typed, usual)
        text = WORDS[locale](f"error-{problem.code}", **problem.details)
        data = {"error": problem.code, **problem.details}
        private = message.group and bool(message.attachments)
        return Reply(to=message.user, kind="error", language=locale, text=text, data=data, private=private)

    def _has_left(self, person: Person, message: Message) -> bool:
        """Whether the person has left the company.

        The last day counts here too, because only a server runs the job that deactivates leavers.
        """
        if not (person.active and person.last_day):
            return not person.active
        return person.has_left_by(self._offices.day_at(person.office, self._moment(message)))

    def _moment(self, message: Message) -> datetime:
        at = message.at or self._clock()
        return at if at.tzinfo else at.replace(tzinfo=self._offices.main.zone)
