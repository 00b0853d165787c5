"""Removes hesitations, emoji and polite phrases from a message, and corrects its typos, before anything reads it."""

import re
from collections.abc import Set
from dataclasses import dataclass
from pathlib import Path

from mishu.dialogue.normalize.spelling import respellings
from mishu.immutable import immutable
from mishu.language.folding import fold
from mishu.language.phrases import Phrasebook
from mishu.language.prefilter import pieces_of
from mishu.language.scan import OriginalText

PHRASES = Phrasebook(Path(__file__).parent / "phrases")

# Hesitations are removed first, since they also occur inside polite phrases.
_CUES = ("hesitates", "exclaims", "fills", "greets", "closes", "enquires", "entreats", "softens", "follows_up")
_QUOTED = re.compile(r'[「『"《【][^」』"》】]{0,2000}+[」』"》】]')
_SENTENCE_END = re.compile(r"[?。!\n]|\.(?!\w)")


@immutable
class NormalizedText:
    """A message without its filler words. `source` tells where each character of `text` stood in it."""

    text: str
    source: OriginalText
    enquires: bool = False
    """True if a polite phrase such as 想請教 made it a question."""

    @property
    def is_changed(self) -> bool:
        return self.text != self.source.text

    def with_word(self, start: int, end: int, word: str) -> "NormalizedText":
        draft = _Draft(self.text, self.text, list(self.source.places))
        draft.put(start, end, word)
        return NormalizedText(draft.typed, OriginalText(self.source.text, draft.places), self.enquires)


def as_typed(text: str) -> NormalizedText:
    return NormalizedText(text, OriginalText(text, range(len(text))))


def without_padding(text: str) -> NormalizedText:
    """Remove hesitations, emoji and polite phrases from a message.

    Words in quotes stay whole, and so does a message that is nothing but padding.
    """
    draft = _Draft(text, _QUOTED.sub(_blanked, fold(text)), list(range(len(text))))
    for start, end in reversed(draft.find("emoji")):
        draft.put(start, end, ", ")
    for start, end, word in reversed(respellings(draft.folded, draft.known_pieces())):
        draft.put(start, end, word)
    enquires = False
    for cue in _CUES:
        if not (spans := draft.find(cue)):
            continue
        enquires = enquires or cue == "enquires"
        if cue == "entreats":
            spans += _polite_question_marks(draft.folded, spans)
        draft.cut(spans)
        draft.cut(draft.find("stray"))
    if draft.typed != text:
        draft.cut(draft.find("stray"))
    if not PHRASES.pattern("says_something").search(draft.folded):
        return as_typed(text)
    return NormalizedText(draft.typed, OriginalText(text, draft.places), enquires)


def _blanked(quoted: re.Match[str]) -> str:
    return "_" * len(quoted[0])


def _polite_question_marks(folded: str, frames: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Find the question marks that are only polite, as in "Would you be so kind as to book it?"."""
    asking = (end for start, end in frames if PHRASES.pattern("asks_a_favour").search(folded, start, end))
    return [mark.span() for end in asking if (mark := _SENTENCE_END.search(folded, end)) and mark[0] == "?"]


@dataclass
class _Draft:
    """A text that is being edited. Its fields change together, and so keep one length."""

    typed: str
    folded: str
    places: list[int]
    pieces: Set[str] = frozenset()
    """Those of `folded`, or none if they have yet to be worked out."""

    def find(self, cue: str) -> list[tuple[int, int]]:
        if PHRASES.needs[cue].isdisjoint(self.pieces or self.known_pieces()):
            return []
        return [match.span() for match in PHRASES.pattern_for(cue, self.pieces).finditer(self.folded)]

    def known_pieces(self) -> Set[str]:
        self.pieces = self.pieces or pieces_of(self.folded)
        return self.pieces

    def put(self, start: int, end: int, word: str) -> None:
        self.typed = self.typed[:start] + word + self.typed[end:]
        self.folded = self.folded[:start] + word + self.folded[end:]
        self.places[start:end] = ([self.places[start]] * (len(word) - 1) + [self.places[end - 1]])[: len(word)]
        self.pieces = frozenset()

    def cut(self, spans: list[tuple[int, int]]) -> None:
        for start, end in sorted(set(spans), reverse=True):
            self.put(start, end, "")
