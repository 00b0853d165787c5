"""Reads the questions on documents, and picks the sentences that each is trained against."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mishu.search.reader import labelled
from training.reader.examples import Example, temptation, words_of

DATA = Path(__file__).parent / "data"
HELD_OUT = ("rules-tw-3.txt",)
SHARE_UNLABELLED, SHARE_WITH_ANOTHER = 0.15, 0.12


@dataclass
class LabelledSource:
    title: str
    lines: dict[int, tuple[str, str]] = field(default_factory=dict)
    """Each line's heading and text, by its number."""


@dataclass(frozen=True)
class DocumentQuestion:
    text: str
    source: LabelledSource
    answers: list[int]
    near_misses: list[int]
    sources: Sequence[LabelledSource]
    """All those that were read with its own."""

    @property
    def is_answered(self) -> bool:
        return bool(self.answers)

    def everything(self) -> list[Example]:
        return [
            Example.of_one(self.text, labelled([self.source.title, heading], line), number in self.answers)
            for number, (heading, line) in self.source.lines.items()
        ]

    def sample(self) -> list[Example]:
        """One answer, the near misses, and wrong lines that share words with the question or with its answer."""
        lines, other = self.source.lines, random.choice(self.sources)
        chosen = random.sample(self.answers, min(1, len(self.answers))) + random.sample(
            self.near_misses, min(2, len(self.near_misses))
        )
        asked, near = words_of(self.text), words_of(lines[chosen[0]][1] if chosen else "")

        def tempts(number: int) -> float:
            words = words_of(" ".join(lines[number]))
            return temptation(asked, words) + len(words & near) / (len(near) + 1)

        wrong = sorted((each for each in lines if each not in self.answers + chosen), key=tempts, reverse=True)
        chosen += wrong[: random.choice((1, 2, 2)) if self.answers else not chosen]
        # Real sources often lack a useful title or heading.
        title, headed = self.source.title * (random.random() > SHARE_UNLABELLED), random.random() > SHARE_UNLABELLED
        rows = [(title, lines[each][0] * headed, lines[each][1], each in self.answers) for each in chosen]
        if other is not self.source and random.random() < SHARE_WITH_ANOTHER:
            nearest = max(other.lines.values(), key=lambda line: len(words_of(line[1]) & asked))
            rows.append((other.title, *nearest, False))
        return [Example.of_one(self.text, labelled(labels, line), answers) for *labels, line, answers in rows]


def read_document_questions(held_out: bool) -> list[DocumentQuestion]:
    paths, sources = [path for path in sorted(DATA.glob("*.txt")) if (path.name in HELD_OUT) == held_out], []
    return [question for path in paths for question in _questions_in(path, sources)]


def _questions_in(path: Path, sources: list[LabelledSource]) -> Iterator[DocumentQuestion]:
    heading = ""
    for line in filter(None, path.read_text("utf-8").splitlines()):
        mark, _, rest = line.partition(" ")
        if mark == "#":
            sources.append(LabelledSource(rest))
            heading = ""
        elif mark == "##":
            heading = rest
        elif mark == "?":
            text, _, label = rest.rpartition(" = ")
            numbers = list(map(int, re.findall(r"\d+", label)))
            yield DocumentQuestion(text, sources[-1], *(([], numbers) if "-" in label else (numbers, [])), sources)
        else:
            sources[-1].lines[int(mark)] = heading, rest
