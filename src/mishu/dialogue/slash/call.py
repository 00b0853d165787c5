"""The input and the result of a slash command."""

from collections.abc import Mapping
from dataclasses import field

from mishu.dialogue.fallback_replies import WORDS
from mishu.dialogue.memory import Memory
from mishu.dialogue.messages import Message
from mishu.dialogue.persona import Voice
from mishu.dialogue.sessions import OpenConversation
from mishu.dialogue.skill import Response, Turn
from mishu.dialogue.state import Conversation, Erasure
from mishu.immutable import immutable
from mishu.language.catalogue import Wording


@immutable
class Slash:
    name: str
    argument: str = ""
    is_about_threads: bool = False


@immutable
class Call:
    slash: Slash
    message: Message
    turn: Turn
    conversation: OpenConversation
    memory: Memory
    voice: Voice

    @property
    def say(self) -> Wording:
        return WORDS[self.turn.locale]

    def count(self, thread: int) -> int:
        return self.memory.store.count(self.message.user, self.message.conversation, thread)


@immutable
class SlashResult:
    response: Response
    erasure: Erasure | None = None
    elsewhere: Mapping[str, Conversation] = field(default_factory=dict)
    """The new states of the person's other conversations."""
    skill: str | None = None
    """The skill whose response it is."""


class SlashCommandError(Exception):
    """A slash command was refused.

    Raised before anything changes. `code` is the reply's `data.refused` and names its message in the catalogue.
    """

    def __init__(self, code: str, **details: str | int) -> None:
        self.code = code
        self.details = details
