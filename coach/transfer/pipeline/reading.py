"""Reads an upload or a path into a bundle, detecting its formats by content. Blocking."""

import logging
import re
from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from coach.text.decoding import NotText
from coach.transfer import limits
from coach.transfer.format import Setting, Unreadable
from coach.transfer.formats.common.text import text_of_file
from coach.transfer.paths import name_of
from coach.transfer.pipeline.cleaning import cleaned
from coach.transfer.pipeline.merging import merged
from coach.transfer.pipeline.opening import Tree, open_path, open_upload
from coach.transfer.pipeline.vetting import vetted
from coach.transfer.registry import FILE_SOURCES, FOLDER_SOURCES, JSON, TABLE, Source
from domain.bundle import Bundle, Skipped

log = logging.getLogger(__name__)

_PAPERWORK = re.compile(r"readme|licen[sc]e|changelog|notice|requirements|.*说明.*", re.IGNORECASE)
_OTHER_ARCHIVES = {b"Rar!\x1a": "RAR", b"7z\xbc\xaf": "7z", b"\x1f\x8b\x08": "gzip"}
_TEXT_FILES = (".txt", ".csv", ".tsv", ".md", ".xml")
_UNKNOWN = (
    "没认出可以导入的内容。可以导入：Anki 牌组（.apkg 或文本）、CSV／Excel／JSON／纯文本单词表、Kindle 的 vocab.db、"
    "有道单词本的 XML、Obsidian 单词库和 Spaced Repetition 笔记、"
    "review_log.md、coach／vocab-box／口语练习的数据文件夹（压缩成 zip），"
    "以及 /export 导出的 JSON。"
)


def read_upload(name: str, content: bytes, setting: Setting) -> Bundle:
    with limits.of_host(is_small=setting.is_small_host), open_upload(name, content) as files:
        return _read(files, setting)


def read_path(path: Path, setting: Setting) -> Bundle:
    with limits.of_host(is_small=setting.is_small_host), open_path(path) as files:
        return _read(files, setting)


def _read(files: Tree, setting: Setting) -> Bundle:
    if len(files) == 1:
        _check_lone_file(files[next(iter(files))])
    found, failures = [], list(files.skipped)
    for outcome in _outcomes(files, setting):
        if isinstance(outcome, Skipped):
            failures.append(outcome)
        else:
            found.append(outcome)
            limits.check_rows(sum(len(bundle.cards) for bundle in found))
            limits.check_rows(sum(len(bundle.reviews) for bundle in found), limits.current().reviews)
    if not found:
        raise Unreadable(failures[0].why if failures else _why_unknown(files))
    if not failures and all(one == Bundle(formats=[TABLE.title]) for one in found):
        raise Unreadable("这个表格只有表头，下面没有单词：请确认文件已经保存完整。")
    return vetted(merged([*found, Bundle(skipped=failures)]))


def _why_unknown(files: Tree) -> str:
    if len(files) == 1 and (path := next(iter(files))).lower().endswith(_TEXT_FILES) and not text_of_file(files[path]):
        return str(NotText())
    return _UNKNOWN


def _check_lone_file(content: bytes) -> None:
    if not content:
        raise Unreadable("这个文件是空的：请确认它已经保存好，再导入一次。")
    if kind := next((kind for magic, kind in _OTHER_ARCHIVES.items() if content.startswith(magic)), None):
        raise Unreadable(f"这是 {kind} 压缩包，我打不开：请解压后重新压缩成 zip。")


def _outcomes(files: Tree, setting: Setting) -> Iterator[Bundle | Skipped]:
    present = []
    for source in FOLDER_SOURCES:
        if outcome := _attempt(source, files, setting):
            present.append(source)
            yield outcome
    if present and len(files) == 1:
        return
    for path in files:
        if not any(_is_part_of(source, files.only(path), setting) for source in present):
            sources = (source for source in FILE_SOURCES if len(files) == 1 or _may_try(source, path))
            if outcome := next(filter(None, (_attempt(one, files.only(path), setting) for one in sources)), None):
                yield outcome


def _is_part_of(source: Source, file: Tree, setting: Setting) -> bool:
    """So that a folder's data.csv, or a report saved as text, is not read again as a word list."""
    name = name_of(next(iter(file))).lower()
    return any(fnmatchcase(name, pattern) for pattern in source.own_files) or bool(_attempt(source, file, setting))


def _may_try(source: Source, path: str) -> bool:
    name = PurePosixPath(path)
    return not source.suffixes or (name.suffix.lower() in source.suffixes and not _PAPERWORK.fullmatch(name.stem))


def _attempt(source: Source, files: Tree, setting: Setting) -> Bundle | Skipped | None:
    """None if the files are in another format."""
    where = next(iter(files)) if len(files) == 1 else source.title
    try:
        bundle = source.read(files, setting if source.has_sides else replace(setting, is_swapped=False))
    except limits.TooBig:
        raise
    except (Unreadable, NotText) as error:
        return Skipped(where, str(error))
    except MemoryError as error:
        raise limits.TooBig("文件太大，内存不够用了：请分成几份，再分别导入。") from error
    except Exception:  # a library may raise anything at a damaged file, and trying again would not mend it
        log.exception("按「%s」读取文件时出错", source.title)
        return Skipped(where, "文件可能已损坏，读不出来：请从原来的程序重新导出一份。")
    if bundle:
        bundle = bundle if source is JSON else cleaned(bundle)  # a backup comes back as it was
        bundle.formats = [source.title]
    return bundle
