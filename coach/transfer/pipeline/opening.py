"""Opens a file, a folder or a zip as a tree of files. Nothing is unpacked to disk, so a zip's names are only labels."""

import io
import os
import re
import struct
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from coach.transfer import limits
from coach.transfer.format import Unreadable
from coach.transfer.paths import suffix_of
from domain.bundle import Skipped

_ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
_UTF8_NAME = 0x800
_UNICODE_PATH = 0x7075
_INDEX_BYTES_A_FILE = 300
# Other hidden folders stay, since a study program may keep its data in one.
_JUNK_FOLDER = re.compile(
    r"__MACOSX|__pycache__|node_modules|\.(?:git|obsidian|trash\w*|venv|stversions)", re.IGNORECASE
)
_JUNK_FILE = re.compile(r"\._.*|\.DS_Store|\.git\w+|\.~lock.*|~\$.*|Thumbs\.db|desktop\.ini", re.IGNORECASE)
_MEDIA = frozenset(
    ".png .jpg .jpeg .gif .webp .heic .svg .bmp .mp3 .m4a .wav .ogg .flac .mp4 .mov .mkv .webm .pdf .epub .ttf".split()
)
_PACKAGES = (".zip", ".apkg", ".colpkg", ".xlsx", ".db", ".anki2")
_ANKI_PART = re.compile(r"collection\.anki2\w*|meta")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\ud800-\udfff]")
_OFFICE_PART = "[Content_Types].xml"
_ANKI_WITH_MEDIA_FROM = 13  # a package past this fraction of the limit is stripped of its media


class Tree(Mapping[str, bytes]):
    """Files by path, each read when it is asked for."""

    def __init__(self, loaders: dict[str, Callable[[], bytes]], skipped: list[Skipped]) -> None:
        self._loaders = loaders
        self.skipped = skipped  # files that could not be opened

    def __getitem__(self, path: str) -> bytes:
        return self._loaders[path]()

    def __contains__(self, path: object) -> bool:
        return path in self._loaders

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaders)

    def __len__(self) -> int:
        return len(self._loaders)

    def only(self, *paths: str) -> "Tree":
        return Tree({path: self._loaders[path] for path in paths}, [])


@contextmanager
def open_upload(name: str, content: bytes) -> Iterator[Tree]:
    with ExitStack() as open_files:
        gatherer = _Gatherer(open_files)
        gatherer.add_stream(_clean(name).rpartition("/")[2] or "文件", io.BytesIO(content), depth=0)
        yield gatherer.tree()


@contextmanager
def open_path(path: Path) -> Iterator[Tree]:
    with ExitStack() as open_files:
        gatherer = _Gatherer(open_files)
        try:
            if path.is_dir():
                gatherer.add_folder(path)
            elif path.is_file():
                gatherer.add_stream(_clean(path.name), open_files.enter_context(path.open("rb")), depth=0)
            else:
                with path.open("rb") as pipe:
                    gatherer.add_stream(_clean(path.name), io.BytesIO(limits.read_stream(pipe)), depth=0)
        except OSError as error:
            raise Unreadable(f"读不了 {_clean(str(path))}（{error.strerror}）：请检查路径和权限。") from error
        yield gatherer.tree()


