"""SmolLM2-135M in int8, used only to say how likely a text is."""

from collections.abc import Sequence
from typing import Any

import ctranslate2
import numpy as np
from cachetools import LRUCache
from ctranslate2 import specs

from coach.engines.batching import Lanes, filled
from coach.engines.cache import ModelCache, Workshop
from coach.engines.convert.outliers import NORM_EPSILON, SAMPLE, level_decoder
from coach.engines.convert.weights import Weights
from coach.engines.published import SMOLLM2, TOKENIZER_FILE, read_tokenizer, save_int8

VERIFIER_ENTRY = f"smollm2-135m-verifier-{SMOLLM2.revision[:12]}-v2"
_BOUNDARY, _BOUNDARY_ID = "<|endoftext|>", 0
_HEADS, _SHARED_HEADS, _ROTARY_BASE = 9, 3, 100_000
_MOST_TOKENS = 96
_BATCH_TOKENS = 48  # each has 0.2 MB of logits, and finding room for more costs what a larger batch saves
_LENGTH_STEP = 8  # each call costs as much as some 30 tokens do
_REMEMBERED_TEXTS = 1024  # an edit that was turned down is proposed again in every pass


class Verifier:
    def __init__(self, cache: ModelCache) -> None:
        folder = cache.entry(VERIFIER_ENTRY, _build)
        self._lanes = Lanes("verifier", _BATCH_TOKENS)
        self._generator = ctranslate2.Generator(
            str(folder), compute_type="int8", inter_threads=self._lanes.count, intra_threads=1
        )
        for _ in range(self._lanes.count):  # a lane's first batch takes five times as long, so it is not a learner's
            self._generator.score_batch([[_BOUNDARY] * _BATCH_TOKENS], asynchronous=True)
        self._tokenizer = read_tokenizer(folder / TOKENIZER_FILE)
        self._recent: LRUCache[str, float] = LRUCache(_REMEMBERED_TEXTS)

    def log_probabilities(self, texts: Sequence[str]) -> dict[str, float]:
        found = {text: self._recent[text] for text in texts if text in self._recent}
        distinct = [text for text in dict.fromkeys(texts) if text not in found]
        tokens = [[_BOUNDARY, *self._tokenizer.encode(text).tokens[:_MOST_TOKENS]] for text in distinct]
        rows = [filled(row, _BOUNDARY, _LENGTH_STEP) for row in tokens]
        for index, score in self._lanes.map(self._generator.score_batch, rows):
            found[distinct[index]] = sum(score.log_probs[: len(tokens[index]) - 1])
        self._recent.update(found)
        return found


def _build(shop: Workshop) -> None:
    weights = Weights(SMOLLM2.fetch_weights(shop))
    spec = specs.TransformerDecoderModelSpec.from_config(
        num_layers=30,
        num_heads=_HEADS,
        num_heads_kv=_SHARED_HEADS,
        activation=specs.Activation.SWISH,
        ffn_glu=True,
        rms_norm=True,
        rotary_dim=0,
        rotary_interleave=False,
        rotary_base=_ROTARY_BASE,
    )
    decoder = spec.decoder
    decoder.scale_embeddings = False
    decoder.embeddings.weight = decoder.projection.weight = weights["model.embed_tokens.weight"]
    decoder.layer_norm.gamma = weights["model.norm.weight"]
    for index, layer in enumerate(decoder.layer):
        _fill_layer(layer, f"model.layers.{index}", weights)
    spec.config.bos_token = spec.config.eos_token = spec.config.unk_token = _BOUNDARY
    spec.config.layer_norm_epsilon = NORM_EPSILON
    tokenizer = SMOLLM2.fetch_tokenizer(shop)
    sample = read_tokenizer(tokenizer).encode(SAMPLE).ids
    level_decoder(decoder, _HEADS, _SHARED_HEADS, _ROTARY_BASE, [_BOUNDARY_ID, *sample])
    save_int8(spec, tokenizer, shop.output)


def _fill_layer(layer: Any, prefix: str, weights: Weights) -> None:
    attention, ffn = layer.self_attention, layer.ffn
    attention.layer_norm.gamma = weights[f"{prefix}.input_layernorm.weight"]
    attention.linear[0].weight = np.concatenate([weights[f"{prefix}.self_attn.{part}_proj.weight"] for part in "qkv"])
    attention.linear[1].weight = weights[f"{prefix}.self_attn.o_proj.weight"]
    ffn.layer_norm.gamma = weights[f"{prefix}.post_attention_layernorm.weight"]
    ffn.linear_0.weight = weights[f"{prefix}.mlp.gate_proj.weight"]
    ffn.linear_0_noact.weight = weights[f"{prefix}.mlp.up_proj.weight"]
    ffn.linear_1.weight = weights[f"{prefix}.mlp.down_proj.weight"]
