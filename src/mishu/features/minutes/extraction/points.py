"""The main points of an open discussion, whose worth lies in what was said more than in what was settled."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import log, sqrt

from mishu.features.minutes.extraction.clauses import Clause
from mishu.features.minutes.extraction.wording import joined, statement
from mishu.features.minutes.extraction.words import Terms, likeness, phrases_for, terms_in
from mishu.features.minutes.records import Line
from mishu.language.folding import fold

_LONGEST_REMARK_BYTES = 300  # about 100 Chinese characters or 50 English words
_LEAST_SPEECHES, _LEAST_SHARE, _LEAST_MUSINGS = 8, 0.2, 30
_MOST_POINTS = 4
_LEAST_BYTES, _MOST_BYTES = 54, 210  # 18 to 70 Chinese characters
_LEAST_REPEATS = 3
_TOO_ALIKE = 0.4
_STANCE_BONUS, _CHATTER_COST, _REPEAT_WORTH = 1.4, 0.85, 0.4


@dataclass(frozen=True, slots=True)
class DiscussionPoint:
    text: str
    source: Clause
    terms: Terms
    clarity: float


def _share_of_speeches(lines: Sequence[Line]) -> float:
    """How much of the talk is in long turns. A few of them count for nothing."""
    # Captions cut one turn into many lines.
    turns = groupby(enumerate(lines), key=lambda pair: pair[1].speaker or pair[0])
    sizes = [sum(len(line.text.encode()) for _, line in turn) for _, turn in turns]
    speeches = [size for size in sizes if size > _LONGEST_REMARK_BYTES]
    return sum(speeches) / sum(sizes) if len(speeches) >= _LEAST_SPEECHES else 0


def is_discussion(lines: Sequence[Line]) -> bool:
    """Whether speeches hold much of the talk, or its short turns are full of "maybe" and "I think"."""
    if _share_of_speeches(lines) > _LEAST_SHARE:
        return True
    folded = (fold(line.text) for line in lines)
    musings = sum(bool(phrases_for(text).pattern("hedge").search(text)) for text in folded)
    return musings >= _LEAST_MUSINGS and musings * 12 > len(lines)


def main_points(clauses: Sequence[Clause], topics: list[str]) -> list[DiscussionPoint]:
    """Whole statements on the topics, in the order of the talk, that between them hold most of what recurs."""
    sentences = [list(sentence) for _, sentence in groupby(clauses, key=lambda clause: clause.sentence)]
    counts = Counter(term for sentence in sentences for term in frozenset().union(*(c.terms for c in sentence)))
    worth = {term: log(count) for term, count in counts.items() if count >= _LEAST_REPEATS}
    subjects = terms_in(*topics)
    free = [point for point in map(_point, sentences) if point and point.terms & subjects]
    chosen: list[DiscussionPoint] = []
    while free and len(chosen) < _MOST_POINTS:
        best = max(free, key=lambda point: point.clarity * sum(worth.get(term, 0) for term in sorted(point.terms)))
        chosen.append(best)
        worth |= {term: worth[term] * _REPEAT_WORTH for term in best.terms if term in worth}
        free = [p for p in free if p.source.line != best.source.line and likeness(p.terms, best.terms) < _TOO_ALIKE]
    return sorted(chosen, key=lambda point: point.source.index)


def _point(sentence: list[Clause]) -> DiscussionPoint | None:
    """The sentence, if it can be read alone. A part of one might say the opposite of the whole."""
    if not _LEAST_BYTES <= sum(len(clause.typed.encode()) for clause in sentence) <= _MOST_BYTES:
        return None
    if any(c.is_question or c.has("imagined") or c.has("not_a_point") or c.has("housekeeping") for c in sentence):
        return None
    parts = [clause.without("hesitation") for clause in sentence if not clause.said("padding", clause.whole)]
    parts = [part.only(range(*part.trim(part.whole, "edge", "after_decision"))) for part in parts]
    if not parts:
        return None
    parts[0] = parts[0].only(range(*parts[0].trim(parts[0].whole, "before_point", "edge")))
    if parts[0].has("leans_on_earlier") or parts[-1].has("broken_off"):
        return None
    text = joined(part.words(part.whole) for part in parts)
    terms = frozenset().union(*(part.without("not_in_a_topic").terms & part.terms for part in parts))
    chatter = sum(len(part.find_all("rambles")) for part in parts)
    stance = _STANCE_BONUS if any(clause.has("takes_stance") for clause in sentence) else 1
    return DiscussionPoint(
        statement(text), sentence[0], terms, stance * _CHATTER_COST**chatter / sqrt(len(text.encode()) + 1)
    )
