"""The encoders of a search: one gives vectors that find candidates, and the reader judges whether each answers."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mishu.encoders.loader import EncoderLoader
from mishu.encoders.models import MMARCO_MINILM, SENTENCE_ENCODER, EncoderSpec
from mishu.language.folding import fold

if TYPE_CHECKING:
    from mishu.encoders.encoder import TextEncoder
    from mishu.encoders.tokenizer import PairInput, SubwordTokenizer

READER = EncoderSpec("reader", MMARCO_MINILM, Path(__file__).with_name("reader.npz"))
MOST_TOKENS = 256

_LONGEST_LABEL = 40
_SCORES_KEPT = 2000


class ReaderInput(NamedTuple):
    """A question, and the folded texts that are read together: one statement, or the turns of some talk."""

    question: str
    texts: tuple[str, ...]

    @classmethod
    def of(cls, question: str, texts: Iterable[str]) -> "ReaderInput":
        return cls(fold(question).rstrip("?!。. "), tuple(map(fold, texts)))

    def tokens(self, tokenizer: "SubwordTokenizer") -> "PairInput":
        return tokenizer.pair(self.question, self.texts, MOST_TOKENS)


def answer_logits(reader: "TextEncoder", given: ReaderInput) -> list[float]:
    """For each text, the logit that one of its tokens is the answer."""
    import numpy as np

    ids, parts = given.tokens(reader.tokenizer)
    vectors = reader.token_vectors(ids)
    logits = reader.head("answer", vectors)[:, 0] + reader.classify(vectors)
    return [float(np.logaddexp.reduce(logits[part])) for part in parts]


def labelled(labels: Sequence[str], sentence: str) -> str:
    """The sentence after the title and headings above it."""
    above = " ".join(dict.fromkeys(label[:_LONGEST_LABEL] for label in labels if label))
    return fold(f"{above}: {sentence}" if above else sentence)


class SearchEncoders:
    """Threads may share one. Either encoder is None while it is off, failed or downloading."""

    def __init__(self, loader: EncoderLoader | None) -> None:
        self._loader = loader
        # A turn may ask the same twice: to choose its skill, and to answer. The keys are hashes, so no text is kept.
        self._scores: dict[int, list[float]] = {}

    @property
    def sentences(self) -> "TextEncoder | None":
        return self._loader.get(SENTENCE_ENCODER) if self._loader else None

    @property
    def reader(self) -> "TextEncoder | None":
        return self._loader.get(READER) if self._loader else None

    def read(self, reader: "TextEncoder", given: ReaderInput) -> list[float]:
        """The reader's logit for each text. Inputs go one at a time, since padding costs more than a batch saves."""
        if len(self._scores) > _SCORES_KEPT:
            self._scores = {}
        if (scores := self._scores.get(hash(given))) is None:
            scores = self._scores[hash(given)] = answer_logits(reader, given)
        return scores
