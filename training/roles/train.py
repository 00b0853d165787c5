"""Trains the role encoder's adapter and heads."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from mishu.dialogue.roles.interface import MentionRole
from mishu.dialogue.roles.tokens import BEGINS_MENTION, BEGINS_REQUEST, NO_MENTION, ROLES, TOKEN_SCORES, MessageTokens
from mishu.encoders.tokenizer import SubwordTokenizer, load_tokenizer
from training.adapters import AdaptedEncoder, batches_by_length, fit, padded
from training.roles.examples import MarkedMessage, read_files, read_questions_of_fact, retyped, varied

RANK, BATCH, LEARNING_RATE = 24, 32, 1.2e-3
QUESTIONS_IN_EPOCH = 300, 500

# The partly labelled files know fewer roles, so each of these labels there may stand for any of several.
_MAY_ALSO_BE = {
    MentionRole.WANT: (MentionRole.EITHER, MentionRole.LEAVE_AT),
    MentionRole.STORY: (MentionRole.OTHER, MentionRole.LEAVE_AT),
    MentionRole.DROP: (MentionRole.LIFT,),
    None: (MentionRole.LIFT,),
}


@dataclass(frozen=True)
class Targets:
    """What the encoder should say of one message, token by token."""

    tokens: MessageTokens
    intents: list[int]
    second: int
    """The first token of the second request, or 0 for none."""
    roles: list[list[bool]]
    """For each token, which of the roles and "no mention" count as right."""
    begins: list[float]
    """1 on a mention's first token, 0 on its others, and -1 elsewhere."""
    mentions: list[tuple[list[int], list[bool]]]
    """For each mention, its overlap with each token, and which roles count as right."""


def targets_of(message: MarkedMessage, intents: Sequence[str], tokenizer: SubwordTokenizer) -> Targets:
    def right(role: MentionRole | None) -> list[bool]:
        also = () if message.intents else _MAY_ALSO_BE.get(role, ())
        return [each is role or each in also or not message.has_marks for each in (*ROLES, None)]

    text, marks, second_at = message.parse()
    tokens = MessageTokens.of(text, message.screen, tokenizer)
    roles, begins, mentions = [right(None)] * len(tokens.ids), [-1.0] * len(tokens.ids), []
    for start, end, role in marks:
        overlaps = tokens.overlaps(start, end)
        mentions.append((overlaps, right(role)))
        for number, place in enumerate(place for place, overlap in enumerate(overlaps) if overlap):
            roles[place], begins[place] = right(role), float(number == 0)
    after = tokens.overlaps(second_at, len(text)) if second_at else []
    second = next((place for place, overlap in enumerate(after) if overlap), 0)
    return Targets(tokens, [intents.index(name) for name in message.intents], second, roles, begins, mentions)


class BatchScores:
    """The model's scores for a batch, beside the right answers."""

    def __init__(self, model: AdaptedEncoder, batch: Sequence[Targets]) -> None:
        self.batch = batch
        vectors = model([each.tokens.ids for each in batch])
        self.tokens = model.heads["tokens"](vectors)
        self.real = padded([[True] * len(each.roles) for each in batch], False)
        mentions = [(row, *mention) for row, each in enumerate(batch) for mention in each.mentions]
        self.mentions = _means(self.tokens[..., :NO_MENTION], [(row, overlaps) for row, overlaps, _ in mentions])
        self.right_roles = torch.tensor([right[:NO_MENTION] for *_, right in mentions]).bool().view(-1, NO_MENTION)
        requests = [
            (row, [(0 < each.second <= place) == (number == 1) for place in range(len(each.roles))], intent)
            for row, each in enumerate(batch)
            for number, intent in enumerate(each.intents[: 2 if each.second else 1])
        ]
        self.intents = model.heads["intent"](_means(vectors, [(row, weights) for row, weights, _ in requests]))
        self.right_intents = torch.tensor([intent for *_, intent in requests], dtype=torch.long)

    def loss(self) -> Tensor:
        batch = self.batch
        right = torch.tensor([roles for each in batch for roles in each.roles])
        begins = padded([each.begins for each in batch], -1.0)
        starts = self.tokens[..., BEGINS_REQUEST].masked_fill(~self.real, -1e4)
        seconds = torch.tensor([each.second if each.intents else -100 for each in batch])
        losses = (
            _loss_among(self.mentions, self.right_roles),
            0.3 * _loss_among(self.tokens[self.real][:, : NO_MENTION + 1], right),
            0.1
            * binary_cross_entropy_with_logits(
                self.tokens[..., BEGINS_MENTION][begins >= 0], begins[begins >= 0], reduction="sum"
            ),
            cross_entropy(self.intents, self.right_intents, reduction="sum", label_smoothing=0.03),
            0.7 * cross_entropy(starts, seconds, reduction="sum"),
        )
        return sum(losses) / len(batch)


def _means(values: Tensor, spans: Sequence[tuple[int, Sequence[float]]]) -> Tensor:
    """For each row number and its tokens' weights, the weighted mean of that row's values."""
    weights = torch.zeros(len(spans), values.shape[1])
    for number, (_, each) in enumerate(spans):
        weights[number, : len(each)] = torch.tensor(each) / max(1, sum(each))
    return (values[[row for row, _ in spans]] * weights[..., None]).sum(1)


def _loss_among(scores: Tensor, right: Tensor) -> Tensor:
    """Cross-entropy where any of several answers is right."""
    return (scores.logsumexp(-1) - scores.masked_fill(~right, -1e4).logsumexp(-1)).sum()


def train(base: Path, target: Path, epochs: int) -> None:
    random.seed(0)
    torch.manual_seed(0)
    tokenizer, files = load_tokenizer(base), read_files(held_out=False).values()
    questions = read_questions_of_fact()
    intents = sorted({name for file in files for message in file for name in message.intents})
    model = AdaptedEncoder(base, {"tokens": TOKEN_SCORES, "intent": len(intents)}, RANK)

    def batches(messages: Sequence[MarkedMessage]) -> list[list[Targets]]:
        targets = [targets_of(message, intents, tokenizer) for message in messages]
        return batches_by_length(targets, lambda each: len(each.roles), BATCH)

    held_out = batches([message for file in read_files(held_out=True).values() for message in file])

    def held_out_scores() -> tuple[tuple[Tensor, Tensor], tuple[Tensor, Tensor]]:
        found = [BatchScores(model, batch) for batch in held_out]
        return (
            (
                torch.cat([each.mentions for each in found]),
                torch.cat([each.right_roles for each in found]).int().argmax(1),
            ),
            (torch.cat([each.intents for each in found]), torch.cat([each.right_intents for each in found])),
        )

    def progress() -> str:
        model.export(target, intents=intents)
        roles, requests = ((scores.argmax(1) == right).float().mean() for scores, right in held_out_scores())
        return f"held-out roles {roles:.1%}, intents {requests:.1%}"

    def messages() -> list[MarkedMessage]:
        asked = [
            each
            for some, count in zip(questions, QUESTIONS_IN_EPOCH, strict=True)
            for each in random.sample(some, count)
        ]
        return [*(message for file in files for message in varied(file)), *map(retyped, asked)]

    fit(
        model,
        lambda: batches(messages()),
        lambda batch: BatchScores(model, batch).loss(),
        epochs,
        LEARNING_RATE,
        progress,
    )
    with torch.no_grad():
        roles, requests = held_out_scores()
    print("temperature of roles:", model.calibrate("tokens", slice(NO_MENTION + 1), *roles))
    print("temperature of intents:", model.calibrate("intent", slice(None), *requests))
    model.export(target, intents=intents)
