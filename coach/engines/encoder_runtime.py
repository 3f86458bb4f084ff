"""Runs the tagger's int8 layers.

CTranslate2 rearranges every weight on every call, which for one short message is most of the work. onnxruntime does it
once, and so is used wherever it can be installed: it has no wheel for Python 3.15.
"""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from ctranslate2 import specs
from numpy.typing import NDArray

from coach.engines.convert.encoder_graph import write_encoder
from coach.engines.convert.outliers import NORM_EPSILON
from coach.engines.published import TOKENIZER_FILE, save_int8

Layers = Callable[[list[list[int]]], NDArray[np.float32]]  # from rows of token ids, all of one length, to their states

HEADS = 12
_GRAPH_FILE = "model.onnx"


@dataclass(frozen=True)
class Runtime:
    name: str
    save: Callable[[Any, Path, Path], None]  # a filled spec, with its tokenizer, into a folder
    load: Callable[[Path, int], Layers]  # for so many threads to call at once


def _save_graph(encoder: Any, tokenizer: Path, folder: Path) -> None:
    write_encoder(encoder, HEADS, folder / _GRAPH_FILE)
    shutil.copy(tokenizer, folder / TOKENIZER_FILE)


def _load_graph(folder: Path, _callers: int) -> Layers:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
    session = onnxruntime.InferenceSession(folder / _GRAPH_FILE, options, providers=["CPUExecutionProvider"])
    return lambda rows: np.asarray(session.run(None, {"ids": np.array(rows, np.int32)})[0])


def _save_spec(encoder: Any, tokenizer: Path, folder: Path) -> None:
    spec = specs.TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = NORM_EPSILON
    save_int8(spec, tokenizer, folder)


def _load_spec(folder: Path, callers: int) -> Layers:
    encoder = ctranslate2.Encoder(str(folder), compute_type="int8", inter_threads=callers, intra_threads=1)
    return lambda rows: np.asarray(encoder.forward_batch(rows).last_hidden_state)


CTRANSLATE2 = Runtime("ct2", _save_spec, _load_spec)
FASTEST = Runtime("onnx", _save_graph, _load_graph) if find_spec("onnxruntime") and find_spec("onnx") else CTRANSLATE2
