"""The learned reading of a meeting: what each clause does, its telling words, and the item that it is about."""

from pathlib import Path

from mishu.encoders.models import PARAPHRASE_MINILM, EncoderSpec

WEIGHTS = Path(__file__).with_name("weights")
TALK_ENCODER = EncoderSpec("talk", PARAPHRASE_MINILM, WEIGHTS / "adapter.npz")
ON_THE_ENCODER, ON_SPELLING = WEIGHTS / "encoder.npz", WEIGHTS / "spelling.npz"
