"""Measures minutes made with no language model on two public corpora, and the time that one hour and three take.

    python benchmarks/minutes.py FOLDER [--half development]

FOLDER holds vcsum.jsonl and ami.jsonl. Each line of a file is a meeting with `utterances` (`speaker`, `text`).
VCSum's also have `summary`; AMI's have `actions` (the indexes of the utterances that its annotators
linked to an action) and `actions_text`.
"""

import argparse
import json
import random
import re
import time
from collections import Counter
from datetime import date
from functools import cache
from itertools import accumulate, cycle, takewhile
from pathlib import Path
from statistics import mean

from mishu.checkpoints.cache import model_cache
from mishu.encoders.loader import EncoderLoader
from mishu.encoders.settings import HUB
from mishu.features.minutes.extraction import take_minutes
from mishu.features.minutes.extraction.model import TALK_ENCODER
from mishu.features.minutes.extraction.words import terms_of
from mishu.features.minutes.records import Findings, Line

DAY = date(2026, 1, 5)
DRAWS = 20
HALVES = {"development": slice(0, None, 2), "held-out": slice(1, None, 2)}  # read only the first to change the code
NEAR = 2  # utterances
AN_HOUR = {"zh-Hans": 15_000, "en": 47_000}  # characters, at 250 Chinese characters or 150 words a minute


def load(path: Path) -> list[dict]:
    meetings = [json.loads(row) for row in path.read_text("utf-8").splitlines()]
    return [meeting | {"lines": [Line(**said) for said in meeting["utterances"]]} for meeting in meetings]


encoder = cache(lambda: EncoderLoader(HUB, model_cache("encoders")).load(TALK_ENCODER))


def minutes_of(lines: list[Line], locale: str) -> Findings:
    return take_minutes(lines, DAY, locale, encoder=encoder())


def f1(matches: int, found: int, wanted: int) -> float:
    return 2 * matches / (found + wanted) if matches else 0


def rouge(summary: str, reference: str, size: int) -> float:
    """ROUGE-N F1 over characters, without punctuation."""
    texts = [re.sub(r"\W", "", text) for text in (summary, reference)]
    ours, theirs = (Counter(text[at : at + size] for at in range(len(text) - size + 1)) for text in texts)
    return f1((ours & theirs).total(), ours.total(), theirs.total())


def report_summaries(meetings: list[dict]) -> None:
    chance = random.Random(0)
    pairs: dict[str, list[tuple[str, str]]] = {"Mishu": [], "random sentences": []}
    for meeting in meetings:
        summary = minutes_of(meeting["lines"], "zh-Hans").summary
        pairs["Mishu"].append((summary, meeting["summary"]))
        sentences = [sentence for line in meeting["lines"] for sentence in re.findall("[^。？！]+.?", line.text)]
        for _ in range(DRAWS):
            drawn = "".join(chance.sample(sentences, len(sentences)))[: len(summary)]
            pairs["random sentences"].append((drawn, meeting["summary"]))
    for name, texts in pairs.items():
        scores = ", ".join(f"ROUGE-{size} {mean(rouge(*pair, size) for pair in texts):.3f}" for size in (1, 2))
        print(f"VCSum, {name}: {scores}, {mean(len(text) for text, _ in texts):.0f} characters")


def report_actions(meetings: list[dict]) -> None:
    """A found action matches a listed one if it is quoted from near a linked utterance and shares a content word."""
    matches = found = wanted = 0
    for meeting in meetings:
        actions = minutes_of(meeting["lines"], "en").actions
        free = [action for action in actions if any(abs(action.line - at) <= NEAR for at in meeting["actions"])]
        for text in meeting["actions_text"]:
            if match := next((a for a in free if terms_of(a.task.lower()) & terms_of(text.lower())), None):
                free.remove(match)
                matches += 1
        found += len(actions)
        wanted += len(meeting["actions_text"])
    print(f"AMI actions: F1 {f1(matches, found, wanted):.2f}; {matches} matches, {found} found, {wanted} listed")


def report_time(meetings: list[dict]) -> None:
    locale = meetings[0]["lang"]
    lines = [line for meeting in meetings for line in meeting["lines"]]
    for hours in (1, 3):
        sizes = accumulate(len(line.text) for line in cycle(lines))
        count = len(list(takewhile((AN_HOUR[locale] * hours).__gt__, sizes)))
        start = time.process_time()
        minutes_of([lines[index % len(lines)] for index in range(count)], locale)
        print(f"{hours} hours of {locale}: {time.process_time() - start:.1f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--half", choices=HALVES, help="score only this half (default: each)")
    arguments = parser.parse_args()
    folder = arguments.folder
    vcsum, ami = load(folder / "vcsum.jsonl"), load(folder / "ami.jsonl")
    for name, half in HALVES.items():
        if arguments.half in (name, None):
            print(f"The {name} half")
            report_summaries(vcsum[half])
            report_actions(ami[half])
    report_time(vcsum)
    report_time(ami)


if __name__ == "__main__":
    main()
