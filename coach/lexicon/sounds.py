"""Whether a word opens with a vowel sound, which decides between "a" and "an"."""

import re

_SILENT_H = re.compile(r"hour|honest|hono[u]?r|heir")
_CONSONANT_SOUND = re.compile(
    r"eu|ew|one$|ones$|once$|oneself|uni(?![nm]|de)|unanim|u[bcfklrstv][aeiou]|uk[ru]|ugand|ufo|ouija"
)
# Said both ways, by dialect or by habit.
_EITHER = re.compile(r"herb|histor|homage|hotel|habitual|horr[ei]|hysteri|heroic|ya?tt|uber|uy?i?gh?ur|urum|uta$")
_LETTERS_WITH_VOWEL_SOUND = "aefhilmnorsx"
_SPELT_OUT = frozenset(
    {
        "mba",
        "mri",
        "fbi",
        "hr",
        "suv",
        "nba",
        "sms",
        "mp",
        "lcd",
        "ngo",
        "hsk",
        "mvp",
        "atm",
        "id",
        "hbo",
        "hiv",
        "mit",
        "sos",
        "faa",
        "nda",
    }
)
_SPELT_OUT_WITH_U = frozenset({"usb", "uk", "us", "usa", "ufo", "ui", "ux", "uv", "url"})


def indefinite_article(word: str) -> str | None:
    """The article, or None where the spelling does not tell or both are in use."""
    if digits := re.match(r"\d+", word.replace(",", "")):
        return _before_number(digits[0])
    letters = re.match(r"[A-Za-z]+", word)
    if not letters or not word.isascii():
        return None
    lower = letters[0].lower()
    if lower in _SPELT_OUT_WITH_U:
        return "a"
    if lower in _SPELT_OUT or len(lower) == 1:
        return "an" if lower[0] in _LETTERS_WITH_VOWEL_SOUND else "a"
    if letters[0][:2].isupper() or not re.search("[aeiouy]", lower):
        # An acronym may be read as a word (a NASA probe) or letter by letter (an NHS nurse).
        return None if lower[0] in "fhlmnrsxu" else "an" if lower[0] in "aeio" and lower[:2] != "eu" else "a"
    if _EITHER.match(lower) or lower[0] == "x":
        return None
    if _SILENT_H.match(lower):
        return "an"
    return "an" if lower[0] in "aeiou" and not _CONSONANT_SOUND.match(lower) else "a"


def _before_number(digits: str) -> str | None:
    if digits[0] == "8":
        return "an"
    if digits[:2] not in ("11", "18"):
        return None if digits[0] == "0" else "a"
    # 1800 is "eighteen hundred" or "one thousand eight hundred".
    return {2: "an", 1: None, 0: "a"}[len(digits) % 3]
