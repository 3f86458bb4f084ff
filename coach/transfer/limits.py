"""How much one import may hold. A reader checks before it spends the memory."""

import zipfile
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, TypeVar

from coach.transfer.format import Unreadable

T = TypeVar("T")

MEGABYTE = 1024 * 1024
LARGEST_UNPACKED = 256 * MEGABYTE  # all files together, without pictures and sound
LARGEST_TEXT = 128 * MEGABYTE  # one file that is not a database or a package
MOST_LINES = 5_000_000  # of one such file
MOST_FILES = 120_000
MOST_ROWS = 100_000  # cards, notes, messages or rows of a list
MOST_REVIEWS = 1_000_000
DEEPEST_ZIP = 4  # zips within zips

_BINARY = (b"PK", b"SQLite format 3")
_ENCRYPTED = 0x1
_SPLIT_IT = "请分成几份，再分别导入。"


class TooBig(Unreadable):
    """Past a limit, which ends the whole import."""


def check_size(size: int, largest: int = LARGEST_UNPACKED) -> None:
    if size > largest:
        raise TooBig(f"文件太大：解开后超过了 {largest // MEGABYTE} MB 的上限。{_SPLIT_IT}")


def check_rows(count: int, most: int = MOST_ROWS) -> None:
    if count > most:
        raise TooBig(f"记录太多：超过了一次 {most:,} 条的上限。{_SPLIT_IT}")


def check_files(count: int) -> None:
    if count > MOST_FILES:
        raise TooBig(f"文件太多：超过了一次 {MOST_FILES:,} 个的上限。{_SPLIT_IT}")


def check_text(content: bytes) -> None:
    """Before any reader decodes it or splits it into lines."""
    if not content.startswith(_BINARY):
        check_size(len(content), LARGEST_TEXT)
        if max(content.count(b"\n"), content.count(b"\r")) > MOST_LINES:
            raise TooBig(f"文件太长：超过了 {MOST_LINES:,} 行的上限。{_SPLIT_IT}")


def limited(rows: Iterable[T], most: int = MOST_ROWS) -> Iterator[T]:
    for count, row in enumerate(rows, start=1):
        check_rows(count, most)
        yield row


def read_stream(stream: IO[bytes], largest: int = LARGEST_UNPACKED) -> bytes:
    """For a stream that does not say how long it is."""
    parts, size = [], 0
    while part := stream.read(MEGABYTE):
        size += len(part)
        check_size(size, largest)
        parts.append(part)
    return b"".join(parts)


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """`ZipFile.read` would unpack all that is there before it noticed a false size."""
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
