"""Writes a network as an ONNX graph, with no PyTorch."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

RUNTIME = "com.microsoft"  # onnxruntime's own operators
_LARGEST_WEIGHT = 63  # with all 8 bits, AVX2's products overflow


class Graph:
    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """Adds a node, and gives the name of its result. An input is the name of a result, or else a constant."""
        from onnx import helper

        names = [one if isinstance(one, str) else self._constant(one) for one in inputs]
        result = f"result{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def save(self, file: Path, inputs: Mapping[str, tuple[type, list[int | str]]], outputs: Sequence[str]) -> None:
        """Write the graph to an ONNX file. Each input has its NumPy type and its shape. The outputs are float32."""
        import onnx
        from onnx import helper

        given = [
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), shape)
            for name, (kind, shape) in inputs.items()
        ]
        made = [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs]
        whole = helper.make_graph(self._nodes, file.stem, given, made, self._constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME, 1)]
        onnx.save(helper.make_model(whole, ir_version=9, opset_imports=versions), file)

    def _constant(self, value: Any) -> str:
        from onnx import numpy_helper

        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(value), name))
        return name


def in_int8(rows: NDArray[np.float32], largest: int = _LARGEST_WEIGHT) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Quantise each row to int8. Returns the rows, and the scale of each."""
    scales = np.abs(rows).max(axis=1) / largest
    return np.round(rows / scales[:, None]).astype(np.int8), scales
