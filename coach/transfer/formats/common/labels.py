"""Recognises the part-of-speech labels of word lists: "n.", "vt.&vi.", "(adj)", "【名】"."""

import re

_PARTS = {
    **dict.fromkeys(("n", "noun", "pl", "名词", "名"), "n"),
    **dict.fromkeys(("v", "vt", "vi", "verb", "aux", "modal", "link", "动词", "动", "及物动词", "不及物动词"), "v"),
    **dict.fromkeys(("a", "adj", "adjective", "形容词", "形"), "adj"),
    **dict.fromkeys(("ad", "adv", "adverb", "副词", "副"), "adv"),
    **dict.fromkeys(("prep", "preposition", "介词"), "prep"),
    **dict.fromkeys(("conj", "conjunction", "连词"), "conj"),
    **dict.fromkeys(("phr", "phrase", "短语", "词组"), "phr"),
    **dict.fromkeys(("pron", "num", "art", "int", "interj", "abbr", "det", "pronoun", "代词", "数词"), ""),
}
_SHORT = (
    "(?:(?:modal|aux|link|phr)[. -]{1,2}v|adj|adv|ad|a|n|vt|vi|v|prep|conj|pron|phr|num|art|interj|int|aux|abbr|det|pl"
    "|exclam|excl|modal|pref|suff|vbl|N|V[TI]?|AD[JV]|PREP|CONJ)"
)
_FULL = "(?:noun|verb|adjective|adverb|名词?|动词?|形容词|形|副词?|介词|连词|代词)"
_SEVERAL = rf"{_SHORT}(?:[.．]? ?[/&＆,，、] ?{_SHORT}|[.．] ?{_SHORT}(?=[.．]|\Z)){{0,4}}"
# Without a dot, only the labels that are no words. Neither "a.m." nor the "a" of "a lot" is a label.
_UNDOTTED = rf"(?:adj|adv|n|vt|vi|v|prep|conj|pron)(?:[.．]? ?[/&＆] ?{_SHORT}){{0,3}}"
LABEL = (
    rf"(?:{_SEVERAL} ?[.．。](?!\.\.| ?m\b)|[(（\[【<](?:{_SEVERAL}[.．]?|{_FULL})[)）\]】>]"
    rf"|(?:{_UNDOTTED}|{_SHORT}[.．][/&] ?{_SHORT})(?=[ ,，:：]{{0,2}}(?:[\u3400-\u9fff(（\[…]|\Z)))"
)

_LEADING = re.compile(rf"{LABEL} ?")
_ANY = re.compile(rf"(?<![A-Za-z]){_SHORT}[.．]")


def part_of_speech(label: str) -> str:
    """Return the first part of speech that a label names, or ""."""
    found = re.search(r"[^\W\d]+", label.lower()) if label else None
    return _PARTS.get(found[0], "") if found else ""


def is_part_of_speech(text: str) -> bool:
    names = re.findall(r"[^\W\d]+", text[:40].lower())
    return bool(names) and all(name in _PARTS for name in names)


def starts_with_label(line: str) -> bool:
    return bool(_LEADING.match(line))


def leading_label(line: str) -> str:
    found = _LEADING.match(line)
    return found[0] if found else ""


def split_label(meaning: str) -> tuple[str, str]:
    """Split a meaning into its part of speech and the rest. One with several labels keeps them: a card holds one."""
    label = _LEADING.match(meaning)
    if not label or _ANY.search(re.sub(r"[(（][^()（）]*[)）]", "", meaning[label.end() :])):
        return "", meaning
    return part_of_speech(label[0]), meaning[label.end() :].lstrip(" :：,，;；-–—")
