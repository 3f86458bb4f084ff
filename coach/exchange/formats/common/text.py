"""A file's text, if it has any."""

import re

from coach.exchange import limits
from coach.exchange.formats.common.html_text import visible
from coach.text_files import decode_text

_OPENING_BYTES = 4096
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")


def opening_of(content: bytes) -> str:
    """Enough to tell a format by its ASCII, whatever the encoding."""
    return content[:_OPENING_BYTES].replace(b"\0", b"").decode("ascii", errors="ignore").lstrip()


def text_of_file(content: bytes) -> str | None:
    """With LF line ends. None for a binary file."""
    if len(_CONTROL.findall(decode_text(content[:_OPENING_BYTES]))) > 2 + min(len(content), _OPENING_BYTES) // 25:
        return None
    limits.check_size(len(content), limits.LARGEST_TEXT)
    text = re.sub(r"\r\r?\n|\r", "\n", decode_text(content))
    limits.check_rows(text.count("\n"), limits.MOST_REVIEWS * 2)  # before it becomes that many strings
    return visible(text)
