"""A small multilingual encoder that says how well a Chinese gloss fits a word in an English sentence."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from ctranslate2 import specs
from numpy.typing import NDArray

from coach.engines.cache import ModelCache, Workshop
from coach.engines.convert.weights import Weights
from coach.engines.published import TOKENIZER_FILE, Published, read_tokenizer, save_int8

Array = NDArray[np.float32]

MINILM = Published(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
)
MEANING_ENTRY = f"minilm-meaning-{MINILM.revision[:8]}-v1"
_LAYERS, _HEADS, _NORM_EPSILON = 12, 12, 1e-12
_MOST_TOKENS = 128
_CONTEXT_CHARACTERS = 100  # on each side of the word
_REMEMBERED_TEXTS = 2000
# Pieces of other scripts are dropped, which leaves 100,000 of the 250,000.
_ENGLISH_OR_CHINESE = re.compile(r"[▁!-~‐-…\u3000-\u303f\u4e00-\u9fff]+")


class MeaningModel:
    """Blocking, and safe to share between threads."""

    def __init__(self, cache: ModelCache) -> None:
        folder = fetch_meaning_model(cache)
        self._encoder = ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=1)
        self._tokenizer = read_tokenizer(folder / TOKENIZER_FILE)
        self._whole = lru_cache(_REMEMBERED_TEXTS)(lambda text: _unit(self._read(text)[0].mean(axis=0)))

    def fits(self, sentence: str, word: tuple[int, int], glosses: Sequence[str]) -> list[float]:
        """How near each gloss is to the sentence and to the word in that range, less a little for the bare word."""
        cut = max(word[0] - _CONTEXT_CHARACTERS, 0)
        start, end = word[0] - cut, word[1] - cut
        context = sentence[cut : word[1] + _CONTEXT_CHARACTERS]
        states, ranges = self._read(context)
        own = [index for index, (first, last) in enumerate(ranges) if first < end and last > start] or [0]
        target = _unit(states[own].mean(axis=0)) + 2 * _unit(states.mean(axis=0)) - self._whole(context[start:end]) / 2
        return [float(self._whole(gloss) @ target) / 3 for gloss in glosses]

    def _read(self, text: str) -> tuple[Array, list[tuple[int, int]]]:
        """A state for each token, and the token's range in the text."""
        encoded = self._tokenizer.encode(text.encode(errors="replace").decode())  # it refuses half an emoji
        return np.asarray(self._encoder.forward_batch([encoded.ids]).last_hidden_state)[0], encoded.offsets


def _unit(vector: Array) -> Array:
    return vector / np.linalg.norm(vector)


def fetch_meaning_model(cache: ModelCache) -> Path:
    return cache.entry(MEANING_ENTRY, _build, supersedes="minilm-meaning-*")


def _build(shop: Workshop) -> None:
    tokenizer = json.loads(MINILM.fetch_tokenizer(shop).read_text("utf-8"))
    pieces = tokenizer["model"]["vocab"]
    kept = [index for index, (piece, _) in enumerate(pieces) if _ENGLISH_OR_CHINESE.fullmatch(piece)]
    tokenizer["model"]["vocab"] = [pieces[index] for index in kept]
    tokenizer["added_tokens"] = [token for token in tokenizer["added_tokens"] if token["id"] < len(kept)]
    tokenizer["truncation"]["max_length"], tokenizer["padding"] = _MOST_TOKENS, None
    smaller = shop.downloads / TOKENIZER_FILE
    smaller.write_text(json.dumps(tokenizer), "utf-8")
    spec = specs.TransformerEncoderModelSpec(_encoder(Weights(MINILM.fetch_weights(shop)), kept))
    spec.config.layer_norm_epsilon = _NORM_EPSILON
    save_int8(spec, smaller, shop.output)


def _encoder(weights: Weights, kept_pieces: list[int]) -> Any:
    def both(name: str) -> tuple[Array, Array]:
        return weights[f"{name}.weight"], weights[f"{name}.bias"]

    encoder = specs.TransformerEncoderSpec(
        _LAYERS, _HEADS, pre_norm=False, activation=specs.Activation.GELU, layernorm_embedding=True
    )
    encoder.scale_embeddings = False
    words, positions, segments = (
        weights[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
    )
    encoder.embeddings[0].weight, encoder.position_encodings.encodings = words[kept_pieces], positions + segments[0]
    encoder.layernorm_embedding.gamma, encoder.layernorm_embedding.beta = both("embeddings.LayerNorm")
    for index, layer in enumerate(encoder.layer):
        at, attention, ffn = f"encoder.layer.{index}", layer.self_attention, layer.ffn
        stacked = zip(*(both(f"{at}.attention.self.{name}") for name in ("query", "key", "value")), strict=True)
        attention.linear[0].weight, attention.linear[0].bias = map(np.concatenate, stacked)
        attention.linear[1].weight, attention.linear[1].bias = both(f"{at}.attention.output.dense")
        attention.layer_norm.gamma, attention.layer_norm.beta = both(f"{at}.attention.output.LayerNorm")
        ffn.linear_0.weight, ffn.linear_0.bias = both(f"{at}.intermediate.dense")
        ffn.linear_1.weight, ffn.linear_1.bias = both(f"{at}.output.dense")
        ffn.layer_norm.gamma, ffn.layer_norm.beta = both(f"{at}.output.LayerNorm")
    return encoder
