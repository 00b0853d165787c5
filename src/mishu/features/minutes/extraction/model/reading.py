"""Runs the networks over a meeting, and turns their scores into one thread of remarks for each item."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np

from mishu.encoders.encoder import TextEncoder, Vectors, softmax
from mishu.features.minutes.extraction.clauses import Clause
from mishu.features.minutes.extraction.model import ON_SPELLING, ON_THE_ENCODER
from mishu.features.minutes.extraction.model.inputs import WINDOW, TalkInput, windows
from mishu.features.minutes.extraction.model.linking import forget_taken_referents, link_remarks
from mishu.features.minutes.extraction.model.network import ClauseVectors, LinkKind, TalkNetwork
from mishu.features.minutes.extraction.model.pairs import LineTerms, PairFeatures
from mishu.features.minutes.extraction.model.spans import likeliest_subject, part_words
from mishu.features.minutes.extraction.remarks import (
    ACTS,
    IDLE_ACTS,
    ItemPart,
    Remark,
    TalkAct,
    Thread,
)
from mishu.features.minutes.records import Line

# Clauses are read a block at a time, and a remark is compared with a fixed number before it, so cost stays linear.
_BLOCK, _MARGIN, _REACH = 600, 32, {LinkKind.NEAR: 32, LinkKind.FAR: 100}
_SHARE_OF_SPELLING = 0.25
_MOST_IDLE, _LEAST_OF_A_FILLER = 0.65, 0.25
_STATED, _STATED_ACTS = 6.0, (TalkAct.DECIDE, TalkAct.ASK, TalkAct.HAND, TalkAct.DROP, TalkAct.REVERSE)


@cache
def _network(path: Path) -> TalkNetwork:
    with np.load(path) as arrays:
        return TalkNetwork({name: arrays[name].astype(np.float32) for name in arrays})


def read_threads(lines: Sequence[Line], clauses: Sequence[Clause], encoder: TextEncoder | None) -> list[Thread]:
    """Group the talk into one thread for each item.

    With no encoder, the network that knows only spelling reads alone.
    """
    both = {ON_SPELLING: _SHARE_OF_SPELLING, ON_THE_ENCODER: 1 - _SHARE_OF_SPELLING}
    shares = both if encoder else {ON_SPELLING: 1.0}
    remarks: list[Remark] = []
    kept: dict[Path, list[ClauseVectors]] = {path: [] for path in shares}
    for start in range(0, len(clauses), _BLOCK):
        talk = TalkInput(lines, clauses[max(start - _MARGIN, 0) : start + _BLOCK + _MARGIN])
        vectors = _piece_vectors(encoder, talk) if encoder else None
        scores = {path: _network(path).score(talk, vectors if path == ON_THE_ENCODER else None) for path in shares}
        acts = softmax(np.sum([share * scores[path].acts for path, share in shares.items()], axis=0) + _stated(talk))
        parts = softmax(np.sum([share * scores[path].parts for path, share in shares.items()], axis=0))
        subjects = np.prod([scores[path].subjects ** share for path, share in shares.items()], axis=0)
        holds = 1 / (1 + np.exp(-sum(share * scores[path].holds for path, share in shares.items())))
        found = _remarks(lines, talk, acts, parts, subjects / subjects.sum(1, keepdims=True), holds)
        own = {number: remark for number, remark in found if start <= remark.clause.index < start + _BLOCK}
        remarks += own.values()
        for path, each in scores.items():
            kept[path].append(each.vectors.at(list(own)))
    if not remarks:
        return []
    arrays = {path: ClauseVectors(*map(np.concatenate, zip(*rows, strict=True))) for path, rows in kept.items()}
    scorer = _LinkScorer(LineTerms(clauses), {remark: row for row, remark in enumerate(remarks)}, arrays, shares)
    threads = link_remarks(remarks, scorer.logits)
    forget_taken_referents(threads)
    return threads


def _stated(talk: TalkInput) -> Vectors:
    """Favour the act that a clause names outright, as 決定 does. The networks have seen few so plain."""
    logits = np.zeros((len(talk.clauses), len(ACTS)), np.float32)
    for number, clause in enumerate(talk.clauses):
        for act in () if clause.is_question or clause.has("imagined") else _STATED_ACTS:
            logits[number, ACTS.index(act)] = _STATED * bool(clause.has(f"says_{act}"))
        # What comes in place of the words that are taken back is said next.
        if number and (before := talk.clauses[number - 1]).sentence == clause.sentence and before.has("says_reverse"):
            logits[number, ACTS.index(TalkAct.REVERSE)] = _STATED
    return logits


def _piece_vectors(encoder: TextEncoder, talk: TalkInput) -> Vectors:
    """Read the talk twice, cut at different places, and trust each window most in its middle."""
    ids, places = talk.tokens(encoder.tokenizer)
    total, weights = np.zeros((len(ids), encoder.width), np.float32), np.zeros((len(ids), 1), np.float32)
    for shift in (0, WINDOW // 2) if len(ids) > WINDOW else (0,):
        start = 0
        for window in windows(ids, shift):
            size = len(window) - 2
            weight = np.minimum(np.arange(size, 0, -1), np.arange(1, size + 1))[:, None]
            total[start : start + size] += weight * encoder.token_vectors(window)[1:-1]
            weights[start : start + size] += weight
            start += size
    vectors: Vectors = (total / weights)[places].mean(axis=1)
    return vectors


def _remarks(
    lines: Sequence[Line], talk: TalkInput, acts: Vectors, parts: Vectors, subjects: Vectors, holds: Vectors
) -> Iterator[tuple[int, Remark]]:
    found = {}
    for number, clause in enumerate(talk.clauses):
        chances = dict(zip(ACTS, acts[number].tolist(), strict=True))
        is_idle = sum(chances.pop(act) for act in IDLE_ACTS) > _MOST_IDLE
        # A filler such as 對了 would tie the rest of its turn to whichever item it fell to.
        if not is_idle and (clause.terms or max(chances.values()) >= _LEAST_OF_A_FILLER):
            found[number] = Remark(clause, max(chances, key=chances.__getitem__), chances, holds=float(holds[number]))
    # Words may run on from one clause into the next, if both are remarks of one turn.
    for (line, _), run in groupby(enumerate(found), lambda pair: (talk.clauses[pair[1]].line, pair[1] - pair[0])):
        numbers = [number for _, number in run]
        places = range(talk.firsts[numbers[0]], talk.lasts[numbers[-1]] + 1)
        for place, words in part_words(lines[line].text, talk, places, parts):
            found[int(talk.clause_of[place])].words.append(words)
    for number, remark in found.items():
        remark.referent = likeliest_subject(lines, talk, subjects[number])
        # A day that is an outcome, and no deadline, is being decided.
        if remark.act is TalkAct.DATE and remark.giving(ItemPart.OUTCOME):
            remark.act = TalkAct.DECIDE
            remark.chances[TalkAct.DECIDE] += remark.chances.pop(TalkAct.DATE)
    yield from found.items()


@dataclass(frozen=True)
class _LinkScorer:
    lines: LineTerms
    rows: Mapping[Remark, int]
    vectors: Mapping[Path, ClauseVectors]
    """What each network made of the remarks, a row for each."""
    shares: Mapping[Path, float]

    def logits(self, kind: LinkKind, groups: Sequence[Thread]) -> Iterator[Vectors]:
        features, reach = PairFeatures(self.lines, groups), _REACH[kind]
        members = [[self.rows[remark] for remark in group] for group in groups]
        merged = {path: _network(path).merged(vectors, members) for path, vectors in self.vectors.items()}
        for start in range(0, len(groups), reach):
            rows, columns = slice(start, start + reach), slice(max(start - reach, 0), start + reach)
            between = features.between(rows, columns)
            logits = sum(
                self.shares[path] * np.hstack(_network(path).links(kind, each.at(rows), each.at(columns), between))
                for path, each in merged.items()
            )
            for number, row in enumerate(np.asarray(logits), start - columns.start):
                yield row[: number + 1]
