import json

import gguf
import numpy as np
import pytest
from safetensors.numpy import save_file

from coach.engines.convert.chat import convert_to_gguf

WIDTH = 32
CONFIG = {
    **dict.fromkeys(("hidden_size", "intermediate_size", "vocab_size", "max_position_embeddings"), WIDTH),
    **dict.fromkeys(("num_hidden_layers", "num_attention_heads", "num_key_value_heads"), 1),
    **{"rms_norm_eps": 1e-5, "rope_theta": 1e4, "bos_token_id": 0, "eos_token_id": 0},
}
TOKENIZER = {"model": {"vocab": {"a": 0, "b": 1}, "merges": ["a b"]}, "added_tokens": []}


@pytest.mark.parametrize(("compact", "kind", "error"), [(False, "Q8_0", 0.01), (True, "Q4_0", 0.15)])
def test_only_the_widening_maps_lose_bits_in_a_compact_model(tmp_path, compact, kind, error):
    matrix = np.random.default_rng(0).uniform(-1, 1, (WIDTH, WIDTH)).astype(np.float32)
    maps = {f"model.layers.0.mlp.{name}_proj.weight": matrix.copy() for name in ("gate", "up", "down")}
    save_file(maps, tmp_path / "model.safetensors")
    files = {"config": CONFIG, "tokenizer": TOKENIZER, "tokenizer_config": {"chat_template": "t"}}
    for name, content in files.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(content))

    convert_to_gguf(tmp_path, tmp_path / "model.gguf", compact=compact)

    tensors = {tensor.name.split(".")[2]: tensor for tensor in gguf.GGUFReader(tmp_path / "model.gguf").tensors}
    kinds = {name: tensor.tensor_type.name for name, tensor in tensors.items()}
    assert kinds == {"ffn_gate": kind, "ffn_up": kind, "ffn_down": "Q8_0"}
    assert np.abs(gguf.dequantize(tensors["ffn_up"].data, tensors["ffn_up"].tensor_type) - matrix).max() < error
