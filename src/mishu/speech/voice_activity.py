"""Finds the speech in a stream of sound, and packs it into passages that fit Whisper's window."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np
from faster_whisper.vad import VadOptions, get_speech_timestamps

from mishu.speech.audio import RATE, Samples
from mishu.speech.interface import Heard

# These are in seconds.
_WINDOW = 30
_MOST_OVERSHOOT = 0.8
_WELL_FILLED = 22
_BLOCK = 60
_LONGEST_WAIT = 120
_DETECTION = VadOptions(
    threshold=0.4,
    min_speech_duration_ms=120,
    max_speech_duration_s=_WINDOW - 1,
    min_silence_duration_ms=300,
    speech_pad_ms=200,
)
_FINE_DETECTION = replace(_DETECTION, min_silence_duration_ms=120, speech_pad_ms=40)


@dataclass(frozen=True, slots=True)
class SpeechRun:
    """Speech between two pauses."""

    start: float
    samples: Samples

    @property
    def seconds(self) -> float:
        return len(self.samples) / RATE

    @property
    def end(self) -> float:
        return self.start + self.seconds


@dataclass(frozen=True, slots=True)
class SpeechWindow:
    """Runs of speech that a model hears together, with the pauses cut out. It is empty where nobody spoke."""

    runs: Sequence[SpeechRun]
    until: float

    def samples(self) -> Samples:
        return np.concatenate([run.samples for run in self.runs])

    def place(self, word: Heard) -> Heard:
        """Move a word from its time in `samples` to its time in the recording."""
        offsets = [0, *accumulate(run.seconds for run in self.runs[:-1])]
        # A model's times overshoot the joins between runs, so each end is matched to a run from a little inside the
        # word.
        inset = min((word.end - word.start) / 2, _MOST_OVERSHOOT)

        def move(time: float, inside: float) -> float:
            index = bisect_right(offsets, max(0, inside)) - 1
            return self.runs[index].start + min(max(time - offsets[index], 0), self.runs[index].seconds)

        return Heard(word.text, move(word.start, word.start + inset), move(word.end, word.end - inset))


def find_passages(pieces: Iterable[Samples], since: float, is_growing: bool = False) -> Iterator[SpeechWindow]:
    """Pack the speech into windows. If more sound is to come, speech that does not fill a window is left for then."""
    waiting: list[SpeechRun] = []
    for runs, searched, is_last in _find_runs(pieces, since, _DETECTION, is_growing):
        waiting += runs
        while sum(run.seconds for run in waiting) > _WINDOW:
            count = _best_cut(waiting)
            yield SpeechWindow(waiting[:count], (waiting[count - 1].end + waiting[count].start) / 2)
            waiting = waiting[count:]
        if is_last or not waiting or searched - waiting[-1].end > _LONGEST_WAIT:
            yield SpeechWindow(waiting, searched)
            waiting = []


def find_utterances(pieces: Iterable[Samples]) -> Iterator[SpeechRun]:
    """Yield the speech cut at even the shortest pauses, where another person may have taken over."""
    return (run for runs, _, _ in _find_runs(pieces, 0, _FINE_DETECTION) for run in runs)


def _best_cut(runs: list[SpeechRun]) -> int:
    """Return how many runs fit a window, cutting at the longest pause near its end, where a sentence likely ends."""
    filled = list(accumulate(run.seconds for run in runs))
    most = bisect_right(filled, _WINDOW)
    least = min(bisect_right(filled, _WELL_FILLED) + 1, most)
    return max(range(most, least - 1, -1), key=lambda count: round(runs[count].start - runs[count - 1].end, 1))


def _find_runs(
    pieces: Iterable[Samples], start: float, detection: VadOptions, is_growing: bool = False
) -> Iterator[tuple[list[SpeechRun], float, bool]]:
    """Yield each block's runs of speech, the time up to which all have been found, and whether the sound has ended."""
    held = np.zeros(0, np.float32)
    for block, is_at_end in _blocks(pieces):
        is_last = is_at_end and not is_growing
        held = np.concatenate([held, block])
        spans = [(span["start"], span["end"]) for span in get_speech_timestamps(held, detection)]
        searched = len(held)
        if not is_last:
            # Speech may be under way or just starting, so the end is searched again with the next block.
            searched = max(0, searched - RATE)
            if spans and spans[-1][1] > searched:
                searched = spans.pop()[0]
        runs = [SpeechRun(start + first / RATE, held[first:last].copy()) for first, last in spans]
        start, held = start + searched / RATE, held[searched:]
        yield runs, start, is_last


def _blocks(pieces: Iterable[Samples]) -> Iterator[tuple[Samples, bool]]:
    gathered, length = [np.zeros(0, np.float32)], 0
    for piece in pieces:
        if length >= _BLOCK * RATE:
            yield np.concatenate(gathered), False
            gathered, length = [], 0
        gathered.append(piece)
        length += len(piece)
    yield np.concatenate(gathered), True
