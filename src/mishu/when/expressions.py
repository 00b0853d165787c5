"""Finds time expressions without a clock, and resolves them against one."""

from dataclasses import field
from datetime import datetime

from mishu.immutable import immutable
from mishu.when.grammar.phrases import phrases
from mishu.when.grammar.stream import Stream
from mishu.when.periods import Period, Reading
from mishu.when.resolution.stretches import choices, resolve
from mishu.when.tree import Phrase


@immutable
class Expression:
    position: tuple[int, int]  # offsets in the text as given
    phrase: Phrase
    choices: tuple[str, ...]  # the fields of a `Reading` that can bear on it
    # Parsers ask many times in a turn, with readings that seldom differ in those. Equal instants may be in other zones.
    _resolved: dict[tuple[object, ...], tuple[Period, ...]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @property
    def is_length(self) -> bool:
        """Whether it says only how long, as 三天 does."""
        return not (self.phrase.follows or self.phrase.stretches[0].first)

    def resolve(self, now: datetime, reading: Reading) -> tuple[Period, ...]:
        """One period, several for a list, or none if the time does not exist or "that day" is unknown."""
        key = now, id(now.tzinfo), *map(reading.__getattribute__, self.choices)
        if key not in self._resolved:
            try:
                self._resolved[key] = resolve(self.phrase, now, reading)
            except (ValueError, OverflowError):
                self._resolved[key] = ()
        return self._resolved[key]


def scan(text: str) -> list[Expression]:
    """The time expressions of a text, in order and never overlapping."""
    stream = Stream(text)
    return [
        Expression((stream[start].start, stream[end - 1].end), phrase, choices(phrase))
        for phrase, start, end in phrases(stream)
    ]
