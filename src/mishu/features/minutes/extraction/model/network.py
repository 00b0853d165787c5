"""The small network above the encoder, or above plain spelling where there is no encoder.

It uses only what numpy and torch have in common, so that reading and training run the same code.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np

from mishu.features.minutes.extraction.model.inputs import DISTANCES, FLAGS, HASHES, RELATIONS, TalkInput
from mishu.features.minutes.extraction.model.pairs import PAIR_FEATURES
from mishu.features.minutes.extraction.remarks import ACTS, PARTS

Array = Any

_WIDTH, _SPELLING_WIDTH, _LINK_WIDTH, _LINK_HEADS, _LIKENESSES = 128, 64, 64, 3, 3
_MOST_LOGIT = 30
_ATTENTION_HEADS, _ATTENTION_LAYERS = 4, 2
# How far to each side a layer looks, in pieces and then in clauses.
_OVER_SPELLING, _OVER_THE_ENCODER, _OVER_CLAUSES = (1, 2, 4, 1), (1,), (1,)


class LinkKind(StrEnum):
    NEAR = "near"
    """From a remark to another of its exchange."""
    FAR = "far"
    """From an exchange to an earlier one on its item."""


def weight_shapes(encoder_width: int | None) -> dict[str, tuple[int, ...]]:
    layers = [f"pieces.{n}" for n, _ in enumerate(_OVER_THE_ENCODER if encoder_width else _OVER_SPELLING)]
    layers += [f"clauses.{n}" for n, _ in enumerate(_OVER_CLAUSES)]
    sizes = {f"{layer}.{part}": (_WIDTH, _WIDTH) for layer in layers for part in ("left", "own", "right", "out")}
    sizes |= dict.fromkeys(
        ("gather", "parts.piece", "parts.clause", "subject.clause", "subject.piece"), (_WIDTH, _WIDTH)
    )
    sizes |= {"input": (encoder_width or _SPELLING_WIDTH, _WIDTH), "flags": (FLAGS, _WIDTH)}
    sizes |= {"acts": (_WIDTH, len(ACTS)), "parts": (_WIDTH, len(PARTS)), "holds": (_WIDTH, 1)}
    sizes |= {"subject.distance": (_WIDTH, DISTANCES), "subject.any": (_WIDTH, 1)}
    others: dict[str, tuple[int, int]] = {}
    for layer in (f"attention.{n}" for n in range(_ATTENTION_LAYERS)):
        sizes |= {f"{layer}.{part}": (_WIDTH, _WIDTH) for part in ("query", "key", "value", "own", "heard", "out")}
        others[f"{layer}.relations"] = (RELATIONS, _ATTENTION_HEADS)
    for link in LinkKind:
        heads = (f"{link}.{side}.{n}" for side in ("later", "earlier") for n in range(_LINK_HEADS + 1))
        sizes |= dict.fromkeys(heads, (_WIDTH, _LINK_WIDTH))
        sizes |= {f"{link}.features": (PAIR_FEATURES, _LINK_WIDTH), f"{link}.out": (_LINK_WIDTH, 1)}
        sizes[f"{link}.new"], others[f"{link}.likeness"] = (_WIDTH, 1), (_LINK_HEADS + _LIKENESSES, _LINK_WIDTH)
    others |= {} if encoder_width else {"spelling": (HASHES, _SPELLING_WIDTH)}
    return {**sizes, **others, **{f"{name}.bias": size[1:] for name, size in sizes.items()}}


class ClauseVectors(NamedTuple):
    states: Array
    meanings: Array
    """Each clause's mean input, which keeps its subject better than its state does."""
    referents: Array
    """The mean input of the words that it seems to be about, wherever they were said."""

    def at(self, rows: Array) -> "ClauseVectors":
        return ClauseVectors(*(each[rows] for each in self))


@dataclass(frozen=True)
class TalkScores:
    acts: Array
    """Each clause's logit for each act."""
    parts: Array
    """Each piece's logit for each part of an item."""
    holds: Array
    """Each clause's logit that its speaker owns the task."""
    subjects: Array
    """For each clause, each piece's chance of naming what it is about."""
    vectors: ClauseVectors


def _unchanged(values: Array) -> Array:
    return values


