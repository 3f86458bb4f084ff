"""An example for an item that has none, from its word's entry or from the bank's sentences."""

import re
from collections import defaultdict
from dataclasses import replace

from coach.lexicon.bank import Bank
from coach.lexicon.entries import written_senses
from coach.lexicon.inflection import lemmas_by_part
from coach.lexicon.locate import card_key, locate
from domain.cards import Item

_DETERMINERS = frozenset("a an the my your his our their every no".split())
_BEFORE_VERBS = frozenset("i we they will would can could should must please don't didn't can't won't".split())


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
        if item.example:
            return item
        for first in written_senses(card_key(item.english))[:1]:
            if item.chinese in first.chinese.split("；") and item.part_of_speech in ("", first.part_of_speech):
                return replace(item, example=first.example, example_chinese=first.example_chinese)
        glosses = [stem for gloss in item.chinese.split("；") if (stem := gloss.rstrip("的地"))]
        for lender in self._by_word.get(item.english, ()):
            if any(gloss in lender.example_chinese for gloss in glosses) and _may_be_its_part(item, lender.example):
                return replace(item, example=lender.example, example_chinese=lender.example_chinese)
        return item


def _may_be_its_part(item: Item, sentence: str) -> bool:
    """Chinese has one word for "to commute" and "a long commute", so the translation cannot tell them apart."""
    before = re.split(rf"\b{re.escape(item.english)}\b", sentence)[0].lower().split()
    second_last, last = ["", "", *before][-2:]
    if item.part_of_speech == "v":
        is_described = second_last in _DETERMINERS and "adj" in lemmas_by_part(last)
        return not (last in _DETERMINERS or is_described)
    return item.part_of_speech != "n" or last not in _BEFORE_VERBS
