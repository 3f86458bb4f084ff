"""Taking apart "abandon [əˈbændən] vt. 放弃" and its like."""

import re
from dataclasses import dataclass

from coach.text.language import CHINESE, GLUE_WORDS
from domain.cards import CardType

LONGEST_LINE = 1000

_PARTS = {
    **dict.fromkeys(("n", "noun", "pl", "名词", "名"), "n"),
    **dict.fromkeys(("v", "vt", "vi", "verb", "aux", "动词", "动", "及物动词", "不及物动词"), "v"),
    **dict.fromkeys(("a", "adj", "adjective", "形容词", "形"), "adj"),
    **dict.fromkeys(("ad", "adv", "adverb", "副词", "副"), "adv"),
    **dict.fromkeys(("prep", "preposition", "介词"), "prep"),
    **dict.fromkeys(("conj", "conjunction", "连词"), "conj"),
    **dict.fromkeys(("phr", "phrase", "短语", "词组"), "phr"),
    **dict.fromkeys(("pron", "num", "art", "int", "interj", "abbr", "det", "pronoun", "代词", "数词"), ""),
}
_SHORT = "(?:adj|adv|ad|a|n|vt|vi|v|prep|conj|pron|phr|num|art|interj|int|aux|abbr|det|pl)"
_BARE = "(?:adj|adv|n|vt|vi|v|prep|conj)"
_FULL = r"(?:noun|verb|adjective|adverb|phr\.? ?v\.?)"
_LABELS = rf"{_SHORT}(?:[.．]? ?[/&,，] ?{_SHORT}|[.．] ?{_SHORT}(?=[.．])){{0,4}}"
_LEADING_PART = re.compile(
    rf"(?:{_LABELS}[.．]|[(（\[【](?:{_LABELS}[.．]?|{_FULL})[)）\]】]|{_BARE}(?= ?[\u3400-\u9fff])) ?"
)
_TRAILING_PART = re.compile(rf"(?:(?<! )( ++){_LABELS}[.．]?| ?[(（\[](?:{_LABELS}[.．]?|{_FULL})[)）\]])$")
_ANY_LABEL = re.compile(rf"(?<![A-Za-z]){_SHORT}\.")
_BEFORE_LETTER_A = frozenset("vitamin plan such quite many what half rather type grade not".split())
_SOUND = re.compile(
    r"(?:(?:[英美][式音]?|UK|US|BrE|NAmE|AmE) ?[:：]? ?)?"
    r"(?:(?<![A-Za-z0-9./])/ ?([^/\u3400-\u9fff]{1,80})/(?![A-Za-z])"
    r"|[\[［【{]([^\[\]］】{}\u3400-\u9fff]{1,80})[\]］】}])"
)
_IPA_SIGN = re.compile("[æðŋθɐ-ʯˈˌːәε]")
_NOT_A_SOUND = re.compile(r"[A-Z\d]|^(?:sb|sth|pl|doing|to|[cu])\b")
_OTHER_SCRIPT = re.compile("[\u0400-\u04d8\u0590-\u06ff\u0e00-\u0e7f\u3041-\u30fa\uac00-\ud7af]{2}|[\u3041-\u3096]")
_LETTER = re.compile("[A-Za-z]")
_WITHOUT_LETTERS = re.compile(r"[=+@-].{0,9}?\d|24/7")
_SEPARATORS = " \t=＝:：—–-|｜@,，;；→>"
_MEANING_START = re.compile(r"(?:[(（\[【<〈“「《…~～]|\.{3}|(?<= )\d+[.、)）]? ?){0,12}[\u3400-\u9fff①]")
_CHINESE_FIRST = re.compile(r"([^A-Za-z\u3400-\u9fff]*+[\u3400-\u9fff][^A-Za-z]*+)([A-Za-z][^\u3400-\u9fff]*+)")
_DEFINED = re.compile(r"\t| ?[=＝] ?| [-–—] |: |：")
_SUBJECTS = frozenset("i you he she it we they there this that how what where why who".split())
_PATTERN = re.compile(r"\b(?:doing|to do)\b(?: sth\.?)?$| \+ ")


@dataclass(frozen=True)
class Head:
    english: str
    pronunciation: str = ""
    part_of_speech: str = ""


def has_chinese(text: str) -> bool:
    return bool(CHINESE.search(text)) and not is_other_language(text)


def is_other_language(text: str) -> bool:
    return bool(_OTHER_SCRIPT.search(text))


def is_english(text: str) -> bool:
    """Or what a spreadsheet would take for a formula, which is a learner's text like any other."""
    is_text = _LETTER.search(text) or _WITHOUT_LETTERS.match(text)
    return bool(is_text) and not CHINESE.search(text) and not is_other_language(text)


def is_sentence(english: str) -> bool:
    words = english.lower().split()
    if len(words) < 2 or (len(words) < 8 and words[-1] in ("sb.", "sth.", "etc.")):
        return False
    if english.rstrip("\"'”’").endswith((".", "!", "?")) and not english.endswith("..."):
        return len(words) > 2 or not GLUE_WORDS.isdisjoint(words) or english[0].isupper()
    return len(words) > 7 or (len(words) > 2 and re.split("['’]", words[0])[0] in _SUBJECTS)


def type_of(english: str) -> CardType:
    if is_sentence(english):
        return CardType.SENTENCE
    return CardType.USAGE if " " in english and _PATTERN.search(english) else CardType.WORD


def part_of_speech(label: str) -> str:
    """The first that it names."""
    found = re.search(r"[^\W\d]+", label.lower()) if label else None
    return _PARTS.get(found[0], "") if found else ""


