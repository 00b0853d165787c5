"""A loaded encoder."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from ctranslate2 import Encoder
from numpy.typing import NDArray

from mishu.encoders.models import HEADS_FILE
from mishu.encoders.tokenizer import load_tokenizer

Vectors = NDArray[np.float32]

_BATCH = 16
_MOST_AT_ONCE = 4


class TextEncoder:
    """Turns text into vectors, and vectors into scores by its heads. Threads may share one."""

    def __init__(self, folder: Path) -> None:
        self.version = folder.name
        """Changes with the weights, so that stored vectors can be told from new ones."""
        self.tokenizer = load_tokenizer(folder)
        # A short input gains little from a second thread, so the cores go to separate callers.
        at_once = min(os.cpu_count() or 1, _MOST_AT_ONCE)
        self._model = Encoder(str(folder), compute_type="auto", intra_threads=1, inter_threads=at_once)
        with np.load(folder / HEADS_FILE) as arrays:
            self._heads = {name: arrays[name].astype(np.float32) for name in arrays if name.startswith("heads.")}
            self._labels = {name: arrays[name].tolist() for name in arrays if name.startswith("labels.")}
        self.width: int = self.token_vectors(self.tokenizer.sentence("", 2)).shape[1]

    def embed(self, texts: Sequence[str], most_tokens: int = 128) -> Vectors:
        """A unit vector for each text, so that a dot product is a cosine."""
        found = np.empty((len(texts), self.width), np.float32)
        for number, vectors in self._run([self.tokenizer.sentence(text, most_tokens) for text in texts]):
            mean = vectors.mean(axis=0)
            found[number] = mean / np.linalg.norm(mean)
        return found

    def classify(self, vectors: Vectors) -> float:
        """A cross-encoder's logit for the input that has these token vectors."""
        return float(self.head("out_proj", np.tanh(self.head("dense", vectors[0])))[0])

    def token_vectors(self, ids: list[int]) -> Vectors:
        """The last layer's vector for each of at most 512 tokens."""
        return next(self._run([ids]))[1]

    def head(self, name: str, vectors: Vectors) -> Vectors:
        """Apply one of the adapter's linear heads."""
        # For a product this small, the threads that `@` would wake cost more than they save.
        scores: Vectors = np.einsum("...i,oi->...o", vectors, self._heads[f"heads.{name}.weight"])
        scores += self._heads[f"heads.{name}.bias"]
        return scores

    def labels(self, name: str) -> list[str]:
        """A list of labels that was saved with the adapter."""
        return list(self._labels[f"labels.{name}"])

    def _run(self, inputs: Sequence[list[int]]) -> Iterator[tuple[int, Vectors]]:
        """Each input's number and token vectors. Inputs of like length run together, to save on padding."""
        order = sorted(range(len(inputs)), key=lambda number: len(inputs[number]))
        for start in range(0, len(order), _BATCH):
            numbers = order[start : start + _BATCH]
            output = self._model.forward_batch([inputs[number] for number in numbers])
            for number, vectors in zip(numbers, np.array(output.last_hidden_state), strict=True):
                yield number, vectors[: len(inputs[number])]


def softmax(scores: Vectors) -> Vectors:
    raised: Vectors = np.exp(scores - scores.max(axis=-1, keepdims=True))
    raised /= raised.sum(axis=-1, keepdims=True)
    return raised
