"""Extracts the plain text of a field written in Anki's HTML."""

import html
import re
import unicodedata

_HIDDEN = re.compile(r"<(script|style|rt)\b[^<>]*>.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL | re.IGNORECASE)
_BREAK = re.compile(r"</?(?:br|div|p|li|tr|hr|h\d|ul|ol|dt|dd|table|blockquote)\b[^<>]*>", re.IGNORECASE)
_CELL_END = re.compile(r"</t[dh]>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_MEDIA = re.compile(r"\[(?:sound:|/?anki:)[^\[\]]*\]|\[\[type:[^\[\]]*\]\]")
_SIGN_OF_HTML = re.compile(
    r"<(?:br|hr|img|div|span|font)\b[^<>]*>|</[a-z]+\d?>|&(?:[a-z]{2,6}|#x?\w{2,5});|\[sound:", re.IGNORECASE
)
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]"
)
_CLOZE = re.compile(r"\{\{c\d+::((?:(?!\{\{c\d|\}\}).)*)\}\}", re.DOTALL)
_DEEPEST_CLOZE = 3


def text_of_html(field: str) -> str:
    """Convert HTML to plain text: a line for each block, without scripts, pictures or sound."""
    if "<" in field:
        field = _TAG.sub("", _CELL_END.sub(" ", _BREAK.sub("\n", _HIDDEN.sub("", field))))
    field = _MEDIA.sub("", field)
    # A long run of digits is no character, and Python refuses to make a number of it.
    return tidy_lines(html.unescape(re.sub(r"&#\d{9,};?", "", field)) if "&" in field else field)


def text_of_cell(cell: str) -> str:
    """Return the text of a cell that may be HTML or plain text, in which "<sb> told <sb>" is no markup."""
    cell = re.sub(r"\*\*([^*]+)\*\*", r"\1", cell) if "**" in cell else cell
    if not _SIGN_OF_HTML.search(cell):
        return tidy_lines(cell)
    text = text_of_html(cell)
    return text if text or "<script" not in cell else tidy_lines(cell)  # nothing else is in it, so it is the text


def tidy_lines(text: str) -> str:
    if text.isprintable():  # one line, with nothing hidden in it
        return unicodedata.normalize("NFC", " ".join(text.split()))
    lines = (" ".join(line.split()) for line in visible(text).splitlines())
    return "\n".join(line for line in lines if line)


def visible(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def without_clozes(text: str) -> tuple[str, list[tuple[str, str]]]:
    """Fill in Anki's clozes. Returns the whole text, and each hidden part with its hint."""
    hidden: list[tuple[str, str]] = []

    def reveal(cloze: re.Match[str]) -> str:
        answer, _, hint = cloze[1].partition("::")
        hidden.append((answer.strip(), hint.strip()))
        return answer

    for _ in range(_DEEPEST_CLOZE if "{{c" in text else 0):
        text = _CLOZE.sub(reveal, text)
    return text, hidden
