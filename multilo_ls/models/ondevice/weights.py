from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import safe_open

from multilo_ls.models.ondevice.graph import Array

EPSILON = 1e-7


@dataclass(frozen=True)
class Weights:
    """The hub's DeBERTa weights, read one at a time, with what training adds to them.

    For a layer NAME, `tuning` may hold `NAME.up` and `NAME.down`, whose product is added to its weight (LoRA), and
    `NAME.peak`, the largest input seen on each channel. Any other tensor in it replaces the hub's.
    """

    base: Path
    tuning: Mapping[str, Array]

    def __getitem__(self, name: str) -> Array:
        return (self.tuning[name] if name in self.tuning else self.stored(name)).astype(np.float32)

    def stored(self, name: str) -> Array:
        with safe_open(self.base, "np") as tensors:
            return np.asarray(tensors.get_tensor(name))

    def untuned(self, layer: str) -> tuple[Array, Array]:
        return self[f"{layer}.weight"], self[f"{layer}.bias"]

    def tuned(self, layer: str) -> tuple[Array, Array]:
        weight, bias = self.untuned(layer)
        if f"{layer}.up" in self.tuning:
            weight += self[f"{layer}.up"] @ self[f"{layer}.down"]
        return weight, bias

    def positions(self, projection: str) -> Array:
        """Each relative position as a query or a key. It depends on no text, so it is worked out only once."""
        table = self["deberta.encoder.rel_embeddings.weight"]
        gain, shift = self.untuned("deberta.encoder.LayerNorm")
        table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + EPSILON) * gain + shift
        weight, bias = self.untuned(projection)
        return np.asarray(table @ weight.T + bias, np.float32)
