"""DeBERTa's layers in torch, with LoRA. It has to compute what multilo_ls/models/ondevice/deberta.py does."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from multilo_ls.models.ondevice.deberta import ATTENTION_SCALE, HEAD_WIDTH, HEADS, LAYERS
from multilo_ls.models.ondevice.graph import Array
from multilo_ls.models.ondevice.nli import positions
from multilo_ls.models.ondevice.weights import EPSILON, Weights

RANK = 8
_GAIN = 2.0
_FAST = torch.bfloat16


class Dense(nn.Module):
    def __init__(self, weights: Weights, name: str) -> None:
        super().__init__()
        self.name = name
        self.weight, self.bias = (torch.tensor(array).to(_FAST) for array in weights.untuned(name))
        outputs, inputs = self.weight.shape
        self.down = nn.Parameter(torch.randn(RANK, inputs) / (3 * inputs) ** 0.5)
        self.up = nn.Parameter(torch.zeros(outputs, RANK))
        self.peak = torch.zeros(inputs)

    def forward(self, rows: Tensor) -> Tensor:
        rows = rows.to(_FAST)
        if not self.training:
            self.peak = torch.maximum(self.peak, rows.abs().amax((0, 1)))
        change = functional.linear(functional.linear(rows, self.down.to(_FAST)), (self.up * _GAIN).to(_FAST))
        return functional.linear(rows, self.weight, self.bias) + change


class Layer(nn.Module):
    def __init__(self, weights: Weights, number: int) -> None:
        super().__init__()
        name = f"deberta.encoder.layer.{number}"
        self.first_only = number == LAYERS[-1]
        self.query, self.key, self.value, self.mix, self.widen, self.narrow = (
            Dense(weights, f"{name}.{part}")
            for part in (
                *(f"attention.self.{role}_proj" for role in ("query", "key", "value")),
                *("attention.output.dense", "intermediate.dense", "output.dense"),
            )
        )
        self.norms = [
            [torch.tensor(array) for array in weights.untuned(f"{name}.{part}.LayerNorm")]
            for part in ("attention.output", "output")
        ]
        self.position_keys, self.position_queries = (
            torch.tensor(weights.positions(f"{name}.attention.self.{role}_proj"))
            .view(-1, HEADS, HEAD_WIDTH)
            .permute(1, 2, 0)
            .to(_FAST)
            for role in ("key", "query")
        )

    def forward(self, hidden: Tensor, padding: Tensor) -> Tensor:
        batch, length, width = hidden.shape
        asking = hidden[:, :1] if self.first_only else hidden
        query, key, value = (
            dense(rows).view(batch, -1, HEADS, HEAD_WIDTH).permute(2, 0, 1, 3).contiguous()
            for dense, rows in ((self.query, asking), (self.key, hidden), (self.value, hidden))
        )
        places = torch.tensor(positions(length)[: asking.shape[1]])
        scores = query @ key.mT + _by_position(query, self.position_keys, places)
        scores = scores + _by_position(key, self.position_queries, places.T).mT
        attention = (scores * ATTENTION_SCALE + padding[:, None]).softmax(-1)
        attended = (attention @ value).permute(1, 2, 0, 3).reshape(batch, -1, width)
        hidden = functional.layer_norm(asking + self.mix(attended), [width], *self.norms[0], EPSILON)
        change = self.narrow(functional.gelu(self.widen(hidden)))
        return functional.layer_norm(hidden + change, [width], *self.norms[1], EPSILON)


def _by_position(tokens: Tensor, table: Tensor, places: Tensor) -> Tensor:
    used = table[:, :, places.min() : places.max() + 1].contiguous()
    scores = (tokens.flatten(1, 2) @ used).view(*tokens.shape[:3], -1)
    return scores.gather(3, (places - places.min()).expand(*tokens.shape[:2], -1, -1))


class Network(nn.Module):
    """From the hidden states below `layers` to four logits. The hub's "neutral" starts as two of them."""

    def __init__(self, weights: Weights, layers: range) -> None:
        super().__init__()
        self.layers = nn.ModuleList(Layer(weights, number) for number in layers)
        self.pooler = [torch.tensor(array) for array in weights.untuned("pooler.dense")]
        weight, bias = (torch.tensor(array[[0, 1, 1, 2]]) for array in weights.untuned("classifier"))
        self.weight, self.bias = nn.Parameter(weight / 2), nn.Parameter(bias)

    def forward(self, states: Sequence[Array]) -> Tensor:
        hidden = nn.utils.rnn.pad_sequence([torch.tensor(state).float() for state in states], batch_first=True)
        hidden = functional.pad(hidden, (0, 0, 0, -hidden.shape[1] % 8))  # Fewer shapes, so fewer kernels to compile.
        padding = (hidden.abs().sum(2) == 0).to(_FAST) * -1e4
        for layer in self.layers:
            hidden = layer(hidden, padding)
        pooled = functional.gelu(functional.linear(hidden[:, 0], *self.pooler))
        return functional.linear(pooled, self.weight, self.bias)

    def peaks(self) -> dict[str, Array]:
        return {f"{dense.name}.peak": dense.peak.numpy().astype(np.float16) for dense in self._denses()}

    def learned(self) -> dict[str, Array]:
        tensors = {"classifier.weight": self.weight, "classifier.bias": self.bias}
        for dense in self._denses():
            tensors |= {f"{dense.name}.up": dense.up * _GAIN, f"{dense.name}.down": dense.down}
        return {name: tensor.detach().numpy().astype(np.float16) for name, tensor in tensors.items()}

    def _denses(self) -> list[Dense]:
        return [module for module in self.modules() if isinstance(module, Dense)]
