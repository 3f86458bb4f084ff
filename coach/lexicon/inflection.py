"""From a word to its forms, and back. No other module imports lemminflect."""

import re
import threading
from collections.abc import Mapping
from functools import lru_cache

import lemminflect

from coach.lexicon.dialects import spellings_of
from coach.lexicon.spelling_data import dictionary_words

_PARTS_OF_SPEECH = {"NOUN": "n", "VERB": "v", "AUX": "v", "ADJ": "adj", "ADV": "adv"}
_ENDING = re.compile(r"(?<=\w{3})(ies|ied|es|ed|ing|(?<![siu])s)$")
_ALSO = {
    "a": "an",
    "an": "a",
    "be": "'m 're 's",
    "have": "'ve 's 'd",
    "will": "'ll",
    "would": "'d",
    "can": "could",
    "person": "people",
}

_lock = threading.Lock()  # lemminflect loads its tables on first use, unguarded


@lru_cache(maxsize=20_000)
def forms_of(word: str) -> frozenset[str]:
    """The word and its inflections, in lower case and in both dialects."""
    forms: set[str] = set()
    for spelling in spellings_of(word.lower()):
        listed = listed_forms(spelling)
        forms.update([spelling], _ALSO.get(spelling, "").split())
        for first, *others in listed.values():  # the others include "occured" and "over took"
            forms.update([first], filter(str.isalpha, dictionary_words().intersection(others)))
        if not listed and len(spelling) > 2 and not lemmas_by_part(spelling):
            forms.update(_regular_forms(spelling))
        elif len(spelling) > 3:  # the table of forms lacks "dared" and "accessories", which that of lemmas has
            forms.update(form for form in _regular_forms(spelling) & dictionary_words() if spelling in lemmas_of(form))
    return frozenset(forms)


@lru_cache(maxsize=50_000)
def listed_lemmas(word: str) -> Mapping[str, tuple[str, ...]]:
    """A word's lemmas, under each Universal tag that the dictionary has for it."""
    with _lock:
        return dict(lemminflect.getAllLemmas(word)) if word else {}


@lru_cache(maxsize=20_000)
def listed_forms(lemma: str, part_of_speech: str | None = None) -> Mapping[str, tuple[str, ...]]:
    """A lemma's inflections by Penn tag; with a Universal tag, only those of that part of speech."""
    with _lock:
        return dict(lemminflect.getAllInflections(lemma, part_of_speech)) if lemma else {}


@lru_cache(maxsize=20_000)
def lemmas_by_part(word: str) -> Mapping[str, tuple[str, ...]]:
    """What a lower-case word is a form of, by part of speech: "left" gives {"v": ("leave",), "adj": ("left",), …}."""
    return {_PARTS_OF_SPEECH[tag]: lemmas for tag, lemmas in listed_lemmas(word).items() if tag in _PARTS_OF_SPEECH}


def lemmas_of(word: str) -> list[str]:
    """The other words that it may be an inflection of, verbs first. For an unlisted word these are guesses."""
    by_part = lemmas_by_part(word)
    lemmas = [lemma for part in ("v", "n", "adj", "adv") for lemma in by_part.get(part, ())]
    if not lemmas and (ending := _ENDING.search(word)):
        stem = word[: ending.start()]
        lemmas = [guess for guess in (stem + "e", stem, stem + "y", stem[:-1]) if word in _regular_forms(guess)]
    return [lemma for lemma in dict.fromkeys(lemmas) if lemma not in spellings_of(word)]


def _regular_forms(word: str) -> set[str]:
    if re.search(r"[^aeiou]y$", word):
        return {word[:-1] + "ies", word[:-1] + "ied", word + "ing"}
    stems = [word.removesuffix("e")]
    if re.search(r"[^aeiou][aeiou][bdglmnprt]$", word):
        stems.append(word + word[-1])
    plural = word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")
    return {plural} | {stem + ending for stem in stems for ending in ("ed", "ing")}