def is_part_of_speech(text: str) -> bool:
    names = re.findall(r"[^\W\d]+", text[:40].lower())
    return bool(names) and all(name in _PARTS for name in names)


def is_pronunciation(text: str) -> bool:
    rest = _SOUND.sub("", text[:LONGEST_LINE]).strip(" \n,，;；")
    is_bare = _IPA_SIGN.search(text) and len(text) < 80 and rest == text and not CHINESE.search(text)
    return bool(text and not rest) or bool(is_bare)


def pronunciation(text: str) -> str:
    """The first of them, between slashes."""
    if not text:
        return ""
    found = _SOUND.search(text[:LONGEST_LINE])
    sound = (found[1] or found[2]) if found else re.sub("^[英美][:： ]*", "", text.partition("\n")[0][:80])
    sound = re.split(r"[;；]|, ", sound)[0].strip(" /[]")
    return f"/{sound}/" if sound and not CHINESE.search(sound) and not sound.startswith("http") else ""


def read_head(text: str) -> Head:
    """The English, without the pronunciation and part of speech written after it."""
    text, sound, part = text.strip(), "", ""
    if len(text) > LONGEST_LINE:
        return Head(text)
    for _ in range(2):  # they come in either order
        if text.isalpha():
            break
        if (label := _TRAILING_PART.search(text)) and _is_label(text[: label.start()], label):
            text, part = text[: label.start()].rstrip(" ,，"), part_of_speech(label[0])
        if (found := _SOUND.search(text)) and _is_sound(text[: found.start()].strip(), found):
            text, sound = text[: found.start()].rstrip(_SEPARATORS), pronunciation(found[0])
    unstarred = re.sub(r"(?<=[a-z]{2})[*★]{1,3}$", "", text)  # as lists mark their key words
    return Head(" ".join(unstarred.split()), sound, part)


def _is_label(before: str, label: re.Match[str]) -> bool:
    hint, words = label[0].strip(), before.lower().split()
    if not words or label[1] is None or len(label[1]) > 1 or before.endswith(("]", "/")):
        return bool(words)
    if hint in ("a", "a."):
        return len(words) == 1 and words[0] not in _BEFORE_LETTER_A
    if hint.rstrip(".") in ("art", "ad", "int", "det"):  # "modern art"
        return len(words) == 1 and hint.endswith(".") and before.islower()
    return len(words) < 5


def _is_sound(before: str, found: re.Match[str]) -> bool:
    sound = found[1] or found[2]
    if not before or _SOUND.sub("", found.string[found.end() :]).strip(_SEPARATORS):
        return False
    return bool(_IPA_SIGN.search(sound)) or (not _NOT_A_SOUND.search(sound) and (" " not in before or "'" in sound))


def split_sound(line: str) -> tuple[str, str]:
    """A pronunciation that opens the line, and the rest."""
    sound = ""
    while len(line) <= LONGEST_LINE and (found := _SOUND.match(line)) and not _LEADING_PART.match(line):
        if not _IPA_SIGN.search(found[0]) and _NOT_A_SOUND.search(found[1] or found[2]):
            break
        sound, line = sound or pronunciation(found[0]), line[found.end() :].lstrip(_SEPARATORS)
    return sound, line


def starts_with_label(line: str) -> bool:
    return bool(_LEADING_PART.match(line))


def split_label(meaning: str) -> tuple[str, str]:
    """A meaning of several parts of speech keeps its labels, since a card has room for only one."""
    label = _LEADING_PART.match(meaning)
    if not label or _ANY_LABEL.search(meaning, label.end()):
        return "", meaning
    return part_of_speech(label[0]), meaning[label.end() :].lstrip(_SEPARATORS)


def split_pair(line: str) -> tuple[str, str]:
    """The English side of a line and what explains it. Either may be empty."""
    if len(line) > LONGEST_LINE:
        return ("", line) if CHINESE.search(line) else (line, "")
    masked = _SOUND.sub(lambda found: "_" * len(found[0]), line)  # 英 and 美 do not start the meaning
    start = _MEANING_START.search(masked)
    if start is None:
        sides = [line] if is_sentence(line) and not re.search("[\t=＝]", line) else _DEFINED.split(line, maxsplit=1)
        return (sides[0], sides[1]) if len(sides) == 2 and is_english(sides[0]) else (line, "")
    english, meaning = line[: start.start()], line[start.start() :]
    if not is_english(masked[: start.start()]) or _LEADING_PART.fullmatch(english):
        reverse = _CHINESE_FIRST.fullmatch(line)
        return (reverse[2].strip(), reverse[1].strip(_SEPARATORS)) if reverse else ("", line)
    if defined := re.search(r"\t|[=＝]| [-–—] ", masked[1 : start.start()]):  # "tee = T恤"
        return english[: defined.start() + 1].strip(), line[defined.end() + 1 :].lstrip(_SEPARATORS)
    letter = re.search(r" \S+$", english)  # the start of a meaning such as T恤
    if letter and english.lower().startswith(letter[0][1:].lower()) and not letter[0].islower():
        english, meaning = english[: letter.start()], letter[0].strip() + meaning
    english = english.rstrip(_SEPARATORS)
    label = re.search(rf"(?<=[\s\]/]){_LABELS}[.．]$", english)
    if label and _ANY_LABEL.search(meaning):  # the first of several
        return english[: label.start()].rstrip(_SEPARATORS), f"{label[0]} {meaning}"
    return english, meaning
