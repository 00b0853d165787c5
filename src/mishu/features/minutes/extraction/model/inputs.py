"""Talk as arrays, which training and reading must agree on."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from math import prod
from typing import NamedTuple
from zlib import crc32

import numpy as np
import rjieba
from numpy.typing import NDArray

from mishu.encoders.tokenizer import END, START, SubwordTokenizer
from mishu.features.minutes.extraction.clauses import Clause
from mishu.features.minutes.records import Line
from mishu.language.folding import fold

HASHES, FLAGS, WINDOW = 2**14, 15, 126

_DIGIT = re.compile(r"\d")
_STEM = 6
# Each bound begins a kind of distance from a clause back to its subject. The last is out of reach.
_LINES_BACK, _CLAUSES_BACK = (-1, 0, 1, 2, 3, 5, 9), (-4, 0, 1, 2, 4, 8, 28)
DISTANCES = len(_LINES_BACK) * len(_CLAUSES_BACK)
_IN_VIEW, _NEIGHBOURS = 6, 2  # lines, clauses
RELATION_KINDS = (2 * _IN_VIEW + 1, 2 * _NEIGHBOURS + 1, 2)
"""How many lines apart, how many clauses apart, and whether the speaker is the same."""
RELATIONS = 1 + prod(RELATION_KINDS)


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

    def relations(self) -> NDArray[np.int64]:
        """For each two clauses, a number for how they stand to each other, or 0 if they are out of view."""
        lines, order = np.array([clause.line for clause in self.clauses]), np.arange(len(self.clauses))
        speakers = np.array([clause.speaker or "" for clause in self.clauses])
        in_lines, in_clauses = lines - lines[:, None], (order - order[:, None]).clip(-_NEIGHBOURS, _NEIGHBOURS)
        place = (in_lines + _IN_VIEW) * (2 * _NEIGHBOURS + 1) + in_clauses + _NEIGHBOURS
        is_same = (speakers == speakers[:, None]) & (speakers != "")
        kinds: NDArray[np.int64] = (1 + 2 * place + is_same) * (abs(in_lines) <= _IN_VIEW)
        return kinds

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
