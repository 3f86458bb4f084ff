"""From the setting CHAT_MODEL to a GGUF file on disk."""

import hashlib
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from coach.engines.cache import ModelCache, Workshop
from domain.errors import SetupError

DEFAULT_CHAT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
SMALL_CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

_MODEL_FILE = "model.gguf"
_HUB_FILE = re.compile(r"(?P<repo>\w[\w.-]*/\w[\w.-]*):(?P<file>(?:\w[\w.-]*/)*\w[\w.-]*\.gguf)", re.ASCII)


@dataclass(frozen=True)
class _Release:
    revision: str
    config_sha256: str
    weights_sha256: str
    compact: bool = False


_RELEASES = {
    DEFAULT_CHAT_MODEL: _Release(
        "31b70e2e869a7173562077fd711b654946d38674",
        "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea",
        "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8",
        compact=True,
    ),
    SMALL_CHAT_MODEL: _Release(
        "12fd25f77366fa6b3b4b768ec3050bf629380bac",
        "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a",
        "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
    ),
}
_TOKENIZER_SHA256 = {
    "tokenizer.json": "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
    "tokenizer_config.json": "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
}


def chat_model_path(cache: ModelCache, spec: str) -> Path:
    """The GGUF file that `spec` names, fetched and converted first if need be."""
    if spec in _RELEASES:
        return cache.entry(_entry_name(spec), partial(_fetch_and_convert, spec)) / _MODEL_FILE
    if hub_file := _HUB_FILE.fullmatch(spec):
        return cache.entry(_entry_name(spec), partial(_fetch_gguf, hub_file["repo"], hub_file["file"])) / _MODEL_FILE
    if not _is_gguf(Path(spec)):
        raise SetupError(
            f"PEILIAN_CHAT_MODEL={spec!r} 不是可读的 GGUF 文件：请填 GGUF 文件的路径或 作者/模型:文件名.gguf，"
            "或删去这项设置以使用默认模型。"
        )
    return Path(spec).expanduser()


def chat_model_is_ready(cache: ModelCache, spec: str) -> bool:
    """Whether `chat_model_path` would answer at once, with nothing to fetch."""
    if spec in _RELEASES or _HUB_FILE.fullmatch(spec):
        return cache.has(_entry_name(spec))
    return _is_gguf(Path(spec))


def _entry_name(spec: str) -> str:
    if spec in _RELEASES:
        release = _RELEASES[spec]
        return f"{Path(spec).name}-{release.revision[:8]}-{'q8_0-q4_0' if release.compact else 'q8_0'}"
    return f"{Path(spec.partition(':')[2]).stem}-{hashlib.sha256(spec.encode()).hexdigest()[:8]}"


def _fetch_and_convert(repo: str, shop: Workshop) -> None:
    from coach.engines.convert.chat import convert_to_gguf

    release = _RELEASES[repo]
    for name, sha256 in (_TOKENIZER_SHA256 | {"config.json": release.config_sha256}).items():
        shop.fetch_from_hub(repo, name, release.revision, sha256)
    weights = shop.fetch_from_hub(repo, "model.safetensors", release.revision, release.weights_sha256)
    try:
        convert_to_gguf(weights.parent, shop.output / _MODEL_FILE, compact=release.compact)
    except OSError as error:
        raise SetupError(
            f"转换聊天模型失败（{error.strerror or type(error).__name__}）：请确认缓存目录可写且还有 4 GB 空间，"
            "或改设 PEILIAN_CACHE_DIR。"
        ) from error


def _fetch_gguf(repo: str, name: str, shop: Workshop) -> None:
    fetched = shop.fetch_from_hub(repo, name)
    if not _is_gguf(fetched):
        fetched.unlink()
        raise SetupError(f"下载到的 {name} 不是 GGUF 文件：请检查 PEILIAN_CHAT_MODEL 和 HF_ENDPOINT。")
    fetched.rename(shop.output / _MODEL_FILE)


def _is_gguf(path: Path) -> bool:
    try:
        with path.expanduser().open("rb") as file:
            return file.read(4) == b"GGUF"
    except (OSError, ValueError, RuntimeError):  # unreadable, not a path at all, or an unknown ~user
        return False
