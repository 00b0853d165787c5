"""Turns each piece's chances into the words that give an item's parts."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from mishu.encoders.encoder import Vectors
from mishu.features.minutes.extraction.model.inputs import TalkInput
from mishu.features.minutes.extraction.remarks import PARTS, ItemPart, PartWords
from mishu.features.minutes.extraction.words import phrases_for
from mishu.features.minutes.records import Line
from mishu.language.folding import fold

# These are in logits: what it costs to begin or end a part, which keeps its words together, and a lean towards parts.
_SWITCH, _PART_BONUS = 1.0, 0.7
_UNBROKEN = re.compile(
    r"(?P<denial>(?<!要)不[要再用]?(?!然)|\b(?:not|no|never|\w+n't) )"
    r"|[$£€]?[a-z\d]+(?:[-'.,/:][a-z\d]+)*%?|[零一二两三四五六七八九十百千万亿]{2,}"
)
_LONGEST_FIGURE = 20
_SHARE_OF_THE_BEST = 0.3


def part_words(text: str, talk: TalkInput, places: range, chances: Vectors) -> Iterator[tuple[int, PartWords]]:
    """Yield the words among these pieces of one line, each with its first piece."""
    path = _likeliest_parts(chances[places])
    free = {place for place, part in zip(places, path, strict=True) if PARTS[part] is ItemPart.NONE}

    def joins(place: int, other: int) -> bool:
        """Whether a free piece is the rest of a word that the dictionary lacks."""
        if other not in free or not talk.pieces[max(place, other)].may_continue:
            return False
        word = fold(text[talk.pieces[other].start : talk.pieces[other].end])
        return not phrases_for(word).pattern("stop_word").fullmatch(word)

    for part, group in groupby(zip(places, path, strict=True), key=lambda pair: pair[1]):
        if PARTS[part] is not ItemPart.NONE:
            these = [place for place, _ in group]
            first, last = these[0] - joins(these[0], these[0] - 1), these[-1] + joins(these[-1], these[-1] + 1)
            start, end = _whole(text, talk.pieces[first].start, talk.pieces[last].end)
            yield these[0], PartWords(PARTS[part], start, end, text[start:end], float(chances[these, part].mean()))


def likeliest_subject(lines: Sequence[Line], talk: TalkInput, chances: Vectors) -> PartWords:
    """Return the words that most likely name what a clause is about, from each piece's chance of doing so."""
    totals = np.add.reduceat(chances, talk.firsts)
    places = range(talk.firsts[clause := totals.argmax()], talk.lasts[clause] + 1)
    first = last = best = max(places, key=chances.__getitem__)
    while first - 1 in places and chances[first - 1] >= _SHARE_OF_THE_BEST * chances[best]:
        first -= 1
    while last + 1 in places and chances[last + 1] >= _SHARE_OF_THE_BEST * chances[best]:
        last += 1
    text = lines[talk.pieces[best].line].text
    start, end = _whole(text, talk.pieces[first].start, talk.pieces[last].end)
    return PartWords(ItemPart.SUBJECT, start, end, text[start:end], float(chances[first : last + 1].sum()))


def _whole(text: str, start: int, end: int) -> tuple[int, int]:
    """Widen the words so that they cut no figure or English word in two, and lose no "not" just before them."""
    offset = max(start - _LONGEST_FIGURE, 0)
    for match in _UNBROKEN.finditer(fold(text[offset : end + _LONGEST_FIGURE])):
        first, last = offset + match.start(), offset + match.end()
        start = first if first < start < last + bool(match["denial"]) else start
        end = last if first < end < last else end
    return start, end


def _likeliest_parts(chances: Vectors) -> list[int]:
    """The Viterbi path, with one cost for every change of part."""
    scores = np.log(chances + 1e-9) + _PART_BONUS * (np.arange(len(PARTS)) > 0)
    costs = _SWITCH * (1 - np.eye(len(PARTS)))
    best, steps = scores[0] - costs[0], []
    for row in scores[1:]:
        options = best - costs
        steps.append(options.argmax(axis=1))
        best = options.max(axis=1) + row
    path = [int((best - costs[0]).argmax())]
    for step in reversed(steps):
        path.append(int(step[path[-1]]))
    return path[::-1]
