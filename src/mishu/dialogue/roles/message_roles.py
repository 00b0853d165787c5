"""A reader's view of a message, as a parser sees it: only what is sure, at the offsets of the utterance."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Protocol

from mishu.dialogue.roles.interface import IntentGuess, MentionRole, MessageReading, RoleGuess
from mishu.immutable import immutable
from mishu.language.scan import Stretch

SURE_ROLE = 0.8
SURE_INTENT = 0.8
CERTAIN_INTENT = 0.95
"""An intent with this confidence overrules even a strong claim."""
_SURE_MENTION = 0.7


class Located(Protocol):
    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


@immutable
class MessageRoles:
    """The roles that a reader found in a message. With no reading it is empty, and the rules decide alone."""

    reading: MessageReading | None = None
    places: Sequence[int] = ()
    """For each character of the utterance, its offset in the text that was read."""
    pinned: Mapping[Stretch, MentionRole | None] = field(default_factory=dict)
    """The roles that the person has settled. None leaves a mention to the rules."""
    pinned_intent: IntentGuess | None = None

    @property
    def is_read(self) -> bool:
        return self.reading is not None

    @property
    def intent_guess(self) -> IntentGuess | None:
        return self.pinned_intent or (self.reading.intents[0] if self.reading else None)

    @property
    def intent(self) -> str | None:
        """The intent of the first request, if it is sure."""
        guess = (self.pinned_intent or self.reading) and self.intent_guess
        return guess.name if guess and guess.confidence >= SURE_INTENT else None

    def of(self, mention: Located) -> MentionRole | None:
        """What the mention is for, if that is sure."""
        for (start, end), role in self.pinned.items():
            if start < mention.end and mention.start < end:
                return role
        guess = self.guess(mention)
        return guess.role if guess and guess.confidence >= SURE_ROLE else None

    def guess(self, mention: Located) -> RoleGuess | None:
        if self.reading is None or not 0 <= mention.start < mention.end <= len(self.places):
            return None
        return self.reading.role_of(self.places[mention.start], self.places[mention.end - 1] + 1)

    def sees_any(self, stretch: Stretch) -> bool:
        """Whether the reader sees a mention there, however unsure of it."""
        start, end = self.places[stretch.start], self.places[stretch.end - 1]
        return any(each.start <= end and start < each.end for each in (self.reading.mentions if self.reading else ()))

    def found(self, *roles: MentionRole) -> list[Stretch]:
        """The mentions with one of these roles that the reader itself surely sees, whether or not the grammar does."""
        if self.reading is None:
            return []
        stretches = [
            Stretch(bisect_left(self.places, each.start), bisect_left(self.places, each.end))
            for each in self.reading.mentions
            if each.confidence >= _SURE_MENTION
        ]
        return [stretch for stretch in stretches if stretch.start < stretch.end and self.of(stretch) in roles]
