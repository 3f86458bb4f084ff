"""Lists other forms of a word: its inflections, its relatives in other word classes, and words one typo away."""

from functools import cache, lru_cache
from string import ascii_lowercase

from wordfreq import get_frequency_dict

from coach.lexicon.inflection import listed_forms, listed_lemmas
from coach.patterns.naming.words import listed
from coach.text import data_files

# A form's name → its part of speech and Penn tag.
INFLECTIONS = {
    "base": ("VERB", "VB"),
    "s": ("VERB", "VBZ"),
    "past": ("VERB", "VBD"),
    "participle": ("VERB", "VBN"),
    "ing": ("VERB", "VBG"),
    "singular": ("NOUN", "NN"),
    "plural": ("NOUN", "NNS"),
    "positive": ("ADJ", "JJ"),
    "comparative": ("ADJ", "JJR"),
    "superlative": ("ADJ", "JJS"),
}
WORD_CLASSES = {"adverb": "ADV", "adjective": "ADJ", "noun": "NOUN", "verb": "VERB"}
# Endings that take each other's place on a stem.
_ENDINGS = [
    ["", *listed("ly ful fully y ness ment al ally ous ously ion ation ive ity ance ence able ic ish ed ing ship dom")],
    listed("e ely y ion ation ive al ous ity able ing ed ence ance eful ement"),
    listed("y ily iness iful ifully ious ical ic ied"),
    ["t", "tly", "ce", "cy"],
    ["le", "ly", "ility"],
    ["ic", "ical", "ically"],
]
_SHORTEST_STEM = 3
_COMMON = 2e-6  # about the 20,000 commonest words
_MOST_RELATIVES = 2
_MOST_NEIGHBOURS = 4
_CACHED_WORDS = 50_000


def frequency(word: str) -> float:
    return _frequencies().get(word, 0.0)


@lru_cache(_CACHED_WORDS)
def forms(word: str, form: str) -> tuple[str, ...]:
    """The lower-case `word` in the named form, likeliest first; nothing when it has no such form."""
    if form in INFLECTIONS:
        return _inflected(word, *INFLECTIONS[form])
    if form in WORD_CLASSES:
        return tuple(other for other in relatives(word) if _is_a(other, WORD_CLASSES[form]))[:_MOST_RELATIVES]
    if form == "possessive":
        return (f"{word}'s",) if word.isalpha() and not word.endswith("s") else ()
    if form == "retyped":
        return tuple(_by_frequency(one_slip_away(word)))[:_MOST_NEIGHBOURS]
    raise ValueError(f"unknown form: {form}")


def in_form_of(lemma: str, verb: str) -> tuple[str, ...]:
    """`lemma` inflected as `verb` is: make, did → made."""
    matching = [form for form in ("base", "s", "past", "participle", "ing") if verb in forms(verb, form)]
    return tuple(dict.fromkeys(word for form in matching for word in forms(lemma, form)))


@lru_cache(_CACHED_WORDS)
def relatives(word: str) -> tuple[str, ...]:
    """Common words on the same stem, commonest first."""
    found = set(_irregular_families().get(word, ()))
    for endings in _ENDINGS:
        for ending in endings:
            stem = word.removesuffix(ending)
            if word.endswith(ending) and len(stem) >= _SHORTEST_STEM:
                found.update(stem + other for other in endings)
    # A common adjective's adverb may itself be rare: carelessly, noisily.
    adverbs = sorted(found & {f"{word}ly", f"{word[:-1]}ily"})
    return tuple(other for other in dict.fromkeys([*_by_frequency(found - {word}), *adverbs]) if listed_lemmas(other))


def one_slip_away(word: str) -> set[str]:
    cuts = [(word[:index], word[index:]) for index in range(len(word) + 1)]
    slips = {left + right[1:] for left, right in cuts}
    slips |= {left + right[1] + right[0] + right[2:] for left, right in cuts if len(right) > 1}
    slips |= {left + letter + right[skip:] for left, right in cuts for letter in ascii_lowercase for skip in (0, 1)}
    return {slip for slip in slips if len(slip) > 1 and slip != word}


def _inflected(word: str, pos: str, tag: str) -> tuple[str, ...]:
    lemmas = listed_lemmas(word).get(pos, ())
    if tag == "NNS" and not listed_lemmas(word):  # a noun too new for the table: app, podcast
        return (f"{word}s",) if word.isalpha() and frequency(f"{word}s") else ()
    if not lemmas or lemmas[0] == "be":  # its forms are tags of their own
        return ()
    table = listed_forms(lemmas[0], pos)
    spellings = table.get(tag) or (table.get("VBD", ()) if tag == "VBN" else ())
    if tag == "NNS":  # the table also lists the singular of a noun that can be uncountable, and plurals nobody uses
        spellings = tuple(plural for plural in spellings if plural != lemmas[0] and frequency(plural))
    return tuple(spellings[:1])


def _is_a(word: str, pos: str) -> bool:
    lemmas = listed_lemmas(word)
    if pos == "ADJ" and word.endswith(("ed", "ing")):
        return "VERB" in lemmas or pos in lemmas
    return word in lemmas.get(pos, ()) and (pos != "ADV" or word.endswith("ly") or word == "well")


def _by_frequency(words: set[str]) -> list[str]:
    return sorted((word for word in words if frequency(word) >= _COMMON), key=lambda word: (-frequency(word), word))


@cache
def _frequencies() -> dict[str, float]:
    return get_frequency_dict("en", wordlist="small")


@cache
def _irregular_families() -> dict[str, list[str]]:
    lines = data_files.lines(__package__, "families.txt")
    return {word: line.split() for line in lines for word in line.split()}
