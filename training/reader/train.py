"""Trains the reader's adapter."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from mishu.checkpoints.weights import CheckpointWeights
from mishu.encoders.tokenizer import SubwordTokenizer, load_tokenizer
from training.adapters import AdaptedEncoder, batches_by_length, fit, padded
from training.reader.documents import read_document_questions
from training.reader.examples import Example
from training.reader.meetings import read_meeting_questions
from training.reader.public import read_public_questions

RANK, FIRST_LAYER, LEARNING_RATE = 32, 3, 7e-4
QUESTIONS_IN_BATCH, SHARE_OF_PUBLIC, MOST_PADDING = 10, 0.6, 0.12
QUESTION, TEXT, ANSWER = range(3)


class TokenLabels(NamedTuple):
    ids: list[int]
    labels: list[int]

    @classmethod
    def of(cls, example: Example, tokenizer: SubwordTokenizer) -> "TokenLabels":
        ids, parts = example.given.tokens(tokenizer)
        labels = [TEXT if parts[0].start <= n < parts[-1].stop else QUESTION for n in range(len(ids))]
        for text, start, end in example.answers:
            for n, token in zip(range(len(ids))[parts[text]], tokenizer.split(example.given.texts[text]), strict=False):
                labels[n] = ANSWER if token.start < end and start < token.end else labels[n]
        return cls(ids, labels)


class ReaderModel(AdaptedEncoder):
    """The base model's classifier, which is trained on, and a new head that scores each token as the answer."""

    def __init__(self, base: Path) -> None:
        weights = CheckpointWeights(base, "", np.float32)
        heads = {name: weights.shape(f"classifier.{name}.bias")[0] for name in ("dense", "out_proj")}
        super().__init__(base, heads | {"answer": 1}, RANK, FIRST_LAYER)
        names = [f"{head}.{part}" for head in heads for part in ("weight", "bias")]
        own = {name: torch.from_numpy(weights[f"classifier.{name}"]) for name in names}
        # A text's logit sums over its tokens, so this bias leaves the classifier's verdict about as it was.
        new = {"answer.weight": torch.zeros_like(self.heads["answer"].weight), "answer.bias": torch.tensor([-4.0])}
        self.heads.load_state_dict(own | new)

    def logits(self, inputs: Sequence[TokenLabels]) -> Tensor:
        """For each input, the logit that it answers, as `answer_logits` gives it, and that its marked words do."""
        vectors, labels = self([each.ids for each in inputs]), padded([each.labels for each in inputs], QUESTION)
        tokens = self.heads["answer"](vectors)[..., 0] + self.heads["out_proj"](
            self.heads["dense"](vectors[:, 0]).tanh()
        )
        return torch.stack([tokens.masked_fill(labels < least, -1e4).logsumexp(1) for least in (TEXT, ANSWER)], 1)


def _loss(model: ReaderModel, batch: Sequence[Sequence[TokenLabels]]) -> Tensor:
    """The reader learns to refuse, to point at the answer's words, and to rank each question's inputs."""
    inputs = [each for group in batch for each in group]
    # Inputs of like length run together, to save on padding.
    runs: list[list[int]] = []
    for number in sorted(range(len(inputs)), key=lambda n: -len(inputs[n].ids)):
        if not runs or len(inputs[number].ids) < (1 - MOST_PADDING) * len(inputs[runs[-1][0]].ids) - 8:
            runs.append([])
        runs[-1].append(number)
    order = torch.tensor([number for run in runs for number in run]).argsort()
    whole, marked = torch.cat([model.logits([inputs[n] for n in run]) for run in runs])[order].unbind(1)
    answers = torch.tensor([ANSWER in each.labels for each in inputs])
    loss = binary_cross_entropy_with_logits(whole, 0.01 + 0.97 * answers, pos_weight=torch.tensor(1.3), reduction="sum")
    loss = loss + 0.6 * (whole - marked)[answers].sum()
    sizes = list(map(len, batch))
    for scores, right in zip(whole.split(sizes), answers.split(sizes), strict=True):
        loss = loss + 0.5 * (scores.logsumexp(0) - scores[right].logsumexp(0)) if right.any() else loss
    return loss / len(inputs)


def train(base: Path, target: Path, public_folder: Path, epochs: int) -> None:
    random.seed(0)
    torch.manual_seed(0)
    tokenizer, model, public = load_tokenizer(base), ReaderModel(base), read_public_questions(public_folder)
    own = [*read_document_questions(held_out=False), *read_meeting_questions(held_out=False)]

    def batches() -> list[list[list[TokenLabels]]]:
        questions = own + random.sample(public, int(SHARE_OF_PUBLIC * len(public)))
        groups = [[TokenLabels.of(each, tokenizer) for each in question.sample()] for question in questions]
        print(f"{len(groups)} questions, {sum(len(each.ids) for group in groups for each in group)} tokens", flush=True)
        # A coarse length keeps the batches mixed.
        return batches_by_length(groups, lambda group: max(len(ids) for ids, _ in group) // 20, QUESTIONS_IN_BATCH)

    def save() -> str:
        model.export(target)
        return "saved"

    fit(model, batches, lambda batch: _loss(model, batch), epochs, LEARNING_RATE, save)
