"""The tagging model: RoBERTa's first layers in int8 with our changes added, and our head on top."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from cachetools import LRUCache
from ctranslate2 import specs
from numpy.typing import NDArray

from coach.engines.batching import Lanes
from coach.engines.cache import ModelCache, Workshop
from coach.engines.convert.outliers import SAMPLE, centre_encoder
from coach.engines.convert.weights import Weights
from coach.engines.encoder_runtime import FASTEST, HEADS, Runtime
from coach.engines.published import ROBERTA, TOKENIZER_FILE, read_tokenizer

Array = NDArray[np.float32]
Text = tuple[tuple[str, ...], tuple[str, ...]]  # its words, and those of the turn before

LEVELS = 16  # a weight's change ships in four bits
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
_CACHED_WORDS = 20_000
_REMEMBERED_TEXTS = 256  # a later pass over a long message finds most of its windows unchanged


class Pieces:
    """Words to token ids."""

    def __init__(self, tokenizer_file: Path) -> None:
        tokenizer = read_tokenizer(tokenizer_file)
        self._ids = lru_cache(_CACHED_WORDS)(lambda word: tokenizer.encode(word, add_special_tokens=False).ids)

    def encode(self, words: Sequence[str], before: Sequence[str] = ()) -> tuple[list[int], list[int]]:
        """The ids of the turn before and of the words, and where each of the words starts among them."""
        ids, starts = [_START_ID], []
        if before:
            ids += [*(piece for word in before for piece in self._of(word)), _END_ID]
        for word in words:
            starts.append(len(ids))
            ids += self._of(word)
        return [*ids, _END_ID], starts

    def _of(self, word: str) -> list[int]:
        return list(self._ids(word[:_LETTERS_A_WORD])[:_TOKENS_A_WORD])


@dataclass(frozen=True)
class Prediction:
    """For each word, the log-odds that it is wrong, and the features from which its tag is read."""

    odds: Array
    features: Array


class TagModel:
    def __init__(self, cache: ModelCache, adapter: Path, runtime: Runtime = FASTEST) -> None:
        folder = converted(cache, adapter, runtime)
        self._lanes = Lanes("encoder")
        self._layers = runtime.load(folder, self._lanes.count)
        self._pieces = Pieces(folder / TOKENIZER_FILE)
        self._recent: LRUCache[Text, Prediction] = LRUCache(_REMEMBERED_TEXTS)
        ours = Weights(adapter)
        self.tags = tuple(ours.metadata()["tags"].split("\n"))
        self._hidden, self._doubt, self._output = (
            (ours[f"{name}.weight"].T, ours[f"{name}.bias"]) for name in ("hidden", "doubt", "output")
        )

    def predict(self, texts: Sequence[Text]) -> list[Prediction]:
        found = {text: self._recent[text] for text in texts if text in self._recent}
        new = [text for text in dict.fromkeys(texts) if text not in found]
        encoded = [self._pieces.encode(*text) for text in new]
        for index, states in self._lanes.map(self._layers, [ids for ids, _ in encoded]):
            found[new[index]] = self._recent[new[index]] = self._head(states, np.array(encoded[index][1]))
        return [found[text] for text in texts]

    def shares(self, features: Array) -> Array:
        """For one word, the probability of each of `tags`, given that it is wrong."""
        logits = features @ self._output[0] + self._output[1]
        weights = np.exp(logits - logits.max())
        return np.asarray(weights / weights.sum(), dtype=np.float32)

    def _head(self, states: Array, starts: NDArray[np.int_]) -> Prediction:
        both_sides = np.concatenate([states[starts - 1], states[starts]], axis=1)
        features = np.maximum(both_sides @ self._hidden[0] + self._hidden[1], 0)
        return Prediction((features @ self._doubt[0] + self._doubt[1])[:, 0], features)


def converted(cache: ModelCache, adapter: Path, runtime: Runtime) -> Path:
    """The folder of the int8 layers, made from the published weights and the adapter if the cache lacks it."""
    return cache.entry(
        encoder_entry(adapter, runtime), partial(_build, adapter, runtime), supersedes="roberta-tagger-*"
    )


def encoder_entry(adapter: Path, runtime: Runtime = FASTEST) -> str:
    return f"roberta-tagger-{hashlib.sha256(adapter.read_bytes()).hexdigest()[:12]}-{runtime.name}"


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


def _build(adapter: Path, runtime: Runtime, shop: Workshop) -> None:
    weights, ours = Weights(ROBERTA.fetch_weights(shop)), Weights(adapter)
    layers = sum(name.endswith(".attend.bias") for name in ours.names())
    encoder = specs.TransformerEncoderSpec(
        layers, HEADS, pre_norm=False, activation=specs.Activation.GELU, layernorm_embedding=True
    )
    encoder.scale_embeddings = False
    norm = encoder.layernorm_embedding
    encoder.embeddings[0].weight, encoder.position_encodings.encodings, norm.gamma, norm.beta = input_tables(weights)
    for index, layer in enumerate(encoder.layer):
        _fill_layer(layer, index, weights, ours)
    tokenizer = ROBERTA.fetch_tokenizer(shop)
    centre_encoder(encoder, HEADS, read_tokenizer(tokenizer).encode(SAMPLE).ids)
    runtime.save(encoder, tokenizer, shop.output)


def _fill_layer(layer: Any, index: int, weights: Weights, ours: Weights) -> None:
    attention, ffn = layer.self_attention, layer.ffn
    for name, linear in zip(LINEAR_MAPS, (*attention.linear, ffn.linear_0, ffn.linear_1), strict=True):
        prefix = f"layers.{index}.{name}"
        linear.weight, linear.bias = linear_map(weights, index, name)[0], ours[f"{prefix}.bias"]
        if f"{prefix}.change" in ours.names():
            linear.weight += _change(ours[f"{prefix}.change"], ours[f"{prefix}.step"])
    for name, norm in (("mix", attention.layer_norm), ("shrink", ffn.layer_norm)):
        norm.gamma, norm.beta = (ours[f"layers.{index}.{name}_norm.{part}"] for part in ("weight", "bias"))


def _change(pairs: Array, step: Array) -> Array:
    """What training added to a published matrix. A byte holds two weights' levels, and each row has its own step."""
    levels = np.stack(np.divmod(pairs, LEVELS), axis=-1).reshape(len(pairs), -1)
    return np.asarray((levels - (LEVELS - 1) / 2) * step, dtype=np.float32)
