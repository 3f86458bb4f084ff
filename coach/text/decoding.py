"""Text files as editors and shells save them."""

import codecs
import re

_JUDGED_BYTES = 100_000


def decode_text(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", errors="replace")
    opening = raw[:_JUDGED_BYTES]
    even, odd = opening[::2].count(0), opening[1::2].count(0)
    if max(even, odd) > 4 * min(even, odd) + len(opening) // 20:  # UTF-16 without its mark
        return raw.decode("utf-16-be" if even > odd else "utf-16-le", errors="replace")
    text = raw.decode("utf-8-sig", errors="replace")
    # A file cut short, or a stray byte, does not make the rest another encoding.
    if 10 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", errors="ignore")) or _is_utf8(raw):
        return text
    text = raw.decode("gb18030", errors="replace")
    return text if _reads_as_chinese(text[:_JUDGED_BYTES]) else raw.decode("cp1252", errors="replace")


def _is_utf8(raw: bytes) -> bool:
    return raw.decode(errors="ignore").encode() == raw


def _reads_as_chinese(text: str) -> bool:
    """Windows-1252 often decodes as Chinese, but into rare characters, each alone among letters."""
    alone = re.findall(r"(?<![^\x00-\x7f])[\u3400-\u9fff\ue000-\uf8ff](?![^\x00-\x7f])", text)
    doubtful = text.count("\ufffd") + sum(not character.encode("gb2312", errors="ignore") for character in alone)
    return 2 * doubtful < len(text) - len(text.encode("ascii", errors="ignore"))


def split_lines(text: str) -> list[str]:
    """Unlike str.splitlines, not at U+2028 and its kind, which can stand inside a message."""
    lines = re.split(r"\r\n|\n|\r", text)
    return lines[:-1] if lines[-1] == "" else lines
