"""Spells out the numbers in a text as they are said."""

import re

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_POWERS = ((10**6, "million"), (1000, "thousand"), (100, "hundred"))
_IRREGULAR_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth"}
_IRREGULAR_ORDINALS |= {"nine": "ninth", "twelve": "twelfth"}
_NUMBER = re.compile(r"([0-9]{1,3}(?:,[0-9]{3}){1,2}(?![0-9])|[0-9]{1,9})((?:st|nd|rd|th)\b)?")
_YEARS = (range(1100, 2000), range(2010, 2100))


def with_numbers_in_words(text: str) -> str:
    """Spells out whole numbers, ordinals and years: "the 3rd of 21" gives "the third of twenty one"."""
    return " ".join(_NUMBER.sub(_said, text.replace("%", " percent")).split())


def _said(match: re.Match[str]) -> str:
    number = int(match[1].replace(",", ""))
    is_year = match[1].isdecimal() and number % 100 >= 10 and any(number in years for years in _YEARS)
    *words, last = [*_words(number // 100), *_words(number % 100)] if is_year else _words(number)
    if match[2]:
        last = _IRREGULAR_ORDINALS.get(last) or re.sub("y$", "ie", last) + "th"
    return f" {' '.join([*words, last])} "


def _words(number: int) -> list[str]:
    for power, name in _POWERS:
        if number >= power:
            return [*_words(number // power), name, *(_words(number % power) if number % power else ())]
    if number < len(_SMALL):
        return [_SMALL[number]]
    return [_TENS[number // 10 - 2], *([_SMALL[number % 10]] if number % 10 else ())]
