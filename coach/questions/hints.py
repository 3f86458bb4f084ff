"""Hints that show part of an answer, and never all of it."""

import re

from coach.text.wording import PLACEHOLDERS, glosses, without_asides
from coach.text.words import WORD

_LAST_LETTER_FROM_LENGTH = 4


def spelling_hints(answer: str) -> tuple[str, ...]:
    """Hints for a word or phrase: the first letter, then the length with the first and last letter."""
    words = WORD.findall(answer)
    if len("".join(words)) < 2:
        return ("只有一个字母",)
    size = f"{len(words)} 个词" if len(words) > 1 else f"{sum(map(str.isalnum, answer))} 个字母"
    return f"首字母是 {words[0][0]}", f"{WORD.sub(_outline, answer)}（{size}）"


def sentence_hints(sentence: str) -> tuple[str, ...]:
    """Hints for a sentence: its opening, then the first letter of every word."""
    words = sentence.split()
    if len(words) < 3:
        return spelling_hints(sentence)
    initials = WORD.sub(lambda word: word[0][0] + "_" * (len(word[0]) - 1), sentence)
    return f"这样开头：{' '.join(words[: min(len(words) // 3, 3)])} …", initials


def meaning_hint(chinese: str) -> str:
    gloss = next(filter(None, map(without_asides, glosses(chinese))), chinese).strip("…. ")
    if len(gloss.removesuffix("的")) < 2:
        return "意思用一个字就能说清"
    shown = max(len(gloss) // 3, 1)
    return gloss[:shown] + re.sub(r"\w", "○", gloss[shown:])


def _outline(match: re.Match[str]) -> str:
    word = match[0]
    if word in PLACEHOLDERS and word != match.string:
        return word
    last = word[-1] if len(word) >= _LAST_LETTER_FROM_LENGTH else ""
    return word[0] + re.sub(r"\w", "_", word[1 : len(word) - len(last)]) + last
