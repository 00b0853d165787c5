"""Reads the reader's questions, and picks the sentences that each is trained against."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from mishu.language.folding import fold
from mishu.search.reader import reader_input

DATA = Path(__file__).parent / "data"
HELD_OUT = ("rules-tw-3.txt",)

Pair = tuple[str, str]


@dataclass
class LabelledSource:
    title: str
    lines: dict[int, tuple[str, str]] = field(default_factory=dict)
    """Each line's heading and text, by its number."""


@dataclass(frozen=True)
class LabelledQuestion:
    text: str
    source: LabelledSource
    answers: list[int]
    near_misses: list[int]

    def pair(self, number: int) -> Pair:
        heading, line = self.source.lines[number]
        return reader_input(self.text, [self.source.title, heading], line)

    def sample(self, other: LabelledSource) -> list[tuple[Pair, bool]]:
        """One answer, the near misses, and wrong lines that share words with the question or with its answer."""
        lines = self.source.lines
        chosen = random.sample(self.answers, min(1, len(self.answers))) + random.sample(
            self.near_misses, min(2, len(self.near_misses))
        )
        asked, near = _words(self.text), _words(lines[chosen[0]][1]) if chosen else set()

        def temptation(number: int) -> float:
            words = _words(" ".join(lines[number]))
            return len(words & asked) / len(asked) + len(words & near) / (len(near) + 1) + random.uniform(0, 0.3)

        wrong = sorted((each for each in lines if each not in self.answers + chosen), key=temptation, reverse=True)
        chosen += wrong[: random.choice((1, 2, 2)) if self.answers else not chosen]
        # Real sources often lack a useful title or heading.
        title, headed = self.source.title * (random.random() > 0.15), random.random() > 0.15
        rows = [(title, lines[each][0] * headed, lines[each][1], each in self.answers) for each in chosen]
        if other is not self.source and random.random() < 0.12:
            rows.append((other.title, *max(other.lines.values(), key=lambda line: len(_words(line[1]) & asked)), False))
        return [(reader_input(self.text, labels, line), answers) for *labels, line, answers in rows]


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]+|\w", fold(text)))


def read_questions(held_out: bool) -> list[LabelledQuestion]:
    paths = [path for path in sorted(DATA.glob("*.txt")) if (path.name in HELD_OUT) == held_out]
    return [question for path in paths for question in _questions_in(path)]


def _questions_in(path: Path) -> Iterator[LabelledQuestion]:
    source, heading = LabelledSource(""), ""
    for line in filter(None, path.read_text("utf-8").splitlines()):
        mark, _, rest = line.partition(" ")
        if mark == "#":
            source, heading = LabelledSource(rest.removeprefix("會議：").removeprefix("会议：")), ""
        elif mark == "##":
            heading = rest
        elif mark == "?":
            text, _, label = rest.rpartition(" = ")
            numbers = list(map(int, re.findall(r"\d+", label)))
            yield LabelledQuestion(text, source, *(([], numbers) if "-" in label else (numbers, [])))
        else:
            source.lines[int(mark)] = heading, rest
