"""Compares Mishu's transcription with faster-whisper's defaults, for speed, character errors and peak memory.

    python benchmarks/speech.py FOLDER            the clips of FOLDER, joined into one recording
    python benchmarks/speech.py FOLDER --hours 2  Mishu alone, on the same clips spread over two quiet hours

FOLDER holds sound files and a `transcripts.json` that maps each file's name to its words. Each contender runs in a
process of its own, on the same checkpoint. Times leave out loading the model; peak memory includes it.
"""

import argparse
import json
import multiprocessing
import os
import re
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

import av
import numpy as np
from faster_whisper import WhisperModel
from platformdirs import user_cache_path

from mishu.language.folding import fold
from mishu.speech.audio import RATE, read_pieces
from mishu.speech.checkpoints import fetch_checkpoint
from mishu.speech.connect import open_transcriber
from mishu.speech.interface import Hints
from mishu.speech.settings import SpeechSettings

CACHE = user_cache_path("mishu", appauthor=False) / "benchmark-models"
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

Transcribe = Callable[[Path], str]


@dataclass(frozen=True)
class Run:
    text: str
    seconds: float
    cpu_seconds: float
    peak_gb: float


def load_mishu(model: str) -> Transcribe:
    transcriber = open_transcriber(SpeechSettings(speech_model=model, speech_device="cpu"), CACHE)
    transcriber.prepare(lambda _: None)
    hints = Hints("zh-Hans")
    return lambda path: "".join(one.text for stretch in transcriber.transcribe(path, hints) for one in stretch.heard)


def load_defaults(model: str) -> Transcribe:
    # Its default of four threads would be unfair to it on any other number of cores.
    whisper = WhisperModel(fetch(model, "float32"), device="cpu", cpu_threads=CORES)
    return lambda path: "".join(segment.text for segment in whisper.transcribe(str(path))[0])


def fetch(model: str, precision: str) -> str:
    return str(fetch_checkpoint(model, CACHE, lambda _: None, precision))


def measure(load: Callable[[str], Transcribe], model: str, recording: Path) -> Run:
    transcribe = load(model)
    start, cpu_start = time.perf_counter(), time.process_time()
    text = transcribe(recording)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(text, time.perf_counter() - start, time.process_time() - cpu_start, peak / 1e9)


def apart(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def join_clips(clips: list[Path], recording: Path, hours: float) -> float:
    """Writes the clips in a row, with faint noise after each to fill `hours`. Returns the length in seconds."""
    sounds = [np.concatenate(list(read_pieces(clip, max_hours=1))) for clip in clips]
    spoken = sum(map(len, sounds)) / RATE
    quiet_seconds = max(0, round((hours * 3600 - spoken) / len(clips)))
    quiet = np.random.default_rng(0).normal(0, 0.001, RATE).astype(np.float32)
    with av.open(str(recording), "w") as container:
        stream = container.add_stream("pcm_s16le", RATE, layout="mono")
        for sound in sounds:
            for piece in [sound] + [quiet] * quiet_seconds:
                frame = av.AudioFrame.from_ndarray(piece[None], "flt", "mono")
                frame.rate = RATE
                container.mux(stream.encode(frame))
    return spoken + quiet_seconds * len(clips)


def characters(text: str) -> str:
    """Drops what is no error: script, case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", fold(text))


def differences(reference: str, heard: str) -> list[str]:
    steps = SequenceMatcher(None, reference, heard, autojunk=False).get_opcodes()
    return [f"{reference[a:b]}→{heard[c:d]}" for kind, a, b, c, d in steps if kind != "equal"]


def error_rate(reference: str, heard: str) -> float:
    """Edits per character."""
    row = list(range(len(heard) + 1))
    for number, wanted in enumerate(reference, 1):
        above, row = row, [number]
        for index, found in enumerate(heard):
            row.append(min(above[index] + (wanted != found), above[index + 1] + 1, row[-1] + 1))
    return row[-1] / len(reference)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default=SpeechSettings().speech_model)
    parser.add_argument("--hours", type=float, default=0)
    options = parser.parse_args()
    transcripts = json.loads((options.folder / "transcripts.json").read_text("utf-8"))
    contenders = {"Mishu": load_mishu} | ({} if options.hours else {"faster-whisper's defaults": load_defaults})
    for precision in ("int8",) if options.hours else ("int8", "float32"):
        apart(fetch, options.model, precision)
    with tempfile.TemporaryDirectory() as scratch:
        recording = Path(scratch) / "joined.wav"
        seconds = join_clips([options.folder / name for name in transcripts], recording, options.hours)
        print(f"{options.model}, {len(transcripts)} clips in {seconds:.0f} s of sound, {CORES} cores")
        runs = {name: apart(measure, load, options.model, recording) for name, load in contenders.items()}
    print(f"{'':26}{'seconds':>8}{'CPU s':>8}{'errors':>8}{'peak GB':>9}")
    reference = characters("".join(transcripts.values()))
    for name, run in runs.items():
        errors = error_rate(reference, characters(run.text))
        print(f"{name:26}{run.seconds:8.1f}{run.cpu_seconds:8.1f}{errors:8.1%}{run.peak_gb:9.2f}")
    if not options.hours:
        ours, theirs = runs.values()
        print(f"{theirs.seconds / ours.seconds:.1f} times as fast ({theirs.cpu_seconds / ours.cpu_seconds:.1f} by CPU)")
    for name, run in runs.items():
        print(f"{name} misheard:", *differences(reference, characters(run.text)))


if __name__ == "__main__":
    main()
