"""Convert Whisper's published weights, once, to CTranslate2's int8."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs

from coach.engines.cache import ModelCache, Workshop
from coach.engines.convert.weights import Weights
from coach.engines.published import TOKENIZER_FILE, Published, save_int8
from domain.errors import SetupError

_TOKENIZER_SHA256 = "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566"
_HEAD_WIDTH = 64  # in every size of Whisper
_LANGUAGE_TOKENS = range(50259, 50358)
_SUPPRESSED_AT_START = (220, 50257)  # a blank, and the end


@dataclass(frozen=True)
class WhisperSize:
    published: Published
    download_mb: int

    @property
    def entry(self) -> str:
        return f"{self.published.repo.rpartition('/')[2]}-{self.published.revision[:12]}"


def _size(name: str, revision: str, sha256: str, download_mb: int) -> WhisperSize:
    return WhisperSize(Published(f"openai/whisper-{name}", revision, sha256, _TOKENIZER_SHA256), download_mb)


WHISPER_SIZES = {
    size.published.repo: size
    for size in (
        _size(
            "tiny",
            "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
            "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
            150,
        ),
        _size(
            "base",
            "e37978b90ca9030d5170a5c07aadb050351a65bb",
            "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
            290,
        ),
        _size(
            "small",
            "973afd24965f72e36ca33b3055d56a652f456b4d",
            "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b",
            970,
        ),
    )
}


def whisper_download_mb(cache: ModelCache, name: str) -> int:
    size = WHISPER_SIZES.get(name)
    return size.download_mb if size and not cache.has(size.entry) else 0


def whisper_folder(cache: ModelCache, name: str) -> Path:
    """Return a converted Whisper's folder. `name` is a pinned size, converted on first use, or such a folder."""
    if size := WHISPER_SIZES.get(name):
        return cache.entry(size.entry, lambda shop: _build(size.published, shop))
    check_whisper_name(name)
    return Path(name)


def check_whisper_name(name: str) -> None:
    if name not in WHISPER_SIZES and not _is_converted(name):
        raise SetupError(
            f"设置 PEILIAN_SPEECH_MODEL 不对：应是 {'、'.join(WHISPER_SIZES)} 之一，"
            f"或一个装有 CTranslate2 版 Whisper（model.bin 和 {TOKENIZER_FILE}）的文件夹。"
        )


def _is_converted(folder: str) -> bool:
    return all(Path(folder, name).is_file() for name in ("model.bin", TOKENIZER_FILE))


def _build(published: Published, shop: Workshop) -> None:
    weights = Weights(published.fetch_weights(shop))
    layers = sum(bool(re.fullmatch(r"model\.encoder\.layers\.\d+\.fc1\.bias", name)) for name in weights.names())
    heads = len(weights["model.encoder.layer_norm.bias"]) // _HEAD_WIDTH
    spec = specs.WhisperSpec(layers, heads, layers, heads)
    encoder, decoder = spec.encoder, spec.decoder
    _fill_linear(encoder.conv1, weights, "model.encoder.conv1")
    _fill_linear(encoder.conv2, weights, "model.encoder.conv2")
    decoder.embeddings.weight = decoder.projection.weight = weights["model.decoder.embed_tokens.weight"]
    for half, prefix in ((encoder, "model.encoder"), (decoder, "model.decoder")):
        half.position_encodings.encodings = weights[f"{prefix}.embed_positions.weight"]
        _fill_norm(half.layer_norm, weights, f"{prefix}.layer_norm")
        for index, layer in enumerate(half.layer):
            _fill_layer(layer, weights, f"{prefix}.layers.{index}")
    spec.config.lang_ids = list(_LANGUAGE_TOKENS)
    spec.config.suppress_ids, spec.config.suppress_ids_begin = [], list(_SUPPRESSED_AT_START)
    spec.config.alignment_heads = []  # only word timestamps need them
    save_int8(spec, published.fetch_tokenizer(shop), shop.output)


def _fill_layer(layer: Any, weights: Weights, prefix: str) -> None:
    attentions: list[tuple[Any, str, Sequence[Sequence[str]]]] = [
        (layer.self_attention, f"{prefix}.self_attn", ("qkv", ["out"]))
    ]
    if hasattr(layer, "attention"):
        attentions.append((layer.attention, f"{prefix}.encoder_attn", ("q", "kv", ["out"])))
    for attention, name, fused in attentions:
        _fill_norm(attention.layer_norm, weights, f"{name}_layer_norm")
        for linear, parts in zip(attention.linear, fused, strict=True):
            _fill_linear(linear, weights, *(f"{name}.{part}_proj" for part in parts))
    _fill_norm(layer.ffn.layer_norm, weights, f"{prefix}.final_layer_norm")
    _fill_linear(layer.ffn.linear_0, weights, f"{prefix}.fc1")
    _fill_linear(layer.ffn.linear_1, weights, f"{prefix}.fc2")


def _fill_linear(linear: Any, weights: Weights, *names: str) -> None:
    """From one map, or several that are applied together. The keys' has no bias."""
    matrices = [weights[f"{name}.weight"] for name in names]
    biases = [
        np.zeros(len(matrix), np.float32) if name.endswith("k_proj") else weights[f"{name}.bias"]
        for name, matrix in zip(names, matrices, strict=True)
    ]
    linear.weight, linear.bias = np.concatenate(matrices), np.concatenate(biases)


def _fill_norm(norm: Any, weights: Weights, name: str) -> None:
    norm.gamma, norm.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]
