"""Finding the bank's phrases in running text."""

import re
from collections import defaultdict
from collections.abc import Iterable

from coach.lexicon.inflection import forms_of
from coach.lexicon.locate import card_key, locate
from coach.text.words import letter_runs
from domain.cards import Item

_PLACEHOLDER = re.compile(r"\b(?:one's|oneself|doing$|do$)")


class PhraseFinder:
    def __init__(self, items: Iterable[Item]) -> None:
        self._by_form: dict[str, list[Item]] = defaultdict(list)
        for item in items:
            words = letter_runs(_PLACEHOLDER.sub("", card_key(item.english)))
            if len(words) > 1:
                for form in forms_of(max(words, key=len)):  # the longest word is the likeliest to be rare
                    self._by_form[form].append(item)

    def phrases_in(self, sentence: str) -> list[tuple[Item, list[tuple[int, int]]]]:
        """Each with the ranges of its words. Where two share a word, the longer is kept."""
        words = dict.fromkeys(letter_runs(sentence))
        candidates = dict.fromkeys(item for word in words for item in self._by_form.get(word, ()))
        found = [(item, ranges) for item in candidates if (ranges := locate(item.english, sentence, strict=True))]
        kept: list[tuple[Item, list[tuple[int, int]]]] = []
        for item, ranges in sorted(found, key=lambda pair: -len(pair[1])):
            if all(set(ranges).isdisjoint(taken) for _, taken in kept):
                kept.append((item, ranges))
        return kept

    def spelled_as(self, text: str) -> Item | None:
        """The phrase that the whole text is a form of: "made up her mind"."""
        for item, ranges in self.phrases_in(text):
            if ranges[0][0] == 0 and ranges[-1][1] == len(text):
                return item
        return None
