"""Reading a rich message, which clients send for a formatted paste or forward, as a plain one."""

import re
from collections.abc import Iterator
from typing import Any

_MENTION = re.compile(r"(?<![\w@])@\w{3,32}", re.ASCII)
# In reading order. A picture, a map or a divider has none of these, or only a caption.
_INLINE_FIELDS = ("summary", "text", "expression")


def as_plain(message: dict[str, Any]) -> dict[str, Any]:
    """The message with `text` in place of `rich_message`. Of the formatting, only mentions matter to us."""
    plain = {name: value for name, value in message.items() if name != "rich_message"}
    text = "\n".join(_lines(message.get("rich_message", {}))).strip()
    if not text or "text" in message:
        return plain
    mentions, offset, end = [], 0, 0
    for found in _MENTION.finditer(text):
        offset += len(text[end : found.start()].encode("utf-16-le", "surrogatepass")) // 2
        end = found.start()
        mentions.append({"type": "mention", "offset": offset, "length": len(found[0])})
    return plain | {"text": text, "entities": mentions}


def _lines(block: dict[str, Any]) -> Iterator[str]:
    yield from (_inline(block[name]) for name in _INLINE_FIELDS if name in block)
    for item in block.get("items", ()):
        yield f"{item.get('label', '')} {chr(10).join(_lines(item))}".strip()
    for row in block.get("cells", ()):
        yield " | ".join(_inline(cell.get("text", "")) for cell in row)
    for inner in block.get("blocks", ()):
        yield from _lines(inner)
    yield from (_inline(block[name]) for name in ("caption", "credit") if name in block)


def _inline(text: str | list[Any] | dict[str, Any]) -> str:
    if isinstance(text, str):
        return text
    if isinstance(text, list):
        return "".join(map(_inline, text))
    return _inline(text.get("text") or text.get("alternative_text") or text.get("expression") or "")
