"""JSON records in and out, as they stand after an editor or another release has had them."""

import json
import math
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from datetime import UTC, date, datetime, time
from enum import StrEnum
from pathlib import PurePosixPath
from typing import Any, TypeVar

from pydantic import ValidationError

from coach.exchange import limits
from coach.exchange.format import Files, Setting
from coach.speaking.dates import DateError, parse_date
from coach.text_files import decode_text, split_lines
from domain.bundle import Skipped

T = TypeVar("T")
E = TypeVar("E", bound=StrEnum)
Record = dict[str, Any]

_YEAR_FIRST = re.compile(r"(\d{4})\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,2})日?(?:[T\s]+(\d{1,2}):(.*))?", re.I)
_FIRST_YEAR, _LAST_YEAR = 1971, 2999
_LEAST_EPOCH_S, _LEAST_EPOCH_MS = 1e8, 1e11
_GLANCE = 4096
_MOST_VALUES = 12_000_000  # Python needs some 60 bytes for the smallest
_TEXT_OR_TRAILING_COMMA = re.compile(r'("(?:[^"\\]|\\.)*+")|,(?=\s*[]}])')


class Broken(ValueError):
    """One record cannot be read. The message is Chinese."""


def json_files(files: Files) -> Iterator[tuple[str, str]]:
    """The path and the opening of each file that starts as JSON does, whatever it is called."""
    for path in files:
        if PurePosixPath(path).suffix.lower() != ".md":
            opening = _opening(files[path])
            if opening.startswith(("{", "[")) or path.lower().endswith(".jsonl"):
                yield path, opening


def beside(files: Files, path: str, name: str) -> str | None:
    sibling = str(PurePosixPath(path).with_name(name))
    return sibling if sibling in files else None


def document(content: bytes) -> Any:
    """None for an empty file."""
    source = _text(content)
    if not source.strip():
        return None
    try:
        try:
            return json.loads(source, strict=False)
        except json.JSONDecodeError:
            return json.loads(_TEXT_OR_TRAILING_COMMA.sub(lambda found: found[1] or "", source), strict=False)
    except json.JSONDecodeError as error:
        raise Broken(f"第 {error.lineno} 行的 JSON 有误或不完整") from error
    except (RecursionError, ValueError) as error:
        raise Broken("JSON 嵌套太深或数字太长") from error


