"""Reading `.env` as people really save it."""

import codecs
import io
import re
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from domain.errors import SetupError

ENV_FILE = Path(".env")


def checked_encoding() -> str:
    """The file's encoding. A line that would be skipped in silence is an error, since it may restrict access."""
    encoding, bindings = _read()
    for binding in bindings:
        if binding.error or (binding.key and (binding.value is None or not re.fullmatch(r"[\w.]+", binding.key, re.A))):
            written = binding.original.string
            line = binding.original.line + written[: len(written) - len(written.lstrip())].count("\n")
            raise SetupError(f".env 第 {line} 行读不懂：请写成 名称=值，用半角的等号，引号要成对。")
    return encoding


def names_in() -> list[str]:
    return [binding.key for binding in _read()[1] if binding.key]


def _read() -> tuple[str, list[Binding]]:
    raw = ENV_FILE.read_bytes() if ENV_FILE.is_file() else b""
    is_utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if is_utf16 else ("utf-8-sig", "gb18030"):
        try:
            return encoding, list(parse_stream(io.StringIO(raw.decode(encoding), newline=None)))
        except UnicodeDecodeError:
            continue
    raise SetupError(".env 的文字编码认不出来：请用 UTF-8 重新保存。")
