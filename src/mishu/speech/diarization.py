"""Finds who speaks when in a recording. Voiceprints are held in memory only, and only until that is known."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from pathlib import Path

import numpy as np

from mishu.speech.audio import RATE, Samples, read_pieces
from mishu.speech.clustering import UNSURE, group_voices
from mishu.speech.interface import SpeakerTurn
from mishu.speech.voice_activity import SpeechRun, find_utterances
from mishu.speech.voice_encoder import VoiceEncoder

_CLIP = RATE * 16 // 10
_STEP = RATE // 2
_SHORTEST_FULL = RATE
_BATCH = 128


@dataclass(frozen=True, slots=True)
class _Stretch:
    """The time that one voiceprint stands for."""

    start: float
    end: float
    follows_pause: bool
    is_full: bool


@dataclass(frozen=True)
class LocalDiarizer:
    weights: Path
    max_hours: int

    def turns(self, path: Path, progress: Callable[[float], None]) -> list[SpeakerTurn]:
        encoder, stretches, prints = VoiceEncoder(self.weights), list[_Stretch](), []
        clips = (clip for run in find_utterances(read_pieces(path, self.max_hours)) for clip in _clips(run))
        while batch := list(islice(clips, _BATCH)):
            stretches += [stretch for stretch, _ in batch]
            prints.append(encoder.encode([samples for _, samples in batch]))
            progress(stretches[-1].end)
        if not stretches:
            return []
        follows_pause, is_full = np.array([(each.follows_pause, each.is_full) for each in stretches]).T
        turns: list[SpeakerTurn] = []
        for stretch, label in zip(stretches, group_voices(np.vstack(prints), follows_pause, is_full), strict=True):
            voice = None if label == UNSURE else int(label)
            if stretch.follows_pause or turns[-1].voice != voice:
                turns.append(SpeakerTurn(voice, stretch.start, stretch.end))
            else:
                turns[-1] = replace(turns[-1], end=stretch.end)
        return turns


def _clips(run: SpeechRun) -> Iterator[tuple[_Stretch, Samples]]:
    """Yield overlapping clips that cover the run. Each stands for the time that is nearest to its middle."""
    spare = max(0, len(run.samples) - _CLIP)
    firsts = np.linspace(0, spare, round(spare / _STEP) + 1).astype(int).tolist()
    borders = [run.start + (one + other + _CLIP) / 2 / RATE for one, other in pairwise(firsts)]
    for first, (start, end) in zip(firsts, pairwise([run.start, *borders, run.end]), strict=True):
        # The encoder knows a short reply better when it is repeated to the full length.
        samples = np.resize(run.samples[first : first + _CLIP], _CLIP)
        yield _Stretch(start, end, first == 0, len(run.samples) >= _SHORTEST_FULL), samples
