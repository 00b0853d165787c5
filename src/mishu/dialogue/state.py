"""What is remembered about one person in one conversation. It is stored as JSON, so a new field needs a default."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import date, datetime
from os import urandom
from typing import Annotated, Any, Literal, Protocol

import orjson
from pydantic import BeforeValidator, TypeAdapter

from mishu.db.write_guard import WriteGuard
from mishu.dialogue.listed import Listing, StoredListing
from mishu.dialogue.messages import Exchange, Message, Reply
from mishu.dialogue.quota import QuestionCharge
from mishu.dialogue.roles.interface import MentionRole
from mishu.encoding import encode_json
from mishu.immutable import immutable, replace
from mishu.language.folding import fold
from mishu.language.locale import Locale
from mishu.language.scan import Stretch

NO_THREAD = 0
"""The thread under which commands about threads are stored.

Their replies name other threads, so every erasure includes them.
"""


def _as_json(stored: object) -> object:
    """The previous release stored each state as an object."""
    return stored if isinstance(stored, str) else encode_json(stored).decode()


StoredStates = dict[str, Annotated[str, BeforeValidator(_as_json)]]
"""Each skill's state as JSON of its own, so that a turn parses only those that it needs."""


@dataclass(slots=True)
class Offer:
    """The choices of the last question, which a number picks from."""

    skill: str
    choices: list[str]


@dataclass(slots=True)
class Meaning:
    """One way to take a message: as a request for a skill, or with a role for one mention."""

    skill: str | None = None
    intent: str | None = None
    mention: Stretch | None = None
    role: MentionRole | None = None


@dataclass(slots=True)
class Clarification:
    """A question about a message, which is read again once the person has answered."""

    question: str
    answers: dict[str, Meaning]
    message: str = ""


@dataclass(slots=True)
class Shown:
    """A preview, for as long as it is the last reply."""

    skill: str
    reply_id: str
    verbs: tuple[str, ...] = ()
    echoes: tuple[str, ...] = ()


@dataclass(slots=True)
class Session:
    last_at: datetime
    id: str = field(default_factory=lambda: urandom(16).hex())
    started_at: datetime | None = None
    is_clean_start: bool = False
    """It began with /clear or /new, so no earlier talk is context."""
    messages: int = 0
    clicks: int = 0
    """How many of `messages` were a control, a fetch of finished work, or a command about conversations."""
    focus: str | None = None
    that_day: date | None = None
    offer: Offer | None = None
    shown: Shown | None = None
    clarification: Clarification | None = None
    offers_report: bool = False
    """The last reply offered to report an answer, which a yes accepts."""
    listed: StoredListing = field(default_factory=Listing)


@dataclass(slots=True)
class PreparedRequest:
    """A preview that an agent was given, which waits for the person."""

    at: datetime
    state: dict[str, Any]
    """The skill's state as it was then, so that the agent's later turns can't change what the preview stands for."""
    preview: dict[str, Any]
    """The skill's `Response`."""


@dataclass(slots=True)
class Thread:
    """What people see as a named conversation. A channel's conversation holds one or more."""

    number: int = 1
    name: str = ""
    tags: list[str] = field(default_factory=list)
    session: Session | None = None
    skills: StoredStates = field(default_factory=dict)
    writing: str | None = None
    """Holds `Conversation.writing` while the thread is parked."""
    prepared: dict[str, PreparedRequest] = field(default_factory=dict)
    """By skill."""


