"""Both runtimes on one small encoder with random weights."""

import numpy as np
import pytest
from ctranslate2 import specs
from tokenizers import Tokenizer, models

from coach.engines.encoder_runtime import CTRANSLATE2, FASTEST, HEADS

WIDTH, VOCABULARY = 8 * HEADS, 20
ROWS = [[0, 5, 9, 13, 2], [0, 7, 7, 4, 2]]


def encoder():
    rng = np.random.default_rng(0)

    def draw(*shape):
        return rng.normal(0, 0.1, shape).astype(np.float32)

    spec = specs.TransformerEncoderSpec(
        2, HEADS, pre_norm=False, activation=specs.Activation.GELU, layernorm_embedding=True
    )
    spec.scale_embeddings = False
    spec.embeddings[0].weight, spec.position_encodings.encodings = draw(VOCABULARY, WIDTH), draw(8, WIDTH)
    norms = [spec.layernorm_embedding]
    for layer in spec.layer:
        linears = (*layer.self_attention.linear, layer.ffn.linear_0, layer.ffn.linear_1)
        for linear, outputs in zip(linears, (3 * WIDTH, WIDTH, WIDTH, WIDTH), strict=True):
            linear.weight, linear.bias = draw(outputs, WIDTH), draw(outputs)
        norms += [layer.self_attention.layer_norm, layer.ffn.layer_norm]
    for norm in norms:
        norm.gamma, norm.beta = 1 + draw(WIDTH), draw(WIDTH)
    return spec


@pytest.fixture
def layers_on(tmp_path):
    tokenizer = tmp_path / "words.json"
    Tokenizer(models.WordLevel({f"w{index}": index for index in range(VOCABULARY)}, "w0")).save(str(tokenizer))

    def load(runtime):
        (folder := tmp_path / runtime.name).mkdir(exist_ok=True)
        runtime.save(encoder(), tokenizer, folder)
        return runtime.load(folder, 1)

    return load


@pytest.mark.skipif(FASTEST is CTRANSLATE2, reason="onnxruntime has no wheel for this Python")
def test_the_runtimes_differ_only_by_rounding(layers_on):
    one, other = (layers_on(runtime)(ROWS) for runtime in (FASTEST, CTRANSLATE2))
    assert np.corrcoef(one.ravel(), other.ravel())[0, 1] > 0.98


def test_a_row_gives_the_same_states_alone_and_in_a_batch(layers_on):
    layers = layers_on(FASTEST)
    assert np.array_equal(layers(ROWS)[1], layers(ROWS[1:])[0])
