"""Saves an export to disk. It replaces only what is of its own format, and deletes nothing. Blocking."""

import os
from pathlib import Path, PurePosixPath

from coach.transfer.format import Files, Unreadable, Written
from coach.transfer.pipeline.exporting import Export
from coach.transfer.pipeline.opening import open_path
from domain.bundle import Bundle
from domain.errors import SetupError


def as_one_file(export: Export) -> tuple[str, bytes]:
    """Return an export's suffix and content as a single file, zipped if it is a folder."""
    if export.target.is_folder:
        return ".zip", export.zipped()
    ((name, content),) = export.files.items()
    return PurePosixPath(name).suffix, content


def save(export: Export, out: Path) -> Path:
    """Write an export to `out`, and return the file or folder that was written."""
    files = _placed(export, out)
    for path in files:
        if path.is_dir() or any(parent.is_file() for parent in path.parents):
            raise SetupError(f"写不了 {path}：那里已经有同名的文件或文件夹，请换一个 OUT。")
    written = next(iter(files)) if len(files) == 1 and (out in files or not export.target.is_folder) else out
    if (taken := _replaced(files)) and not _is_same_format(export, written, taken):
        raise SetupError(f"{taken[0]} 已经存在，而且不是这种格式的导出，所以没有覆盖它：请换一个 OUT，或先把它移走。")
    try:
        if written not in files:
            written.mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            _write(path, content)
    except OSError as error:
        raise SetupError(f"写不了 {written}（{error.strerror}）：请换一个可写的路径，并检查磁盘空间。") from error
    return written


def _placed(export: Export, out: Path) -> dict[Path, bytes]:
    target, suffix = export.target, out.suffix.lower()
    if not out.is_dir():
        if suffix == ".zip":
            return {out: export.zipped()}
        if not target.is_folder:
            return {out: as_one_file(export)[1]}
        if suffix and suffix == PurePosixPath(target.main_file).suffix:
            return {out: next(content for path, content in export.files.items() if path.endswith(target.main_file))}
    return {out / path: content for path, content in _inside(export.files).items()}


def _inside(files: Written) -> Written:
    if any(PurePosixPath(path).is_absolute() or ".." in PurePosixPath(path).parts for path in files):
        raise ValueError("a writer named a file outside its folder")
    return files


def _replaced(files: dict[Path, bytes]) -> list[Path]:
    return [path for path, content in files.items() if path.is_file() and path.read_bytes() not in (b"", content)]


def _is_same_format(export: Export, written: Path, taken: list[Path]) -> bool:
    blank = export.target.write(Bundle(), export.setting).values()
    if all(path.read_bytes() in blank for path in taken):
        return True
    try:
        with open_path(written) as there:
            at_stake = there.only(*_neighbours(there, export.files)) if written.is_dir() else there
            return export.target.source.read(at_stake, export.setting) is not None
    except Unreadable:
        return False


def _neighbours(there: Files, ours: Written) -> list[str]:
    """A folder may hold that format further down, and something else under the names that we need."""

    def top(path: str) -> str:
        return path.partition("/")[0] if "/" in path else ""

    used = set(map(top, ours))
    return [path for path in there if top(path.partition("/")[2]) in used]


def _write(path: Path, content: bytes) -> None:
    """Whole or not at all, unless it is a pipe or a device."""
    if path.exists() and not path.is_file():
        path.write_bytes(content)
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".peilian-{os.getpid()}.part")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
