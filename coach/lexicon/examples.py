"""The bank's sentences as examples for words that it does not teach."""

import re
from collections import defaultdict
from dataclasses import replace

from coach.lexicon.bank import Bank
from coach.lexicon.locate import locate
from domain.cards import Item


class Examples:
    def __init__(self, bank: Bank) -> None:
        self._by_word: dict[str, list[Item]] = defaultdict(list)
        for item in bank.items:  # easiest first
            # Inside the phrase that a sentence teaches, a word may not have its own meaning.
            taught = {start for start, _ in locate(item.english, item.example) or ()}
            for word in re.finditer(r"(?<![\w'-])[a-z]+(?![\w'-])", item.example):
                if word.start() not in taught:
                    self._by_word[word[0]].append(item)

    def lend(self, item: Item) -> Item:
        """Only a sentence whose translation holds the item's meaning, so that the sense is the same."""
        glosses = [stem for gloss in item.chinese.split("；") if (stem := gloss.rstrip("的地"))]
        for lender in () if item.example else self._by_word.get(item.english, ()):
            if any(gloss in lender.example_chinese for gloss in glosses):
                return replace(item, example=lender.example, example_chinese=lender.example_chinese)
        return item
