"""Decodes text files in the encodings that editors and shells save, and splits them into lines."""

import math
import re

from charset_normalizer import from_bytes

from domain.errors import SetupError

_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]  # commonest first, among our users


class NotText(SetupError):
    def __init__(self) -> None:
        super().__init__("这不是文本文件，或者它的编码认不出、内容不完整：请另存为 UTF-8 编码后再试。")


def decode_text(raw: bytes) -> str:
    """Decodes bytes in the commonest encoding that fits them. Raises `NotText` if none does."""
    # No threshold: a word list is full of the symbols that the library takes for signs of a wrong reading.
    readings = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not readings:
        raise NotText
    return str(min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding)))


def split_lines(text: str) -> list[str]:
    """Splits at line ends, but unlike str.splitlines not at U+2028 and its kind, which can stand inside a message."""
    lines = re.split(r"\r\n|\n|\r", text)
    return lines[:-1] if lines[-1] == "" else lines
