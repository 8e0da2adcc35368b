"""Writes an ONNX graph one operator at a time, and its weights straight to a file beside it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

Array = NDArray[Any]
Value = str | Array | list[int]
"""An operator's input: the name of an earlier result, or a constant."""

_RUNTIME_DOMAIN = "com.microsoft"
_RUNTIME_OPERATORS = {"DynamicQuantizeMatMul"}
_INLINE_BYTES = 4096
_ALIGNMENT = 1 << 16  # Windows maps a file in units of this size.


class Graph:
    def __init__(self, weights: BinaryIO) -> None:
        self._weights = weights
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def __call__(self, operator: str, *inputs: Value, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(np.asarray(value)) for value in inputs]
        result = f"{operator}{len(self._nodes)}"
        domain = _RUNTIME_DOMAIN if operator in _RUNTIME_OPERATORS else None
        self._nodes.append(helper.make_node(operator, names, [result], domain=domain, **attributes))
        return result

    def save(self, path: Path, inputs: Mapping[str, tuple[type, int]], output: str) -> None:
        """`inputs` gives each one's type and number of dimensions."""
        declared = [
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), [None] * rank)
            for name, (kind, rank) in inputs.items()
        ]
        result = helper.make_tensor_value_info(output, TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, path.stem, declared, [result], self._constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
        path.write_bytes(helper.make_model(graph, opset_imports=versions, ir_version=10).SerializeToString())

    def _constant(self, array: Array) -> str:
        name = f"constant{len(self._constants)}"
        if array.nbytes <= _INLINE_BYTES:
            self._constants.append(numpy_helper.from_array(array, name))
            return name
        self._weights.write(bytes(-self._weights.tell() % _ALIGNMENT))
        place = {"location": Path(self._weights.name).name, "offset": self._weights.tell(), "length": array.nbytes}
        self._weights.write(array.tobytes())
        tensor = TensorProto(name=name, dims=array.shape, data_type=helper.np_dtype_to_tensor_dtype(array.dtype))
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._constants.append(tensor)
        return name
