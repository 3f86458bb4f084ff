"""Text files as editors and shells save them."""

import codecs
import re


def decode_text(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", errors="replace")
    for encoding in ("utf-8-sig", "gb18030"):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        # Windows-1252 often decodes as Chinese, but then a quote or an accent swallows the letter after it.
        if encoding != "gb18030" or not re.search(rb"[A-Za-z][\x80-\xff][ -~]", raw):
            return text
    return raw.decode("cp1252", errors="replace")


def split_lines(text: str) -> list[str]:
    """Unlike str.splitlines, not at U+2028 and its kind, which can stand inside a message."""
    lines = re.split(r"\r\n|\n|\r", text)
    return lines[:-1] if lines[-1] == "" else lines
