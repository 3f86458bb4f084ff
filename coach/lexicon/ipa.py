"""ECDICT's phonetics, which mix an old British notation with look-alike characters, as IPA."""

import re

# Cyrillic and Greek look-alikes, and the stand-ins of a lost font.
_CHARACTERS = str.maketrans("әєεɛɡ^:'ˊ‘’", "əeeeggːˈˈˈˈ")
_NEXT_ONE, _LOST_SCHWA, _HYPHEN = re.compile(r";|[,.]\s|="), re.compile(r"\\+"), re.compile(r"(?<=\w)-(?=\w)")
_MODERN_VOWELS = re.compile("[ɪʊɜ]")
_OLD_TO_NEW = [
    (re.compile(old), new)
    for old, new in (
        (r"əː", "ɜː"),
        (r"[oə][uj](?!ː)", "əʊ"),
        (r"(?<=[^aeiouəɒɔʌæɑːˈˌ])j(?=[^aeiouəɒɔʌæɑɜ])", "ʊ"),
        (r"u(?!ː)", "ʊ"),
        (r"(?<=[aeɒɔ])i|i(?!ː|$| )", "ɪ"),
        (r"(?<=.[^ˈˌ aeɔɒ])ɪ(?=[æeɒɑ]|əʊ)", "i"),
    )
]
_ALWAYS = [
    (re.compile(old), new)
    for old, new in ((r"ɒ(?=[ːɪ])", "ɔ"), (r"ɔ(?![ːɪr])", "ɒ"), (r"ɑ(?=[ɪʊ])", "a"), (r"(?<![^ˈˌ ])hw", "w"))
]
_STRESSED_SCHWA = re.compile(r"ˈ[^ˈaeiouæɑɒɔəɜɪʊʌ]*ə(?!ʊ)")  # a length mark or a vowel has been lost
_IPA = re.compile(r"[abdefghijklmnoprstuvwxzæðŋɑɒɔəɚɜɝɪʃʊʌʒθːˈˌ() ]+")


def to_ipa(phonetic: str) -> str:
    """The first pronunciation between slashes, or nothing if it is damaged."""
    first = _NEXT_ONE.split(phonetic.strip(" \xa0[]/"))[0].strip()
    text = _LOST_SCHWA.sub("ə", first).translate(_CHARACTERS)
    # A stop or a comma is secondary stress, unless it only parts the syllables after the main one.
    before, stress, after = text.partition("ˈ")
    text = before.replace(".", "ˌ").replace(",", "ˌ") + stress + after.replace(".", "").replace(",", "ˌ")
    for old, new in _ALWAYS if _MODERN_VOWELS.search(text) else _OLD_TO_NEW + _ALWAYS:
        text = old.sub(new, text)
    if text.count("ˈ") > 1 and " " not in text:
        text = text.replace("ˈ", "ˌ", text.count("ˈ") - 1)
    text = _HYPHEN.sub("", text)
    return f"/{text.replace('g', 'ɡ')}/" if _IPA.fullmatch(text) and not _STRESSED_SCHWA.search(text) else ""
