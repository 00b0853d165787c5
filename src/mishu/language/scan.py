"""A sentence being read: what has been explained is marked, and the rest stays as folded words."""

import copy
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from mishu.immutable import immutable
from mishu.language.folding import fold
from mishu.language.phrases import PAD, USED, Phrasebook, mark_of
from mishu.language.prefilter import pieces_of

T = TypeVar("T", covariant=True)

_LOOK_BACK = 48
_MARGIN = 4
_LONGEST_REMEMBERED = 200
_MOST_MARKS = 256
_NOT_SPACE = re.compile(r"\S")
_UNMARKED = re.compile("[^\ue000-\ue0ff]+")


class Stretch(NamedTuple):
    start: int
    end: int


class OriginalText(NamedTuple):
    """A message before words were cut from it, and the offset there of each character that is left."""

    text: str
    places: Sequence[int]


@immutable
class Mention(Generic[T]):
    start: int
    end: int
    value: T


@dataclass(slots=True)
class Scan:
    """A sentence with the parts that have been understood marked.

    `typed`, `folded` and `text` have the same length, so one offset serves all three.
    """

    typed: str
    folded: str
    text: str
    phrases: Phrasebook
    source: OriginalText | None = field(default=None, kw_only=True)
    seen: dict[object, Any] | None = field(default=None, kw_only=True, compare=False, repr=False)
    """What searches have found. Scans of one message share it, since parsers ask the same thing many times."""
    pieces: set[str] = field(default_factory=set, kw_only=True, compare=False, repr=False)
    """Those of `folded`, and every mark that any scan of it has made. `text` may hold nothing else but spaces."""

    def __post_init__(self) -> None:
        if not self.pieces:
            self.pieces = pieces_of(self.folded)
            self.pieces.update(self.text)

    @classmethod
    def unmarked(cls, typed: str, phrases: Phrasebook, folded: str | None = None) -> "Scan":
        """Start a scan with nothing marked. Pass `folded` if it has been computed already."""
        folded = fold(typed) if folded is None else folded
        return cls(typed, folded, folded, phrases)

    def copy(self) -> "Scan":
        if type(self) is not Scan:
            return copy.copy(self)
        # `copy.copy` would take longer than most searches.
        twin = object.__new__(Scan)
        twin.typed, twin.folded, twin.text, twin.phrases = self.typed, self.folded, self.text, self.phrases
        twin.source, twin.seen, twin.pieces = self.source, self.seen, self.pieces
        return twin

    def without_marks(self, phrases: Phrasebook | None = None) -> "Scan":
        return Scan(self.typed, self.folded, self.folded, phrases or self.phrases, pieces=self.pieces)

    def excerpt(self, stretch: Stretch) -> "Scan":
        """Return the stretch as a small scan that is quick to read, with a margin around it marked as used."""
        around = slice(max(stretch.start - _MARGIN, 0), stretch.end + _MARGIN)
        part = Scan(self.typed[around], self.folded[around], self.text[around], self.phrases, pieces=self.pieces)
        part.mark(0, stretch.start - around.start)
        part.mark(stretch.end - around.start, len(part.text))
        return part

    def may_have(self, cue: str) -> bool:
        """False if the cue can't be in the text, as it is marked now or was before.

        The searches below spell this test out, since most of them end there, and a call would double their cost.
        """
        return not self.phrases.needs[cue].isdisjoint(self.pieces)

    def has(self, cue: str, start: int = 0, end: int | None = None) -> re.Match[str] | None:
        phrases, text = self.phrases, self.text
        if phrases.needs[cue].isdisjoint(self.pieces):
            return None
        if self.seen is None or start or (end is not None and end < len(text)) or len(text) > _LONGEST_REMEMBERED:
            return phrases.pattern_for(cue, self.pieces).search(text, start, len(text) if end is None else end)
        found: re.Match[str] | None = self.seen.get(key := (phrases, cue, text), False)
        if found is False:  # type: ignore[comparison-overlap]
            found = self.seen[key] = phrases.pattern_for(cue, self.pieces).search(text)
        return found

    def has_any(self, *cues: str) -> bool:
        return not self.phrases.joint_needs[cues].isdisjoint(self.pieces) and any(map(self.has, cues))

    def may_have_any(self, *cues: str) -> bool:
        return not self.phrases.joint_needs[cues].isdisjoint(self.pieces)

    def find_all(self, cue: str, start: int = 0, end: int | None = None) -> list[re.Match[str]]:
        if self.phrases.needs[cue].isdisjoint(self.pieces):
            return []
        pattern = self.phrases.pattern_for(cue, self.pieces)
        return list(pattern.finditer(self.text, start, len(self.text) if end is None else end))

    def has_as_folded(self, cue: str) -> re.Match[str] | None:
        """Search the folded words, whatever has been marked."""
        return self.phrases.pattern_for(cue, self.pieces).search(self.folded) if self.may_have(cue) else None

    def find_all_as_folded(self, cue: str) -> list[re.Match[str]]:
        return self.phrases.find_all(cue, self.folded, self.pieces)

    def after(self, position: int, cue: str) -> re.Match[str] | None:
        """Match the cue, if it is the next thing after the position."""
        if self.phrases.needs[cue].isdisjoint(self.pieces):
            return None
        word = _NOT_SPACE.search(self.text, position)
        return self.phrases.pattern_for(cue, self.pieces).match(self.text, word.start() if word else len(self.text))

    def before(self, position: int, cue: str) -> re.Match[str] | None:
        """Match the cue, if it is the last thing before the position."""
        if self.phrases.needs[cue].isdisjoint(self.pieces):
            return None
        ending = self.phrases.pattern_for(cue, self.pieces, r"\s*\Z")
        return ending.search(self.text, max(0, position - _LOOK_BACK), position)

    def take(self, cue: str, mark: str = "USED") -> list[re.Match[str]]:
        """Mark the words of every occurrence of the cue. Mentions inside it keep their own marks."""
        if self.phrases.needs[cue].isdisjoint(self.pieces):
            return []
        text = self.text
        matches = list(self.phrases.pattern_for(cue, self.pieces).finditer(text))
        if matches:
            self.mark_all([words.span() for m in matches for words in _UNMARKED.finditer(text, *m.span())], mark)
        return matches

    def mark(self, start: int, end: int, mark: str = "USED") -> None:
        if end > start:
            self.pieces.add(mark_of(mark))
            self._write(start, _marks(mark, end - start))

    def mark_all(self, spans: Iterable[tuple[int, int]], mark: str = "USED") -> None:
        """Mark many spans. The text is copied only once, which matters in a long line."""
        if not (spans := list(spans)):
            return
        self.pieces.add(mark_of(mark))
        if len(spans) == 1:
            self.mark(*spans[0], mark)
            return
        characters = list(self.text)
        for start, end in spans:
            if end > start:
                characters[start:end] = _marks(mark, end - start)
        self.text = "".join(characters)

    def unmark(self, start: int, end: int) -> None:
        self._write(start, self.folded[start:end])

    def is_marked(self, mention: Mention[object], *marks: str) -> bool:
        return self.text[mention.start] in map(mark_of, marks)

    def between(self, cue: str) -> list[Stretch]:
        """List the stretches between occurrences of the cue."""
        stretches, text, start = [], self.text, 0
        for match in self.find_all(cue):
            if text[start : match.start()].strip():
                stretches.append(Stretch(start, match.start()))
            start = match.end()
        return [*stretches, Stretch(start, len(text))] if text[start:].strip() else stretches

    def trim(self, stretch: Stretch, leading: str, trailing: str) -> Stretch:
        """Return the stretch without any `leading` cues at its start or `trailing` cues at its end."""
        start, end = stretch
        opening = self.phrases.pattern_for(leading, self.pieces)
        while (match := opening.match(self.text, start, end)) and match.end() > start:
            start = match.end()
        ending = self.phrases.pattern_for(trailing, self.pieces, r"\Z")
        while (match := ending.search(self.text, max(start, end - _LOOK_BACK), end)) and match.start() < end:
            end = match.start()
        return Stretch(start, end)

    def words(self, stretch: Stretch) -> str:
        """Return the person's own words in the stretch."""
        return " ".join(self.typed[stretch.start : stretch.end].split())

    def verbatim(self, stretch: Stretch) -> str:
        """Return the person's own words in the stretch, including the filler words that were cut from between them."""
        if self.source is None or stretch.start >= stretch.end:
            return self.words(stretch)
        text, places = self.source
        return " ".join(text[places[stretch.start] : places[stretch.end - 1] + 1].split())

    def _write(self, start: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[start + len(text) :]


@lru_cache(_MOST_MARKS)
def _marks(mark: str, length: int) -> str:
    return mark_of(mark) + (USED if mark == "USED" else PAD) * (length - 1)
