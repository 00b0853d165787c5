"""Trains the reader's adapter."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from mishu.encoders.tokenizer import load_tokenizer
from mishu.search.reader import MOST_TOKENS
from training.adapters import AdaptedCrossEncoder, batches_by_length, fit
from training.reader.examples import read_questions
from training.reader.meetings import read_meeting_questions

RANK, FIRST_LAYER, LEARNING_RATE = 16, 4, 6e-4
QUESTIONS_IN_BATCH = 10

Group = list[tuple[list[int], bool]]
"""One question's inputs, each with whether it answers. An answer comes first."""


def _loss(model: AdaptedCrossEncoder, batch: Sequence[Group]) -> Tensor:
    """Binary cross-entropy teaches the reader to refuse, and a softmax over each question's lines to rank."""
    inputs = [ids for group in batch for ids, _ in group]
    # The short half runs apart from the long half, to save on padding.
    order = torch.tensor(list(map(len, inputs))).argsort()
    scores = torch.cat([model.scores([inputs[n] for n in half]) for half in order.chunk(2)])[order.argsort()]
    labels = torch.tensor([0.98 if answers else 0.01 for group in batch for _, answers in group])
    loss = binary_cross_entropy_with_logits(scores, labels, pos_weight=torch.tensor(1.5), reduction="sum")
    for group, its in zip(batch, scores.split(list(map(len, batch))), strict=True):
        loss = loss - 0.7 * its.log_softmax(0)[0] * group[0][1]
    return loss / len(inputs)


def train(base: Path, target: Path, epochs: int) -> None:
    random.seed(0)
    torch.manual_seed(0)
    tokenizer, questions = load_tokenizer(base), read_questions(held_out=False) + read_meeting_questions(held_out=False)
    model = AdaptedCrossEncoder(base, RANK, FIRST_LAYER)

    def batches() -> list[list[Group]]:
        samples = [question.sample(random.choice(questions).source) for question in questions]
        groups = [[(tokenizer.pair(*pair, MOST_TOKENS), answers) for pair, answers in each] for each in samples]
        # A coarse length keeps the batches mixed.
        return batches_by_length(groups, lambda group: max(len(ids) for ids, _ in group) // 10, QUESTIONS_IN_BATCH)

    def save() -> str:
        model.export(target)
        return "saved"

    fit(model, batches, lambda batch: _loss(model, batch), epochs, LEARNING_RATE, save)
