"""Finding the formats in what a learner brings, by content. Blocking."""

import logging
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from coach.exchange import limits
from coach.exchange.format import Setting, Unreadable
from coach.exchange.merging import merged
from coach.exchange.opening import Tree, open_path, open_upload
from coach.exchange.registry import FILE_SOURCES, FOLDER_SOURCES, Source
from domain.bundle import Bundle, Skipped

log = logging.getLogger(__name__)

_UNKNOWN = (
    "没认出可以导入的内容。支持：Anki（.apkg 或文本）、CSV／Excel／纯文本单词表、Kindle 的 vocab.db、有道的 XML、"
    "Obsidian 单词库、review_log.md、coach／vocab-box／口语练习的数据文件夹（压缩成 zip），以及陪练导出的 JSON。"
)


def read_upload(name: str, content: bytes, setting: Setting) -> Bundle:
    with open_upload(name, content) as files:
        return _read(files, setting)


def read_path(path: Path, setting: Setting) -> Bundle:
    with open_path(path) as files:
        return _read(files, setting)


def _read(files: Tree, setting: Setting) -> Bundle:
    failures = list(files.skipped)
    found = list(_bundles(files, setting, failures))
    if not found:
        raise Unreadable(failures[0].why if failures else _UNKNOWN)
    whole = merged(found)
    whole.skipped += failures
    limits.check_rows(max(len(whole.cards), len(whole.events)))
    limits.check_rows(len(whole.reviews), limits.MOST_REVIEWS)
    return whole


def _bundles(files: Tree, setting: Setting, failures: list[Skipped]) -> Iterator[Bundle]:
    taken: list[str] = []
    for source in FOLDER_SOURCES:
        if bundle := _attempt(source, files, source.title, setting, failures):
            taken += source.own_files
            yield bundle
    for path in files:
        if not any(fnmatch(path.rpartition("/")[2].lower(), pattern) for pattern in taken):
            attempts = (_attempt(source, files.only(path), path, setting, failures) for source in FILE_SOURCES)
            if bundle := next(filter(None, attempts), None):
                yield bundle


def _attempt(source: Source, files: Tree, where: str, setting: Setting, failures: list[Skipped]) -> Bundle | None:
    try:
        bundle = source.read(files, setting)
    except limits.TooBig:
        raise
    except Unreadable as error:
        failures.append(Skipped(where, str(error)))
        return None
    if bundle:
        bundle.formats = [source.title]
    return bundle
