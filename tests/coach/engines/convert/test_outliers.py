import ctranslate2
import numpy as np
import pytest
from ctranslate2 import specs

from coach.engines.convert.outliers import NORM_EPSILON, centre_encoder, level_decoder

WIDTH, GROWN, HEADS, SHARED_HEADS, LAYERS, BASE = 64, 96, 4, 2, 2, 1000
WORDS = [str(number) for number in range(50)]
SAMPLE, TEXTS = list(range(40)), np.random.default_rng(1).integers(len(WORDS), size=(40, 12)).tolist()


class Maker:
    def __init__(self):
        self._rng = np.random.default_rng(0)

    def __call__(self, *shape):
        return self._rng.standard_normal(shape, dtype=np.float32) / shape[-1] ** 0.5

    def reader(self, outputs):
        """Weights that make little of the large channel, as trained ones do."""
        weight = self(outputs, WIDTH)
        weight[:, 0] /= 100
        return weight


def encoder_states(folder, precision, *, rewritten):
    make = Maker()
    encoder = specs.TransformerEncoderSpec(
        LAYERS, HEADS, pre_norm=False, activation=specs.Activation.GELU, layernorm_embedding=True
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight, encoder.position_encodings.encodings = make(len(WORDS), WIDTH), make(64, WIDTH)
    norms = [encoder.layernorm_embedding]
    for layer in encoder.layer:
        attention, ffn = layer.self_attention, layer.ffn
        weights = make.reader(3 * WIDTH), make(WIDTH, WIDTH), make.reader(GROWN), make(WIDTH, GROWN)
        for linear, weight in zip((*attention.linear, ffn.linear_0, ffn.linear_1), weights, strict=True):
            linear.weight, linear.bias = weight, make(len(weight))
        attention.linear[1].bias[0] = ffn.linear_1.bias[0] = -100
        norms += [attention.layer_norm, ffn.layer_norm]
    for norm in norms:
        norm.gamma, norm.beta = 1 + make(WIDTH), make(WIDTH)
        norm.beta[0] = 100
    if rewritten:
        centre_encoder(encoder, HEADS, SAMPLE)
    model = ctranslate2.Encoder(saved(specs.TransformerEncoderModelSpec(encoder), folder), compute_type=precision)
    return np.array(model.forward_batch(TEXTS).last_hidden_state)


def decoder_scores(folder, precision, *, rewritten):
    make = Maker()
    spec = specs.TransformerDecoderModelSpec.from_config(
        num_layers=LAYERS,
        num_heads=HEADS,
        num_heads_kv=SHARED_HEADS,
        activation=specs.Activation.SWISH,
        ffn_glu=True,
        rms_norm=True,
        rotary_dim=0,
        rotary_interleave=False,
        rotary_base=BASE,
    )
    decoder = spec.decoder
    decoder.scale_embeddings = False
    decoder.embeddings.weight, decoder.projection.weight = make(len(WORDS), WIDTH), make.reader(len(WORDS))
    norms = [decoder.layer_norm]
    for layer in decoder.layer:
        attention, ffn = layer.self_attention, layer.ffn
        attention.linear[0].weight, attention.linear[1].weight = make.reader(2 * WIDTH), make(WIDTH, WIDTH)
        ffn.linear_0.weight, ffn.linear_0_noact.weight = make.reader(GROWN), make.reader(GROWN)
        ffn.linear_1.weight = make(WIDTH, GROWN)
        norms += [attention.layer_norm, ffn.layer_norm]
    for norm in norms:
        norm.gamma = 1 + make(WIDTH)
        norm.gamma[0] = 100
    if rewritten:
        level_decoder(decoder, HEADS, SHARED_HEADS, BASE, SAMPLE)
    spec.config.bos_token = spec.config.eos_token = spec.config.unk_token = WORDS[0]
    model = ctranslate2.Generator(saved(spec, folder), compute_type=precision)
    return np.array([one.log_probs for one in model.score_batch([[WORDS[index] for index in text] for text in TEXTS])])


def saved(spec, folder):
    spec.config.layer_norm_epsilon = NORM_EPSILON
    spec.register_vocabulary(WORDS)
    spec.validate()
    spec.save(str(folder))
    return str(folder)


@pytest.mark.parametrize("run", [encoder_states, decoder_scores])
def test_the_rewritten_model_computes_the_same(run, tmp_path):
    assert run(tmp_path, "float32", rewritten=True) == pytest.approx(
        run(tmp_path, "float32", rewritten=False), abs=1e-3
    )


@pytest.mark.parametrize("run", [encoder_states, decoder_scores])
def test_the_rewritten_model_loses_far_less_in_int8(run, tmp_path):
    exact = run(tmp_path, "float32", rewritten=False)
    before, after = (abs(run(tmp_path, "int8", rewritten=rewritten) - exact).mean() for rewritten in (False, True))
    assert after < before / 2
