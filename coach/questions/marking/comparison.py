"""Compare typed words with the expected ones, and say how they differ."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from rapidfuzz.distance import OSA

from coach.lexicon.inflection import forms_of, lemmas_of
from coach.lexicon.lexicon import Lexicon
from coach.patterns.keys import WORD_FORM
from coach.questions.marking.dialects import differ_by_dialect, is_freak_spelling
from domain.questions import Mark, Result

_TWO_SLIPS_FROM_LENGTH = 7
_WORDS_WITHOUT_APOSTROPHE = frozenset({"its", "were", "well", "ill", "hell", "shell", "wed", "shed", "lets"})
_CONTRACTIONS = [
    (re.compile(short), full)
    for short, full in (
        (r"\b(?:can't|cannot)\b", "can not"),
        (r"\bwon't\b", "will not"),
        (r"n't\b", " not"),
        (r"'m\b", " am"),
        (r"'re\b", " are"),
        (r"'ve\b", " have"),
        (r"'ll\b", " will"),
        (r"'d(?= better| been)", " had"),
        (r"'d\b", " would"),
        (r"\b(it|he|she|that|there)'s(?= been| got)", r"\1 has"),
        (r"\b(it|he|she|that|there|here|what|who|where|how)'s\b", r"\1 is"),
    )
]
_DERIVING_ENDING = re.compile(r"(?:ation|ion|ment|ness|ity|[ae]nce|[ae]nt|ful|ous|ive|al|ly|able|e)$")
_SHORTEST_STEM = 4


class Gap(IntEnum):
    NONE = 0
    TYPO = 1
    FORM = 2
    WORD = 3


@dataclass(frozen=True, order=True)
class Difference:
    """The widest gap between two texts, and the words on either side of it."""

    gap: Gap
    typed: str = ""
    expected: str = ""

    @property
    def mark(self) -> Mark | None:
        """The mark that this difference earns. None for different words, which the caller has to judge."""
        match self.gap:
            case Gap.NONE:
                return Mark(Result.RIGHT)
            case Gap.TYPO:
                return Mark(Result.NEAR_MISS, f"拼写差一点：是 {self.expected}，不是 {self.typed}。")
            case Gap.FORM:
                return Mark(Result.WRONG, f"词形不对：这里要用 {self.expected}，不是 {self.typed}。", WORD_FORM)
        return None


def compare(typed: Sequence[str], expected: Sequence[str], lexicon: Lexicon) -> Difference:
    """Find how the typed tokens differ from the expected ones. A contraction and its full form are the same."""
    readings = ((typed, expected), (in_full(typed), in_full(expected)))
    return min(_word_by_word(one, other, lexicon) for one, other in readings)


def compare_words(typed: str, expected: str, lexicon: Lexicon) -> Gap:
    if typed == expected:
        return Gap.NONE
    if differ_by_dialect(typed, expected):
        return Gap.TYPO if is_freak_spelling(typed, expected) else Gap.NONE
    if typed.replace("'", "") == expected.replace("'", ""):
        return Gap.WORD if _WORDS_WITHOUT_APOSTROPHE & {typed, expected} else Gap.TYPO
    slips = OSA.distance(typed, expected)
    if slips >= max(len(typed), len(expected)) or any(letter.isdigit() for letter in expected):
        return Gap.FORM if typed in _family(expected) else Gap.WORD
    family = _family(expected)
    if typed in family or typed == expected + "s":
        return Gap.FORM
    if lexicon.is_word(typed):
        return Gap.FORM if _stems(typed) & _stems(expected) else Gap.WORD
    allowed = _slips_allowed(expected)
    to_another_form = min((OSA.distance(typed, form) for form in family), default=slips)
    if slips <= min(allowed, to_another_form):
        return Gap.TYPO
    is_regularised = any(typed in (f"{form}ed", f"{form}d", f"{form}s") for form in family)  # buyed, childs
    return Gap.FORM if is_regularised or to_another_form <= allowed else Gap.WORD


def _word_by_word(typed: Sequence[str], expected: Sequence[str], lexicon: Lexicon) -> Difference:
    if len(typed) != len(expected):
        only_spacing = "".join(typed) == "".join(expected)
        return Difference(Gap.TYPO if only_spacing else Gap.WORD, " ".join(typed), " ".join(expected))
    pairs = zip(typed, expected, strict=True)
    differences = (Difference(compare_words(one, other, lexicon), one, other) for one, other in pairs)
    return max(differences, default=Difference(Gap.WORD))


def in_full(words: Sequence[str]) -> list[str]:
    text = " ".join(words)
    for short, full in _CONTRACTIONS:
        text = short.sub(full, text)
    return text.split()


def _family(word: str) -> set[str]:
    return (
        {form for lemma in {word, *lemmas_of(word)} for form in (lemma, *forms_of(lemma))} if "'" not in word else set()
    )


def _stems(word: str) -> set[str]:
    """Shared by "confident" and "confidence", or "care" and "careful"."""
    return {stem for stem in (word, _DERIVING_ENDING.sub("", word)) if len(stem) >= _SHORTEST_STEM}


def _slips_allowed(word: str) -> int:
    return (len(word) > 2) + (len(word) >= _TWO_SLIPS_FROM_LENGTH)
