"""Telling pinyin from English."""

import re

_FINALS_BY_INITIALS = {
    "b p m": "a o ai ei ao an en ang eng i ie iao ian in ing u",
    "p m": "ou",
    "m": "e iu",
    "f": "a o ei ou an en ang eng u",
    "d t n l": "a e ai ao ou an ang eng ong i ie iao ian ing u uo uan",
    "d n l": "ei iu",
    "d t": "ui un",
    "n l": "in iang v ve ue",
    "n": "en",
    "l": "ia un",
    "g k h zh ch sh": "a e ai ao ou an en ang eng u ua uo uai ui uan un uang",
    "g h z sh": "ei",
    "g k h zh ch r z c s": "ong",
    "zh ch sh r z c s": "e i ao ou an en ang eng u uo ui uan un",
    "z c s": "a ai",
    "j q x": "i ia ie iao iu ian in iang ing iong u ue uan un",
    "y": "a o e ao ou an in ang ing ong i u ue uan un",
    "w": "a o ai ei an en ang eng u",
}
_SYLLABLES = frozenset(
    initial + final
    for initials, finals in _FINALS_BY_INITIALS.items()
    for initial in initials.split()
    for final in finals.split()
) | {"ai", "an", "ao", "er", "ou", "en"}
# Inside a word these would match the vowels of half of English.
_ONLY_FIRST = frozenset({"a", "e", "o"})
_LONGEST = 6


def is_pinyin(word: str) -> bool:
    """Whether the word is a run of valid syllables, in any case and without tone marks."""
    letters = re.sub("['-]", "", word.lower())
    ends = {0}
    for end in range(1, len(letters) + 1):
        starts = range(max(end - _LONGEST, 0), end)
        if any(start in ends and letters[start:end] in _SYLLABLES for start in starts) or letters[:end] in _ONLY_FIRST:
            ends.add(end)
    return bool(letters) and len(letters) in ends
