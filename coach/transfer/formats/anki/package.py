"""Extracts the collection, an SQLite database, from an Anki package."""

import io
import zipfile

from coach.transfer import limits
from coach.transfer.format import Unreadable
from coach.transfer.formats.common.database import SQLITE_MAGIC

DAMAGED = "Anki 文件已损坏或没有传完整：请在 Anki 里重新导出（可以不含媒体文件）。"

# Newest first: a package also holds the oldest, with one card that asks to update Anki.
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"


def collection_in(content: bytes) -> bytes | None:
    """Return the collection in a package or a bare `collection.anki2`. None for a file that is not Anki's."""
    if content.startswith(SQLITE_MAGIC):
        return content if b"revlog" in content else None
    if not content.startswith(b"PK") or b"collection.anki2" not in content:
        return None
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            name = next((name for name in _COLLECTIONS if name in archive.namelist()), None)
            if name is None:
                return None
            packed = limits.read_member(archive, archive.getinfo(name))
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError) as error:
        raise Unreadable(DAMAGED) from error
    collection = _unpacked(packed) if packed.startswith(_ZSTD_MAGIC) else packed
    if not collection.startswith(SQLITE_MAGIC):
        raise Unreadable(DAMAGED)
    return collection


def _unpacked(packed: bytes) -> bytes:
    import zstandard

    try:
        with zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True) as stream:
            return limits.read_stream(stream)
    except zstandard.ZstdError as error:
        raise Unreadable(DAMAGED) from error
