"""Lists what a doubtful word may have been meant as: the few fixes that are worth the language model's time."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import OSA

from coach.lexicon.speller import Speller, Suggestion

COMMON_ZIPF = 3.3
_EVERYDAY_ZIPF, _FAR_COMMONER = 4.0, 1.5
_COMMON_HALF_ZIPF, _COMMON_SHORT_HALF_ZIPF = 3.5, 5.3
_COMMONEST_ZIPF = 6.0
_MOST_FIXES = 3
_TWO_SLIPS_FROM_LETTERS = 7
_NEGATIVES = ("couldn't", "wouldn't", "shouldn't", "doesn't", "haven't", "weren't")
_SPLIT_COST, _NEIGHBOUR_KEY_COST = 1.0, 1.6


class Fix(NamedTuple):
    text: str
    cost: float  # of the slip


def common_fixes(word: str, ranked: Sequence[Suggestion], speller: Speller) -> list[Fix]:
    """Common words that are a slip away, and a pair that has lost its space."""
    most_slips = 2 if len(word) >= _TWO_SLIPS_FROM_LETTERS else 1
    near = [
        Fix(one.text, one.cost)
        for one in ranked
        if " " not in one.text
        and OSA.distance(word, one.text.lower()) <= most_slips
        and speller.zipf(one.text) >= COMMON_ZIPF
    ]
    pairs = [(word[:cut], word[cut:]) for cut in range(1, len(word))]
    pairs = [pair for pair in pairs if all(_is_common_half(half, speller) for half in pair)]
    likeliest = max(pairs, key=lambda pair: sum(map(speller.zipf, pair)), default=None)
    return near[:_MOST_FIXES] + ([Fix(" ".join(likeliest), _SPLIT_COST)] if likeliest else [])


def fixes_for_rare_word(word: str, speller: Speller) -> list[Fix]:
    """Far commoner words that a rare one may be a typo of: "please lave me alone"."""
    near = speller.commoner_neighbours(word, max(speller.zipf(word) + _FAR_COMMONER, _EVERYDAY_ZIPF))
    return [Fix(one.text, one.cost) for one in near if one.cost <= _NEIGHBOUR_KEY_COST][:_MOST_FIXES]


def fixes_for_two_letters(word: str, speller: Speller) -> list[Fix]:
    """Fixes for two letters ("ti go", "al my"): only the commonest words, as so short a string is near everything."""
    near = sorted(speller.commoner_neighbours(word, _COMMONEST_ZIPF), key=lambda one: one.cost)
    return [Fix(one.text, one.cost) for one in near if len(one.text) > 1 and one.cost < _NEIGHBOUR_KEY_COST][
        :_MOST_FIXES
    ]


def negative_meant(word: str) -> str | None:
    """The contraction that an unknown word is one slip from, once its apostrophe is left out: coundnt, dosnt."""
    near = (one for one in _NEGATIVES if OSA.distance(word, one.replace("'", "")) == 1)
    return next(near, None) if word.endswith(("nt", "tn")) else None


def _is_common_half(half: str, speller: Speller) -> bool:
    least = _COMMON_HALF_ZIPF if len(half) > 3 else _COMMON_SHORT_HALF_ZIPF
    return (len(half) > 1 or half == "a") and speller.zipf(half) >= least and speller.is_word(half)
