import gguf
import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import save

from coach.engines.convert.chat import PublishedModel, convert_to_gguf
from domain.errors import SetupError

WIDTH = 32
CONFIG = {
    **dict.fromkeys(("hidden_size", "intermediate_size", "vocab_size", "max_position_embeddings"), WIDTH),
    **dict.fromkeys(("num_hidden_layers", "num_attention_heads", "num_key_value_heads"), 2),
    **{"model_type": "smollm3", "rms_norm_eps": 1e-5, "rope_theta": 1e4, "bos_token_id": 0, "eos_token_id": 2},
}
TOKENIZER = {
    "model": {"vocab": {"a": 0, "b": 1}, "merges": [["a", "b"]]},
    "added_tokens": [{"content": "<e>", "id": 2}],
}
MATRIX = np.random.default_rng(0).uniform(-1, 1, (WIDTH, WIDTH)).astype(ml_dtypes.bfloat16)
SHARDS = [
    save({f"model.layers.0.{name}_proj.weight": MATRIX.copy() for name in names})
    for names in (("mlp.up", "self_attn.v"), ("mlp.down", "self_attn.k"))
]


def convert(target, shards=SHARDS, *, four_bits=True, tensors_before_failure=None):
    """The digest, and how many tensors were read."""
    tensors = []

    def reader(shard):
        def read(start, size):
            if start > 8 and (len(shard) - start) % MATRIX.nbytes == 0:
                if len(tensors) == tensors_before_failure:
                    raise SetupError("cut off")
                tensors.append(start)
            return shard[start : start + size]

        return read

    model = PublishedModel(CONFIG, TOKENIZER, "template", [reader(shard) for shard in shards])
    return convert_to_gguf(model, target, four_bits=four_bits), len(tensors)


@pytest.mark.parametrize(("four_bits", "kind", "error"), [(False, "Q8_0", 0.01), (True, "Q4_0", 0.15)])
def test_the_shards_become_one_file_in_which_keys_and_values_keep_eight_bits(tmp_path, four_bits, kind, error):
    convert(tmp_path / "model.gguf", four_bits=four_bits)
    reader = gguf.GGUFReader(tmp_path / "model.gguf")
    tensors = {tensor.name.split(".")[2]: tensor for tensor in reader.tensors}
    kinds = {name: tensor.tensor_type.name for name, tensor in tensors.items()}
    assert kinds == {"ffn_up": kind, "ffn_down": kind, "attn_k": "Q8_0", "attn_v": "Q8_0"}
    values = {name: gguf.dequantize(tensor.data, tensor.tensor_type) for name, tensor in tensors.items()}
    published = MATRIX.astype(np.float32)
    assert np.abs(values["ffn_down"] - published).max() < error
    assert np.abs(values["attn_k"][[0, 1, 2, 16, 17]] - published[[0, 8, 1, 16, 24]]).max() < 0.01
    assert reader.fields["tokenizer.ggml.tokens"].contents() == ["a", "b", "<e>"]


def test_a_conversion_that_stopped_reads_only_the_rest_and_gives_the_same_file(tmp_path):
    digest, _ = convert(tmp_path / "whole.gguf")
    with pytest.raises(SetupError):
        convert(tmp_path / "resumed.gguf", tensors_before_failure=3)
    assert convert(tmp_path / "resumed.gguf") == (digest, 1)
    assert (tmp_path / "resumed.gguf").read_bytes() == (tmp_path / "whole.gguf").read_bytes()


def test_one_wrong_byte_changes_the_digest(tmp_path):
    damaged = [SHARDS[0], SHARDS[1][:-2] + bytes([SHARDS[1][-2] ^ 1]) + SHARDS[1][-1:]]
    assert convert(tmp_path / "a.gguf")[0] != convert(tmp_path / "b.gguf", damaged)[0]


def test_a_web_page_in_place_of_the_weights_is_named(tmp_path):
    with pytest.raises(SetupError, match="不是权重文件"):
        convert(tmp_path / "model.gguf", [b"<!DOCTYPE html>"])
