"""Names the encoders: each is a base model from the hub, with or without an adapter that Mishu ships."""

from pathlib import Path

from mishu.immutable import immutable

TOKENIZER_FILE = "sentencepiece.bpe.model"
BASE_FILES = ("config.json", TOKENIZER_FILE, "model.safetensors")
HEADS_FILE = "heads.npz"


@immutable
class PretrainedModel:
    """A BERT or XLM-RoBERTa model with XLM-RoBERTa's tokenizer."""

    repository: str
    commit: str
    """An adapter fits only the weights that it was trained on."""

    @property
    def name(self) -> str:
        return self.repository.rpartition("/")[2]


@immutable
class EncoderSpec:
    name: str
    """What the encoder is for, in a word, as `mishu doctor` and the cache name it."""
    base: PretrainedModel
    adapter: Path | None = None
    """A file written by `training/adapters.py`."""


PARAPHRASE_MINILM = PretrainedModel(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
)
MMARCO_MINILM = PretrainedModel(
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1", "1427fd652930e4ba29e8149678df786c240d8825"
)

SENTENCE_ENCODER = EncoderSpec("sentences", PARAPHRASE_MINILM)
"""Gives vectors that are close for sentences of like meaning, in any language."""
