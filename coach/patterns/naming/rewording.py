"""Gives the pattern and the reason for an edit of several words, and decides how much of a phrase to quote."""

from collections.abc import Sequence

from spacy.lang.en.stop_words import STOP_WORDS

from coach.lexicon.inflection import lemmas_by_part, lemmas_of
from coach.patterns.naming.tags import AUXILIARIES, BE
from coach.patterns.naming.verb_diagnosis import Diagnosis
from coach.patterns.naming.words import Word, listed
from coach.text.wording import FUNCTION_WORDS

_HELPERS = frozenset((*BE, *AUXILIARIES))
# No phrase ends on one of these.
_LEADING = FUNCTION_WORDS - set(listed("me him us them it you there")) | _HELPERS
_LEADING |= {"very", "some", "these", "too", "each", "every"}
_COUNTS = frozenset(listed("one two three four five six seven eight nine ten many several few"))
_OF_TIME = frozenset(listed("today tomorrow yesterday tonight everyday"))
_STEM = 4  # letters that the relatives of a word share
_MOST_QUOTED = 4  # words after an edit


def diagnose_rewording(old: Sequence[str], new: Sequence[str], after: Sequence[Word]) -> Diagnosis:
    """The pattern and reason for an edit of several words. Quotes take in the words `after` that end the phrase.

    The old words may be good English elsewhere, so a reason says only what this sentence needs.
    """
    typed, right = ([word.lower() for word in words] for words in (old, new))
    if not new:
        return "extra-word", f"改好的句子里不需要 {' '.join(old)}"
    rest = rest_of_phrase(after) if not _LEADING.isdisjoint((*right[-1:], *typed[-1:])) else []
    wrong, mended = (" ".join([*words, *rest]) for words in (old, new))
    if sorted(typed) == sorted(right):
        if typed[0] in _HELPERS and typed[0] == right[-1]:
            return "embedded-question", f"这里要用陈述语序：{mended}"
        return "word-order", f"语序不对，要说 {mended}"
    if _HELPERS.issuperset({*typed, *right} - {"not"}):
        return "auxiliary", f"这里要用 {' '.join(new)}，不用 {' '.join(old)}"
    if 0 < len(old) < len(new) and all(map(_are_alike, typed, right[-len(old) :])):
        return "missing-word", f"{old[0]} 前少了 {' '.join(new[: -len(old)])}，要说 {mended}"
    if typed == right[: len(old)]:
        return "missing-word", f"这里少了 {' '.join(new[len(old) :])}，要说 {mended}"
    if any(word not in _LEADING and word[:_STEM] not in " ".join(right) for word in typed):
        return "other-unnatural-expression", f"这句里 {wrong} 换成 {mended} 才自然"
    return "other-sentence-structure", f"这句里 {wrong} 要改成 {mended}"


def rest_of_phrase(after: Sequence[Word]) -> list[str]:
    """The words that finish a quoted phrase, up to the first that it can end on; nothing if none is nearby."""
    for count, word in enumerate(after[:_MOST_QUOTED], start=1):
        if word.is_mark:
            return [one.typed for one in after[: count - 1]]
        following = after[count].lower if count < len(after) else ""
        if word.lower not in _LEADING and not _describes(word.lower, following):
            return [one.typed for one in after[:count]]
    return []


def _describes(word: str, following: str) -> bool:
    """Whether it leads up to a noun, as an adjective or a number does, or as the air of air conditioner."""
    own, next_ = lemmas_by_part(word), lemmas_by_part(following)
    modifies = "adj" in own or word in _COUNTS or word.isdigit() or word.endswith(("'s", "ed"))
    if modifies and "n" in next_:
        return following not in _LEADING
    if following in STOP_WORDS or following in _OF_TIME or not following.isalpha():
        return False
    return not next_ if modifies else "n" in own and set(next_) == {"n"}


def _are_alike(one: str, other: str) -> bool:
    return not {one, *lemmas_of(one)}.isdisjoint((other, *lemmas_of(other)))
