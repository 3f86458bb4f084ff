"""Write a filled CTranslate2 spec of RoBERTa's layers as an int8 ONNX graph."""

from pathlib import Path
from typing import Any

import numpy as np

from coach.engines.convert.graph import RUNTIME, Graph, in_int8

_LARGEST = 127
_ZERO = np.uint8(128)
_TO_FLOAT = 1  # ONNX's number for float32


def write_encoder(encoder: Any, heads: int, file: Path) -> None:
    """Write the encoder to `file` as an ONNX graph. Its input is `ids`, rows of one length with no padding."""
    graph = Graph()
    states = _norm(graph, _embedded(graph, encoder), encoder.layernorm_embedding)
    for layer in encoder.layer:
        attention, ffn = layer.self_attention, layer.ffn
        stacked, width = _linear(graph, states, attention.linear[0]), len(attention.linear[1].bias)
        parts = [graph.op("Slice", stacked, [width * part], [width * (part + 1)], [2]) for part in range(3)]
        mixed = graph.op("MultiHeadAttention", *parts, num_heads=heads, domain=RUNTIME)
        states = _norm(graph, graph.op("Add", states, _linear(graph, mixed, attention.linear[1])), attention.layer_norm)
        grown = graph.op("Gelu", _linear(graph, states, ffn.linear_0))
        states = _norm(graph, graph.op("Add", states, _linear(graph, grown, ffn.linear_1)), ffn.layer_norm)
    graph.save(file, {"ids": (np.int32, ["texts", "tokens"])}, [states])


def _embedded(graph: Graph, encoder: Any) -> str:
    op, (table, scales) = graph.op, in_int8(encoder.embeddings[0].weight, _LARGEST)
    tokens = op("Mul", op("Cast", op("Gather", table, "ids"), to=_TO_FLOAT), op("Gather", scales[:, None], "ids"))
    return op("Add", tokens, op("Slice", encoder.position_encodings.encodings, [0], op("Shape", "ids", start=1), [0]))


def _linear(graph: Graph, states: str, linear: Any) -> str:
    """Each token is rounded on a scale of its own, so that its result does not depend on its batch."""
    op, (weight, scales) = graph.op, in_int8(linear.weight)
    largest = op("ReduceMax", op("Abs", states), [-1])
    rounded = op("QuantizeLinear", op("Div", states, largest), np.float32(1 / _LARGEST), _ZERO)
    product = op("MatMulIntegerToFloat", rounded, weight.T, np.float32(1 / _LARGEST), scales, _ZERO, domain=RUNTIME)
    return op("Add", op("Mul", product, largest), linear.bias)


def _norm(graph: Graph, states: str, norm: Any) -> str:
    return graph.op("LayerNormalization", states, norm.gamma, norm.beta)