def lines(path: str, content: bytes) -> Iterator[tuple[str, Any]]:
    """Each line's place and value. That of a line which is no JSON is None."""
    limits.check_rows(content.count(b"\n") // 2)  # every other line may be blank
    for number, line in enumerate(split_lines(_text(content)), start=1):
        if line := line.strip().lstrip("\ufeff"):
            try:
                value = json.loads(line, strict=False)
            except (ValueError, RecursionError):
                value = None
            yield f"{path} 第 {number} 行", value


def numbered(where: str, values: Any, most: int = limits.MOST_ROWS) -> Iterator[tuple[str, Any]]:
    listed = values if isinstance(values, list) else [] if values is None else [None]
    limits.check_rows(len(listed), most)
    return ((f"{where} 第 {number} 条", value) for number, value in enumerate(listed, start=1))


def each(placed: Iterable[tuple[str, Any]], read: Callable[[Record], T], skipped: list[Skipped]) -> list[T]:
    """What `read` makes of every sound record. The others are named in `skipped`."""
    found = []
    for where, record in placed:
        try:
            if not isinstance(record, dict):
                raise Broken("不是完整的 JSON 记录")
            found.append(read(record))
        except Broken as error:
            skipped.append(Skipped(where, str(error)))
        except ValidationError as error:
            skipped.append(Skipped(where, f"{'.'.join(map(str, error.errors()[0]['loc']))} 的值不对"))
    return found


def unseen(incoming: Iterable[T], known: Iterable[T], identity: Callable[[T], Hashable]) -> list[T]:
    """Each known record cancels one like it, so that a true repeat stays."""
    left, fresh = Counter(map(identity, known)), []
    for record in incoming:
        if left[key := identity(record)]:
            left[key] -= 1
        else:
            fresh.append(record)
    return fresh


def text(value: Any) -> str:
    return str(value).strip() if isinstance(value, str | int | float) else ""


def texts(value: Any) -> tuple[str, ...]:
    return tuple(filter(None, map(text, value if isinstance(value, list) else [value])))


def mapping(value: Any) -> Record:
    return value if isinstance(value, dict) else {}


def number(value: Any, least: float, most: float) -> float | None:
    """None for what is no number within these bounds."""
    try:
        found = float(text(value))
    except ValueError:
        return None
    return found if math.isfinite(found) and least <= found <= most else None


def member(kind: type[E], value: Any) -> E | None:
    wanted = re.sub(r"[\s_–-]+", "-", text(value).lower())
    return next((one for one in kind if one.lower().replace("_", "-") == wanted), None)


def moment(record: Record, key: str, setting: Setting) -> datetime:
    """A time with no zone is the learner's own."""
    found = _parsed(record, key)
    return (found if found.tzinfo else found.replace(tzinfo=setting.zone)).astimezone(UTC)


def day(record: Record, key: str) -> date | None:
    return _parsed(record, key).date() if text(record.get(key)) not in ("", "—", "-") else None


def timestamp(at: datetime) -> str:
    return at.isoformat(timespec="seconds")


def second(at: datetime) -> datetime:
    """Files keep no fractions."""
    return at.replace(microsecond=0)


def indented(value: Any) -> bytes:
    return (json.dumps(value, ensure_ascii=False, indent=2) + "\n").encode()


def one_a_line(records: Iterable[Record], separators: tuple[str, str] = (", ", ": ")) -> bytes:
    written = "".join(json.dumps(record, ensure_ascii=False, separators=separators) + "\n" for record in records)
    # Other programs end a line at these too.
    return re.sub("[\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", written).encode()


def _opening(content: bytes) -> str:
    start = content[:_GLANCE]
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        return start.decode("utf-16", errors="ignore").lstrip()
    return start.replace(b"\0", b"").decode("utf-8-sig", errors="ignore").lstrip()


def _text(content: bytes) -> str:
    limits.check_size(len(content), limits.LARGEST_TEXT)
    if content.count(b",") > _MOST_VALUES or content.count(b"{") + content.count(b"[") > _MOST_VALUES // 6:
        limits.check_rows(limits.MOST_REVIEWS + 1, limits.MOST_REVIEWS)
    return decode_text(content)


def _parsed(record: Record, key: str) -> datetime:
    written = text(record.get(key))
    if not written:
        raise Broken(f"缺少 {key}")
    try:
        found = _spelled(written)
    except DateError as error:
        raise Broken(f"{key} 的「{written[:30]}」{error}：请写成 2026-05-08 这样") from error
    except (ValueError, OverflowError, OSError):
        found = None
    if found is None or not _FIRST_YEAR <= found.year <= _LAST_YEAR:
        raise Broken(f"{key} 的「{written[:30]}」不是有效的日期：请写成 2026-05-08 这样")
    return found


def _spelled(written: str) -> datetime:
    if (epoch := number(written, _LEAST_EPOCH_S, math.inf)) is not None:
        return datetime.fromtimestamp(epoch / 1000 if epoch >= _LEAST_EPOCH_MS else epoch, UTC)
    if found := _YEAR_FIRST.fullmatch(written):
        clock = time.fromisoformat(f"{found[4]:0>2}:{found[5].upper().replace(' ', '')}") if found[4] else time(12)
        return datetime.combine(date(int(found[1]), int(found[2]), int(found[3])), clock)
    try:
        return datetime.fromisoformat(written)
    except ValueError:
        return datetime.combine(parse_date(written), time(12))
