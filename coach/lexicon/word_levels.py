"""How hard an English word is, and which words of a text are above a level."""

import re
import threading
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from types import MappingProxyType

from cefrpy import CEFRAnalyzer
from wordfreq import freq_to_zipf, get_frequency_dict, zipf_frequency

from coach.lexicon.inflection import listed_lemmas
from coach.text.words import SPELT_WORD
from domain.levels import Cefr

_WORD = re.compile(rf"(?<![\w'’]){SPELT_WORD.pattern}(?!\w)")
_CLITIC = re.compile(r"(?:n't|'(?:s|m|re|ve|ll|d)){1,3}$")
_FUSED = {"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall", "ain't": "be"}
_PENN_PREFIX = {"NOUN": "NN", "PROPN": "NN", "VERB": "VB", "AUX": "VB", "ADJ": "JJ", "ADV": "RB", "ADP": "IN"}

# cefrpy's levels up to B2 come from graded lists. Above that they are guesses, which rate "noodle" C2.
_LAST_GRADED_RANK = 4
_RANK_FROM_ZIPF = ((5.3, 2), (4.3, 3), (3.6, 4), (3.1, 5))
_COMMON_ZIPF = 4.8
# It also gives a derived word the level of its stem, which rates "jurisdiction" A2.
_DERIVED = re.compile(r"\w{5,}(?:[st]ion|ity|ment|[ae]nc[ey]|ism|ive|ize|al|ic|ous|ure|ate|ed|ly)")
# Known to any beginner, and missing from the graded lists or rated too high there.
_EVERYDAY = frozenset(
    """ah app aw bye dumpling foot friendly goodbye gym ha haha hello hey hi hmm laptop noodle o'clock oh ok oops
    season smartphone sometimes wifi wow zero""".split()
)

_lookup_lock = threading.Lock()  # wordfreq loads its tables on first use, unguarded
_graded = CEFRAnalyzer()


class WordLevels:
    def __init__(self, overrides: Mapping[str, Cefr] = MappingProxyType({})) -> None:
        """`overrides` gives the level of a lemma, whatever the lists say."""
        self._overrides = {word.lower(): level for word, level in overrides.items()}

    def level_of(self, word: str, pos: str | None = None) -> Cefr:
        """The level of any inflection of a word. `pos` is a Universal or Penn tag; without it, the easiest use."""
        forms = _forms_of(word)
        if len(forms) == 1:
            return self._overrides.get(forms[0]) or _level_in_lists(forms[0], pos)
        if overridden := [self._overrides[form] for form in forms if form in self._overrides]:
            # "left" may be graded as a form of "leave" or in its own right: an override speaks for its lemma alone.
            others = [_level_in_lists(form, pos) for form in forms[1:] if form not in self._overrides]
            return min(overridden + others)
        return min(_level_in_lists(form, pos) for form in forms)

    def hard_words(self, text: str, ceiling: Cefr, known: Collection[str] = ()) -> list[str]:
        """The words above `ceiling`, as written and in order, each lemma once, less names and `known` lemmas."""
        hard: list[str] = []
        counted: set[str] = set()
        for word in _common_words(text):
            forms = _forms_of(word)
            if self.level_of(word) > ceiling and not any(form in known or form in counted for form in forms):
                hard.append(word)
                counted.update(forms)
        return hard


def lemmas_in(text: str) -> set[str]:
    """Every lemma that a word of `text` may be a form of, in lower case: "saw" gives both "saw" and "see"."""
    return {lemma for word in _WORD.findall(text) for lemma in _readings(_bare(word))}


def _common_words(text: str) -> Iterator[str]:
    """All but the names: capitalised words inside a sentence, or at its start when no dictionary has them."""
    words = list(_WORD.finditer(text))
    gaps = [text[before.end() : word.start()] for before, word in pairwise(words)]
    for index, match in enumerate(words):
        word = match[0]
        if word[0].isupper():
            opens_sentence = index == 0 or re.search(r'[.!?:\n"“]', gaps[index - 1])
            name_goes_on = index < len(gaps) and gaps[index] == " " and re.match(r"[A-Z][a-z]", words[index + 1][0])
            if not opens_sentence or not _dictionary_lemmas(_bare(word)) or (name_goes_on and _is_rare_opener(word)):
                continue
        yield word


def _is_rare_opener(word: str) -> bool:
    return not word.endswith(("ing", "ly"))  # "Forbidden City is old" opens with a name, "Exploring Rome" does not


def _bare(word: str) -> str:
    word = word.strip().lower().replace("’", "'")
    return _FUSED.get(word) or _CLITIC.sub("", word) or word


@lru_cache(maxsize=10_000)
def _forms_of(word: str) -> tuple[str, ...]:
    """The word itself, then its other lemmas."""
    bare = _bare(word)
    return (bare, *(lemma for lemma in _readings(bare) if lemma != bare))


def _readings(bare: str) -> tuple[str, ...]:
    if lemmas := _dictionary_lemmas(bare):
        return lemmas
    if len(bare) > 3 and bare.endswith("s") and not bare.endswith(("ss", "us", "is")):  # new nouns: apps, podcasts
        return (bare, bare[:-1])
    return (bare,)


def _dictionary_lemmas(bare: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(lemma for lemmas in listed_lemmas(bare).values() for lemma in lemmas))


@lru_cache(maxsize=256)  # a word is asked about once for each part of speech
def _listed(form: str) -> tuple[float, Mapping[str, int]]:
    """Its frequency, and its rank under each Penn tag."""
    with _lookup_lock:
        if not (form.isascii() and form.isalpha()):
            return zipf_frequency(form, "en", wordlist="small"), {}
        frequency = get_frequency_dict("en", "small").get(form)  # plain letters need none of wordfreq's tokenizing
    return round(freq_to_zipf(frequency), 2) if frequency else 0, _graded.get_pos_level_dict_for_word(form, True, True)


@lru_cache(maxsize=50_000)
def _level_in_lists(form: str, pos: str | None) -> Cefr:
    if form in _EVERYDAY or len(form) < 2:
        return Cefr.A1
    zipf, ranks = _listed(form)
    prefix = _PENN_PREFIX.get(pos, pos[:2]) if pos else ""
    rank = min([rank for tag, rank in ranks.items() if tag.startswith(prefix)] or ranks.values(), default=6)
    if rank > _LAST_GRADED_RANK:
        rank = min(rank, next((common for least, common in _RANK_FROM_ZIPF if zipf >= least), 6))
    elif zipf >= _COMMON_ZIPF:
        rank = min(rank, Cefr.B1.rank)
    elif _DERIVED.fullmatch(form) and (zipf < 4.3 or len(form) > 12):
        rank = max(rank, (Cefr.B1 if zipf >= 4.0 else Cefr.B2).rank)
    elif not zipf:
        rank = max(rank, Cefr.B1.rank)
    return Cefr.of_rank(rank)
