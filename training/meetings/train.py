"""Trains the two networks that read a meeting, one of them together with the encoder's adapter."""

import random
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from mishu.encoders.tokenizer import load_tokenizer
from mishu.features.minutes.extraction.model import ON_SPELLING, ON_THE_ENCODER, TALK_ENCODER
from mishu.features.minutes.extraction.model.inputs import RELATION_KINDS, RELATIONS, WINDOW, TalkInput, windows
from mishu.features.minutes.extraction.model.network import LinkKind, TalkNetwork, weight_shapes
from training.adapters import AdaptedEncoder, fit
from training.meetings.examples import read_meetings
from training.meetings.targets import TalkTargets

RANK, FIRST_LAYER = 32, 2
SHARE_RECORDED, SHARE_OF_EXCERPTS = 0.1, 0.2
# A hash that is hidden at random stands for a word that training never saw.
UNSEEN = 0.25
WORTH = {"acts": 1, "parts": 0.5, "subjects": 0.3, "owners": 1, "near links": 1, "far links": 1.5}


class TalkModel(nn.Module):
    def __init__(self, base: Path | None) -> None:
        super().__init__()
        self.encoder = AdaptedEncoder(base, {}, RANK, FIRST_LAYER) if base else None
        self.tokenizer = load_tokenizer(base) if base else None
        shapes = weight_shapes(self.encoder.base.config.hidden_size if base else None)
        self.weights = {name: nn.Parameter(_initial(name, shape)) for name, shape in shapes.items()}
        self.trained = nn.ParameterList(self.weights.values())
        self.network = TalkNetwork(self.weights, torch.from_numpy, self._dropout)

    def losses(self, targets: TalkTargets) -> Tensor:
        """The summed losses, in the order of `WORTH`."""
        talk = targets.talk
        hashes = talk.hashes
        talk.hashes = hashes * (np.random.random(hashes.shape) >= UNSEEN * self.training)
        scores = self.network.score(talk, self._vectors(talk))
        talk.hashes = hashes
        acts = cross_entropy(scores.acts, targets.acts, reduction="sum", label_smoothing=0.02 * self.training)
        parts = cross_entropy(scores.parts, targets.parts, reduction="sum")
        # The chance should fall on the subject, and evenly on its pieces, so that they come out together.
        marked = targets.subjects[has_one := targets.subjects.any(1)]
        chances = (scores.subjects[has_one] + 1e-9) * marked.sum(1, keepdim=True)
        subjects = -((chances * marked).sum(1) / marked.sum(1)).log().sum()
        subjects = subjects - ((chances.log() * marked).sum(1) / marked.sum(1)).sum()
        holds = binary_cross_entropy_with_logits(scores.holds[targets.of_tasks], targets.holds, reduction="sum")
        links = dict.fromkeys(LinkKind, acts * 0)
        for kind, wanted in targets.links(slips=self.training).items():
            vectors = self.network.merged(scores.vectors, wanted.groups)
            new, old = self.network.links(kind, vectors, vectors, wanted.features)
            logits = torch.cat([new, old.masked_fill(~wanted.allowed, -1e4)], 1)
            links[kind] = (logits.logsumexp(1) - logits.masked_fill(~wanted.right, -1e4).logsumexp(1)).sum()
        return torch.stack([acts, parts, subjects, holds, *links.values()])

    def resume(self) -> None:
        """Start from the shipped weights, wherever a layer still has their name and shape."""
        shipped = [(ON_THE_ENCODER if self.encoder else ON_SPELLING, self.weights)]
        shipped += [(TALK_ENCODER.adapter, dict(self.encoder.base.named_parameters()))] if self.encoder else []
        for path, weights in shipped:
            with np.load(path) as arrays, torch.no_grad():
                for name in weights.keys() & arrays.keys():
                    if weights[name].shape == arrays[name].shape:
                        weights[name].copy_(torch.from_numpy(arrays[name]))

    def export(self) -> None:
        arrays = {name: values.detach().numpy().astype(np.float16) for name, values in self.weights.items()}
        np.savez_compressed(ON_THE_ENCODER if self.encoder else ON_SPELLING, **arrays)
        if self.encoder:
            self.encoder.export(TALK_ENCODER.adapter)

    def _vectors(self, talk: TalkInput) -> Tensor | None:
        if not self.encoder:
            return None
        ids, places = talk.tokens(self.tokenizer)
        # Any shift that needs no further window, since each costs as much as a full one.
        inputs = list(windows(ids, random.randint(0, -len(ids) % WINDOW)))
        rows = self.encoder(inputs)
        return torch.cat([row[1 : len(each) - 1] for row, each in zip(rows, inputs, strict=True)])[places].mean(1)

    def _dropout(self, values: Tensor) -> Tensor:
        return values * (torch.rand_like(values) > 0.15) / 0.85 if self.training else values


def _initial(name: str, shape: tuple[int, ...]) -> Tensor:
    if name.endswith(".bias"):
        return torch.zeros(shape)
    if name.endswith(".relations"):
        return torch.from_numpy(first_attention()).float()
    return torch.randn(shape) * (0.02 if name == "spelling" else 0.5 * shape[0] ** -0.5)


def first_attention() -> np.ndarray:
    """At first the heads attend to a clause's own turn, the one before, the one after, and its speaker's others."""
    lines, _, is_same = np.unravel_index(np.arange(RELATIONS - 1), RELATION_KINDS)
    lines = lines - RELATION_KINDS[0] // 2
    heads = [lines == 0, lines == -1, lines == 1, (lines != 0) & (is_same == 1)]
    return np.pad(0.7 * np.column_stack(heads) - 0.08 * abs(lines)[:, None], ((1, 0), (0, 0)))


def train(base: Path | None, epochs: int, resume: bool) -> None:
    """Train on the encoder in `base`, or on spelling alone."""
    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)
    meetings, model = read_meetings(held_out=False), TalkModel(base)
    if resume:
        model.resume()
    plain, held_out = list(map(TalkTargets, meetings)), list(map(TalkTargets, read_meetings(held_out=True)))
    worth = torch.tensor(list(WORTH.values())) / 100

    def batches() -> list[list[TalkTargets]]:
        made = [
            [TalkTargets(meeting.as_recorded()) if random.random() < SHARE_RECORDED else targets]
            + ([TalkTargets(random.choice(meetings).excerpt())] if random.random() < SHARE_OF_EXCERPTS else [])
            for meeting, targets in zip(meetings, plain, strict=True)
        ]
        return random.sample(made, len(made))

    def progress() -> str:
        model.export()
        losses = sum(map(model.losses, held_out)) / len(held_out)
        return "held-out losses: " + ", ".join(f"{name} {loss:.1f}" for name, loss in zip(WORTH, losses, strict=True))

    fit(model, batches, lambda batch: sum(map(model.losses, batch)) @ worth, epochs, 1.3e-3 if base else 2e-3, progress)
