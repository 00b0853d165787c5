"""Talk as arrays, which training and reading must agree on."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np
import rjieba
from numpy.typing import NDArray

from mishu.encoders.tokenizer import END, START, SubwordTokenizer
from mishu.features.minutes.extraction.clauses import Clause
from mishu.features.minutes.extraction.words import Terms
from mishu.features.minutes.records import Line
from mishu.language.folding import fold

HASHES, FLAGS, PAIR_FEATURES, WINDOW = 2**14, 15, 27, 126

_DIGIT = re.compile(r"\d")
_STEM = 6
_FAR = 7  # lines
# Each bound begins a kind of distance from a clause back to its subject. The last is out of reach.
_LINES_BACK, _CLAUSES_BACK = (-1, 0, 1, 2, 3, 5, 9), (-4, 0, 1, 2, 4, 8, 28)
DISTANCES = len(_LINES_BACK) * len(_CLAUSES_BACK)
_CLAUSES_APART, _LINES_APART = (1, 2, 3, 5, 9, 17, 33), (0, 1, 2, 3, 5, 10, 20)


class TalkPiece(NamedTuple):
    """A word, a number or a punctuation mark. The offsets are in its line."""

    line: int
    start: int
    end: int
    may_continue: bool
    """It and the piece before may be one word that the dictionary lacks."""


class TalkInput:
    """Consecutive clauses of a meeting, cut into pieces."""

    def __init__(self, lines: Sequence[Line], clauses: Sequence[Clause]) -> None:
        self.clauses = clauses
        self.pieces: list[TalkPiece] = []
        self._folded = {number: fold(lines[number].text) for number in {clause.line for clause in clauses}}
        self._turns = Counter(lines[number].speaker for number in self._folded)
        self._named = {(clause.line, person.value) for clause in clauses for person in clause.people}
        flags, hashes, sizes = [], [], []
        for clause, following in pairwise([*clauses, None]):
            assert clause
            text = self._folded[clause.line]
            # The punctuation after a clause belongs to it.
            end = clause.offset + len(clause.text) + 2
            end = following.offset if following and following.line == clause.line else end
            words = list(_words(clause, text[clause.offset : end]))
            shared = self._clause_flags(clause, lines)
            for number, word in enumerate(words):
                own = _piece_flags(clause, word.start, lines)
                is_new_line = not self.pieces or self.pieces[-1].line != clause.line
                flags.append([*own, is_new_line, number == 0, word.may_continue, *shared])
                hashes.append([crc32(form.encode()) for form in _forms("@" if own[0] else word.text, word.tag)])
                self.pieces.append(
                    TalkPiece(clause.line, clause.offset + word.start, clause.offset + word.end, word.may_continue)
                )
            sizes.append(len(words))
        self.flags = np.array(flags, np.float32)
        self.sizes = np.array(sizes)
        self.lasts = self.sizes.cumsum() - 1
        self.firsts = self.lasts - self.sizes + 1
        self.clause_of = np.repeat(np.arange(len(clauses)), sizes)
        numbers = np.array(hashes, np.int64)
        self.hashes = np.column_stack([numbers, numbers[:, 0] * 31 + np.roll(numbers[:, 0], -1) // 7]) % HASHES
        """For each piece, a number for each of its forms, and one for it with the next piece."""

    def distances(self) -> NDArray[np.int64]:
        """For each clause and each piece, the kind of distance back to the piece, or 0 if that is out of reach."""
        lines, order = np.array([clause.line for clause in self.clauses]), np.arange(len(self.clauses))
        in_lines = np.digitize(lines[:, None] - lines, _LINES_BACK) % len(_LINES_BACK)
        in_clauses = np.digitize(order[:, None] - order, _CLAUSES_BACK) % len(_CLAUSES_BACK)
        kinds: NDArray[np.int64] = (in_lines * len(_CLAUSES_BACK) + in_clauses) * (in_lines * in_clauses > 0)
        return kinds[:, self.clause_of]

    def tokens(self, tokenizer: SubwordTokenizer) -> tuple[list[int], NDArray[np.int64]]:
        """Return the encoder's tokens, with an end token after each line, and each piece's first and last token."""
        ids: list[int] = []
        places: list[list[int]] = []
        for line, group in groupby(self.pieces, key=lambda piece: piece.line):
            pieces = list(group)
            start = pieces[0].start
            tokens = tokenizer.split(self._folded[line][start : pieces[-1].end])
            ends = [start + token.end for token in tokens]
            places += (len(ids) + np.searchsorted(ends, [(p.start, p.end - 1) for p in pieces], "right")).tolist()
            ids += [*(token.id for token in tokens), END]
        return ids, np.array(places)

    def _clause_flags(self, clause: Clause, lines: Sequence[Line]) -> list[float]:
        speaker, line = clause.speaker, clause.line
        before = [lines[line - back].speaker if line >= back else None for back in (1, 2)]
        return [
            speaker is None,
            speaker is not None and speaker == before[0],
            speaker is not None and speaker == before[1],
            speaker is not None and speaker == lines[0].speaker,
            self._turns[speaker] / self._turns.total(),
            (line - 1, speaker) in self._named,
            clause.is_question,
        ]


class _TaggedWord(NamedTuple):
    start: int
    end: int
    text: str
    tag: str
    may_continue: bool


def _words(clause: Clause, folded: str) -> Iterator[_TaggedWord]:
    """Cut the text at the dictionary's words, and never inside a name."""
    names = {person.start: person.end for person in clause.people}
    cuts = {0, len(folded), *(at for mention in (*clause.people, *clause.times) for at in (mention.start, mention.end))}
    for start, end in pairwise(sorted(min(cut, len(folded)) for cut in cuts)):
        part = folded[start:end].encode(errors="replace").decode()
        guessed = set(accumulate(map(len, rjieba.cut(part)), initial=start))
        for word, tag in [(part, "nr")] if names.get(start) == end else rjieba.tag(part, hmm=False):
            if word.strip():
                yield _TaggedWord(start, start + len(word), word, tag, start not in guessed)
            start += len(word)


