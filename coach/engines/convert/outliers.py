"""Rewrites a filled CTranslate2 spec so that it computes the same, and loses less in int8.

int8 scales each token's vector by its largest value. In both of the checker's models a few channels dwarf the rest,
which are then left only a few steps. One pass over a sample text, in NumPy, shows which channels those are.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]

SAMPLE = (
    "I usually get up at seven, but yesterday my alarm didn't ring and I missed the bus. "
    "what kind of movies do you like? i think the old ones are better lol "
    "She have been working in Shanghai for 3 years, and her boss want to give her more responsibility. "
    "Could you tell me how to improve my English pronounciation? It's really difficult for me!"
)
NORM_EPSILON = 1e-5
_SHARE_MOVED = 0.65  # of a channel's excess, from the values into the weights; 0.5 and 0.8 both lose more
_TINY = 1e-5


def centre_encoder(encoder: Any, heads: int, ids: Sequence[int]) -> None:
    """Move each norm's mean into the biases after it. This removes RoBERTa's large channels, which barely vary."""
    norm = encoder.layernorm_embedding
    states = _layer_norm(encoder.embeddings[0].weight[ids] + encoder.position_encodings.encodings[: len(ids)], norm)
    for layer in encoder.layer:
        attention, ffn = layer.self_attention, layer.ffn
        query, key, value = np.split(_by_head(_affine(attention.linear[0], states), 3 * heads), 3)
        mixed = _layer_norm(states + _affine(attention.linear[1], _attend(query, key, value)), attention.layer_norm)
        grown = _affine(ffn.linear_0, mixed)
        shrunk = _layer_norm(mixed + _affine(ffn.linear_1, _swish(1.702 * grown) / 1.702), ffn.layer_norm)  # ≈ GELU
        _move_mean(states, norm, *attention.linear)
        _move_mean(mixed, attention.layer_norm, ffn.linear_0, ffn.linear_1)
        states, norm = shrunk, ffn.layer_norm


def level_decoder(decoder: Any, heads: int, shared_heads: int, rotary_base: float, ids: Sequence[int]) -> None:
    """Shrinks a Llama's large channels where they are made, and enlarges the weights that read them."""
    states = decoder.embeddings.weight[ids]
    for layer in decoder.layer:
        attention, ffn = layer.self_attention, layer.ffn
        attended = _rms_norm(states, attention.layer_norm)
        parts = _by_head(attended @ attention.linear[0].weight.T, heads + 2 * shared_heads)
        query, (key, value) = parts[:heads], np.split(parts[heads:].repeat(heads // shared_heads, axis=0), 2)
        mixed = _attend(_rotate(query, rotary_base), _rotate(key, rotary_base), value, causal=True)
        states = states + mixed @ attention.linear[1].weight.T
        fed = _rms_norm(states, ffn.layer_norm)
        grown = _swish(fed @ ffn.linear_0.weight.T) * (fed @ ffn.linear_0_noact.weight.T)
        states = states + grown @ ffn.linear_1.weight.T
        attention.layer_norm.gamma /= _enlarge(attended, attention.linear[0])
        ffn.layer_norm.gamma /= _enlarge(fed, ffn.linear_0, ffn.linear_0_noact)
        ffn.linear_0_noact.weight /= _enlarge(grown, ffn.linear_1)[:, None]
    # What all rows share adds the same to every logit, which changes no probability.
    decoder.projection.weight = decoder.projection.weight - decoder.projection.weight.mean(axis=0)
    decoder.layer_norm.gamma /= _enlarge(_rms_norm(states, decoder.layer_norm), decoder.projection)


def _move_mean(states: Array, norm: Any, first: Any, last: Any) -> None:
    """`first` reads the norm's output, and that output is also added to `last`'s."""
    mean = states.mean(axis=0)
    norm.beta = norm.beta - mean
    first.bias = first.bias + first.weight @ mean
    last.bias = last.bias + mean


def _enlarge(states: Array, *readers: Any) -> Array:
    """Multiplies each channel's weights by the factor that it returns."""
    weights = np.concatenate([reader.weight for reader in readers])
    # The first token is unlike any other, and is scaled on its own.
    factors = _size(states[1:]) ** _SHARE_MOVED / _size(weights) ** (1 - _SHARE_MOVED)
    for reader in readers:
        reader.weight *= factors
    return factors


def _size(rows: Array) -> Array:
    return np.asarray(np.maximum(np.linalg.norm(rows, axis=0) / len(rows) ** 0.5, _TINY))


def _affine(linear: Any, states: Array) -> Array:
    return np.asarray(states @ linear.weight.T + linear.bias)


def _layer_norm(states: Array, norm: Any) -> Array:
    return np.asarray(_rms_norm(states - states.mean(axis=-1, keepdims=True), norm) + norm.beta)


def _rms_norm(states: Array, norm: Any) -> Array:
    return np.asarray(states / np.sqrt((states**2).mean(axis=-1, keepdims=True) + NORM_EPSILON) * norm.gamma)


def _swish(states: Array) -> Array:
    return np.asarray(states * (1 + np.tanh(states / 2)) / 2)


def _by_head(states: Array, heads: int) -> Array:
    return states.reshape(len(states), heads, -1).swapaxes(0, 1)


def _rotate(states: Array, base: float) -> Array:
    first, second = np.split(states, 2, axis=-1)
    _, tokens, pairs = first.shape
    angles = np.outer(np.arange(tokens), base ** (-np.arange(pairs) / pairs)).astype(np.float32)
    cos, sin = np.cos(angles), np.sin(angles)
    return np.concatenate([first * cos - second * sin, second * cos + first * sin], axis=-1)


def _attend(query: Array, key: Array, value: Array, *, causal: bool = False) -> Array:
    scores = query @ key.mT / query.shape[-1] ** 0.5
    if causal:
        scores += np.triu(np.full_like(scores, -np.inf), 1)
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    mixed = weights / weights.sum(axis=-1, keepdims=True) @ value
    return np.asarray(mixed.swapaxes(0, 1).reshape(query.shape[1], -1))