@dataclass(slots=True)
class Conversation:
    version: int = 0
    """That of the stored row. Any in the JSON is ignored."""
    locale: Locale | None = None
    chinese: Locale | None = None
    """The script last used, for Chinese that fits both."""
    writing: str | None = None
    """The skill whose confirmed write has been started, in the current thread, and not yet answered."""
    current: Thread = field(default_factory=Thread)
    parked: list[Thread] = field(default_factory=list)
    """The other threads, the most recently left first."""
    last_number: int = 1

    @property
    def threads(self) -> list[Thread]:
        return [self.current, *self.parked]

    def new_thread(self) -> Thread:
        self.last_number += 1
        return Thread(number=self.last_number)

    def make_current(self, thread: Thread) -> None:
        left = self.current
        if thread is not left:
            left.writing, self.writing, thread.writing = self.writing, thread.writing, None
            self.parked = [left, *(other for other in self.parked if other is not thread)]
            self.current = thread

    def select(self, number: int | None) -> bool:
        """Make the thread with that number current, if one is given. False if there is no such thread."""
        if number is None:
            return True
        thread = next((thread for thread in self.threads if number == thread.number), None)
        self.make_current(thread or self.current)
        return thread is not None

    @property
    def idle_since(self) -> datetime | None:
        """The last message of the longest idle thread that has not been forgotten."""
        return min([s.last_at for thread in self.threads if (s := thread.session) and s.messages], default=None)

    def absorb(self, loaded: "Conversation", left: "Conversation") -> None:
        """Merge in an overtaken turn's changes from `loaded` to `left`, except where another turn made its own."""
        ours = left.current
        thread = next((thread for thread in self.threads if thread.number == ours.number), None)
        if thread is None:
            return
        before = next((each.skills for each in loaded.threads if each.number == ours.number), {})
        for skill in before | ours.skills:
            was, values, now = (orjson.loads(each.get(skill, "{}")) for each in (before, ours.skills, thread.skills))
            changed_by_others = {name for name in was | now if (now.get(name) or None) != (was.get(name) or None)}
            kept = {name: value for name, value in values.items() if name not in changed_by_others}
            merged = kept | {name: value for name, value in now.items() if name in changed_by_others}
            thread.skills[skill] = encode_json(merged).decode()
        if session := thread.session or ours.session:
            # The preview is dropped: it is no longer the last reply, or its draft may have changed since it was shown.
            thread.session = replace(session, shown=None, focus=(ours.session or session).focus)


_CONVERSATION = TypeAdapter(Conversation)


def read_conversation(stored: str | bytes) -> Conversation:
    return _CONVERSATION.validate_python(orjson.loads(stored))


@immutable
class Erasure:
    thread: int | None
    """The thread to erase, or None for all of the person's history, in every conversation."""


@immutable
class Record:
    """One turn, to be committed as a whole."""

    message: Message
    at: datetime
    reply: Reply
    conversation: Conversation | None
    """The new state, or None to leave it unchanged."""
    thread: int = 1
    erasure: Erasure | None = None
    charge: QuestionCharge | None = None
    has_written: bool = False
    """The turn has changed something already, so it is committed even if another turn came between."""
    elsewhere: Mapping[str, Conversation] = field(default_factory=dict)
    """The new states of the person's other conversations."""
    has_prepared: bool = False
    """An agent has prepared a new request, of which the person must be told."""

    @property
    def reach(self) -> Literal["none", "own", "group"]:
        """Say whose context the message becomes part of."""
        text = fold(self.message.text).strip()
        if not text or text.startswith("/") or self.reply.kind == "error":
            return "none"
        return "group" if not self.message.addressed or (self.message.group and not self.reply.private) else "own"


@immutable
class Activity:
    """What the history holds of one thread."""

    first_words: str
    last_at: datetime


class StaleConversationError(Exception):
    """Another turn committed first: one of the same conversation, or one that took the last question of a quota."""


class ConversationStore(Protocol):
    def load(self, user: str, conversation: str) -> Conversation: ...

    def caching_reads(self) -> AbstractContextManager[None]:
        """Have a turn's look-ups remembered."""

    def load_all(self, user: str) -> dict[str, Conversation]: ...

    def load_prepared(self, user: str) -> dict[str, Conversation]:
        """Load only the conversations in which an agent has prepared something."""

    def save(self, user: str, conversation: str, state: Conversation) -> None:
        """Store the state. Raises StaleConversationError, as `commit` does."""

    def commit(self, record: Record) -> bool:
        """Store a turn. Return False if the disk still has copies of what it erased, which go as soon as they can."""

    def write_guard(self, message: Message, state: Conversation, at: datetime) -> WriteGuard:
        """Return the guard for a turn that has loaded `state`. It raises StaleConversationError too."""

    def first_reply(self, message: Message) -> Reply | Literal["unanswered"] | bool:
        """Return the reply that this message's id already got, True if that has been erased, or False if the id is new.

        It is `unanswered` if its turn has written, and is still running or was cut off.
        """

    def history(self, user: str, conversation: str, limit: int | None, thread: int = 1) -> list[Exchange]: ...

    def count(self, user: str, conversation: str | None = None, thread: int | None = None) -> int: ...

    def activity(self, user: str, conversation: str) -> dict[int, Activity]:
        """Return each thread's first message and latest time."""
