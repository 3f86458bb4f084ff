"""From the setting CHAT_MODEL to a GGUF file on disk."""

import hashlib
import json
import re
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from coach.engines.cache import ModelCache, Workshop
from coach.engines.file_ends import is_cut_short
from domain.errors import SetupError

DEFAULT_CHAT_MODEL = "HuggingFaceTB/SmolLM3-3B"
SMALL_CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

_MODEL_FILE = "model.gguf"
_HUB_FILE = re.compile(r"(?P<repo>\w[\w.-]*/\w[\w.-]*):(?P<file>(?:\w[\w.-]*/)*\w[\w.-]*\.gguf)", re.ASCII)
_CHATML = (
    "{% for message in messages %}<|im_start|>{{ message.role + '\\n' + message.content + '<|im_end|>\\n' }}"
    "{% endfor %}{% if add_generation_prompt %}<|im_start|>{{ 'assistant\\n' }}{% endif %}"
)
# As published, with thinking off and less the date, which would spoil every cached prompt at midnight.
_SMOLLM3_TEMPLATE = (
    "{% set answer = '<|im_start|>assistant\\n<think>\\n\\n</think>\\n' %}{% for message in messages %}"
    "{% if message.role == 'system' %}"
    "{{ '<|im_start|>system\\n## Metadata\\n\\nReasoning Mode: /no_think\\n\\n## Custom Instructions\\n\\n' }}"
    "{{ message.content + '\\n\\n' }}"
    "{% elif message.role == 'user' %}{{ '<|im_start|>user\\n' + message.content + '<|im_end|>\\n' }}"
    "{% else %}{{ answer + message.content + '<|im_end|>\\n' }}{% endif %}"
    "{% endfor %}{% if add_generation_prompt %}{{ answer }}{% endif %}"
)


@dataclass(frozen=True)
class _Release:
    """A published model that is converted here."""

    entry: str
    revision: str
    config_sha256: str
    tokenizer_sha256: str
    weights_digest: str  # as `convert_to_gguf` gives it
    shards: tuple[str, ...] = ("model.safetensors",)
    chat_template: str = _CHATML
    four_bits: bool = True
    supersedes: str = ""


_SMOLLM2_TOKENIZER_SHA256 = "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"
_RELEASES = {
    DEFAULT_CHAT_MODEL: _Release(
        "SmolLM3-3B-fcdab600-q4_0",
        "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
        "c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1",
        "7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005",
        "c7f926704066d7c5421359eda0ffb870198ebd4f0a20c4082dbaf4229431a4d2",
        shards=("model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"),
        chat_template=_SMOLLM3_TEMPLATE,
        supersedes="SmolLM2-1.7B-Instruct-31b70e2e-*",
    ),
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": _Release(
        "SmolLM2-1.7B-Instruct-31b70e2e-q8_0-q4_0",
        "31b70e2e869a7173562077fd711b654946d38674",
        "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea",
        _SMOLLM2_TOKENIZER_SHA256,
        "e7b771851f09f0c251582de61d10a06c32cd9e0201691c32a9b2d78feeab4f62",
    ),
    SMALL_CHAT_MODEL: _Release(
        "SmolLM2-135M-Instruct-12fd25f7-q8_0",
        "12fd25f77366fa6b3b4b768ec3050bf629380bac",
        "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a",
        _SMOLLM2_TOKENIZER_SHA256,
        "92a584a22b8635a71f9a6451769c23f7601978ac9cec858a1c9b1e807734cc47",
        four_bits=False,
    ),
}


def check_chat_model(spec: str) -> None:
    """Refuses a setting that names nothing which could be fetched or read."""
    if not (spec in _RELEASES or _HUB_FILE.fullmatch(spec) or _is_gguf(Path(spec))):
        raise SetupError(
            f"PEILIAN_CHAT_MODEL={spec!r} 不是可读的 GGUF 文件：请填 GGUF 文件的路径或 作者/模型:文件名.gguf，"
            "或删去这项设置以使用默认模型。"
        )


def chat_model_path(cache: ModelCache, spec: str) -> Path:
    """The GGUF file that `spec` names, fetched and converted first if need be."""
    check_chat_model(spec)
    if release := _RELEASES.get(spec):
        return (
            cache.entry(release.entry, partial(_fetch_and_convert, spec), supersedes=release.supersedes) / _MODEL_FILE
        )
    if hub_file := _HUB_FILE.fullmatch(spec):
        return cache.entry(_entry_name(spec), partial(_fetch_gguf, hub_file["repo"], hub_file["file"])) / _MODEL_FILE
    return Path(spec).expanduser()


def chat_model_is_ready(cache: ModelCache, spec: str) -> bool:
    """Whether `chat_model_path` would answer at once, with nothing to fetch."""
    if spec in _RELEASES or _HUB_FILE.fullmatch(spec):
        return cache.has(_entry_name(spec))
    return _is_gguf(Path(spec))


def check_own_file(spec: str) -> None:
    """Refuses the owner's own GGUF file if it is cut short, for nothing can fetch that again."""
    if spec not in _RELEASES and _is_gguf(Path(spec)) and is_cut_short(Path(spec).expanduser()):
        raise SetupError(f"聊天模型 {spec} 不完整：请重新下载或复制这个文件。")


def _entry_name(spec: str) -> str:
    if spec in _RELEASES:
        return _RELEASES[spec].entry
    return f"{Path(spec.partition(':')[2]).stem}-{hashlib.sha256(spec.encode()).hexdigest()[:8]}"


def _fetch_and_convert(repo: str, shop: Workshop) -> None:
    from coach.engines.convert.chat import PublishedModel, convert_to_gguf  # slow to import, and needed once

    release = _RELEASES[repo]
    config, tokenizer = (
        json.loads(shop.fetch_from_hub(repo, name, release.revision, sha256).read_bytes())
        for name, sha256 in (("config.json", release.config_sha256), ("tokenizer.json", release.tokenizer_sha256))
    )
    unfinished = shop.downloads / _MODEL_FILE  # where it outlives a failure
    try:
        with ExitStack() as stack:
            shards = [
                stack.enter_context(closing(shop.open_on_hub(repo, name, release.revision))) for name in release.shards
            ]
            model = PublishedModel(config, tokenizer, release.chat_template, [shard.read for shard in shards])
            digest = convert_to_gguf(model, unfinished, four_bits=release.four_bits)
    except OSError as error:
        raise SetupError(
            f"转换聊天模型失败（{error.strerror or type(error).__name__}）：请确认缓存目录可写且还有 2 GB 空间，"
            "或改设 PEILIAN_CACHE_DIR。"
        ) from error
    if digest != release.weights_digest:
        unfinished.unlink()
        raise SetupError("聊天模型的校验和不符，已删除：请检查 HF_ENDPOINT（镜像）和代理，再运行 peilian setup。")
    unfinished.rename(shop.output / _MODEL_FILE)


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
