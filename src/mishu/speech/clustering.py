"""Groups a recording's voiceprints by speaker, without being told how many there are."""

import math

import numpy as np
from numpy.typing import NDArray

from mishu.speech.voice_encoder import Matrix, unit

Labels = NDArray[np.intp]
Flags = NDArray[np.bool_]

UNSURE = -1

# These are cosines. Two voiceprints of one person average about 0.74, and those of two people 0.45 to 0.65.
_SAME_VOICE = 0.68
_OTHER_VOICE = 0.57
_OTHER_VOICE_IF_SHORT = 0.48
_USUAL_STEADINESS = 0.66
_COST_OF_CHANGE_IN_SPEECH = 0.2
_COST_OF_CHANGE_AT_PAUSE = 0.03
_CLEAR_LEAD = 0.02
# These count voiceprints, of which there are two a second.
_FEWEST = 3
_OVERLAPPING = 3
_MOST_COMPARED = 1500
# Two groups are one voice when they are at least this share as alike to each other as to themselves.
_SAME_SHARE = 0.91
# A small group's own pairs say little, so the usual value counts as this many more.
_USUAL_WEIGHT = 20
_ROUNDS = 2


def group_voices(prints: Matrix, follows_pause: Flags, is_full: Flags) -> Labels:
    """Give each voiceprint, in the order of time, the number of its voice.

    A voiceprint that is not `is_full` comes from too little speech to show a new voice. It joins the known one that
    it clearly fits best, or is UNSURE.
    """
    reliable = np.flatnonzero(is_full)
    if not len(reliable):
        return np.zeros(len(prints), np.intp)
    voices = _distinct(_agglomerate(_evenly(prints[reliable])))
    costs = np.where(follows_pause, _COST_OF_CHANGE_AT_PAUSE, _COST_OF_CHANGE_IN_SPEECH)
    for _ in range(_ROUNDS):
        labels = _likeliest_path(prints, voices, costs)[reliable]
        voices = _distinct([prints[reliable[labels == label]] for label in np.unique(labels)])
    labels = _likeliest_path(prints, voices, costs)
    # A short reply is often not by whoever speaks before and after it, so it goes by its own sound alone.
    fits = prints[~is_full] @ unit(voices).T
    rivals = (fits > fits.max(axis=1, keepdims=True) - _CLEAR_LEAD).sum(axis=1)
    labels[~is_full] = np.where(rivals == 1, fits.argmax(axis=1), UNSURE)
    # Someone who says very little has no voice of their own, and their words must not go to the nearest one.
    for turn in np.split(np.arange(len(prints)), np.flatnonzero(follows_pause[1:] | (np.diff(labels) != 0)) + 1):
        least = _OTHER_VOICE if is_full[turn[0]] else _OTHER_VOICE_IF_SHORT
        if prints[turn].mean(axis=0) @ voices[labels[turn[0]]] < least:
            labels[turn] = UNSURE
    return labels


def _agglomerate(prints: Matrix) -> list[Matrix]:
    """Join the two groups that are most alike on average, until no two are alike enough."""
    likeness, labels, sizes = prints @ prints.T, np.arange(len(prints)), np.ones(len(prints))
    np.fill_diagonal(likeness, -np.inf)
    while True:
        kept, joined = divmod(int(likeness.argmax()), len(prints))
        if likeness[kept, joined] < _SAME_VOICE:
            return [prints[labels == label] for label in np.unique(labels)]
        pair = [kept, joined]
        likeness[kept] = likeness[:, kept] = np.average(likeness[pair], axis=0, weights=sizes[pair])
        likeness[joined] = likeness[:, joined] = -np.inf
        labels[labels == joined], sizes[kept] = kept, sizes[pair].sum()


def _distinct(groups: list[Matrix]) -> Matrix:
    """Return the mean of each group that is a voice of its own, rather than a laugh or an odd sentence of another."""
    voices: list[tuple[Matrix, float]] = []
    for group in sorted(groups, key=len, reverse=True):
        mean, steadiness = group.mean(axis=0), _steadiness(group)
        # Noise and a telephone line draw all voices together, so two are compared by how alike each is to itself.
        is_known = any(voice @ mean >= _SAME_SHARE * np.sqrt(steadiness * own) for voice, own in voices)
        is_stranger = len(group) > 1 and all(voice @ mean < _OTHER_VOICE for voice, _ in voices)
        if not voices or is_stranger or (len(group) >= _FEWEST and not is_known):
            voices.append((mean, steadiness))
    return np.array([mean for mean, _ in voices])


def _steadiness(group: Matrix) -> float:
    """Return how alike a group's voiceprints are on average. Neighbours share sound, so they are left out."""
    sample = _evenly(group)
    pairs = (sample @ sample.T)[np.triu_indices(len(sample), _OVERLAPPING)]
    return float((pairs.sum() + _USUAL_STEADINESS * _USUAL_WEIGHT) / (len(pairs) + _USUAL_WEIGHT))


def _evenly(prints: Matrix) -> Matrix:
    """Thin out a long recording's voiceprints before they are compared in pairs, so that the cost stays linear."""
    return prints[:: math.ceil(len(prints) / _MOST_COMPARED)]


def _likeliest_path(prints: Matrix, voices: Matrix, costs: NDArray[np.float64]) -> Labels:
    """Give each voiceprint its nearest voice, where each change of voice has a cost. This is Viterbi's algorithm."""
    fits, each = prints @ unit(voices).T, np.arange(len(voices))
    total, before = np.zeros(len(voices)), np.zeros(fits.shape, np.intp)
    for step, (fit, cost) in enumerate(zip(fits, costs, strict=True)):
        changed = total.max() - cost
        before[step] = np.where(total >= changed, each, total.argmax())
        total = np.maximum(total, changed) + fit
    path = np.full(len(prints), total.argmax())
    for step in range(len(prints) - 1, 0, -1):
        path[step - 1] = before[step, path[step]]
    return path
