"""What every source of training questions gives: texts to read, and where in them the answer stands."""

import random
import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from mishu.language.folding import fold
from mishu.search.reader import ReaderInput

Words = frozenset[str]


class AnswerSpan(NamedTuple):
    """The characters that answer, in one of an input's texts."""

    text: int
    start: int
    end: int


class Example(NamedTuple):
    given: ReaderInput
    answers: Sequence[AnswerSpan] = ()

    @classmethod
    def of_one(cls, question: str, text: str, answers: bool) -> "Example":
        """An example whose label doesn't say where in the text the answer is."""
        return cls(ReaderInput.of(question, [text]), [AnswerSpan(0, 0, len(text))] * answers)


class TrainingQuestion(Protocol):
    @property
    def is_answered(self) -> bool: ...

    def sample(self) -> list[Example]:
        """A few examples, drawn anew for each pass. One that answers comes first."""

    def everything(self) -> list[Example]:
        """The whole of the question's source, for measuring."""


def words_of(text: str) -> Words:
    return frozenset(re.findall(r"[a-z]+|\w", fold(text)))


def temptation(asked: Words, held: Words) -> float:
    """The share of the question's words that a text holds, blurred so that passes differ."""
    return len(asked & held) / len(asked) + random.uniform(0, 0.3)