class _Gatherer:
    def __init__(self, open_files: ExitStack) -> None:
        self._open_files = open_files
        self._loaders: dict[str, Callable[[], bytes]] = {}
        self._skipped: list[Skipped] = []
        self._size = 0

    def tree(self) -> Tree:
        return Tree(dict(sorted(self._loaders.items())), self._skipped)

    def add_folder(self, root: Path) -> None:
        def complain(error: OSError) -> None:
            self._skipped.append(Skipped(_clean(str(error.filename)), f"读不了（{error.strerror}）"))

        root_name = root.resolve().name
        for folder, subfolders, names in os.walk(root, onerror=complain):
            subfolders[:] = [name for name in subfolders if not _JUNK_FOLDER.fullmatch(name)]
            place = Path(folder)
            label = f"{root_name}/{place.relative_to(root).as_posix()}"
            for name in names:
                path, file = _clean(f"{label}/{name}"), place / name
                if _is_wanted(name) and file.is_file():
                    with self._skipping(path):
                        self._add_from_disk(path, file)

    def add_stream(self, path: str, stream: IO[bytes], depth: int) -> None:
        size = stream.seek(0, io.SEEK_END)
        stream.seek(0)
        if stream.read(4) in _ZIP_MAGIC:
            self._add_zip(path, stream, size, depth)
        else:
            self._add_whole(path, stream, size)

    def _add_from_disk(self, path: str, file: Path) -> None:
        with file.open("rb") as stream:
            is_zip = stream.read(4) in _ZIP_MAGIC
        if is_zip:
            self.add_stream(path, self._open_files.enter_context(file.open("rb")), depth=0)
        else:
            self._add(path, file.stat().st_size, file.read_bytes)

    def _add_zip(self, path: str, stream: IO[bytes], size: int, depth: int) -> None:
        if depth >= limits.DEEPEST_ZIP:
            raise limits.TooBig(f"压缩包套了 {limits.DEEPEST_ZIP} 层以上：请先解压，再导入里面的文件。")
        archive = self._open_files.enter_context(_open_zip(stream))
        names = set(archive.namelist())
        is_anki = any(_ANKI_PART.fullmatch(name) for name in names - {"meta"})
        if is_anki and size > limits.current().unpacked // _ANKI_WITH_MEDIA_FROM:
            slim = _without_media(archive)
            self._add(path, len(slim), lambda: slim)
        elif is_anki or _OFFICE_PART in names:
            self._add_whole(path, stream, size)
        else:
            self._add_members(path, archive, depth)

    def _add_members(self, prefix: str, archive: zipfile.ZipFile, depth: int) -> None:
        named = [(_clean(_name_of(member)), member) for member in archive.infolist() if not member.is_dir()]
        wanted = [(name, member) for name, member in named if member.file_size and _is_wanted(name)]
        limits.check_size(self._size + sum(member.file_size for _, member in wanted))
        for name, member in wanted:
            with self._skipping(path := f"{prefix}/{name}"):
                if suffix_of(name) not in _PACKAGES:
                    limits.check_packed_text(member)
                content = limits.read_member(archive, member)
                if content.startswith(_ZIP_MAGIC):
                    self._size += len(content)
                    self.add_stream(path, io.BytesIO(content), depth + 1)
                else:
                    self._add(path, len(content), partial(bytes, content))

    def _add_whole(self, path: str, stream: IO[bytes], size: int) -> None:
        limits.check_size(self._size + size)
        stream.seek(0)
        self._add(path, size, partial(bytes, stream.read()))

    def _add(self, path: str, size: int, load: Callable[[], bytes]) -> None:
        self._size += size
        limits.check_size(self._size)
        limits.check_files(len(self._loaders) + 1)
        if size > limits.current().lines:
            limits.check_text(load())
        while path in self._loaders:  # a zip may hold one name twice
            folder, _, name = path.rpartition("/")
            path = f"{folder}/{len(self._loaders)}/{name}"
        self._loaders[path] = load

    @contextmanager
    def _skipping(self, path: str) -> Iterator[None]:
        try:
            yield
        except limits.TooBig:
            raise
        except Unreadable as error:
            self._skipped.append(Skipped(path, str(error)))
        except OSError as error:
            self._skipped.append(Skipped(path, f"读不了（{error.strerror}）"))


def _open_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    try:
        # The library builds its whole index at once, so the index's size is looked at first.
        if end := zipfile._EndRecData(stream):  # type: ignore[attr-defined]
            limits.check_files(end[zipfile._ECD_SIZE] // _INDEX_BYTES_A_FILE)  # type: ignore[attr-defined]
        return zipfile.ZipFile(stream)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError) as error:
        raise Unreadable("压缩包已损坏或没有传完整：请重新压缩后再导入。") from error


def _without_media(package: zipfile.ZipFile) -> bytes:
    parts = [member for member in package.infolist() if _ANKI_PART.fullmatch(member.filename)]
    limits.check_size(sum(member.file_size for member in parts))
    slim = io.BytesIO()
    with zipfile.ZipFile(slim, "w") as archive:
        for member in parts:
            archive.writestr(member.filename, limits.read_member(package, member))
    return slim.getvalue()


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 and Chinese Windows writes GBK, and neither says so."""
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    extra = member.extra
    while len(extra) >= 4:
        kind, length = struct.unpack("<HH", extra[:4])
        if kind == _UNICODE_PATH:
            return extra[9 : 4 + length].decode(errors="replace")
        extra = extra[4 + length :]
    for encoding in ("utf-8", "gb18030"):
        with suppress(UnicodeError):
            return member.orig_filename.encode("cp437").decode(encoding)
    return member.filename


def _clean(name: str) -> str:
    printable = _UNPRINTABLE.sub("_", unicodedata.normalize("NFC", name))
    return "/".join([part for part in printable.replace("\\", "/").split("/") if part not in ("", ".", "..")])


def _is_wanted(path: str) -> bool:
    *folders, name = path.split("/")
    if any(map(_JUNK_FOLDER.fullmatch, folders)):
        return False
    return bool(name) and not _JUNK_FILE.fullmatch(name) and suffix_of(name) not in _MEDIA
