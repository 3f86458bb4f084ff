"""Limits how much one import may hold. A reader checks before it spends the memory."""

import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import IO, TypeVar

from coach.transfer.format import Unreadable

T = TypeVar("T")

MEGABYTE = 1024 * 1024
DEEPEST_ZIP = 4  # zips within zips

_BINARY = (b"PK", b"SQLite format 3")
_ENCRYPTED = 0x1
_SPLIT_IT = "请分成几份，再分别导入。"
_BEST_PACKING, _PACKING_FROM = 150, 4 * MEGABYTE  # real text shrinks to a third or a thirtieth


@dataclass(frozen=True)
class Limits:
    unpacked: int  # bytes of all files together, without pictures and sound
    text: int  # bytes of one file that is not a database or a package
    lines: int  # of one such file
    files: int
    rows: int  # cards, notes, messages or rows of a list
    anki_notes: int  # each takes twice the memory of a row
    reviews: int
    json_values: int  # Python needs some 60 bytes for each
    xml_elements: int  # of a part of a workbook, which is held as a tree


USUAL = Limits(256 * MEGABYTE, 128 * MEGABYTE, 5_000_000, 120_000, 100_000, 100_000, 1_000_000, 8_000_000, 1_000_000)
# The bot itself takes most of 512 MB.
SMALL_HOST = Limits(10 * MEGABYTE, 4 * MEGABYTE, 80_000, 10_000, 20_000, 10_000, 15_000, 400_000, 200_000)

_in_force = ContextVar("limits", default=USUAL)


class TooBig(Unreadable):
    """A file is past a limit, which ends the whole import."""


def current() -> Limits:
    return _in_force.get()


@contextmanager
def of_host(*, is_small: bool) -> Iterator[None]:
    """Apply a small host's limits, or the usual ones, to all reading inside the `with` block."""
    before = _in_force.set(SMALL_HOST if is_small else USUAL)
    try:
        yield
    finally:
        _in_force.reset(before)


def check_size(size: int, largest: int | None = None) -> None:
    if size > (largest := largest or current().unpacked):
        raise TooBig(f"文件太大：解开后超过了 {largest // MEGABYTE} MB 的上限。{_SPLIT_IT}")


def check_rows(count: int, most: int | None = None) -> None:
    if count > (most := most or current().rows):
        raise TooBig(f"记录太多：超过了一次 {most:,} 条的上限。{_SPLIT_IT}")


def check_files(count: int) -> None:
    if count > current().files:
        raise TooBig(f"文件太多：超过了一次 {current().files:,} 个的上限。{_SPLIT_IT}")


def check_packed_text(member: zipfile.ZipInfo) -> None:
    """Refuse a zipped text that is too big or suspiciously well compressed, before it is unpacked."""
    check_size(member.file_size, current().text)
    if member.file_size > max(_PACKING_FROM, _BEST_PACKING * member.compress_size):
        raise TooBig("文件解开后大得不正常，几乎全是重复的内容：请只把单词另存成一个新文件，再导入。")


def check_text(content: bytes) -> None:
    """Refuse a text with too many bytes or lines, before any reader decodes or splits it."""
    if not content.startswith(_BINARY):
        check_size(len(content), current().text)
        if max(content.count(b"\n"), content.count(b"\r")) > current().lines:
            raise TooBig(f"文件太长：超过了 {current().lines:,} 行的上限。{_SPLIT_IT}")


def limited(rows: Iterable[T], most: int | None = None) -> Iterator[T]:
    most = most or current().rows
    for count, row in enumerate(rows, start=1):
        check_rows(count, most)
        yield row


def read_stream(stream: IO[bytes]) -> bytes:
    """Read a stream of unknown length, raising TooBig once it passes the size limit."""
    parts, size = [], 0
    while part := stream.read(MEGABYTE):
        size += len(part)
        check_size(size)
        parts.append(part)
    return b"".join(parts)


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Unpack a zip member up to its stated size. `ZipFile.read` would unpack it all before noticing a false size."""
    check_size(member.file_size)
    if member.flag_bits & _ENCRYPTED:
        raise Unreadable("压缩包有密码：请去掉密码，重新压缩后再导入。")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others unpack without a bound
        raise Unreadable("不支持这个压缩包的压缩方式：请用系统自带的「压缩」重新打包成 zip。")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError) as error:
        raise Unreadable("压缩包已损坏或没有传完整：请重新压缩后再导入。") from error