def _forms(word: str, tag: str) -> tuple[str, ...]:
    """The word, its two ends and its part of speech, so that an unseen word still tells something."""
    word = _DIGIT.sub("0", word)
    size = 3 if word.isascii() else 1
    return word[:_STEM], f"{word[:size]}<", f">{word[-size:]}", f"/{tag}"


def _piece_flags(clause: Clause, at: int, lines: Sequence[Line]) -> list[bool]:
    name = next((person.value for person in clause.people if person.start <= at < person.end), None)
    nearby = [lines[n].speaker if 0 <= n < len(lines) else None for n in (clause.line + 1, clause.line - 1)]
    is_time = any(time.start <= at < time.end for time in clause.times)
    return [name is not None, *(name is not None and name == each for each in (*nearby, clause.speaker)), is_time]


def windows(ids: Sequence[int], shift: int) -> Iterator[list[int]]:
    """Cut tokens into inputs for the encoder. The first is `shift` tokens shorter than the rest."""
    for start in range(-shift, len(ids), WINDOW):
        yield [START, *ids[max(start, 0) : start + WINDOW], END]


class PairFeatures:
    """What code can tell about two clauses that may concern the same item."""

    def __init__(self, everything: Sequence[Clause], chosen: Sequence[Clause]) -> None:
        self._chosen = chosen
        by_line: dict[int, Terms] = {}
        self._named: dict[int, set[str]] = {}
        for clause in everything:
            by_line[clause.line] = by_line.get(clause.line, Terms()) | clause.terms
            self._named.setdefault(clause.line, set()).update(person.value for person in clause.people)
        self._lines_with = Counter(term for terms in by_line.values() for term in terms)
        self._of_lines = [by_line[clause.line] for clause in chosen]
        times: defaultdict[int, set[str]] = defaultdict(set)
        for clause in everything:
            times[clause.line].update(clause.folded[time.start : time.end] for time in clause.times)

        def near(of_lines: Mapping[int, Iterable[str]], before: int, after: int) -> list[Terms]:
            spans = (range(clause.line - before, clause.line + after + 1) for clause in chosen)
            return [Terms().union(*(of_lines.get(line, ()) for line in span)) for span in spans]

        # A subject that comes back is often named in the talk that leads up to a remark, or just after it.
        self._lead_up, self._around, self._after = near(by_line, 6, 0), near(by_line, 3, 1), near(by_line, 0, 2)
        self._times, self._recent_times = near(times, 0, 0), near(times, 2, 0)

    def between(self, rows: slice, columns: slice) -> NDArray[np.float32]:
        """Return the features of each later clause in `rows` with each earlier one in `columns`."""
        later, earlier = self._chosen[rows], self._chosen[columns]
        order, lines = np.arange(len(self._chosen)), np.array([clause.line for clause in self._chosen])
        own = [clause.terms for clause in self._chosen]
        characters = [Terms(each for term in terms if not term.isascii() for each in term) for terms in own]
        speakers = [[Terms([c.speaker] if c.speaker else []) for c in side] for side in (later, earlier)]
        named = [[Terms(self._named[c.line]) for c in side] for side in (later, earlier)]
        is_far = lines[rows, None] - lines[columns] > _FAR
        unshared = np.array([[len(a - b) for b in self._lead_up[columns]] for a in own[rows]]).reshape(is_far.shape)
        features = [
            *(order[rows, None] - order[columns] <= most for most in _CLAUSES_APART),
            *(lines[rows, None] - lines[columns] <= most for most in _LINES_APART),
            self._shared(own[rows], own[columns]),
            self._shared(self._of_lines[rows], self._of_lines[columns]),
            self._shared(characters[rows], characters[columns]) / 2,
            self._shared(*speakers),
            self._shared(named[0], speakers[1]),
            self._shared(speakers[0], named[1]),
            self._shared(*named),
            self._shared(self._lead_up[rows], self._around[columns]) * is_far,
            self._shared(self._lead_up[rows], own[columns]) * is_far,
            self._shared(self._after[rows], own[columns]) * (lines[rows, None] > lines[columns]),
            self._shared(self._recent_times[rows], self._times[columns]) * is_far,
            self._shared(own[rows], self._around[columns]) * is_far,
            np.log1p(unshared) / 2,
        ]
        return np.stack(features, axis=-1).astype(np.float32)

    def _shared(self, later: Sequence[Terms], earlier: Sequence[Terms]) -> NDArray[np.float32]:
        """How much each pair has in common. A term counts for less the more lines have it."""
        terms = sorted(Terms().union(*later) & Terms().union(*earlier))
        ours, theirs = (
            np.array([[t in each for t in terms] for each in side], np.float32) for side in (later, earlier)
        )
        worth = np.array([(2 / max(self._lines_with[term], 2)) ** 0.5 for term in terms], np.float32)
        shared: NDArray[np.float32] = np.log1p(2 * (ours * worth) @ theirs.T)
        return shared
