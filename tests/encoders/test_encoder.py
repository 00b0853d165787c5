from dataclasses import replace

import numpy as np
import pytest
from support.encoders import TINY, WIDTH, tiny_tensors, write_base

from mishu.encoders.loader import EncoderLoader
from mishu.encoders.models import MMARCO_MINILM, SENTENCE_ENCODER, EncoderSpec

TEXTS = ["the quick brown fox", "", "明天请假", "a dog \ud83d", "fox " * 2000]


@pytest.fixture
def loader(tiny_folder, tmp_path):
    return EncoderLoader(str(tiny_folder), tmp_path / "cache")


def test_a_text_has_the_same_vector_alone_as_among_others(loader):
    encoder = loader.load(TINY)
    alone = np.concatenate([encoder.embed([text]) for text in TEXTS])
    assert encoder.embed(TEXTS) == pytest.approx(alone, abs=0.01)
    assert np.linalg.norm(alone, axis=1) == pytest.approx(1, abs=1e-4)
    assert encoder.embed([]).shape == (0, WIDTH)


def test_an_adapter_is_added_to_the_weights(loader, tmp_path):
    layer, random = "encoder.layer.0.attention.self.value", np.random.default_rng(1)
    up, down = random.normal(size=(WIDTH, 2)).astype("f2"), random.normal(size=(2, WIDTH)).astype("f2")
    np.savez(tmp_path / "adapter.npz", **{f"{layer}.up": up, f"{layer}.down": down})
    tensors = tiny_tensors()
    tensors[f"{layer}.weight"] += up.astype("f4") @ down
    merged = EncoderLoader(str(write_base(tmp_path / "merged", tensors)), tmp_path / "cache").load(TINY)
    adapted = loader.load(replace(TINY, adapter=tmp_path / "adapter.npz"))
    assert adapted.embed(TEXTS) == pytest.approx(merged.embed(TEXTS), abs=1e-4)
    assert adapted.embed(TEXTS) != pytest.approx(loader.load(TINY).embed(TEXTS), abs=0.01)
    assert adapted.tokenizer is merged.tokenizer


@pytest.mark.parametrize(("first", "second"), [(1, 100), (100, 1), (100, 100)])
def test_a_long_pair_is_cut_and_keeps_some_of_each(loader, first, second):
    tokenizer = loader.load(TINY).tokenizer
    ids, (part, rest) = tokenizer.pair("a" * first, ["b" * second, "b" * 100], 20)
    a, b = (tokenizer.split(letter)[-1].id for letter in "ab")
    assert (len(ids), part.stop, rest.stop) == (20, rest.start, 19)
    assert a in ids[: part.start]
    assert b in ids[part]


@pytest.mark.encoder
def test_sentences_of_like_meaning_are_close(real_encoders):
    question, answer, other = real_encoders.load(SENTENCE_ENCODER).embed(
        ["How do I claim travel expenses?", "出差費用如何報銷", "會議室在三樓"]
    )
    assert question @ answer > question @ other + 0.2


@pytest.mark.encoder
def test_the_cross_encoder_puts_the_answer_first(real_encoders):
    passages = ["員工餐廳在地下一樓。", "婚假有八天，工資照給。"]
    encoder = real_encoders.load(EncoderSpec("pairs", MMARCO_MINILM))
    inputs = [encoder.tokenizer.pair("婚假有幾天", [passage], 64).ids for passage in passages]
    other, answer = (encoder.classify(encoder.token_vectors(ids)) for ids in inputs)
    assert answer > 0 > other
