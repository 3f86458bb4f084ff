"""Reads and writes JSON records, tolerating files that an editor or another release has changed."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any, TypeVar

from pydantic import ValidationError

from coach.text.decoding import decode_text, split_lines
from coach.transfer import limits
from coach.transfer.format import Files, Setting
from coach.transfer.formats.common.text import opening_of
from coach.transfer.formats.common.values import BadValue, as_day, as_moment
from coach.transfer.paths import suffix_of
from domain.bundle import Skipped

T = TypeVar("T")
Record = dict[str, Any]

_OUR_KEYS = re.compile(r'"format_version"\s*:\s*[\d"]|"cards"\s*:\s*\[\s*\{(?:(?!"cards")[^}])*"english"')
_REMARK = re.compile(r"^[ \t]*(?://|#|```)[^\r\n]*", re.MULTILINE)  # a comment, or the fence of a chat assistant
_TEXT_OR_TRAILING_COMMA = re.compile(r'("(?:[^"\\]|\\.)*+"?)|,(?=\s*[]}])')


def json_files(files: Files, *, ours: bool = False) -> Iterator[tuple[str, str]]:
    """The path and the opening of each file that starts as JSON does: our own exports, or all the others."""
    for path in files:
        if suffix_of(path) != ".md":
            opening = _opening(content := files[path])
            if opening.startswith(("{", "[")) or path.lower().endswith(".jsonl"):
                # A tool that sorts keys puts the version far from the start.
                is_ours = bool(_OUR_KEYS.search(opening)) or b'"disputed_edits":' in content
                if is_ours == ours:
                    yield path, opening


def has_keys(opening: str, *keys: str) -> bool:
    """Whether the text has all these keys. One that holds an object does not count: a word list has words as keys."""
    return all(re.search(rf'"{key}"\s*:\s*[^\s{{]', opening) for key in keys)


def document(content: bytes) -> Any:
    """Parse a JSON file. None for an empty one."""
    source = _text(content)
    if not source.strip():
        return None
    try:
        return _loads(source)
    except json.JSONDecodeError as error:
        raise BadValue(f"第 {error.lineno} 行的 JSON 有误或不完整") from error
    except (RecursionError, ValueError) as error:
        raise BadValue("JSON 嵌套太深或数字太长") from error


def lines(path: str, content: bytes) -> Iterator[tuple[str, Any]]:
    """Parse JSON Lines, yielding each line's place and value. The value is None for a line that is not JSON."""
    limits.check_rows(max(content.count(b"\n"), content.count(b"\r")) // 2)  # every other line may be blank
    source = _text(content)
    if source.lstrip().startswith("[") and isinstance(listed := _loads_or_none(source), list):
        yield from numbered(path, listed)
        return
    for number, line in enumerate(split_lines(source), start=1):
        if line := line.strip().lstrip("\ufeff").removesuffix(","):
            yield f"{path} 第 {number} 行", _loads_or_none(line)


def numbered(where: str, values: Any, most: int | None = None) -> Iterator[tuple[str, Any]]:
    listed = values if isinstance(values, list) else [] if values is None else [None]
    limits.check_rows(len(listed), most)
    return ((f"{where} 第 {number} 条", value) for number, value in enumerate(listed, start=1))


def each(placed: Iterable[tuple[str, Any]], read: Callable[[Record], T], skipped: list[Skipped]) -> list[T]:
    """Apply `read` to every record and return the results. Bad records are named in `skipped`."""
    found = []
    for where, record in placed:
        try:
            if not isinstance(record, dict):
                raise BadValue("不是完整的 JSON 记录")
            found.append(read(record))
        except BadValue as error:
            skipped.append(Skipped(where, str(error)))
        except ValidationError as error:
            skipped.append(Skipped(where, _first_fault(error)))
    return found


def moment(record: Record, key: str, setting: Setting) -> datetime:
    with _naming(key):
        return as_moment(record.get(key), setting)


def day(record: Record, key: str, setting: Setting) -> date | None:
    with _naming(key):
        return as_day(record.get(key), setting)


def timestamp(at: datetime) -> str:
    return at.isoformat(timespec="seconds")


def indented(value: Any) -> bytes:
    return (json.dumps(value, ensure_ascii=False, indent=2) + "\n").encode()


def one_a_line(records: Iterable[Record], separators: tuple[str, str] = (", ", ": ")) -> bytes:
    written = "".join(json.dumps(record, ensure_ascii=False, separators=separators) + "\n" for record in records)
    # Other programs end a line at these too.
    return re.sub("[\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", written).encode()


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    key, cause = ".".join(map(str, fault["loc"])), fault.get("ctx", {}).get("error")
    if isinstance(cause, BadValue):
        return f"{key} 的{cause}"
    return f"缺少 {key}" if fault["type"] == "missing" else f"{key} 的值不对"


def _loads(source: str) -> Any:
    try:
        return json.loads(source, strict=False)
    except json.JSONDecodeError:
        return json.loads(_TEXT_OR_TRAILING_COMMA.sub(lambda found: found[1] or "", source), strict=False)


def _loads_or_none(source: str) -> Any:
    try:
        return _loads(source)
    except (ValueError, RecursionError):
        return None


def _opening(content: bytes) -> str:
    return _REMARK.sub("", opening_of(content)).lstrip()


def _text(content: bytes) -> str:
    limits.check_size(len(content), limits.current().text)
    most = limits.current().json_values
    if content.count(b",") > most or content.count(b"{") + content.count(b"[") > most // 6:
        raise limits.TooBig("这份 JSON 里的记录太多了：请分成几份，再分别导入。")
    source = decode_text(content)
    return _REMARK.sub("", source) if any(mark in source for mark in ("//", "#", "```")) else source


@contextmanager
def _naming(key: str) -> Iterator[None]:
    try:
        yield
    except BadValue as error:
        raise BadValue(f"{key} 的{error}") from error
