"""Chinese → English: which words to offer, and in what order."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from coach.lexicon.bank import Bank
from coach.lexicon.cedict import ChineseIndex, Definition
from coach.lexicon.dialects import spellings_of
from coach.lexicon.glossary import glossary
from coach.lexicon.glosses import split_glosses, stem_of
from coach.lexicon.headwords import Headwords
from coach.lexicon.locate import card_key
from coach.lexicon.spelling_data import zipf_frequencies
from domain.cards import CardType, Item

_MOST_OFFERED = 5
_MOST_WEIGHED = 16
_BASIC_ZIPF = 4.6
_WORTH_OFFERING = 3.0  # a word that scores this much less than the best is noise


class EnglishFinder:
    def __init__(self, bank: Bank, chinese: ChineseIndex, headwords: Headwords) -> None:
        self._chinese = chinese
        self._headwords = headwords
        self._written: dict[str, list[tuple[float, Item]]] = defaultdict(list)
        from_glossary = (sense for senses in glossary().values() for sense in enumerate(senses))
        for lateness, item in (*((0, item) for item in bank.items), *from_glossary):
            for place, gloss in enumerate(split_glosses(item.chinese), start=min(lateness, 1)):
                self._written[stem_of(gloss)].append((_written_score(item, place), item))

    def english_for(self, simplified: str) -> list[Item]:
        stem = stem_of(simplified)
        scores: dict[str, float] = {}
        items: dict[str, Item] = {}
        for score, item in self._from_cedict(simplified, stem):
            key = _sameness(item)
            if score > scores.get(key, float("-inf")):
                scores[key], items[key] = score, item
        confirmed = set(scores)
        for score, item in reversed(self._written.get(stem, ())):  # the bank's fuller item replaces the glossary's
            key = _sameness(item)
            scores[key], items[key] = max(score + (key in confirmed), scores.get(key, 0) + 0.1), item
        ranked = sorted(scores, key=lambda key: -scores[key])[:_MOST_OFFERED]
        return [items[key] for key in ranked if scores[key] >= scores[ranked[0]] - _WORTH_OFFERING]

    def _from_cedict(self, simplified: str, stem: str) -> Iterator[tuple[float, Item]]:
        definitions = self._chinese.definitions_of(simplified) or self._chinese.definitions_of(stem)
        for found in sorted(definitions, key=lambda found: (found.is_marginal, found.place))[:_MOST_WEIGHED]:
            item = Item(found.english, simplified, part_of_speech="v" if found.is_verb else "")
            score = _plainness(found)
            agreeing = [gloss for gloss in self._headwords.glosses(found.key) if stem_of(gloss.chinese) == stem]
            if agreeing:
                score += 1.5 - 0.2 * min(agreeing[0].place + agreeing[0].line, 5) - agreeing[0].is_jargon
                item = replace(item, part_of_speech=item.part_of_speech or agreeing[0].part_of_speech)
            yield score, item


def _sameness(item: Item) -> str:
    return " ".join(min(spellings_of(word)) for word in card_key(item.english).replace("-", " ").split())


def _written_score(item: Item, place: int) -> float:
    """An advanced word is seldom the plain way to say something."""
    above_b1 = max(item.level.rank - 3, 0) if item.level else -1
    return 4.0 - 0.7 * place - 0.7 * above_b1 - 0.3 * (" " in item.english) - 0.5 * (item.type is CardType.USAGE)


def _plainness(found: Definition) -> float:
    words = found.key.replace("-", " ").split()
    zipf = min((zipf_frequencies().get(word, 1) for word in words), default=1)
    doubts = 0.35 * min(found.place, 6) + 2 * found.is_marginal + 0.3 * found.is_qualified + 0.5 * (len(words) - 1)
    is_the_obvious_word = found.place == 0 and len(words) == 1 and zipf >= _BASIC_ZIPF
    return 0.6 * min(zipf, 5) - doubts + 1.5 * is_the_obvious_word
