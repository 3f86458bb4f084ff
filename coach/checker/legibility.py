"""Tells whether a message is English enough to get a verdict, since a pass says that its English was right."""

from wordfreq import zipf_frequency

from coach.lexicon.pinyin import is_pinyin
from coach.text.language import english_words
from domain.findings import Verdict

_RAREST_ZIPF = 2.0
_LONGEST_NAME = 3  # words


def is_legible(verdict: Verdict) -> bool:
    """Whether the text is English: at least half its words once mended, or a name given as a short answer."""
    words = english_words(verdict.correction or verdict.text)
    if len(words) <= _LONGEST_NAME and words and all(word.istitle() or is_pinyin(word) for word in words):
        return all(len(word) < 20 and any(letter in "aeiouy" for letter in word.lower()) for word in words)
    typed = english_words(verdict.text)
    if len(typed) > 1 and not any(map(_is_english, typed)):
        return False
    known = sum(_is_english(word) or (is_pinyin(word) and len(word) > 4) for word in words)
    return 2 * known >= len(words) > 0


def _is_english(word: str) -> bool:
    return zipf_frequency(word, "en") >= _RAREST_ZIPF
