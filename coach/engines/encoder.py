"""The tagging model: RoBERTa's first layers in int8 with our adapter merged in, and our head on top."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from cachetools import LRUCache
from ctranslate2 import specs
from numpy.typing import NDArray

from coach.engines.batching import Lanes, filled
from coach.engines.cache import ModelCache, Workshop
from coach.engines.convert.outliers import NORM_EPSILON, SAMPLE, centre_encoder
from coach.engines.convert.weights import Weights
from coach.engines.published import ROBERTA, TOKENIZER_FILE, read_tokenizer, save_int8

Array = NDArray[np.float32]

LAYERS = 10
HEADS = 12
WIDTH = 768
PAD_ID = 1
# Our name for each linear map of a layer → the published maps that are stacked to make it.
LINEAR_MAPS = {
    "attend": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "mix": ("attention.output.dense",),
    "grow": ("intermediate.dense",),
    "shrink": ("output.dense",),
}
_START_ID, _END_ID = 0, 2
_FIRST_POSITION = 2
_TOKENS_A_WORD = 5  # bounds the work that an address or a run of Chinese can cause
_LETTERS_A_WORD = 32
_LENGTH_STEP = 16  # the runtime skips padding in all but attention
_FILLER = -1  # not PAD_ID, which a learner can type
_CACHED_WORDS = 20_000
_REMEMBERED_TEXTS = 256  # a later pass over a long message finds most of its windows unchanged


class Pieces:
    """Words to token ids."""

    def __init__(self, tokenizer_file: Path) -> None:
        tokenizer = read_tokenizer(tokenizer_file)
        self._ids = lru_cache(_CACHED_WORDS)(lambda word: tokenizer.encode(word, add_special_tokens=False).ids)

    def encode(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """The ids, and where each word starts among them."""
        ids, starts = [_START_ID], []
        for word in words:
            starts.append(len(ids))
            ids += self._ids(word[:_LETTERS_A_WORD])[:_TOKENS_A_WORD]
        return [*ids, _END_ID], starts


class TagModel:
    def __init__(self, cache: ModelCache, adapter: Path) -> None:
        folder = cache.entry(encoder_entry(adapter), partial(_build, adapter))
        self._lanes = Lanes("encoder")
        self._encoder = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=self._lanes.count, intra_threads=1
        )
        self._pieces = Pieces(folder / TOKENIZER_FILE)
        self._recent: LRUCache[tuple[str, ...], Array] = LRUCache(_REMEMBERED_TEXTS)
        ours = Weights(adapter)
        self._hidden, self._output = ((ours[f"{name}.weight"].T, ours[f"{name}.bias"]) for name in ("hidden", "output"))

    def predict(self, texts: Sequence[Sequence[str]]) -> list[Array]:
        """For each list of words, the log-probability of every tag at every word."""
        keys = [tuple(words) for words in texts]
        found = {key: self._recent[key] for key in keys if key in self._recent}
        new = [key for key in dict.fromkeys(keys) if key not in found]
        encoded = [self._pieces.encode(words) for words in new]
        for index, states in self._lanes.map(self._states, [filled(ids, _FILLER, _LENGTH_STEP) for ids, _ in encoded]):
            found[new[index]] = self._recent[new[index]] = self._head(states, np.array(encoded[index][1]))
        return [found[key] for key in keys]

    def _states(self, batch: list[list[int]]) -> Array:
        rows = np.array(batch, np.int32)
        ids, lengths = np.where(rows == _FILLER, PAD_ID, rows), np.sum(rows != _FILLER, axis=1, dtype=np.int32)
        view = ctranslate2.StorageView.from_array
        return np.asarray(self._encoder.forward_batch(view(ids), view(lengths)).last_hidden_state)

    def _head(self, states: Array, starts: NDArray[np.int_]) -> Array:
        both_sides = np.concatenate([states[starts - 1], states[starts]], axis=1)
        hidden = np.maximum(both_sides @ self._hidden[0] + self._hidden[1], 0)
        logits = hidden @ self._output[0] + self._output[1]
        logits -= logits.max(axis=1, keepdims=True)
        return np.asarray(logits - np.log(np.exp(logits).sum(axis=1, keepdims=True)), dtype=np.float32)


def encoder_entry(adapter: Path) -> str:
    return f"roberta-tagger-{hashlib.sha256(adapter.read_bytes()).hexdigest()[:12]}-v2"


def input_tables(weights: Weights) -> tuple[Array, Array, Array, Array]:
    """Token vectors, position vectors (with the one segment vector added in), and their norm's scale and shift."""
    tokens, positions, segments, scale, shift = (
        weights[f"roberta.embeddings.{name}"]
        for name in (
            "word_embeddings.weight",
            "position_embeddings.weight",
            "token_type_embeddings.weight",
            "LayerNorm.weight",
            "LayerNorm.bias",
        )
    )
    return tokens, positions[_FIRST_POSITION:] + segments[0], scale, shift


def linear_map(weights: Weights, layer: int, name: str) -> tuple[Array, Array]:
    parts = [f"roberta.encoder.layer.{layer}.{part}" for part in LINEAR_MAPS[name]]
    weight, bias = (np.concatenate([weights[f"{part}.{kind}"] for part in parts]) for kind in ("weight", "bias"))
    return weight, bias


def layer_norm(weights: Weights, layer: int, after: str) -> tuple[Array, Array]:
    norm = f"roberta.encoder.layer.{layer}.{LINEAR_MAPS[after][0].replace('dense', 'LayerNorm')}"
    return weights[f"{norm}.weight"], weights[f"{norm}.bias"]


def _build(adapter: Path, shop: Workshop) -> None:
    weights, ours = Weights(ROBERTA.fetch_weights(shop)), Weights(adapter)
    encoder = specs.TransformerEncoderSpec(
        LAYERS, HEADS, pre_norm=False, activation=specs.Activation.GELU, layernorm_embedding=True
    )
    encoder.scale_embeddings = False
    norm = encoder.layernorm_embedding
    encoder.embeddings[0].weight, encoder.position_encodings.encodings, norm.gamma, norm.beta = input_tables(weights)
    for index, layer in enumerate(encoder.layer):
        _fill_layer(layer, index, weights, ours)
    tokenizer = ROBERTA.fetch_tokenizer(shop)
    centre_encoder(encoder, HEADS, read_tokenizer(tokenizer).encode(SAMPLE).ids)
    spec = specs.TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = NORM_EPSILON
    save_int8(spec, tokenizer, shop.output)


def _fill_layer(layer: Any, index: int, weights: Weights, ours: Weights) -> None:
    attention, ffn = layer.self_attention, layer.ffn
    for name, linear in zip(LINEAR_MAPS, (*attention.linear, ffn.linear_0, ffn.linear_1), strict=True):
        linear.weight, linear.bias = linear_map(weights, index, name)
        if f"layers.{index}.{name}.up" in ours.names():
            linear.weight += ours[f"layers.{index}.{name}.up"] @ ours[f"layers.{index}.{name}.down"]
    attention.layer_norm.gamma, attention.layer_norm.beta = layer_norm(weights, index, "mix")
    ffn.layer_norm.gamma, ffn.layer_norm.beta = layer_norm(weights, index, "shrink")
