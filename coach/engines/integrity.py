"""Whether a folder of the model cache is still as it was made."""

import json
import os
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from coach.engines.file_ends import is_cut_short

_MANIFEST = ".manifest.json"  # for each file: its size, the time of its last change, and its CRC-32


def seal(folder: Path) -> None:
    """Record what the folder holds."""
    manifest = {path.relative_to(folder).as_posix(): _describe(path) for path in _files_in(folder)}
    _write(folder, manifest)


def is_intact(folder: Path) -> bool:
    """Quick, for a file is read only if its time has changed, as after a copy from another machine."""
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
    except (OSError, ValueError):
        return _adopt(folder)
    found = {}
    for name, (size, changed_ns, checksum) in manifest.items():
        path = folder / name
        if not path.is_file() or path.stat().st_size != size:
            return False
        found[name] = [size, changed_ns, checksum] if path.stat().st_mtime_ns == changed_ns else _describe(path)
        if found[name][2] != checksum:
            return False
    if found != manifest:
        with suppress(OSError):  # the cache may be read-only
            _write(folder, found)
    return True


def _adopt(folder: Path) -> bool:
    """Seal a folder that has no manifest, unless one of its files is cut short. That spares gigabytes of downloads."""
    files = _files_in(folder)
    if not files or any(_is_cut_short(path, path.stat().st_size, path.stat().st_mtime_ns) for path in files):
        return False
    with suppress(OSError):
        seal(folder)
    return True


def _files_in(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(".")]


def _describe(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns, _checksum(path, status.st_size, status.st_mtime_ns)]


@lru_cache(256)
def _checksum(path: Path, _size: int, _changed_ns: int) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum


@lru_cache(256)
def _is_cut_short(path: Path, _size: int, _changed_ns: int) -> bool:
    return is_cut_short(path)


def _write(folder: Path, manifest: dict[str, list[int]]) -> None:
    unfinished = folder / f"{_MANIFEST}.{os.getpid()}"
    unfinished.write_text(json.dumps(manifest), "utf-8")
    unfinished.replace(folder / _MANIFEST)
