"""Measures how much speech is given to the right voice, when the number of voices is not known.

    python benchmarks/speakers.py 'CLIPS/*.wav' 'S[0-9]{4}'

Each clip is of one speaker, whom the regular expression finds in its path. The clips are joined into recordings: all
speakers in turn, then shuffled, then each speaker alone. Each true speaker is matched with at most one found voice.
"""

import argparse
import glob
import random
import re
import tempfile
import time
import wave
from collections import Counter, defaultdict
from itertools import chain, zip_longest
from pathlib import Path

import numpy as np

from mishu.speech.audio import RATE, Samples, read_pieces
from mishu.speech.connect import open_diarizer
from mishu.speech.interface import SpeakerTurn
from mishu.speech.settings import SpeechSettings

Clip = tuple[str, Samples]
SHUFFLES = 3


def write(clips: list[Clip], path: Path) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        for _, samples in clips:
            file.writeframes((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())


def share_right(clips: list[Clip], turns: list[SpeakerTurn]) -> float:
    seconds, start = Counter(), 0.0
    for speaker, samples in clips:
        end = start + len(samples) / RATE
        for turn in turns:
            seconds[speaker, turn.voice] += max(0, min(end, turn.end) - max(start, turn.start))
        start = end
    matched, right = {None}, 0
    for pair, shared in seconds.most_common():
        if matched.isdisjoint(pair):
            matched.update(pair)
            right += shared
    return right / seconds.total()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clips")
    parser.add_argument("speaker", type=re.compile)
    options = parser.parse_args()
    by_speaker = defaultdict(list)
    for path in sorted(glob.glob(options.clips)):  # noqa: PTH207
        speaker = options.speaker.search(path)[0]
        by_speaker[speaker].append((speaker, np.concatenate(list(read_pieces(Path(path), 1)))))
    in_turn = list(filter(None, chain.from_iterable(zip_longest(*by_speaker.values()))))
    shuffled = {f"shuffled {seed}": random.Random(seed).sample(in_turn, len(in_turn)) for seed in range(SHUFFLES)}
    diarizer = open_diarizer(SpeechSettings())
    print(f"{'':14}{'seconds':>8}{'CPU s':>7}{'speakers':>9}{'found':>6}{'right':>7}")
    with tempfile.TemporaryDirectory() as scratch:
        for name, clips in ({"in turn": in_turn} | shuffled | by_speaker).items():
            write(clips, recording := Path(scratch) / "joined.wav")
            began = time.process_time()
            turns = diarizer.turns(recording, lambda _: None)
            spent, length = time.process_time() - began, sum(len(samples) for _, samples in clips) / RATE
            counts = f"{len(dict(clips)):9}{len({turn.voice for turn in turns} - {None}):6}"
            print(f"{name:14}{length:8.0f}{spent:7.1f}{counts}{share_right(clips, turns):7.1%}")


if __name__ == "__main__":
    main()
