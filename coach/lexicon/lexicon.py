"""What the coach knows about words: what was written for them first, then ECDICT."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rapidfuzz.distance import Levenshtein

from coach.lexicon.bank import Bank
from coach.lexicon.books import Books
from coach.lexicon.cedict import ChineseIndex
from coach.lexicon.dialects import spellings_of
from coach.lexicon.ecdict import Dictionary
from coach.lexicon.entries import written_phrases, written_senses
from coach.lexicon.examples import Examples
from coach.lexicon.from_chinese import EnglishFinder
from coach.lexicon.glossary import glossary
from coach.lexicon.glosses import split_glosses, stem_of
from coach.lexicon.headwords import Headwords
from coach.lexicon.inflection import lemmas_by_part, lemmas_of
from coach.lexicon.ipa import to_ipa
from coach.lexicon.locate import card_key, locate, tidy
from coach.lexicon.phrases import PhraseFinder
from coach.lexicon.senses import Sense, SenseRanker
from coach.lexicon.speller import Speller
from coach.lexicon.spelling_data import proper_nouns
from coach.lexicon.word_levels import WordLevels
from domain.cards import CardCategory, CardType, Item
from domain.levels import Cefr

__all__ = ["Entry", "Found", "Lexicon"]

_LONGEST_ENTRY = 80
_WORDS_A_BATCH = 100
_PHRASAL_VERB = re.compile(r"(\w+) (?:up|down|in|out|on|off|over|away|back|around|through|along|across|into)(?: \w+)?")
_SENTENCE_END = re.compile(r"(?<!\b[A-Z]\.)(?<!\b[MD]r\.)(?<!\bMs\.)(?<!\bMrs\.)(?<=[.!?])\s+(?![a-z])|\n\s*(?![a-z])")
_ADDRESS = re.compile(r"(?<!\S)\S*(?:://|@|www\.)\S*")


@dataclass(frozen=True)
class Entry:
    item: Item
    other_senses: tuple[Item, ...] = ()
    is_written: bool = False  # by a model, and not taken from ECDICT
    form_of: tuple[str, ...] = ()  # "saw" is also a form of "see"


Found = dict[str, Item | None]  # by dictionary form


class Lexicon:
    """Blocking, and safe to share between threads."""

    def __init__(self, bank: Bank, dictionary: Dictionary | None, chinese: ChineseIndex, levels: WordLevels) -> None:
        self.bank = bank
        self.levels = levels
        self.books = Books(dictionary)
        self.chinese_index = chinese
        self._speller = Speller()
        self._headwords = Headwords(bank, dictionary, SenseRanker(chinese, levels), self._speller)
        self._examples = Examples(bank)
        self._english = EnglishFinder(bank, chinese, self._headwords)

    def look_up(self, english: str) -> Entry | None:
        """The commonest sense of a word or phrase in any inflection. None for gibberish and misspellings."""
        return next(filter(None, (self._entry(form, typed) for form, typed in self._candidates(english))), None)

    def item_for(self, english: str, earlier: Found) -> Item | None:
        """What `look_up` gives as the item, for long lists: calls that share `earlier` find each word once."""
        return self._first_item(self._candidates(english), earlier, {})

    def items_for(self, words: Sequence[str]) -> Iterator[Item | None]:
        """`item_for` of each. A step at a time for many words keeps the processor's caches warm, and is quicker."""
        earlier: Found = {}
        for start in range(0, len(words), _WORDS_A_BATCH):
            batch = words[start : start + _WORDS_A_BATCH]
            self._headwords.read_ahead([word.lower() for word in batch if word.isalpha()])
            candidates = [self._candidates(word) for word in batch]
            new = {form for forms in candidates for form, _ in forms[:1] if form not in earlier}
            ranked = self._headwords.ranked([form for form in new if not self._headwords.written(form)])
            yield from [self._first_item(forms, earlier, ranked) for forms in candidates]

    def from_chinese(self, chinese: str) -> list[Item]:
        """Up to five ways to say it, the best first."""
        simplified = self.to_simplified(tidy(chinese).strip("「」"))
        return [self._completed(item) for item in self._english.english_for(simplified)]

    def meanings(self, english: str) -> frozenset[str]:
        """Every gloss of every sense, also without a final 的 or 地."""
        return frozenset(
            form for sense in self._all_senses(english) for form in (sense.chinese, stem_of(sense.chinese))
        )

    def to_simplified(self, text: str) -> str:
        return self.chinese_index.to_simplified(text)

    def are_synonyms(self, english: str, item: Item) -> bool:
        """Whether `english` is another word that fairly answers the item's Chinese."""
        own = card_key(item.english)
        keys = self._forms(english)
        if not keys or not set(keys).isdisjoint(spellings_of(own)):
            return False
        glosses = {stem_of(gloss) for gloss in split_glosses(self.to_simplified(item.chinese))}
        taught = self.bank.find(own)
        if taught is None or glosses.isdisjoint(map(stem_of, split_glosses(taught.chinese))):
            taught = item
        if any(card_key(synonym) in keys for synonym in (*item.synonyms, *taught.synonyms)):
            return True
        if any(Levenshtein.distance(key, own) <= (2 if len(own) > 5 else 1) for key in keys):
            return False  # affect and effect share a gloss, and are the very pair that learners confuse
        part = item.part_of_speech or taught.part_of_speech
        return any(stem_of(s.chinese) in glosses and _may_stand_for(s, part) for s in self._all_senses(english))

    def is_word(self, word: str) -> bool:
        return self._headwords.is_word(tidy(word).lower())

    def suggest(self, word: str) -> list[str]:
        return self._speller.suggest(tidy(word))

    def hard_words_in(self, text: str, above: Cefr) -> list[Item]:
        """The words and phrases above a level, in order and once each, in their commonest sense.

        Each has its sentence as the example.
        """
        found: dict[str, Item] = {}
        for sentence in (" ".join(sentence.split()) for sentence in _SENTENCE_END.split(text)):
            for _, item in sorted(self._hard_in(sentence, above), key=lambda placed: placed[0]):
                found.setdefault(card_key(item.english), replace(item, example=sentence, example_chinese="", faulty=""))
        return list(found.values())

    def _hard_in(self, sentence: str, above: Cefr) -> Iterator[tuple[int, Item]]:
        rest = _ADDRESS.sub(lambda address: "_" * len(address[0]), sentence)
        for item, ranges in self._phrases.phrases_in(rest):
            if item.type is CardType.WORD and self._level_of_phrase(item) > above:
                yield ranges[0][0], self._completed(item)
                for start, end in ranges:
                    rest = rest[:start] + "_" * (end - start) + rest[end:]
        for word in self.levels.hard_words(rest, above):
            entry = self.look_up(word)
            if entry and entry.item.english.islower() and (entry.item.level or Cefr.C2) > above:
                yield (locate(word, rest) or [(0, 0)])[0][0], entry.item

    def _level_of_phrase(self, item: Item) -> Cefr:
        """Outside the bank, a phrase is B2, or as hard as its hardest word."""
        return item.level or max(Cefr.B2, *map(self.levels.level_of, card_key(item.english).split()))

    @cached_property
    def _phrases(self) -> PhraseFinder:
        return PhraseFinder(
            [*(item for item in self.bank.items if not written_senses(card_key(item.english))), *written_phrases()]
        )

    def _candidates(self, english: str) -> list[tuple[str, str]]:
        """The dictionary forms to try, each with how it was written."""
        key = card_key(english)
        if not key or len(key) > _LONGEST_ENTRY:
            return []
        may_be_phrase = not key.isalpha() and not self._headwords.written(key)
        if may_be_phrase and (phrase := self._phrases.spelled_as(key)):
            return [(card_key(phrase.english), phrase.english)]
        return [(form, tidy(english)) for form in self._headwords.dictionary_forms(key)]

    def _first_item(
        self, candidates: list[tuple[str, str]], earlier: Found, ranked: Mapping[str, list[Sense]]
    ) -> Item | None:
        for form, typed in candidates:
            if form not in earlier or " " in form:  # a phrase keeps the spelling that was typed
                senses = self._senses(form, typed, ranked)
                earlier[form] = self._completed(senses[0]) if senses else None
            if earlier[form]:
                return earlier[form]
        return None

    def _entry(self, key: str, typed: str) -> Entry | None:
        senses = list(self._senses(key, typed, {}))
        if not senses:
            return None
        if senses == [self.bank.find(key)]:  # the bank has one sense, and ECDICT may have other parts of speech
            taught, ranked = senses[0], self._headwords.ranked([key] * key.isalpha()).get(key, ())
            others = (sense for sense in ranked if sense.part_of_speech not in ("", taught.part_of_speech))
            senses += [Item(taught.english, sense.chinese, part_of_speech=sense.part_of_speech) for sense in others]
        first, *rest = map(self._completed, senses)
        form_of = tuple(lemmas_of(key)) if lemmas_by_part(key) else ()
        return Entry(first, tuple(rest), bool(self._headwords.written(key)), form_of)

    def _senses(self, key: str, typed: str, ranked: Mapping[str, list[Sense]]) -> Sequence[Item]:
        if written := self._headwords.written(key):
            return written
        senses = ranked[key] if key in ranked else self._headwords.ranked([key])[key]
        english = self._spelling(key, typed) if senses else key
        return [Item(english, sense.chinese, part_of_speech=sense.part_of_speech) for sense in senses]

    def _spelling(self, key: str, typed: str) -> str:
        headword = self._headwords.find(key)
        if headword and card_key(headword.word) == key:
            is_plain_word = key in {lemma for lemmas in lemmas_by_part(key).values() for lemma in lemmas}
            return proper_nouns().get(key) or (key if is_plain_word else headword.word)
        if " " in key and card_key(typed) == key:
            return typed.lower()
        names = {found.english for found in self.chinese_index.defined_as(key)}
        return proper_nouns().get(key) or (names.pop() if len(names) == 1 else key)

    def _completed(self, item: Item) -> Item:
        key = card_key(item.english)
        headword = self._headwords.find(key)
        sound = to_ipa(headword.phonetic) if headword else ""
        if item.level:
            return replace(item, pronunciation=sound)
        item = self._examples.lend(item)
        if (phrasal := _PHRASAL_VERB.fullmatch(key)) and phrasal[1] in lemmas_by_part(phrasal[1]).get("v", ()):
            return replace(item, pronunciation=sound, category=CardCategory.PHRASAL_VERB, part_of_speech="v")
        level = self.levels.level_of(key) if key.isalpha() and item.english.islower() else None
        exams = set(headword.exams.split()) if headword else set()
        is_academic = level is not None and level >= Cefr.B2 and len(exams & {"ky", "toefl", "ielts", "gre"}) >= 3
        category = CardCategory.ACADEMIC if is_academic else item.category
        return replace(item, pronunciation=sound, level=level, category=category)

    def _forms(self, english: str) -> list[str]:
        """The key itself and every word that it may be an inflection of, in both dialects."""
        key = card_key(english)
        if not key or len(key) > _LONGEST_ENTRY:
            return []
        forms = [key, *self._headwords.dictionary_forms(key), *(lemmas_of(key) if lemmas_by_part(key) else ())]
        return list(dict.fromkeys(spelling for form in forms for spelling in spellings_of(form)))

    def _all_senses(self, english: str) -> Iterator[Sense]:
        """One gloss each. CC-CEDICT's are good enough to accept an answer, though never to show."""
        for key in self._forms(english):
            for item in (*self._headwords.written(key), *glossary().get(key, ())):
                yield from (Sense(item.part_of_speech, gloss) for gloss in split_glosses(item.chinese))
            yield from (Sense(gloss.part_of_speech, gloss.chinese) for gloss in self._headwords.glosses(key))
            yield from (Sense("v" * found.is_verb, found.chinese) for found in self.chinese_index.defined_as(key))


def _may_stand_for(sense: Sense, part: str) -> bool:
    """CC-CEDICT marks only verbs, so a sense with no part of speech is any but a verb."""
    return part in ("", "phr", sense.part_of_speech) or (not sense.part_of_speech and part != "v")
