"""Low-rank adapters (LoRA) on a frozen encoder: the model, the training loop and the file that Mishu ships."""

import random
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel

from mishu.checkpoints.cache import model_cache
from mishu.encoders.files import EncoderFiles
from mishu.encoders.loader import progress_lines
from mishu.encoders.models import PretrainedModel
from mishu.encoders.settings import HUB
from mishu.encoders.tokenizer import PADDING

T = TypeVar("T")

# Where the processor has bfloat16, the frozen layers run about twice as fast in it.
_NUMBERS = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


class LowRankLinear(nn.Module):
    """A frozen linear layer whose weight is in effect `weight + up @ down`."""

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(rank, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, rank))

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, -2)
        outputs = self.frozen(rows).addmm_(rows @ self.down.to(_NUMBERS).T, self.up.to(_NUMBERS).T)
        return outputs.unflatten(0, inputs.shape[:-1])


class SharedDropout(nn.Dropout):
    """Drops the same values from every input of a batch, since drawing the numbers is slow."""

    def forward(self, inputs: Tensor) -> Tensor:
        return inputs * super().forward(torch.ones_like(inputs[0])) if self.training and self.p else inputs


class AdaptedEncoder(nn.Module):
    """A base model with an adapter on each linear layer from `first_layer` up, and linear heads by name."""

    def __init__(self, base: Path, heads: Mapping[str, int], rank: int, first_layer: int = 0) -> None:
        super().__init__()
        # On a processor, plain attention is faster than the fused kind.
        options = {"attn_implementation": "eager", "attention_probs_dropout_prob": 0.0, "dtype": _NUMBERS}
        self.base = AutoModel.from_pretrained(base, add_pooling_layer=False, **options).requires_grad_(False)
        for name, module in list(self.base.named_modules()):
            if isinstance(module, nn.Dropout):
                self.base.set_submodule(name, SharedDropout(module.p))
        for layer in self.base.encoder.layer[first_layer:]:
            for name, module in list(layer.named_modules()):
                if isinstance(module, nn.Linear):
                    layer.set_submodule(name, LowRankLinear(module, rank))
        width = self.base.config.hidden_size
        self.heads = nn.ModuleDict({name: nn.Linear(width, size) for name, size in heads.items()})

    def forward(self, inputs: Sequence[Sequence[int]]) -> Tensor:
        """The last layer's vector for each token of each input, padded to the longest."""
        ids = padded(inputs, PADDING)
        return self.base(input_ids=ids, attention_mask=ids != PADDING).last_hidden_state.float()

    def export(self, path: Path, **labels: Sequence[str]) -> None:
        """Write the adapter, the heads and any lists of labels, as `mishu.encoders` reads them."""
        arrays = {
            name.removeprefix("base."): values.detach().numpy().astype(np.float16)
            for name, values in self.named_parameters()
            if values.requires_grad
        }
        np.savez_compressed(path, **arrays, **{f"labels.{name}": np.array(each) for name, each in labels.items()})

    def calibrate(self, head: str, rows: slice, scores: Tensor, answers: Tensor) -> float:
        """Divide these outputs of a head by the temperature that best fits held-out scores, and return it."""
        temperature = min(
            np.arange(0.5, 4, 0.05), key=lambda each: nn.functional.cross_entropy(scores / each, answers).item()
        )
        with torch.no_grad():
            self.heads[head].weight[rows] /= temperature
            self.heads[head].bias[rows] /= temperature
        return float(temperature)


def base_folder(model: PretrainedModel) -> Path:
    """Download a base model unless it is cached, and return its folder."""
    return EncoderFiles(HUB, model_cache("encoders")).base(model, progress_lines(model.name, print))


def padded(rows: Sequence[Sequence[float]], filler: float) -> Tensor:
    """Pad to a round length, since each new shape costs the compiling of its kernels."""
    longest = -(-max(map(len, rows)) // 8) * 8
    return torch.tensor([[*row, *[filler] * (longest - len(row))] for row in rows])


def batches_by_length(examples: Sequence[T], length: Callable[[T], int], size: int) -> list[list[T]]:
    """Shuffled batches of examples of about the same length, so that little time goes on padding."""
    ordered = sorted(examples, key=lambda example: length(example) + random.uniform(0, 3))
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    return random.sample(batches, len(batches))


def fit(
    model: nn.Module,
    batches: Callable[[], Sequence[T]],
    loss_of: Callable[[T], Tensor],
    epochs: int,
    learning_rate: float,
    after_epoch: Callable[[], str],
) -> None:
    """Train with AdamW, at a rate that rises briefly and then falls to zero. `batches` is called once an epoch."""
    trained = [values for values in model.parameters() if values.requires_grad]
    optimiser = torch.optim.AdamW(trained, learning_rate, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    for epoch in range(epochs):
        model.train()
        these, total = batches(), 0.0
        for number, batch in enumerate(these):
            done = (epoch + (number + 1) / len(these)) / epochs
            optimiser.param_groups[0]["lr"] = learning_rate * min(done / 0.04, (1 - done) / 0.96)
            loss = loss_of(batch)
            loss.backward()
            nn.utils.clip_grad_norm_(trained, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            total += loss.item()
        model.eval()
        with torch.no_grad():
            note = after_epoch()
        print(f"epoch {epoch + 1}: loss {total / len(these):.3f}, {note}, {time.process_time():.0f} s", flush=True)
