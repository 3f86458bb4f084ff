"""How unlikely one spelling is as a slip for another, in powers of ten, so that it weighs against Zipf frequencies."""

from functools import lru_cache
from itertools import accumulate, pairwise

_VOWELS = "aeiouy"
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NEIGHBOURS = {frozenset(pair) for row in _KEYBOARD for pair in pairwise(row)}
# The last four are sounds that many Mandarin speakers merge.
_ALIKE = {frozenset(pair) for pair in ("cs", "ck", "sz", "gj", "td", "st", "ct", "bp", "fv", "mn", "lr", "vw", "ln")}

_DOUBLING = 0.4
_SWAP = 0.6
_VOWEL = 0.8
_ALIKE_SOUND = 1.1
_DROPPED_CONSONANT = 0.9
_NEIGHBOUR_KEY = 1.5
_ADDED_CONSONANT = 1.5
_OTHER = 2.2
_FIRST_LETTER = 0.8


def slip_cost(typed: str, meant: str) -> float:
    """A Damerau-Levenshtein distance in which the slips that people make are cheap."""
    dropped = [_gap(meant, j, _DROPPED_CONSONANT) for j in range(len(meant))]
    rows = [list(accumulate(dropped, initial=0.0))]
    for i, letter in enumerate(typed):
        added = _gap(typed, i, _ADDED_CONSONANT)
        above, row = rows[i], [rows[i][0] + added]
        for j, wanted in enumerate(meant):
            cost = min(above[j] + _substitution(letter, wanted), above[j + 1] + added, row[j] + dropped[j])
            if i and j and letter == meant[j - 1] and typed[i - 1] == wanted:
                cost = min(cost, rows[i - 1][j - 1] + _SWAP)
            row.append(cost)
        rows.append(row)
    return rows[-1][-1] + (_FIRST_LETTER if typed[:1] != meant[:1] else 0)


def _gap(word: str, index: int, consonant_cost: float) -> float:
    if index and word[index] == word[index - 1]:
        return _DOUBLING
    return _VOWEL if word[index] in _VOWELS else consonant_cost


@lru_cache(maxsize=1024)
def _substitution(typed: str, meant: str) -> float:
    if typed == meant:
        return 0
    if typed in _VOWELS and meant in _VOWELS:
        return _VOWEL
    pair = frozenset((typed, meant))
    return _ALIKE_SOUND if pair in _ALIKE else _NEIGHBOUR_KEY if pair in _NEIGHBOURS else _OTHER
