"""Checks that a card's English is free of leftovers from its file, such as markup or a comment."""

import re

from coach.transfer.formats.common.entry_line import MARK, Line, bare_headword, read_line
from coach.transfer.formats.common.entry_text import is_english, is_sentence
from coach.transfer.formats.common.labels import starts_with_label
from coach.transfer.formats.common.sounds import IPA_SIGN
from domain.cards import CardType, Item

_PLAIN = re.compile(r"[A-Za-z][A-Za-z '’,!?-]*\.?")
_RUNS_INTO_LABEL = re.compile(r"[a-z]{4,40}(?:[nva]|ad)\.")  # "abilityn." or "kitchen."
_NUMBERED = re.compile(r"^\d{1,5}[.、] ?[*★]?[a-z]{2}|[a-z]{3}[¹²³]$")
_COMMENT = re.compile("<!--|-->")
_DEBRIS = re.compile(
    rf"{IPA_SIGN.pattern}(?<![a-z]æ)|[\ufffd【】［］〔〕{{}}\t]|{MARK}"
    r"|<!--|-->|</[a-z]|::|==|\[\[|\]\(|\]$|https?://|^#+ |^>|~~"
)
_BRACKETS = (("(（", ")）"), ("[", "]"))
_CUT_OFF = re.compile(r"[(（\[,，;；:：/=&]$|^[)）\],，;；:：/]")


def is_plain(english: str) -> bool:
    """Whether a parsed line's English is free of leftovers. A sentence may hold any bracket, but no file's markup."""
    if _RUNS_INTO_LABEL.fullmatch(english):
        return False
    if _PLAIN.fullmatch(english) and english[-1] != ",":
        return True
    if not is_english(english) or _DEBRIS.search(english.replace("·", "") if is_sentence(english) else english):
        return False
    is_balanced = all(sum(map(english.count, left)) == sum(map(english.count, right)) for left, right in _BRACKETS)
    return is_sentence(english) or (is_balanced and not _CUT_OFF.search(english))


def is_garbled(item: Item) -> bool:
    """Whether the English holds other parts of a dictionary's line, or a comment. Any other text may be meant."""
    english = item.english
    if _PLAIN.fullmatch(english) and (english[-1] != "." or english[0].isupper()):
        return False
    if _COMMENT.search(english):
        return True
    if item.type is CardType.SENTENCE and not _DEBRIS.search(english) and "[" not in english:
        return False
    if _NUMBERED.search(english) or (english.count("(") > english.count(")") and ")" in item.chinese):
        return True
    line = read_line(english)
    if line.english == english:  # but for a homograph's number
        return (
            english[-1].isdigit() and bare_headword(Line(english, item.chinese, item.pronunciation)).english != english
        )
    has_forms = any(re.search(r"[,，]|\bpl\b", form) for form in line.forms)
    has_sound = bool(line.pronunciation) or ("[" in english and "[" not in line.english)
    has_label = starts_with_label(line.senses) and ("." in line.senses or not line.senses.isascii())
    return bool(line.english) and (has_forms or has_sound or has_label or line.is_marked)


def is_comment(english: str) -> bool:
    return english.startswith("<!--") and english.endswith("-->")
