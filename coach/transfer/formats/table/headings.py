"""Recognises the lines of a list that are not entries: titles, totals, letters, and headings that name a deck."""

import re

from coach.transfer.formats.common.entry_line import read_line
from coach.transfer.formats.common.labels import starts_with_label
from coach.transfer.formats.common.roles import role_named

_FRAME = " #=-*_~—【】[]()（）<>《》:："
_NUMBERED = re.compile(
    r"(?:(?:word ?list|list|unit|lesson|chapter|module|part|day|week|section|book) ?"
    r"(?:\d+|(?:one|two|three|four|five|six|seven|eight|nine|ten)(?! ?[\u3400-\u9fff])|(?-i:[IVX]+))\b"
    r"|第.{1,4}(?:单元|課|课|章|天|周|组|册))",
    re.IGNORECASE,
)
_NO_NAME = re.compile(
    r"[\W_]*+$|[\W_]{0,20}(?-i:[A-Zb-z]|[A-Z] ?[a-z](?<=[A-Z] [a-z]))[\W_]{0,20}$|[\W_]{0,5}\d+[\W_]{0,5}$|//|```"
    r"|\d{4}[-/.年]\d|page ?\d|第.{1,4}页|[(（]?(?:total|合计|总计|共)[:： ]*\d|字母 ?[A-Z]$|[A-Z] ?(?:字母|开头)"
    r"|(?:exported|generated|created) (?:on|by|at|from)\b(?! *[\u3400-\u9fff])",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"^(?-i:[A-Z\d]).*\b(?<= )(?:words|vocabulary|vocab|export|report)\b|\b(?:word ?list|(?:vocab|vocabulary) list)\b"
    r"|(?:单词|词汇|生词)[表本]|^[A-Z]{3,}[\d -]*(?:单词|词汇)|^《|^(?-i:README)$"
    r"|(?:的|核心|高频|必背|常用|重点|英语|[四六]级|雅思|托福|考研)(?:单词|词汇|生词)",
    re.IGNORECASE,
)
_LONGEST = 80


def is_heading(line: str, *, is_top: bool) -> bool:
    """Whether a line is a heading. `is_top` is true above the first entry, where a title or column names may stand."""
    if _NO_NAME.match(line):
        return line.strip(_FRAME) != "a" and not is_entry(line)
    if (
        line.startswith("#")
        or _NUMBERED.match(line.lstrip(_FRAME))
        or re.fullmatch(r"【[^】]{2,20}】|={2,9}[^=]+=+", line)
    ):
        return not is_entry(line.lstrip("# "))
    if not is_top or len(line) >= _LONGEST:
        return False
    names = re.split(r"[\s=,，]+", line)
    is_header = len(names) < 8 and all(role_named(name, exactly=True) for name in names) and not line.islower()
    return is_header or (bool(_TITLE.search(line)) and not is_entry(line))


def deck_named(heading: str, within: str = "") -> str:
    """Return the deck that a heading names. Empty if it names none, as with a letter, a title or a total."""
    name = heading.strip(_FRAME)
    is_marked = heading.startswith(("#", "【", "==")) and not _TITLE.search(name[:_LONGEST]) and ":" not in name
    if _NO_NAME.match(name) or len(name) > _LONGEST // 2 or not (is_marked or _NUMBERED.match(name)):
        return ""
    name += ")" * (name.count("(") > name.count(")")) + "）" * (name.count("（") > name.count("）"))
    return f"{within}::{name}" if within else name


def is_entry(text: str) -> bool:
    """Whether a line is a word with a pronunciation or a label, as "part 2 [pɑːt] v. 分开" is."""
    line = read_line(text)
    return bool(line.english and (line.pronunciation or starts_with_label(line.senses)))
