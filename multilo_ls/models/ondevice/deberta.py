"""DeBERTa-v3-base as an ONNX graph for one pair of texts. The hub has its weights but no such graph."""

from pathlib import Path

import numpy as np

from multilo_ls.models.ondevice.graph import Array, Graph
from multilo_ls.models.ondevice.quantised import dense
from multilo_ls.models.ondevice.weights import EPSILON, Weights

LAYERS = range(12)
HEADS, HEAD_WIDTH = 12, 64
ATTENTION_SCALE = (3 * HEAD_WIDTH) ** -0.5


def write(weights: Weights, path: Path, layers: range = LAYERS) -> None:
    """From word embeddings to logits. Training asks for fewer `layers`, and has hidden states at the cut."""
    with path.with_suffix(".weights").open("wb") as stream:
        graph = Graph(stream)
        network = Network(graph, weights)
        hidden = network.normalise("hidden", "deberta.embeddings.LayerNorm") if 0 in layers else "hidden"
        for number in layers:
            # Only the first token's state is read at the end.
            hidden = network.layer(hidden, f"deberta.encoder.layer.{number}", first_only=number == LAYERS[-1])
        result = network.classify(hidden) if LAYERS[-1] in layers else hidden
        graph.save(path, {"hidden": (np.float32, 2), "positions": (np.int64, 2)}, result)


class Network:
    def __init__(self, graph: Graph, weights: Weights) -> None:
        self._graph = graph
        self._weights = weights
        # A short text uses only the middle of the table of relative positions.
        lowest = graph("ReduceMin", "positions")
        self._used = [
            graph("Reshape", end, [1]) for end in (lowest, graph("Add", graph("ReduceMax", "positions"), [1]))
        ]
        self._query_to_key = graph("Expand", graph("Sub", "positions", lowest), [HEADS, 1, 1])
        self._key_to_query = graph("Transpose", self._query_to_key, perm=[0, 2, 1])

    def layer(self, hidden: str, name: str, first_only: bool) -> str:
        graph = self._graph
        attended = self._attend(hidden, f"{name}.attention.self", first_only)
        if first_only:
            hidden = graph("Slice", hidden, [0], [1], [0])
        attended = self._dense(attended, f"{name}.attention.output.dense")
        hidden = self.normalise(graph("Add", hidden, attended), f"{name}.attention.output.LayerNorm")
        wide = graph("Gelu", self._dense(hidden, f"{name}.intermediate.dense"))
        narrow = self._dense(wide, f"{name}.output.dense")
        return self.normalise(graph("Add", hidden, narrow), f"{name}.output.LayerNorm")

    def normalise(self, hidden: str, name: str) -> str:
        return self._graph("LayerNormalization", hidden, *self._weights.untuned(name), epsilon=EPSILON)

    def classify(self, hidden: str) -> str:
        graph = self._graph
        pooled = graph("Gelu", graph("Gemm", hidden, *self._weights.tuned("pooler.dense"), transB=1))
        return graph("Gemm", pooled, *self._weights.tuned("classifier"), transB=1)

    def _attend(self, hidden: str, name: str, first_only: bool) -> str:
        graph, weights = self._graph, self._weights
        parts = [weights.tuned(f"{name}.{part}_proj") for part in ("query", "key", "value")]
        parts[0] = parts[0][0] * ATTENTION_SCALE, parts[0][1] * ATTENTION_SCALE
        weight, bias = (np.concatenate(tensors) for tensors in zip(*parts, strict=True))
        joined = self._product(hidden, weight, bias, f"{name}.key_proj")
        joined = graph("Transpose", graph("Reshape", joined, [-1, 3, HEADS, HEAD_WIDTH]), perm=[1, 2, 0, 3])
        query, key, value = (graph("Gather", joined, np.array(index)) for index in range(3))

        query_to_key, key_to_query = self._query_to_key, self._key_to_query
        if first_only:
            query, query_to_key = (graph("Slice", rows, [0], [1], [1]) for rows in (query, query_to_key))
            key_to_query = graph("Slice", key_to_query, [0], [1], [2])
        by_content = graph("MatMul", query, graph("Transpose", key, perm=[0, 2, 1]))
        from_query = self._by_position(query, f"{name}.key_proj", 1, query_to_key)
        from_key = self._by_position(key, f"{name}.query_proj", ATTENTION_SCALE, key_to_query)
        scores = graph("Add", graph("Add", by_content, from_query), graph("Transpose", from_key, perm=[0, 2, 1]))
        attended = graph("Transpose", graph("MatMul", graph("Softmax", scores), value), perm=[1, 0, 2])
        return graph("Reshape", attended, [-1, HEADS * HEAD_WIDTH])

    def _by_position(self, tokens: str, name: str, scale: float, places: str) -> str:
        graph, table = self._graph, self._weights.positions(name) * scale
        used = graph("Slice", table.reshape(-1, HEADS, HEAD_WIDTH).transpose(1, 2, 0), *self._used, [2])
        return graph("GatherElements", graph("MatMul", tokens, used), places, axis=2)

    def _dense(self, rows: str, name: str) -> str:
        return self._product(rows, *self._weights.tuned(name), name)

    def _product(self, rows: str, weight: Array, bias: Array, name: str) -> str:
        # Where the feed-forward block narrows again, a few tokens' inputs dwarf those of all others.
        narrows = weight.shape[1] > weight.shape[0]
        return dense(self._graph, rows, weight, bias, self._weights[f"{name}.peak"], scale_each_row=narrows)
