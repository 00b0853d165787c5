"""Trains the two networks that read a meeting, one of them together with the encoder's adapter."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from mishu.encoders.tokenizer import load_tokenizer
from mishu.features.minutes.extraction.model import ON_SPELLING, ON_THE_ENCODER, TALK_ENCODER
from mishu.features.minutes.extraction.model.inputs import WINDOW, PairFeatures, TalkInput, windows
from mishu.features.minutes.extraction.model.network import TalkNetwork, weight_shapes
from mishu.features.minutes.extraction.remarks import ACTS, PARTS, ItemPart, TalkAct
from training.adapters import AdaptedEncoder, fit
from training.meetings.examples import MarkedMeeting, read_meetings

RANK, FIRST_LAYER = 32, 2
SHARE_RECORDED, SHARE_OF_EXCERPTS = 0.1, 0.2
# A hash that is hidden at random stands for a word that training never saw.
UNSEEN = 0.25


class TalkTargets:
    """What the network should say of one meeting."""

    def __init__(self, meeting: MarkedMeeting) -> None:
        self.talk = TalkInput(meeting.lines, meeting.clauses)
        items, acts = zip(*map(meeting.label_of, meeting.clauses), strict=True)
        self.acts = torch.tensor([ACTS.index(act) for act in acts])
        parts = [
            next((w.part for w in meeting.turns[line].words if w.start <= (start + end) / 2 <= w.end), ItemPart.NONE)
            for line, start, end, _ in self.talk.pieces
        ]
        self.parts = torch.tensor([PARTS.index(part) for part in parts])
        self.subjects = _subjects(self.talk, items, parts)
        # Reading will take some asides for remarks, and each of those should then start an item of its own.
        self.chosen = [n for n, act in enumerate(acts) if items[n] or (act is TalkAct.ASIDE and random.random() < 0.3)]
        names = np.array([items[n] or str(n) for n in self.chosen])
        self.is_earlier = torch.ones(len(names), len(names), dtype=torch.bool).tril(-1)
        same = torch.from_numpy(names[:, None] == names) & self.is_earlier
        self.links = torch.cat([~same.any(1, keepdim=True), same], 1)
        if self.chosen:
            features = PairFeatures(meeting.clauses, [meeting.clauses[n] for n in self.chosen])
            self.features = features.between(slice(None), slice(None))


def _subjects(talk: TalkInput, items: Sequence[str | None], parts: Sequence[ItemPart]) -> Tensor:
    """For each clause, the pieces in reach that name its item: the subject, or else the work or the outcome."""
    names = np.array([item or "" for item in items])
    own = (names[:, None] == names[talk.clause_of]) & (names != "")[:, None] & (talk.distances() > 0)
    is_subject = np.array([part is ItemPart.SUBJECT for part in parts])
    is_named = np.isin(names, names[talk.clause_of][is_subject])
    is_rest = np.array([part in (ItemPart.WORK, ItemPart.OUTCOME) for part in parts])
    return torch.from_numpy(own & np.where(is_named[:, None], is_subject, is_rest))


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
        """The summed losses of the acts, the parts, the subjects and the links."""
        talk, chosen = targets.talk, targets.chosen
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
        if not chosen:
            return torch.stack([acts, parts, subjects, acts * 0])
        vectors = scores.vectors.at(chosen)
        new, old = self.network.links(vectors, vectors, targets.features)
        logits = torch.cat([new, old.masked_fill(~targets.is_earlier, -1e4)], 1)
        links = (logits.logsumexp(1) - logits.masked_fill(~targets.links, -1e4).logsumexp(1)).sum()
        return torch.stack([acts, parts, subjects, links])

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
    return torch.randn(shape) * (0.02 if name == "spelling" else 0.5 * shape[0] ** -0.5)


def train(base: Path | None, epochs: int) -> None:
    """Train on the encoder in `base`, or on spelling alone."""
    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)
    meetings, model = read_meetings(held_out=False), TalkModel(base)
    plain, held_out = list(map(TalkTargets, meetings)), list(map(TalkTargets, read_meetings(held_out=True)))
    worth = torch.tensor([1, 0.5, 0.3, 1]) / 100

    def batches() -> list[list[TalkTargets]]:
        made = [
            [TalkTargets(meeting.as_recorded()) if random.random() < SHARE_RECORDED else targets]
            + ([TalkTargets(random.choice(meetings).excerpt())] if random.random() < SHARE_OF_EXCERPTS else [])
            for meeting, targets in zip(meetings, plain, strict=True)
        ]
        return random.sample(made, len(made))

    def progress() -> str:
        model.export()
        acts, parts, subjects, links = sum(map(model.losses, held_out)) / len(held_out)
        return f"held-out losses: acts {acts:.1f}, parts {parts:.1f}, subjects {subjects:.1f}, links {links:.1f}"

    fit(model, batches, lambda batch: sum(map(model.losses, batch)) @ worth, epochs, 1.3e-3 if base else 2e-3, progress)
