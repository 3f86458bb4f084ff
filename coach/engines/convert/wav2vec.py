"""Convert wav2vec 2.0's published weights, once, to an ONNX graph.

CTranslate2 runs only the large model's layout. The transformer's maps are int8; the convolutions stay float32, since
in int8 they garble the words.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from coach.engines.cache import ModelCache, Workshop
from coach.engines.convert.graph import RUNTIME, Graph, in_int8
from coach.engines.convert.weights import Weights
from coach.engines.wav2vec import STATE_LAYERS

_REPO, _REVISION = "facebook/wav2vec2-base-960h", "22aad52d435eb6dbaf354bdad9b0da84ce7d6156"
_SHA256 = "8aa76ab2243c81747a1f832954586bc566090c83a0ac167df6f31f0fa917d74a"
WAV2VEC_ENTRY = f"wav2vec2-base-960h-{_REVISION[:12]}"
WAV2VEC_DOWNLOAD_MB = 380
_GRAPH_FILE = "model.onnx"
_CONVOLUTIONS, _LAYERS, _HEADS, _POSITION_GROUPS = 7, 12, 12, 16
_TO_THE_END = 2**62


def wav2vec_graph(cache: ModelCache) -> Path:
    def make(shop: Workshop) -> None:
        weights = Weights(shop.fetch_from_hub(_REPO, "model.safetensors", _REVISION, _SHA256))
        _write(_Graph(weights), shop.output / _GRAPH_FILE)

    return cache.entry(WAV2VEC_ENTRY, make) / _GRAPH_FILE


class _Graph(Graph):
    """Each method adds nodes, and gives the name of their result."""

    def __init__(self, weights: Weights) -> None:
        super().__init__()
        self.weights = weights

    def linear(self, x: str, name: str) -> str:
        weight, bias = self.weight_and_bias(name)
        return self.op("Add", self.op("MatMul", x, weight.T), bias)

    def int8_linear(self, x: str, name: str) -> str:
        weight, bias = self.weight_and_bias(name)
        rounded, scales = in_int8(weight)
        return self.op("DynamicQuantizeMatMul", x, rounded.T, scales, "", bias, domain=RUNTIME)

    def norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, *self.weight_and_bias(name))

    def swap_time_and_channels(self, x: str) -> str:
        return self.op("Transpose", x, perm=[0, 2, 1])

    def weight_and_bias(self, name: str) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]


def _write(graph: _Graph, file: Path) -> None:
    states = [_with_positions(graph, _sound_features(graph, "samples"))]
    for index in range(_LAYERS):
        states.append(_layer(graph, states[-1], f"wav2vec2.encoder.layers.{index}"))
    letters = graph.op("LogSoftmax", graph.linear(states[-1], "lm_head"))
    kept = graph.op("Concat", *(states[layer] for layer in STATE_LAYERS), axis=0)
    graph.save(file, {"samples": (np.float32, [1, 1, "count"])}, [letters, kept])


def _sound_features(graph: _Graph, samples: str) -> str:
    op, prefix = graph.op, "wav2vec2.feature_extractor.conv_layers"
    x = op("Conv", samples, graph.weights[f"{prefix}.0.conv.weight"], strides=[5])
    x = op("Gelu", op("InstanceNormalization", x, *graph.weight_and_bias(f"{prefix}.0.layer_norm")))
    x = graph.swap_time_and_channels(x)
    for index in range(1, _CONVOLUTIONS):  # each of stride 2, as one product with the frames under its kernel
        weight = graph.weights[f"{prefix}.{index}.conv.weight"]
        width = weight.shape[2]
        under = [op("Slice", x, [tap], [tap - width + 1 or _TO_THE_END], [1], [2]) for tap in range(width)]
        x = op("Gelu", op("MatMul", op("Concat", *under, axis=2), weight.T.reshape(-1, len(weight))))
    prefix = "wav2vec2.feature_projection"
    return graph.linear(graph.norm(x, f"{prefix}.layer_norm"), f"{prefix}.projection")


def _with_positions(graph: _Graph, x: str) -> str:
    parts = ("weight_g", "weight_v", "bias")
    length, direction, bias = (graph.weights[f"wav2vec2.encoder.pos_conv_embed.conv.{part}"] for part in parts)
    weight = length * direction / np.sqrt((direction**2).sum(axis=(0, 1), keepdims=True))
    half = weight.shape[2] // 2
    positions = graph.op(
        "Conv", graph.swap_time_and_channels(x), weight, bias, group=_POSITION_GROUPS, pads=[half, half - 1]
    )
    summed = graph.op("Add", x, graph.swap_time_and_channels(graph.op("Gelu", positions)))
    return graph.norm(summed, "wav2vec2.encoder.layer_norm")


def _layer(graph: _Graph, x: str, prefix: str) -> str:
    op, linear = graph.op, graph.int8_linear
    parts = (linear(x, f"{prefix}.attention.{part}_proj") for part in "qkv")
    attended = op("MultiHeadAttention", *parts, num_heads=_HEADS, domain=RUNTIME)
    x = graph.norm(op("Add", x, linear(attended, f"{prefix}.attention.out_proj")), f"{prefix}.layer_norm")
    grown = op("Gelu", linear(x, f"{prefix}.feed_forward.intermediate_dense"))
    return graph.norm(op("Add", x, linear(grown, f"{prefix}.feed_forward.output_dense")), f"{prefix}.final_layer_norm")
