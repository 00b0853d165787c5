"""Finds typos and chat shorthand for the words that Mishu acts on."""

import re
from collections.abc import Iterator, Set
from functools import cache
from pathlib import Path

from mishu.language.phrases import Phrasebook

PHRASES = Phrasebook(Path(__file__).parent / "spellings")

_LATIN_WORD = re.compile(r"(?<![a-z0-9'])[a-z]{4,}(?![a-z0-9'])")


def respellings(folded: str, pieces: Set[str]) -> list[tuple[int, int, str]]:
    """Return the start and end of each odd spelling, with the usual spelling. They never overlap."""
    found, by_piece = [], _cues_by_piece()
    possible = {cue for piece in by_piece.keys() & pieces for cue in by_piece[piece]}
    if any(PHRASES.pattern_for(cue, pieces).search(folded) for cue in possible):
        cues = _spelled_cues()
        found = [(*match.span(), cues[(match.lastindex or 0) - 1][1:]) for match in _odd_spellings().finditer(folded)]
    for word in _LATIN_WORD.finditer(folded):
        if word[0] in _mistypings() and not any(start < word.end() and word.start() < end for start, end, _ in found):
            found.append((*word.span(), _mistypings()[word[0]]))
    return sorted(found)


@cache
def _spelled_cues() -> list[str]:
    return [cue for cue in PHRASES.sources if cue.startswith("=")]


@cache
def _cues_by_piece() -> dict[str, list[str]]:
    cues: dict[str, list[str]] = {}
    for cue in _spelled_cues():
        for piece in PHRASES.needs[cue]:
            cues.setdefault(piece, []).append(cue)
    return cues


@cache
def _odd_spellings() -> re.Pattern[str]:
    return re.compile("|".join(f"{PHRASES.regex(cue)}()" for cue in _spelled_cues()))


@cache
def _mistypings() -> dict[str, str]:
    words = (PHRASES.folder / "mistyped.txt").read_text("utf-8").partition("\n")[2].split()
    return {slip: word for word in words for slip in _slips(word) if slip not in words}


def _slips(word: str) -> Iterator[str]:
    """Yield the word with a letter dropped, doubled or swapped. A wrong letter would too often make another word."""
    for at in range(1, len(word) - 1):
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        yield from (head + tail, head + letter * 2 + tail, head + tail[0] + letter + tail[1:])
