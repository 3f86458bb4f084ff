"""SmolLM2's published weights as a quantised GGUF file, which llama.cpp runs."""

import json
import tempfile
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from coach.engines.convert.weights import Weights

# Nearly half of the weights, and the half that rounding harms least. Writing a token is bound by reading them all.
_TOLERANT = ("gate_proj.weight", "up_proj.weight")


def convert_to_gguf(source: Path, target: Path, *, compact: bool = False) -> None:
    """`source` holds model.safetensors, config.json, tokenizer.json and tokenizer_config.json.

    Matrices get 8 bits a weight. With `compact`, those that bear it best get 4.
    """
    config = _read_json(source / "config.json")
    weights_file = source / "model.safetensors"
    # Finished tensors wait in a file beside the target, so that memory holds one at a time.
    writer = gguf.GGUFWriter(target, "llama", use_temp_file=True)
    with tempfile.SpooledTemporaryFile(max_size=1, dir=str(target.parent)) as waiting:
        writer.temp_file = waiting
        _describe_shape(writer, config)
        _describe_tokenizer(writer, source, config)
        gguf_names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
        for name in tqdm(Weights(weights_file).names(), desc="转换聊天模型", unit="块"):
            tensor = Weights(weights_file)[name]  # opened afresh: an open file keeps every page read in memory
            if name.endswith("q_proj.weight"):
                tensor = _interleave_halves(tensor, config["num_attention_heads"])
            elif name.endswith("k_proj.weight"):
                tensor = _interleave_halves(tensor, config["num_key_value_heads"])
            kind = gguf.GGMLQuantizationType.Q8_0 if tensor.ndim == 2 else gguf.GGMLQuantizationType.F32
            if compact and name.endswith(_TOLERANT):
                kind = gguf.GGMLQuantizationType.Q4_0
            gguf_name = gguf_names.get_name(name, try_suffixes=(".weight",))
            writer.add_tensor(gguf_name, gguf.quantize(tensor, kind), raw_dtype=kind)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()


def _interleave_halves(matrix: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """Rotary positions pair row i of a head with row i + half as published, and with row i + 1 in llama.cpp."""
    return matrix.reshape(heads, 2, -1, matrix.shape[1]).swapaxes(1, 2).reshape(matrix.shape)


def _describe_shape(writer: Any, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _describe_tokenizer(writer: Any, source: Path, config: dict[str, Any]) -> None:
    tokenizer = _read_json(source / "tokenizer.json")
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(_read_json(source / "tokenizer_config.json")["chat_template"])


def _read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))
