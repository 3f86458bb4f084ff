"""Finds and cleans the pronunciations in word lists: between brackets or slashes, often in a lost font's letters."""

import re

from coach.text.language import CHINESE
from coach.transfer.formats.common.labels import starts_with_label

IPA_SIGN = re.compile("[æðŋθɐ-ʯˈˌːˊˏәӕєεΛ∫\ue000-\uf8ff]")
_ACCENT = r"(?:(?:[(（\[【]?[英美][式音]?[)）\]】]?|UK|US|BrE|NAmE|AmE) ?[:：]? ?)?"
_INSIDE = r"(?:[^{}\u3400-\u9fff]|[强弱英美][读式]?){{1,100}}"  # "[ðem, 弱 ðəm]"
SOUND = re.compile(
    rf"{_ACCENT}(?:[/／](?P<slashed>{_INSIDE.format('/／')})[/／](?![A-Za-z]{{2,}}\b(?!\.))"
    r"|[\[［【{〔]{1,2}(?P<bracketed>" + _INSIDE.format(r"\[\]［］【】{}〔〕") + r")[\]］】}〕]{1,2})"
)
_GRAMMAR_NOTE = re.compile(r"(?:sb|sth|pl|sing|doing|to|[cuCUTI]|[A-Z]{2,}\d?|\d+)\b(?!:)|[\W_]*$")
_LOOK_ALIKES = str.maketrans("әӕєεΛ∫зˊˋˏ`’‘：", "əæɛɛʌʃʒˈˌˌˈ'':")
# Kingsoft's phonetic font, which older lists were typed in: "E5bAndEn" is "əˈbændən".
_KINGSOFT = str.maketrans("579ABCEFIJNQRTUVWZ^\\", "ˈˌˌæɑɔəʃɪʊŋʌɔðʊʒθɛɡɜ")
_IN_KINGSOFT = re.compile(r"[579][A-Za-z^]|[a-z][A-Z]|^[A-Z]:")
_NEXT_ONE = re.compile("[;；，]|, |,?[(（ ]{0,3}[强弱英美]")
_LOST = re.compile("[?\ufffd\ue000-\uf8ff]")
_LONGEST = 1000


def is_sound(found: re.Match[str]) -> bool:
    """Whether a match of `SOUND` is a pronunciation, and not a note such as "[C]", "[pl.]" or "[sth]"."""
    inside = (found["slashed"] or found["bracketed"]).strip()
    is_note = _GRAMMAR_NOTE.match(inside) or starts_with_label(found[0]) or CHINESE.fullmatch(inside)
    return bool(IPA_SIGN.search(inside)) or not is_note


def is_pronunciation(text: str) -> bool:
    rest = SOUND.sub("", text[:_LONGEST]).strip(" \n,，;；")
    is_bare = IPA_SIGN.search(text) and len(text) < 80 and rest == text and not CHINESE.search(text)
    return bool(text and not rest) or bool(is_bare)


def pronunciation(text: str) -> str:
    """Return the text's first pronunciation, written between slashes. Empty if letters have been lost."""
    if not text:
        return ""
    found = SOUND.match(text := text[:_LONGEST]) or SOUND.search(text)
    sound = (
        found["slashed"] or found["bracketed"] if found else re.sub("^[英美][:： ]*", "", text.partition("\n")[0][:80])
    )
    sound = _NEXT_ONE.split(sound.strip(" 强弱读式"))[0].strip(" /[]【】{}")
    if CHINESE.search(sound) or _LOST.search(sound) or text.startswith("http"):
        return ""
    if sound.isascii() and _IN_KINGSOFT.search(sound) and "-" not in sound:
        sound = sound.translate(_KINGSOFT)
    return f"/{sound.translate(_LOOK_ALIKES)}/" if sound else ""


def split_sound(line: str) -> tuple[str, str]:
    """Split a line into the pronunciation that opens it and the rest."""
    sound, at = "", 0
    while at < _LONGEST and (found := SOUND.match(line, at)) and is_sound(found):
        sound, at = sound or pronunciation(found[0]), len(line) - len(line[found.end() :].lstrip(" \t,，;；:：=-–—|"))
    return sound, line[at:]
