"""Starting llama.cpp's server inside this process."""

import os
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any

from domain.errors import SetupError

_PROMPT_CACHE_MIB = 320  # 8,400 tokens of the default model, beside those in the slots
_BATCH_TOKENS = 32  # a long prompt is read in steps, between which other slots write and a cancelled one stops
_NICENESS = 5  # a quarter of a busy core; any lower, and other programs would starve the chat
_SILENT = -1


def start_server(path: Path, key: str, *, slots: int, context_tokens: int) -> Any:
    """It listens on a loopback port, wants `key`, and stops when the last reference goes. The slots share a context."""
    # OpenMP reads this when it is loaded. Its default is to spin, which is slow whenever another core is busy.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    try:
        import xllamacpp
    except ImportError as error:  # on Linux it needs the system's OpenMP, which slim images lack
        raise SetupError(f"无法加载 llama.cpp（{error}）：Linux 上请先安装 libgomp1，或重新安装 peilian。") from error

    params = xllamacpp.CommonParams()
    params.model.path = str(path)
    params.hostnames = ["127.0.0.1"]
    params.api_keys = [key]
    params.ui = params.endpoint_slots = False
    params.verbosity = _SILENT
    # Four-bit weights are rearranged on loading, so a mapped file would be in memory twice.
    params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    params.n_ctx = context_tokens
    params.n_parallel = slots
    params.kv_unified = True
    params.cache_type_k = params.cache_type_v = xllamacpp.ggml_type.GGML_TYPE_Q8_0  # twice the chats in the same memory
    params.n_batch = params.n_ubatch = _BATCH_TOKENS
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = _threads()
    params.cache_ram_mib = _PROMPT_CACHE_MIB
    params.cache_idle_slots = False
    # All conversations begin alike. Below this likeness, the one in a slot is put aside rather than overwritten.
    params.slot_prompt_similarity = 0.9
    server: Future[Any] = Future()

    def start() -> None:
        _give_way()
        try:
            started = xllamacpp.Server(params)
            # A server that is stopped before its loop has begun misses the signal, and the stop never returns.
            started.handle_completions({"prompt": ".", "n_predict": 1})
            server.set_result(started)
        except Exception as error:
            server.set_exception(error)

    threading.Thread(target=start).start()
    try:
        return server.result()
    except RuntimeError as error:
        raise SetupError(
            f"无法加载聊天模型 {path}：文件可能已损坏，或内存不够。请重新下载，或把 PEILIAN_CHAT_MODEL 换成更小的模型。"
        ) from error


def _give_way() -> None:
    """A check goes before a reply. On Linux priority belongs to a thread, and the threads that it starts inherit it."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)


def _threads() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return cores if cores <= 4 else min(max(cores // 2, 4), 8)  # past that, memory is the limit
