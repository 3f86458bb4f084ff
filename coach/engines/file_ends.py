"""Telling from a model's file alone, with no checksum to compare, whether it has lost its end."""

import json
import math
import os
import struct
from pathlib import Path
from typing import BinaryIO

_SPACY_MSGPACK = ("model", "moves", "tokenizer", "patterns", "lookups.bin")
_GGUF_WIDTHS = (1, 1, 2, 2, 4, 4, 4, 1, 0, 0, 8, 8, 8)  # of a value, by its type
_GGUF_STRING, _GGUF_ARRAY = 8, 9
_DAMAGE = (ValueError, IndexError, OverflowError, struct.error)


def is_cut_short(path: Path) -> bool:
    """A file in a format that is not known here is cut short only if it is empty."""
    size = path.stat().st_size
    try:
        with path.open("rb") as file:
            return size == 0 or size < _promised_size(path, file)
    except _DAMAGE:
        return True


def _promised_size(path: Path, file: BinaryIO) -> int:
    """Zero for a format that is read whole, and raises when it is not."""
    if path.suffix == ".sqlite":
        page_size, pages = struct.unpack(">16xH10xI", file.read(32))
        return int(page_size * pages)
    if path.name == "model.bin":
        return _ctranslate2_size(file)
    if path.suffix == ".onnx":
        return _protobuf_size(file)
    if path.suffix == ".gguf":
        return _gguf_size(file)
    if path.suffix == ".json":
        json.load(file)
    elif path.name in _SPACY_MSGPACK:
        from srsly import msgpack_loads

        msgpack_loads(file.read())
    return 0


def _ctranslate2_size(file: BinaryIO) -> int:
    _skip(file, 4)  # the format's version
    _skip(file, _number(file, "<H") + 4)  # the model's kind and its revision
    for _ in range(_number(file, "<I")):
        _skip(file, _number(file, "<H"))  # a tensor's name
        _skip(file, 4 * _number(file, "<B") + 1)  # its shape and type
        _skip(file, _number(file, "<I"))
    for _ in range(2 * _number(file, "<I")):  # pairs of names for one tensor
        _skip(file, _number(file, "<H"))
    return file.tell()


def _gguf_size(file: BinaryIO) -> int:
    """Less the padding after the header. The library's reader takes many seconds over a vocabulary."""
    from gguf import GGML_QUANT_SIZES  # slow to import

    def skip_value(kind: int) -> None:
        if kind == _GGUF_ARRAY:
            inner, count = struct.unpack("<IQ", file.read(12))
            for _ in range(min(count, os.fstat(file.fileno()).st_size)):
                skip_value(inner)
        else:
            _skip(file, _number(file, "<Q") if kind == _GGUF_STRING else _GGUF_WIDTHS[kind])

    tensors, fields = struct.unpack("<8xQQ", file.read(24))
    for _ in range(fields):
        skip_value(_GGUF_STRING)
        skip_value(_number(file, "<I"))
    end = 0
    for _ in range(tensors):
        skip_value(_GGUF_STRING)
        count = math.prod(_number(file, "<Q") for _ in range(_number(file, "<I")))
        kind, offset = struct.unpack("<IQ", file.read(12))
        in_block, block_size = GGML_QUANT_SIZES.get(kind, (1, 0))
        end = max(end, offset + count // in_block * block_size)
    return file.tell() + end


def _protobuf_size(file: BinaryIO) -> int:
    """An ONNX model's outer fields are numbers, or have a length."""

    def varint() -> int:
        byte = file.read(1)[0]
        return byte if byte < 0x80 else byte & 0x7F | varint() << 7

    while file.read(1):
        _skip(file, -1)
        key, value = varint(), varint()
        if key & 7 == 2:
            _skip(file, value)
    return file.tell()


def _number(file: BinaryIO, form: str) -> int:
    return int(struct.unpack(form, file.read(struct.calcsize(form)))[0])


def _skip(file: BinaryIO, count: int) -> None:
    file.seek(count, os.SEEK_CUR)
