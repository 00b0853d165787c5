"""What the parser knows besides the message, and how it makes a claim."""

from collections.abc import Callable, Collection, Sequence
from typing import Literal

from mishu.company.people import Person
from mishu.dialogue.accounting import explains_whole
from mishu.dialogue.skill import Claim, Fit, Turn
from mishu.features.meetings.booking_chat.commands import (
    Command,
)
from mishu.features.meetings.booking_chat.parser.sentence import BookingSentence, KnowsTitle
from mishu.immutable import immutable

NAME = "booking"
REQUESTS = ("book", "move", "cancel", "free_room", "free_time")

Topic = Literal["draft", "which", "rooms", "time", "done"]

_LEANS = 0.7


@immutable
class Situation:
    """What the parser knows of the conversation and the company."""

    topic: Topic | None
    """What the skill's last reply was about, if it is in focus."""
    draft: Literal["book", "move", "cancel"] | None
    asked: str | None
    """What the last question was missing."""
    options: Sequence[str]
    can_undo: bool
    has_shown_meeting: bool
    room_names: Callable[[], list[str]]
    everyone: Callable[[], Sequence[Person]]
    knows_title: KnowsTitle
    own_titles: Callable[[], Collection[str]]
    """The titles of the person's coming meetings."""


def meant_by(turn: Turn) -> str | None:
    """Return the request of this skill that the role reader leans to."""
    guess = turn.roles.intent_guess
    return guess.name if guess and guess.confidence >= _LEANS and guess.name in REQUESTS else None


def claim_for(sentence: BookingSentence, command: Command, fit: Fit, intent: str | None = None) -> Claim[Command]:
    """A request whose every word is explained outranks a search that only sees a time and a room in it."""
    usage = sentence.usage()
    is_whole = fit == Fit.REQUEST and explains_whole(sentence.turn.utterance, usage)
    return Claim(Fit.NAMED if is_whole else fit, [command], usage, intent)
