"""Decodes a file into text, detecting its encoding."""

import re

from coach.text.decoding import NotText, decode_text
from coach.transfer import limits
from coach.transfer.format import Unreadable
from coach.transfer.formats.common.html_text import visible

_OPENING_BYTES = 4096
_LINES_AN_ENTRY = 10
_LONGEST_LINE = 500_000
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")


def opening_of(content: bytes) -> str:
    """Return the ASCII at the start of a file, which is enough to tell its format whatever the encoding."""
    return content[:_OPENING_BYTES].replace(b"\0", b"").decode("ascii", errors="ignore").lstrip()


def text_of_file(content: bytes) -> str | None:
    """Decode a file into text with LF line ends. None for a binary file, or an unknown encoding."""
    limits.check_size(len(content), limits.current().text)
    line_ends = max(content.count(b"\n"), content.count(b"\r"))
    if line_ends > _LINES_AN_ENTRY * limits.current().rows:  # known before it becomes that many strings
        limits.check_rows(line_ends)
    try:
        text = decode_text(content)
    except NotText:
        return None
    if len(_CONTROL.findall(text, 0, _OPENING_BYTES)) > 2 + min(len(content), _OPENING_BYTES) // 25:
        return None
    return visible(re.sub(r"\r\r?\n|\r", "\n", text) if "\r" in text else text)


def lines_of(text: str) -> list[str]:
    lines = text.split("\n")
    if max(map(len, lines)) > _LONGEST_LINE:
        raise Unreadable(f"有一行超过了 {_LONGEST_LINE:,} 个字符，不像单词表：请改成每行一个词后再导入。")
    return lines
