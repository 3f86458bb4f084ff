"""Limits how far a language model's edits may go. Its prompt sets the same limits, but it does not always obey."""

import re

from rapidfuzz import fuzz
from wordfreq import zipf_frequency

from coach.lexicon.pinyin import is_pinyin
from coach.text.diff import changes, words_of
from coach.text.plain import protected_ranges
from domain.findings import Severity

_LONGEST_INSERTION = 3
CASUAL = frozenset(
    ("gonna wanna gotta kinda sorta dunno lol omg btw idk tbh u ur yeah yep nope cuz pls thx ok").split()
)
_DIALECT_ENDINGS = [
    (re.compile(british), american)
    for british, american in [
        (r"(?<=..[^aeiou])our|(?<=vi)our|(?<=^hon)our", "or"),
        (r"(?<=..[iy])s(?=e|ing|ation)", "z"),
        (r"(?<=[tb])re(?=s?$)", "er"),
        (r"(?<=..[ea])ll(?=ed|ing|er|or)", "l"),
        (r"(?<=fen|cen)ce", "se"),
        (r"(?<=earn|ream|burn|poil)t$", "ed"),
        (r"ogue", "og"),
        (r"mme", "m"),
        (r"^grey$", "gray"),
        (r"^mum", "mom"),
        (r"^maths$", "math"),
        (r"^practize", "practice"),
    ]
]


def is_small_repair(text: str, corrected: str) -> bool:
    """Whether `corrected` only mends the text: not a reply to it, a rewrite, or the text with a reply added."""
    before, after = words_of(text), words_of(corrected)
    similarity = fuzz.token_sort_ratio(" ".join(before), " ".join(after))
    added = (
        len(words_of(corrected[slice(*change.new)])) - len(words_of(text[slice(*change.old)]))
        for change in changes(text, corrected)
    )
    return similarity >= 60 and all(count <= _LONGEST_INSERTION for count in added)


def is_plausible_rewording(corrected: str, natural: str) -> bool:
    before, after = words_of(corrected), words_of(natural)
    return (
        before != after
        and len(before) / 3 <= len(after) <= len(before) * 1.5 + 3
        and natural.count("?") <= corrected.count("?")
        and len(protected_ranges(natural)) <= len(protected_ranges(corrected))
        and not set(before).isdisjoint(after)
    )


def mildest_severity(text: str, start: int, wrong: str, right: str) -> Severity | None:
    """The most that this edit may count for, or None if no profile may block on it."""
    opens_sentence = not text[:start].strip() or text[:start].rstrip()[-1] in ".!?。！？"
    old, new = wrong.rstrip(".!?。！？"), right.rstrip(".!?。！？")
    if old == new or (opens_sentence and old[:1].upper() + old[1:] == new):
        return None
    if _american(wrong) == _american(right) and wrong.lower() != right.lower():
        return None
    dropped = [word for word in re.findall(r"[A-Za-z]+", wrong) if word not in right]
    if any(_is_name(word, opens_sentence and wrong.startswith(word)) for word in dropped):
        return None
    if words_of(wrong) == words_of(right) or (dropped and CASUAL.issuperset(map(str.lower, dropped))):
        return Severity.MINOR
    return Severity.MAJOR


def _is_name(word: str, opens_sentence: bool) -> bool:
    is_rare = zipf_frequency(word, "en", "small") == 0
    return is_rare and (is_pinyin(word) or (word[0].isupper() and not opens_sentence))


def _american(text: str) -> list[str]:
    words = text.lower().split()
    for british, american in _DIALECT_ENDINGS:
        words = [british.sub(american, word) for word in words]
    return words
