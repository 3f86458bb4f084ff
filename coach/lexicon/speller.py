"""Whether a word is English, and what was meant if it is not."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain

from rapidfuzz import process
from rapidfuzz.distance import OSA
from symspellpy import SymSpell, Verbosity
from symspellpy.abstract_distance_comparer import AbstractDistanceComparer
from symspellpy.editdistance import DistanceAlgorithm, EditDistance

from coach.lexicon import spelling_data
from coach.lexicon.inflection import listed_forms
from coach.lexicon.slips import slip_cost

_SUGGESTED_FROM_ZIPF = 2.3
_UNSEEN_ZIPF = 1.0
_LONGEST_WORD = 30
_MAX_SUGGESTIONS = 5
_WRONG_ENDING_COST = 0.2
_SHORT_ENDING_COST = 0.6
_MISSING_SPACE_COST = 1.0
_BIGRAM_CORPUS_ZIPF = 4.7  # log10 of the pairs counted, less the 9 of the Zipf scale
_CONTEXT_WEIGHT = 0.6
_OFFENSIVE = re.compile(r"fuck|shit|cunt|bitch|whore|slut|nigg|fagg|(dick|cock|tit|fag|pussy|rape|porn|condom)s?$")
_ENDINGS = {"ed": "VBD", "d": "VBD", "ing": "VBG", "s": "NNS VBZ", "es": "NNS VBZ", "er": "JJR", "est": "JJS"}
_ENDINGS |= dict.fromkeys(("g", "ng", "ig", "ign"), "VBG")


@dataclass(frozen=True)
class Suggestion:
    text: str
    cost: float  # of the slip: see slips.py
    odds: float  # log10 of how much likelier the slip is than that the word was meant as typed


class Speller:
    """Both dialects. Instances share their tables, which load with the first."""

    def __init__(self) -> None:
        self._words = spelling_data.dictionary_words()
        self._informal = spelling_data.informal_words()
        self._zipfs = spelling_data.zipf_frequencies()
        self._bigrams = spelling_data.bigrams()
        self._index = _index()

    def is_word(self, word: str) -> bool:
        """Whether it is in the dictionary or in informal use, in any case. Each part of "well-known" must be."""
        lower = word.lower().replace("’", "'")
        if lower in self._words or lower in self._informal:
            return True
        parts = re.sub(r"(?<=\w)(n't|'(s|d|ll|re|ve|m)?)$", "", lower).split("-")
        return all(part in self._words or part in self._informal for part in parts)

    def suggest(self, word: str) -> list[str]:
        """What may have been meant, likeliest first; nothing for a word that is right."""
        return [suggestion.text for suggestion in self.rank(word)[:_MAX_SUGGESTIONS]]

    def rank(self, word: str, before: str = "", after: str = "") -> list[Suggestion]:
        """All suggestions, ordered with the help of the neighbouring words."""
        lower = word.lower()
        if listed := spelling_data.misspellings().get(lower):
            return [Suggestion(listed, 0, math.inf)]
        if not self._is_mendable(lower):
            return []
        as_typed = self.zipf(lower)
        best: dict[str, Suggestion] = {}
        for text, zipf, cost in (*self._near(lower), *self._inflected(lower), *self._split(lower)):
            if text not in best or cost < best[text].cost:
                best[text] = Suggestion(spelling_data.proper_nouns().get(text, text), cost, zipf - cost - as_typed)
        return sorted(best.values(), key=lambda s: (-self._plausibility(s, before.lower(), after.lower()), s.text))

    def is_likely_slip(self, word: str, odds: float) -> bool:
        """Whether any suggestion has more than these odds. Far quicker than ranking them all."""
        lower = word.lower()
        if lower in spelling_data.misspellings() or not self._is_mendable(lower):
            return lower in spelling_data.misspellings()
        as_typed = self.zipf(lower)
        found = chain(self._inflected(lower), self._split(lower), self._near_and_commoner(lower, as_typed + odds))
        return any(zipf - cost - as_typed > odds for _, zipf, cost in found)

    def commoner_neighbours(self, word: str, least_zipf: float) -> list[Suggestion]:
        """For a lower-case word that may itself be right: the frequent words one edit away, likeliest first."""
        terms = (item.term for item in self._index.lookup(word, Verbosity.ALL, max_edit_distance=1))
        costs = {term: slip_cost(word, term) for term in terms if term != word and self.zipf(term) >= least_zipf}
        found = (Suggestion(term, cost, self.zipf(term) - cost - self.zipf(word)) for term, cost in costs.items())
        return sorted(found, key=lambda suggestion: (-suggestion.odds, suggestion.text))

    def zipf(self, word: str) -> float:
        return self._zipfs.get(word.lower(), _UNSEEN_ZIPF)

    def _is_mendable(self, lower: str) -> bool:
        return lower.isascii() and lower.isalpha() and len(lower) <= _LONGEST_WORD and not self.is_word(lower)

    def _plausibility(self, suggestion: Suggestion, before: str, after: str) -> float:
        words = suggestion.text.lower().split()
        fit = self._attraction(before, words[0]) + self._attraction(words[-1], after)
        # Among suggestions, the kind of slip says more than frequency does.
        return suggestion.odds - suggestion.cost + _CONTEXT_WEIGHT * fit

    def _attraction(self, first: str, second: str) -> float:
        """log10 of how much more often two words stand together than chance would have it."""
        if first not in self._words or second not in self._words or min(len(first), len(second)) < 2:
            return 0
        by_chance = self.zipf(first) + self.zipf(second) - 9 + _BIGRAM_CORPUS_ZIPF
        if count := self._bigrams.count(first, second):
            return math.log10(count) - by_chance
        return min(math.log10(self._bigrams.rarest / 2) - by_chance, 0)

    def _near(self, word: str) -> Iterator[tuple[str, float, float]]:
        for item in self._index.lookup(word, Verbosity.ALL, max_edit_distance=_most_edits(word)):
            yield item.term, self.zipf(item.term), slip_cost(word, item.term)

    def _near_and_commoner(self, word: str, least_zipf: float) -> Iterator[tuple[str, float, float]]:
        """Frequent words are so few that a compiled scan of them beats the index."""
        edits = _most_edits(word)
        for length in range(len(word) - edits, len(word) + edits + 1):
            terms = _suggested_by_length().get(length, [])
            commoner = terms[: bisect_right(terms, -least_zipf, key=lambda term: -self._zipfs[term])]
            for term, _, _ in process.extract(word, commoner, scorer=OSA.distance, score_cutoff=edits, limit=None):
                yield term, self.zipf(term), slip_cost(word, term)

    def _inflected(self, word: str) -> Iterator[tuple[str, float, float]]:
        """A regular ending on a word that takes another: "buyed", "studys". Or half an ending: "listeng"."""
        for ending, tags in _ENDINGS.items():
            stem = word.removesuffix(ending)
            if stem == word or len(stem) < 3 or (ending == "d" and stem[-1] != "e"):
                continue
            for lemma in {stem, stem[:-1] if stem[-1] == stem[-2] else stem} & self._words:
                inflections = listed_forms(lemma)
                for form in (inflections[tag][0] for tag in tags.split() if tag in inflections):
                    if form != lemma or (ending == "ed" and len(lemma) > 2):
                        is_cut_short = tags == "VBG" and ending != "ing"
                        yield form, self.zipf(form), _SHORT_ENDING_COST if is_cut_short else _WRONG_ENDING_COST

    def _split(self, word: str) -> Iterator[tuple[str, float, float]]:
        for cut in range(2, len(word) - 1):
            first, second = word[:cut], word[cut:]
            if count := self._bigrams.count(first, second):
                yield f"{first} {second}", math.log10(count) - _BIGRAM_CORPUS_ZIPF, _MISSING_SPACE_COST


class _CompiledDistance(AbstractDistanceComparer):  # type: ignore[misc]
    """SymSpell's own is pure Python, and takes half of a search."""

    def distance(self, first: str, second: str, most: int) -> int:
        distance = OSA.distance(first, second, score_cutoff=most)
        return distance if distance <= most else -1


def _most_edits(word: str) -> int:
    return 2 if len(word) > 4 else 1


@cache
def _suggested_by_length() -> dict[int, list[str]]:
    """The commonest first."""
    by_length: dict[int, list[str]] = {}
    for word in sorted(_index().words, key=spelling_data.zipf_frequencies().__getitem__, reverse=True):
        by_length.setdefault(len(word), []).append(word)
    return by_length


@cache
def _index() -> SymSpell:
    distance = EditDistance(DistanceAlgorithm.USER_PROVIDED, _CompiledDistance())
    index = SymSpell(max_dictionary_edit_distance=2, prefix_length=5, distance_comparer=distance)
    zipfs = spelling_data.zipf_frequencies()
    for word in spelling_data.dictionary_words():
        if zipfs.get(word, 0) >= _SUGGESTED_FROM_ZIPF and word.isalpha() and not _OFFENSIVE.match(word):
            index.create_dictionary_entry(word, 1)
    return index
