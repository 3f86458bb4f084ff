"""spaCy's small English pipeline, which is on conda-forge but not on PyPI."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.util import compile_infix_regex

from coach.engines.cache import ModelCache, Workshop
from domain.errors import SetupError

_MODEL = "en_core_web_sm"
_ENTRY = f"{_MODEL}-3.8"
_FETCH_TIMEOUT_S = 900
# Full-width marks carry their own space, so "park。then" reaches the parser as "park.then".
_UNSPACED_MARKS = [r"(?<=[A-Za-z])[,!?;:](?=[A-Za-z])", r"(?<=[a-z]{2})\.(?=[A-Za-z])"]


def parser_is_ready(cache: ModelCache) -> bool:
    return _is_installed() or cache.has(_ENTRY)


def load_parser(cache: ModelCache) -> Language:
    nlp = spacy.load(_MODEL if _is_installed() else cache.entry(_ENTRY, _fetch), exclude=["ner"])
    infixes = [*(nlp.Defaults.infixes or ()), *_UNSPACED_MARKS]
    nlp.tokenizer.infix_finditer = compile_infix_regex(infixes).finditer  # type: ignore[union-attr]
    return nlp


def _is_installed() -> bool:
    return importlib.util.find_spec(_MODEL) is not None


def _fetch(shop: Workshop) -> None:
    # rattler can abort as it exits, so it runs in a child that is judged by what it leaves.
    environment = os.environ | ({"HTTPS_PROXY": shop.proxy} if shop.proxy else {})
    script = Path(__file__).with_name("conda_lookup.py")
    command = [
        sys.executable,
        "-P",
        str(script),
        f"spacy-model-{_MODEL} 3.8.*",
        str(shop.downloads / "index"),
    ]
    try:
        found = subprocess.run(
            command, env=environment, capture_output=True, text=True, timeout=_FETCH_TIMEOUT_S, check=False
        ).stdout.split()
    except subprocess.TimeoutExpired:
        found = []
    if len(found) != 2:
        raise _unavailable()
    url, sha256 = found
    archive = shop.fetch(url, url.rpartition("/")[2], sha256)
    unpacked = shop.downloads / "unpacked"
    shutil.rmtree(unpacked, ignore_errors=True)
    subprocess.run([*command[:3], "--extract", str(archive), str(unpacked)], capture_output=True, check=False)
    config = next(unpacked.rglob("config.cfg"), None)
    if config is None:
        raise _unavailable()
    shutil.copytree(config.parent, shop.output, dirs_exist_ok=True)


def _unavailable() -> SetupError:
    return SetupError(
        f"无法从 conda-forge 下载 {_MODEL}：请检查网络或设置 PEILIAN_PROXY_URL 后运行 peilian setup，"
        f"也可以自己安装：python -m spacy download {_MODEL}"
    )
