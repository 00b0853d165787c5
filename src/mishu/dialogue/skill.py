"""What a skill is given in a turn, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from datetime import date, datetime
from enum import IntEnum
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from mishu.company.files import Upload
from mishu.company.office import Office
from mishu.company.people import Person
from mishu.dialogue.acts import Act
from mishu.dialogue.cards import Card
from mishu.dialogue.context import Context
from mishu.dialogue.controls import Subject
from mishu.dialogue.listed import ListedItem, Listing
from mishu.dialogue.messages import Kind, Work
from mishu.dialogue.roles.interface import Screen
from mishu.dialogue.roles.message_roles import MessageRoles
from mishu.dialogue.state import Meaning
from mishu.dialogue.usage import WordUsage
from mishu.dialogue.utterance import Utterance
from mishu.immutable import immutable
from mishu.language.catalogue import Catalogue
from mishu.language.locale import Locale

State = TypeVar("State", bound=BaseModel)
Command = TypeVar("Command")

_NOTHING_LISTED, _NO_ROLES = Listing(), MessageRoles()


@immutable
class Turn:
    person: Person
    office: Office
    now: datetime
    """In the zone of the person's office."""
    locale: Locale
    utterance: Utterance
    act: Act
    uploads: tuple[Upload, ...]
    focus: str | None
    """The skill that last answered this person in this session."""
    that_day: date | None
    group: bool = False
    context: Callable[[], Context] = Context
    """Returns the context, which is loaded only when this is called."""
    stream: Callable[[str], None] | None = None
    """Shows checked pieces of an answer as they come. The reply replaces them."""
    listed: Listing = _NOTHING_LISTED
    roles: MessageRoles = _NO_ROLES
    """Empty on the first pass. If no claim explains the message whole, skills are asked again with it filled."""
    is_choice: bool = False
    """True if the words are one of the choices that Mishu offered."""
    meaning: Meaning | None = None
    """If the words are an earlier message that Mishu asked about, what the person answered."""


class Fit(IntEnum):
    """How surely a message is for a skill. The best fit wins, and the skill in focus wins a tie."""

    FALLBACK = 1
    FRAGMENT = 2
    FOLLOW_UP = 3
    SUBJECT = 4
    REQUEST = 5
    NAMED = 6
    """It brings or names something that only this skill has, such as its file or its open subject."""
    WHOLE = 7
    """Every word of it is explained."""


@immutable
class Claim(Generic[Command]):
    fit: Fit
    commands: Sequence[Command]
    usage: WordUsage | None = None
    """The words that the claim used. Without it, the engine can't tell the person which words had no effect."""
    intent: str | None = None
    """The kind of request. If no skill serves it, the reply says that Mishu can't do it."""


@immutable
class Response:
    kind: Kind
    card: Card
    data: dict[str, Any] = field(default_factory=dict)
    choices: list[str] = field(default_factory=list)
    sensitive: bool = False
    """True if it holds something that is not open to everyone."""
    day: date | None = None
    """The single day that this turn was about, which 那天 means from now on."""
    verbs: tuple[str, ...] = ()
    """For a preview: folded words for what confirming would do, which count as a yes."""
    echoes: tuple[str, ...] = ()
    """For a preview: folded words that may stand beside a yes, but are none alone, such as 取消 in 確認取消."""
    listed: tuple[ListedItem, ...] | None = None
    work: Work | None = None
    opens_subject: bool = False
    """It shows something that the next messages will be about."""
    closes_question: bool = False
    """For `info`: the skill's last question is settled, so a number no longer picks from its choices."""
    finds_no_draft: bool = False
    """The person asked to confirm or resume a draft, and there is none here. An agent's is shown in its place."""


