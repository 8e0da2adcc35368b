"""A dense layer in 8-bit arithmetic that stays close to the exact one, on every CPU."""

from functools import reduce

import numpy as np

from multilo_ls.models.ondevice.graph import Array, Graph

# With larger weights, x86 CPUs without VNNI overflow their 16-bit sums and give other answers.
_LARGEST_WEIGHT = 64
_MIXED_CHANNELS = 32
_HADAMARD = (reduce(np.kron, [np.array([[1, 1], [1, -1]])] * 5) / np.sqrt(_MIXED_CHANNELS)).astype(np.float32)


def dense(graph: Graph, rows: str, weight: Array, bias: Array, peak: Array, *, scale_each_row: bool = False) -> str:
    """`rows @ weight.T + bias`, where `peak` is the largest input to expect on each channel.

    A few of DeBERTa's channels are far larger than the rest, which rounding would flatten. So half of each channel's
    size moves into the weights, and a rotation spreads what is left over its neighbours. Neither changes the product.
    """
    outputs, inputs = weight.shape
    balance = np.sqrt(np.maximum(peak, 0.01) / np.abs(weight).max(0))
    weight = ((weight * balance).reshape(-1, _MIXED_CHANNELS) @ _HADAMARD).reshape(outputs, inputs).T
    step = np.abs(weight).max(0) / _LARGEST_WEIGHT
    rounded = np.round(weight / step).astype(np.int8)

    rows = graph("Reshape", graph("Mul", rows, 1 / balance), [-1, _MIXED_CHANNELS])
    rows = graph("Reshape", graph("MatMul", rows, _HADAMARD), [-1, inputs])
    if not scale_each_row:
        return graph("DynamicQuantizeMatMul", rows, rounded, step, "", bias)
    size = graph("ReduceMax", graph("Abs", rows), [1])
    product = graph("DynamicQuantizeMatMul", graph("Div", rows, size), rounded, step)
    return graph("Add", graph("Mul", product, size), bias)
