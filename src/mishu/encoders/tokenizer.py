"""XLM-RoBERTa's tokenizer, which all the encoders use."""

import hashlib
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sentencepiece import SentencePieceProcessor

from mishu.encoders.models import TOKENIZER_FILE

START, PADDING, END, UNKNOWN = range(4)


class Subword(NamedTuple):
    """A token's id, and its place in the text."""

    id: int
    start: int
    end: int


class PairInput(NamedTuple):
    ids: list[int]
    parts: list[slice]
    """Where each part of the second text stands among the ids."""


class SubwordTokenizer:
    def __init__(self, model: bytes) -> None:
        self._pieces = SentencePieceProcessor(model_proto=model)

    def split(self, text: str) -> list[Subword]:
        # A lone surrogate is not valid UTF-8. Its replacement is one character too, so the offsets hold.
        found = self._pieces.encode(text.encode(errors="replace").decode(), out_type="offset_mapping")
        # The models number the pieces one higher than SentencePiece does, whose piece 0 is the unknown one.
        return [
            Subword(piece + 1 if piece else UNKNOWN, start, end)
            for piece, (start, end) in zip(found["ids"], found["offsets"], strict=True)
        ]

    def sentence(self, text: str, limit: int) -> list[int]:
        """The input for one text, cut to `limit` tokens."""
        return [START, *self._ids(text)[: limit - 2], END]

    def pair(self, first: str, second: Sequence[str], limit: int) -> PairInput:
        """The input for a text and the parts of another, cut to `limit` tokens. The first has at most a quarter."""
        ids, parts = [START, *self._ids(first)[: limit // 4], END, END], []
        for text in second:
            start = len(ids)
            ids += self._ids(text)[: limit - 1 - start]
            parts.append(slice(start, len(ids)))
        return PairInput([*ids, END], parts)

    def _ids(self, text: str) -> list[int]:
        return [token.id for token in self.split(text)]


_loaded: dict[bytes, SubwordTokenizer] = {}
_loading = threading.Lock()


def load_tokenizer(folder: Path) -> SubwordTokenizer:
    """Load a model's tokenizer. Models with the same vocabulary share one, since it takes over 50 MB."""
    model = (folder / TOKENIZER_FILE).read_bytes()
    digest = hashlib.sha256(model).digest()
    with _loading:
        if digest not in _loaded:
            _loaded[digest] = SubwordTokenizer(model)
        return _loaded[digest]
