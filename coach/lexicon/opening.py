"""Opening the lexicon, after indexing its dictionaries if this is the first time."""

import hashlib
import logging
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from coach.engines.cache import ModelCache, Workshop
from coach.lexicon import cedict
from coach.lexicon.bank import load_bank
from coach.lexicon.ecdict import INDEX_VERSION, Dictionary, unusable, write_index
from coach.lexicon.lexicon import Lexicon
from coach.lexicon.word_levels import WordLevels
from domain.errors import SetupError
from domain.levels import Cefr

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Release:
    url: str
    sha256: str

    @property
    def index_name(self) -> str:
        return f"ecdict-{self.sha256[:12]}-v{INDEX_VERSION}"


ECDICT_RELEASE = Release(
    "https://raw.githubusercontent.com/skywind3000/ECDICT/61e71e9384e45358a905e7d08f9d81d6e7f4cb36/ecdict.csv",
    "d0ce61e560b50d9905d20de3173aa3ca80950ce235bedd21c53e025cf9f38cb0",
)


def open_lexicon(
    cache: ModelCache,
    ecdict: str,
    levels_for: Callable[[Mapping[str, Cefr]], WordLevels] = WordLevels,
    *,
    release: Release = ECDICT_RELEASE,
) -> Lexicon:
    """`ecdict` is "download", "off" or the path of ecdict.csv."""
    dictionary = None
    if ecdict == "download":
        dictionary = _downloaded(cache, release)
    elif ecdict != "off":
        dictionary = _from_file(cache, Path(ecdict).expanduser())
    chinese = cedict.ChineseIndex(cache.entry(cedict.INDEX_NAME, lambda shop: cedict.write_index(shop.output)))
    bank = load_bank()
    return Lexicon(bank, dictionary, chinese, levels_for(bank.levels()))


def lexicon_is_ready(cache: ModelCache, ecdict: str, *, release: Release = ECDICT_RELEASE) -> bool:
    """Whether opening it would download and index nothing."""
    if not cache.has(cedict.INDEX_NAME):
        return False
    if ecdict in ("off", "download"):
        return ecdict == "off" or cache.has(release.index_name)
    source = Path(ecdict).expanduser()
    return source.is_file() and cache.has(_index_name(source))


def _downloaded(cache: ModelCache, release: Release) -> Dictionary | None:
    def make(shop: Workshop) -> None:
        write_index(shop.fetch(release.url, "ecdict.csv", release.sha256), shop.output)

    try:
        return Dictionary(cache.entry(release.index_name, make))
    except SetupError as error:
        logger.warning("没有 ECDICT 词典，先用内置词库和 CC-CEDICT 查词；也可把 PEILIAN_ECDICT 设为本地文件。%s", error)
        return None


def _from_file(cache: ModelCache, source: Path) -> Dictionary:
    if not source.is_file():
        raise unusable(source, "找不到这个文件")
    try:
        folder = cache.entry(_index_name(source), lambda shop: write_index(source, shop.output))
    except PermissionError as error:
        raise unusable(source, f"没有权限访问 {error.filename}") from error
    for earlier in cache.root.glob(f"{_index_prefix(source)}*"):
        if earlier != folder:
            shutil.rmtree(earlier, ignore_errors=True)
    return Dictionary(folder)


def _index_prefix(source: Path) -> str:
    return f"ecdict-file-{hashlib.sha256(bytes(source.resolve())).hexdigest()[:12]}-"


def _index_name(source: Path) -> str:
    status = source.stat()
    return f"{_index_prefix(source)}{status.st_size}-{status.st_mtime_ns}-v{INDEX_VERSION}"
