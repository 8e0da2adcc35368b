"""The yardstick for speed: the hub's DeBERTa-base in fp32, worked out in full as its reference code does."""

import time
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from multilo_ls.models.ondevice import hub
from multilo_ls.models.ondevice.deberta import HEAD_WIDTH, HEADS, LAYERS, Network
from multilo_ls.models.ondevice.graph import Array, Graph
from multilo_ls.models.ondevice.nli import positions
from multilo_ls.models.ondevice.runtime import session
from multilo_ls.models.ondevice.weights import Weights


class PlainNetwork(Network):
    def _product(self, rows: str, weight: Array, bias: Array, name: str) -> str:
        return self._graph("Add", self._graph("MatMul", rows, weight.T), bias)

    def _by_position(self, tokens: str, name: str, scale: float, places: str) -> str:
        graph, (weight, bias) = self._graph, self._weights.untuned(name)
        table = self._product(self.normalise("table", "deberta.encoder.LayerNorm"), weight * scale, bias * scale, name)
        table = graph("Transpose", graph("Reshape", table, [-1, HEADS, HEAD_WIDTH]), perm=[1, 2, 0])
        return graph("GatherElements", graph("MatMul", tokens, table), graph("Add", places, self._used[0]), axis=2)


def seconds_per_pair(pairs: list[tuple[str, str]], folder: Path) -> float:
    """Processor time, once the model is loaded and warm."""
    weights = Weights(hub.fetch(hub.NLI_WEIGHTS), {})
    with (folder / "plain.weights").open("wb") as stream:
        graph = Graph(stream)
        network = PlainNetwork(graph, weights)
        hidden = network.normalise("hidden", "deberta.embeddings.LayerNorm")
        for number in LAYERS:
            hidden = network.layer(hidden, f"deberta.encoder.layer.{number}", first_only=False)
        inputs = {"hidden": (np.float32, 2), "table": (np.float32, 2), "positions": (np.int64, 2)}
        graph.save(folder / "plain.onnx", inputs, network.classify(graph("Slice", hidden, [0], [1], [0])))
    model, tokenizer = session(folder / "plain.onnx"), Tokenizer.from_file(str(hub.fetch(hub.NLI_TOKENIZER)))
    words = weights.stored("deberta.embeddings.word_embeddings.weight")
    table = weights["deberta.encoder.rel_embeddings.weight"]
    seconds = []
    for pair in [pairs[0], *pairs]:
        started = time.process_time()
        tokens = tokenizer.encode(*pair).ids[:512]
        model.run(
            None, {"hidden": words[tokens].astype(np.float32), "table": table, "positions": positions(len(tokens))}
        )
        seconds.append(time.process_time() - started)
    return float(np.mean(seconds[1:]))
