"""Convert a SmolLM model's published weights to a quantised GGUF file, as they are downloaded.

Only the result is stored. A journal holds each finished tensor's SHA-256, so a conversion that stops goes on from the
next tensor, and the whole download can still be checked at the end.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import Any, BinaryIO

import gguf
import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from coach.engines.convert.gguf_header import Tensor, aligned, write_header
from domain.errors import SetupError

ReadBytes = Callable[[int, int], bytes]  # from a start, so many

_BFLOAT16_BYTES = 2
_LONGEST_INDEX = 1 << 20
_WEIGHTS_AT_ONCE = 1 << 18  # a piece that stays in the processor's cache
_DIGEST_BYTES = 32
# Rounding harms these most, and they are few: the embedding also chooses each token.
_DELICATE = ("embed_tokens.weight", "k_proj.weight", "v_proj.weight")


@dataclass(frozen=True)
class PublishedModel:
    config: Mapping[str, Any]
    tokenizer: Mapping[str, Any]
    chat_template: str
    shards: Sequence[ReadBytes]  # safetensors files of bfloat16


@dataclass(frozen=True)
class _Source:
    tensor: Tensor
    read: ReadBytes
    start: int

    @property
    def size(self) -> int:
        return prod(self.tensor.shape) * _BFLOAT16_BYTES


def convert_to_gguf(model: PublishedModel, target: Path, *, four_bits: bool) -> str:
    """Write or finish `target`, and return a digest of all that was read. Matrices get 8 bits unless `four_bits`."""
    sources = [source for shard in model.shards for source in _index(shard, four_bits)]
    journal = target.with_suffix(".journal")
    done = journal.stat().st_size // _DIGEST_BYTES if journal.exists() and target.exists() else 0
    header = target.with_suffix(".header")
    write_header(header, model.config, model.tokenizer, model.chat_template, [source.tensor for source in sources])
    ends = np.cumsum([aligned(header.stat().st_size), *(aligned(source.tensor.stored_bytes) for source in sources)])
    _check_space(target.parent, int(ends[-1] - ends[done]))
    target.touch()
    sizes = [source.size for source in sources]
    bar = tqdm(desc="下载并转换聊天模型", total=sum(sizes), initial=sum(sizes[:done]), unit="B", unit_scale=True)
    with bar, target.open("r+b") as output, journal.open("ab", buffering=0) as digests:
        output.write(header.read_bytes())
        digests.truncate(done * _DIGEST_BYTES)
        for source, start in zip(sources[done:], ends[done:], strict=False):
            output.seek(int(start))
            digest = _convert_tensor(source, model.config, output, bar.update)
            output.flush()
            os.fsync(output.fileno())  # the journal must never be ahead of the data
            digests.write(digest)
        output.truncate(int(ends[-1]))
    return hashlib.sha256(journal.read_bytes()).hexdigest()


def _index(read: ReadBytes, four_bits: bool) -> list[_Source]:
    """A safetensors file's tensors, in the order in which they lie."""
    length = int.from_bytes(read(0, 8), "little")
    if length > _LONGEST_INDEX:
        raise SetupError("下载到的聊天模型不是权重文件：请检查 HF_ENDPOINT 和代理。")
    entries = json.loads(read(8, length))
    entries.pop("__metadata__", None)
    sources = [
        _Source(_planned(name, tuple(entry["shape"]), four_bits), read, 8 + length + entry["data_offsets"][0])
        for name, entry in entries.items()
    ]
    return sorted(sources, key=lambda source: source.start)


def _planned(name: str, shape: tuple[int, ...], four_bits: bool) -> Tensor:
    kinds = gguf.GGMLQuantizationType
    if len(shape) == 1:
        return Tensor(name, shape, kinds.F32)
    return Tensor(name, shape, kinds.Q4_0 if four_bits and not name.endswith(_DELICATE) else kinds.Q8_0)


def _convert_tensor(
    source: _Source, config: Mapping[str, Any], output: BinaryIO, advance: Callable[[int], object]
) -> bytes:
    tensor = source.tensor
    digest = hashlib.sha256(f"{tensor.name}{tensor.shape}".encode())
    width = tensor.shape[-1]
    is_rotary = tensor.name.endswith(("q_proj.weight", "k_proj.weight"))
    rows = config["hidden_size"] // config["num_attention_heads"] if is_rotary else max(_WEIGHTS_AT_ONCE // width, 1)
    step = rows * width * _BFLOAT16_BYTES
    for offset in range(0, source.size, step):
        data = source.read(source.start + offset, min(step, source.size - offset))
        digest.update(data)
        piece = _from_bfloat16(data).reshape(-1, width)
        output.write(gguf.quantize(_interleave_halves(piece) if is_rotary else piece, tensor.kind).tobytes())
        advance(len(data))
    return digest.digest()


def _from_bfloat16(data: bytes) -> NDArray[np.float32]:
    return (np.frombuffer(data, "<u2").astype(np.uint32) << 16).view(np.float32)


def _interleave_halves(head: NDArray[np.float32]) -> NDArray[np.float32]:
    """Rotary positions pair row i of a head with row i + half as published, and with row i + 1 in llama.cpp."""
    return head.reshape(2, -1, head.shape[1]).swapaxes(0, 1).reshape(head.shape)


def _check_space(folder: Path, needed: int) -> None:
    if needed > shutil.disk_usage(folder).free:
        raise SetupError(f"磁盘空间不够（还需 {needed / 1e9:.1f} GB）：请清理磁盘，或改设 PEILIAN_CACHE_DIR。")