class Skill(ABC, Generic[State, Command]):
    """A state machine. It changes the state that it is handed, which the engine keeps only if the turn commits.

    A turn that has written to the database is never run again: see `write_guard`.
    """

    name: str
    part_of: str | None = None
    """The skill that its replies name, if not itself."""
    state_type: type[State]
    catalogue: Catalogue
    """Has the messages `ability` and `examples` (one sentence a line), for /help."""
    metered = False
    """Whether its turns count against the daily quota of questions."""
    serves: frozenset[str] = frozenset()
    """The role reader's intents that it takes. With none, the reader never overrules its claims."""
    has_sources = False
    """Whether it answers from documents. A question then stays with it if they hold the answer."""
    writes_for_agents = False
    """Whether an agent's message may make it write at once, with no preview. Only for what harms nobody."""

    @abstractmethod
    def understand(self, turn: Turn, state: State) -> Claim[Command] | None:
        """Read the message. It changes nothing, since another skill may fit better."""

    @abstractmethod
    def step(self, turn: Turn, state: State, commands: Sequence[Command]) -> Response: ...

    def is_own_button(self, turn: Turn) -> bool:
        """Whether a button of this skill sent the message. It may hold others' words, so no other skill reads it."""
        return False

    def has_cue(self, turn: Turn) -> bool:
        """A quick test of whether the message may be for this skill even if another explains every word of it."""
        return True

    def awaits(self, state: State) -> bool:
        """Whether it has something open that a message with no cue may be for."""
        return False

    def guess(self, turn: Turn) -> Claim[Command] | None:
        """Make a `FALLBACK` claim that is costly to check. It is asked for only if no skill has a better one."""
        return None

    def proper_names(self) -> Sequence[str]:
        """Names that are written one way whoever types them, such as rooms', and so show no language."""
        return ()

    def screen(self, state: State) -> Screen:
        """What the person is looking at while this skill is in focus."""
        return Screen.NONE

    def shown(self, turn: Turn, state: State) -> str:
        """That screen in a few words, for a language model."""
        return ""

    def operate(self, turn: Turn, state: State, values: Mapping[str, str]) -> Sequence[Command]:
        """Turn the values of one of the skill's controls into commands, or into none if they no longer apply."""
        return ()

    def in_hand(self, turn: Turn, state: State) -> Sequence[Subject]:
        """List what the skill is working on, such as a draft, for a channel that keeps it in view."""
        return ()

    def carry_over(self, state: State) -> State:
        """Return the part of the state that outlives a time-out or /clear."""
        return self.state_type()

    def status(self, locale: Locale, state: State) -> str | None:
        """A line about unfinished work."""
        return None

    def subject(self, turn: Turn, state: State) -> str | None:
        """A line about what the conversation is on, shown with every reply that only this person sees."""
        return None

    @cached_property
    def may_await(self) -> bool:
        """Whether `awaits` is worth the decoding of the state."""
        return type(self).awaits is not Skill.awaits

    @cached_property
    def has_subjects(self) -> bool:
        """Whether `subject` is worth the decoding of the state."""
        return type(self).subject is not Skill.subject


class WritingSkill(Skill[State, Command]):
    """A skill that writes to a system of record. Only the engine calls these, and only for a plain yes to a preview."""

    @abstractmethod
    def recheck(self, turn: Turn, state: State) -> Response | None:
        """Return a new preview if the one that was confirmed no longer holds."""

    @abstractmethod
    def write(self, turn: Turn, state: State) -> Response:
        """Do what was previewed. After a crash it is called again with the same state, and must have one effect."""


class WorkingSkill(Skill[State, Command]):
    """A skill whose work may go on after its reply, which then has a `work`."""

    @abstractmethod
    def progress(self, person: Person, locale: Locale, work_id: str) -> Work | None: ...

    @abstractmethod
    def cancel(self, person: Person, work_id: str) -> None: ...

    @abstractmethod
    def collect(self, turn: Turn, state: State, work_id: str) -> Response:
        """Reply with the work's result, or with its progress."""


AnySkill = Skill[Any, Any]
