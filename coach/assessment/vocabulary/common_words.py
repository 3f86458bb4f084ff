"""Telling the words of English from the names, brands and abbreviations that its dictionaries also list."""

import re
from functools import cache, lru_cache

from spacy.lang.en.lex_attrs import like_num
from spacy.lang.en.stop_words import STOP_WORDS

from coach.lexicon.bank import load_bank
from coach.lexicon.dialects import spellings_of
from coach.lexicon.inflection import lemmas_by_part, lemmas_of
from coach.lexicon.spelling_data import dictionary_words, misspellings
from coach.text import data_files

_SHORTEST_HALF = 5  # shorter halves make surnames: Blackburn, Greenwood
# Hardly any name ends like this.
_DERIVED = re.compile(
    r"[a-z]{3,}(?:[st]ion|ity|ness|ment|ship|ism|[ai]ble|[io]ous|ical|ional|ful|less|ive|i[sz]e|ally)"
)


@lru_cache(maxsize=50_000)
def is_common_word(word: str) -> bool:
    """Whether a lower-case word, in any inflection, is ordinary English and not a name, brand or abbreviation."""
    if len(word) < 2:
        return word in ("a", "i")
    if word in STOP_WORDS or like_num(word):
        return True
    if word in misspellings():
        return False
    if any(lemmas_by_part(spelling) for spelling in spellings_of(word)) and word in dictionary_words():
        return True
    return base_of(word) is not None


@lru_cache(maxsize=50_000)
def base_of(word: str) -> str | None:
    """The lemma of a word that lemminflect lacks: "podcasts" gives "podcast"."""
    singular = (word[:-1],) if word.endswith("s") and not word.endswith("ss") else ()
    for form in (word, *singular, *lemmas_of(word)):
        if form in _more_words() or (form in dictionary_words() and (_DERIVED.fullmatch(form) or _is_compound(form))):
            return form
    return None


def _is_compound(word: str) -> bool:
    """Of two words in their base forms: "groundwater"."""
    halves = ((word[:cut], word[cut:]) for cut in range(_SHORTEST_HALF, len(word) - _SHORTEST_HALF + 1))
    return any(all(half in lemmas_by_part(half).get("n", ()) for half in pair) for pair in halves)


def is_also_a_name(word: str) -> bool:
    return word in _listed("names.txt")


@cache
def _more_words() -> frozenset[str]:
    taught = (item.english for item in load_bank().items if item.english.isalpha() and item.english.islower())
    return _listed("words.txt").union(word for word in taught if not lemmas_by_part(word))


@cache
def _listed(file_name: str) -> frozenset[str]:
    return frozenset(word for line in data_files.lines(__package__, file_name) for word in line.split())
