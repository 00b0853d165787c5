"""What code can tell about two stretches of talk that may concern the same item."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from mishu.features.minutes.extraction.clauses import Clause
from mishu.features.minutes.extraction.remarks import DECISION_ACTS, SETTLES, Remark, TalkAct
from mishu.features.minutes.extraction.words import Terms

PAIR_FEATURES = 38
NEAR = 3
"""In lines. Remarks on one item that follow each other this closely are one exchange."""

Features = NDArray[np.float32]

_PLACES_APART, _LINES_APART = (1, 2, 3, 5, 9), (-1, 0, 1, 2, 3, 6, 12, 24)
_LEAD_UP, _BEFORE, _AFTER = 6, 3, 2  # lines
_LIKELY = 0.5


class LineTerms:
    """What each line of a meeting holds."""

    def __init__(self, clauses: Iterable[Clause]) -> None:
        self.words: defaultdict[int, set[str]] = defaultdict(set)
        self.names: defaultdict[int, set[str]] = defaultdict(set)
        self.times: defaultdict[int, set[str]] = defaultdict(set)
        for clause in clauses:
            self.words[clause.line] |= clause.terms
            self.names[clause.line].update(person.value for person in clause.people)
            self.times[clause.line].update(clause.folded[time.start : time.end] for time in clause.times)
        self.lines_with = Counter(term for terms in self.words.values() for term in terms | _characters(terms))


class PairFeatures:
    """Compares groups of remarks, which are single remarks or whole exchanges, in the order that they begin."""

    def __init__(self, lines: LineTerms, groups: Sequence[Sequence[Remark]]) -> None:
        self._lines, self._groups = lines, groups

    def between(self, rows: slice, columns: slice) -> Features:
        """Return the features of each later group in `rows` with each earlier one in `columns`."""
        later, earlier = (_GroupTerms(self._lines, self._groups[side]) for side in (rows, columns))
        order = np.arange(len(self._groups))
        apart = later.firsts[:, None] - earlier.lasts
        own, around = earlier.own, earlier.near(self._lines.words, _BEFORE, 1)
        lead_up, is_far = later.near(self._lines.words, _LEAD_UP, 0), apart > _LEAD_UP + 1
        before, their_lead_up = later.near(self._lines.words, 2, 0), earlier.near(self._lines.words, _LEAD_UP, 0)
        our_characters, named_characters = (list(map(_characters, side)) for side in (later.own, earlier.named))
        features = [
            *(order[rows, None] - order[columns] <= most for most in _PLACES_APART),
            *(apart <= most for most in _LINES_APART),
            self._shared(later.own, own),
            self._shared(later.named, earlier.named),
            self._shared(later.own, earlier.named),
            self._shared(later.near(self._lines.words, 0, 0), earlier.near(self._lines.words, 0, 0)),
            self._shared(our_characters, list(map(_characters, own))) / 2,
            self._shared(our_characters, named_characters) / 2,
            self._shared(list(map(_characters, before)), named_characters) * (apart > 2) / 2,
            self._shared(before, own) * (apart > 2),
            self._shared(lead_up, around) * is_far,
            self._shared(lead_up, own) * is_far,
            self._shared(lead_up, earlier.named) * is_far,
            self._shared(later.own, around) * (apart > 1),
            self._shared(later.near(self._lines.words, 0, _AFTER), own) * (apart > 0),
            self._shared(later.near(self._lines.times, 2, 0), earlier.near(self._lines.times, 0, 0)) * (apart > 2),
            np.log1p(np.array([[len(terms)] for terms in later.own]) - _overlap(later.own, their_lead_up)) / 2,
            *(
                _overlap(ours, theirs).clip(max=1)
                for ours, theirs in (
                    (later.speakers, earlier.speakers),
                    (later.mentioned, earlier.speakers),
                    (later.speakers, earlier.mentioned),
                    (later.mentioned, earlier.mentioned),
                    (later.speakers, earlier.holders),
                    (later.mentioned, earlier.holders),
                    (later.holders, earlier.holders),
                    (later.refusers, earlier.holders),
                )
            ),
            np.outer(later.chance_of(TalkAct.REVERSE), earlier.chance_of(*SETTLES)),
            np.outer(later.chance_of(*SETTLES), earlier.chance_of(*SETTLES)),
        ]
        return np.stack(features, axis=-1).astype(np.float32)

    def _shared(self, later: Sequence[Terms], earlier: Sequence[Terms]) -> Features:
        """How much each pair has in common. A term counts for less the more lines have it."""
        return np.log1p(2 * _overlap(later, earlier, lambda term: (2 / max(self._lines.lines_with[term], 2)) ** 0.75))


class _GroupTerms:
    def __init__(self, lines: LineTerms, groups: Sequence[Sequence[Remark]]) -> None:
        self._groups = groups
        self.firsts, self.lasts = (np.array([group[end].clause.line for group in groups]) for end in (0, -1))
        self.own = self._all(lambda remark: remark.clause.terms)
        self.named = self._all(Remark.naming_terms)
        self.mentioned = self._all(lambda remark: lines.names[remark.clause.line])
        self.speakers = self._speakers(lambda _: 1)
        self.holders = self._speakers(lambda remark: remark.holds * (1 - remark.chance_of(*DECISION_ACTS)))
        self.refusers = self._speakers(lambda remark: remark.chance_of(TalkAct.REFUSE, TalkAct.HAND))

    def near(self, of_lines: Mapping[int, Iterable[str]], before: int, after: int) -> list[Terms]:
        spans = map(range, self.firsts - before, self.lasts + after + 1)
        return [Terms().union(*(of_lines.get(line, ()) for line in span)) for span in spans]

    def chance_of(self, *acts: TalkAct) -> list[float]:
        return [max(remark.chance_of(*acts) for remark in group) for group in self._groups]

    def _all(self, terms: Callable[[Remark], Iterable[str]]) -> list[Terms]:
        return [Terms().union(*map(terms, group)) for group in self._groups]

    def _speakers(self, chance: Callable[[Remark], float]) -> list[Terms]:
        return self._all(lambda remark: filter(None, [remark.clause.speaker] * (chance(remark) > _LIKELY)))


def _characters(terms: Iterable[str]) -> Terms:
    return Terms(each for term in terms if not term.isascii() for each in term)


def _overlap(later: Sequence[Terms], earlier: Sequence[Terms], worth: Callable[[str], float] = bool) -> Features:
    """For each pair, the summed worth of the terms that both have."""
    places = {term: place for place, term in enumerate(sorted(Terms().union(*later) & Terms().union(*earlier)))}
    ours, theirs = (np.zeros((len(side), len(places)), np.float32) for side in (later, earlier))
    for table, side in ((ours, later), (theirs, earlier)):
        cells = [(row, places[term]) for row, terms in enumerate(side) for term in terms if term in places]
        table[[row for row, _ in cells], [column for _, column in cells]] = 1
    return (ours * np.array(list(map(worth, places)), np.float32)) @ theirs.T