@dataclass(frozen=True)
class TalkNetwork:
    weights: Mapping[str, Array]
    lift: Callable[[Array], Array] = _unchanged
    """Turns a numpy array into the kind that the weights are."""
    dropout: Callable[[Array], Array] = _unchanged

    def score(self, talk: TalkInput, vectors: Array | None) -> TalkScores:
        """Run the network on a stretch of talk. `vectors` are the encoder's, one for each piece."""
        inputs = self.weights["spelling"][talk.hashes].sum(1) if vectors is None else vectors
        pieces = self._linear("input", self.dropout(_normal(inputs))) + self._linear("flags", self.lift(talk.flags))
        pieces = self._convolve("pieces", pieces, _OVER_SPELLING if vectors is None else _OVER_THE_ENCODER)
        clauses = self._pooled(self._linear("gather", pieces).clip(min=0), talk.sizes)
        clauses = self._attend(talk, self._convolve("clauses", _normal(clauses), _OVER_CLAUSES))
        both = self._linear("parts.piece", pieces) + self._linear("parts.clause", clauses)[talk.clause_of]
        both, centred = both.clip(min=0), inputs - inputs.mean(0)
        subjects = self._subjects(talk, clauses, pieces + both)
        return TalkScores(
            self._linear("acts", self.dropout(clauses)),
            self._linear("parts", both),
            self._linear("holds", self.dropout(clauses))[:, 0],
            subjects,
            ClauseVectors(clauses, _normal(self._pooled(centred, talk.sizes)), _normal(subjects @ centred)),
        )

    def links(self, kind: LinkKind, rows: ClauseVectors, columns: ClauseVectors, pairs: Array) -> tuple[Array, Array]:
        """Return the logit that each row is about a new item, and that it is about the item of each column."""
        ours, theirs = self.dropout(rows.states), self.dropout(columns.states)
        later = [self._linear(f"{kind}.later.{n}", ours) for n in range(_LINK_HEADS + 1)]
        earlier = [self._linear(f"{kind}.earlier.{n}", theirs) for n in range(_LINK_HEADS + 1)]
        hidden = later[0][:, None] + earlier[0] + self._linear(f"{kind}.features", 2 * self.lift(pairs))
        compared = [
            (4 * rows.meanings, columns.meanings),
            (4 * rows.meanings, columns.referents),
            (4 * rows.referents, columns.referents),
            *zip(later[1:], earlier[1:], strict=True),
        ]
        for weight, (one, other) in zip(self.weights[f"{kind}.likeness"], compared, strict=True):
            hidden = hidden + (one @ other.T / one.shape[1])[..., None] * weight
        return self._linear(f"{kind}.new", ours), self._linear(f"{kind}.out", hidden.clip(min=0))[..., 0]

    def merged(self, vectors: ClauseVectors, groups: Sequence[Sequence[int]]) -> ClauseVectors:
        """Return one row for each group of rows."""
        rows, sizes = [row for group in groups for row in group], np.array(list(map(len, groups)))
        return ClauseVectors(*(_normal(self._pooled(each[rows], sizes)) for each in vectors))

    def _attend(self, talk: TalkInput, values: Array) -> Array:
        """Let each clause draw on those of the turns around it, knowing who said each and how far off."""
        relations = talk.relations()
        in_view = self.lift((relations > 0).astype(np.float32))
        for layer in (f"attention.{n}" for n in range(_ATTENTION_LAYERS)):
            own = _normal(values)
            query, key, value = (
                self._linear(f"{layer}.{part}", own).reshape(len(own), _ATTENTION_HEADS, -1).swapaxes(0, 1)
                for part in ("query", "key", "value")
            )
            logits = query @ key.swapaxes(1, 2) / _WIDTH**0.5 + 4 * self.weights[f"{layer}.relations"].T[:, relations]
            heard = (_chances(logits, in_view) @ value).swapaxes(0, 1).reshape(own.shape)
            hidden = self._linear(f"{layer}.own", own) + self._linear(f"{layer}.heard", heard)
            values = values + self._linear(f"{layer}.out", self.dropout(hidden.clip(min=0)))
        return _normal(values)

    def _subjects(self, talk: TalkInput, clauses: Array, pieces: Array) -> Array:
        clauses, pieces, distances = self.dropout(clauses), self.dropout(_normal(pieces)), talk.distances()
        logits = self._linear("subject.clause", clauses) @ self._linear("subject.piece", pieces).T / _WIDTH**0.5
        by_distance = self._linear("subject.distance", clauses)[np.arange(len(clauses))[:, None], distances]
        logits = logits + by_distance + self._linear("subject.any", pieces).T
        return _chances(logits, self.lift((distances > 0).astype(np.float32)))

    def _linear(self, name: str, inputs: Array) -> Array:
        return inputs @ self.weights[name] + self.weights[f"{name}.bias"]

    def _convolve(self, name: str, values: Array, reaches: tuple[int, ...]) -> Array:
        places = np.arange(len(values))
        for number, reach in enumerate(reaches):
            layer, own = f"{name}.{number}", _normal(values)
            hidden = self._linear(f"{layer}.own", own)
            for side, others in (("left", places - reach), ("right", places + reach)):
                exists = self.lift(((others >= 0) & (others < len(values))).astype(np.float32))
                hidden = hidden + self._linear(f"{layer}.{side}", own)[others % len(values)] * exists[:, None]
            values = values + self._linear(f"{layer}.out", self.dropout(hidden.clip(min=0)))
        return _normal(values)

    def _pooled(self, values: Array, sizes: Array) -> Array:
        """Return the mean of each run of rows."""
        totals, ends = values.cumsum(0), sizes.cumsum()
        sums = totals[ends - 1] - totals[ends - sizes] + values[ends - sizes]
        return sums / self.lift(sizes.astype(np.float32))[:, None]


def _chances(logits: Array, allowed: Array) -> Array:
    raised = np.e ** logits.clip(min=-_MOST_LOGIT, max=_MOST_LOGIT) * allowed
    return raised / raised.sum(-1)[..., None]


def _normal(values: Array) -> Array:
    return values * ((values * values).mean(-1)[..., None] + 1e-5) ** -0.5
