"""From a word as it was typed to the word that a dictionary lists, with its senses."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from coach.lexicon.bank import Bank
from coach.lexicon.dialects import spellings_of
from coach.lexicon.ecdict import Dictionary, Headword
from coach.lexicon.entries import written_senses
from coach.lexicon.glossary import glossary
from coach.lexicon.glosses import Gloss, glosses_in
from coach.lexicon.inflection import lemmas_by_part, lemmas_of
from coach.lexicon.senses import Sense, SenseRanker
from coach.lexicon.speller import Speller
from coach.lexicon.spelling_data import misspellings
from domain.cards import Item

_OWN_NOUN_RANK = 12_000
_OWN_ADJECTIVE_RANK = 30_000
_LIKELY_SLIP_ODDS = 0.5
_REMEMBERED_ENTRIES = 256  # a batch of look-ups asks for the same entry several times
_SHORTEST_RARE_WORD = 6  # shorter strings that no list has are abbreviations, names or noise


class Headwords:
    def __init__(self, bank: Bank, dictionary: Dictionary | None, ranker: SenseRanker, speller: Speller) -> None:
        self._bank = bank
        self._dictionary = dictionary
        self._ranker = ranker
        self._speller = speller
        self.find = lru_cache(_REMEMBERED_ENTRIES)(self._find)

    def _find(self, key: str) -> Headword | None:
        """ECDICT's entry; it often describes only one dialect's spelling fully."""
        found = filter(None, (self._dictionary.find(word) for word in spellings_of(key))) if self._dictionary else ()
        return max(found, key=lambda headword: headword.is_attested, default=None)

    def glosses(self, key: str) -> list[Gloss]:
        headword = self.find(key)
        return list(glosses_in(headword.translation)) if headword else []

    def written(self, key: str) -> Sequence[Item]:
        """The senses that were written for a word, the commonest first: its entry's, the glossary's or the bank's."""
        if senses := written_senses(key):
            return senses
        listed, taught = glossary().get(key, []), self._bank.find(key)
        if taught is None:
            return listed
        # The bank teaches "pass" for exams, but who looks it up should see its commonest sense first.
        others = [sense for sense in listed if not _repeats(sense, taught)]
        return [*others[:1], taught, *others[1:]] if others[:1] == listed[:1] else [taught, *others]

    def ranked(self, keys: Collection[str]) -> dict[str, list[Sense]]:
        """ECDICT's senses of each, the commonest first."""
        return self._ranker.senses_of_all({key: self.glosses(key) for key in keys})

    def read_ahead(self, keys: Collection[str]) -> None:
        """Has ready what `dictionary_forms` will ask about these keys."""
        for remember in (lemmas_by_part, self.find):
            for key in keys:
                remember(key)

    def dictionary_forms(self, key: str) -> list[str]:
        """The keys to try, in order. Nothing for a misspelling."""
        if self.written(key):
            return [key]
        if " " in key:
            return self._phrase_forms(key)
        lemmas = lemmas_of(key)
        if not self.is_word(key):
            # "podcasts" is right although no list has it; "buyed" and "informations" are not.
            is_new = not lemmas_by_part(key) and not self._is_slip(key)
            return [lemma for lemma in lemmas if is_new and not lemmas_by_part(lemma) and self.is_word(lemma)]
        headword = self.find(key)
        if not lemmas_by_part(key):
            least_zipf = self._speller.zipf(key) - 1  # "James" is no plural of "jame"
            lemmas = [lemma for lemma in lemmas if self.is_word(lemma) and self._speller.zipf(lemma) > least_zipf]
            if headword and headword.lemma not in ("", key) and self._speller.zipf(headword.lemma) > least_zipf:
                lemmas.insert(0, headword.lemma.lower())
        return [key, *lemmas] if self._is_own_entry(key, headword) else [*lemmas, key]

    def is_word(self, key: str) -> bool:
        if key in misspellings():
            return False
        if self._speller.is_word(key) or self.written(key):
            return True
        headword = self.find(key)
        if headword is None or not any(not gloss.is_jargon for gloss in glosses_in(headword.translation)):
            return False
        if headword.is_core or headword.exams:
            return True
        return (headword.is_attested or len(key) >= _SHORTEST_RARE_WORD) and not self._is_slip(key)

    def _is_slip(self, key: str) -> bool:
        return self._speller.is_likely_slip(key, _LIKELY_SLIP_ODDS)

    def _phrase_forms(self, key: str) -> list[str]:
        first, *middle, last = words = key.split()
        if not all(self.is_word(word.strip(",")) for word in words if word.strip(",").isalpha()):
            return []
        verbs = [" ".join((verb, *middle, last)) for verb in lemmas_by_part(first).get("v", ())]
        nouns = [" ".join((first, *middle, noun)) for noun in lemmas_by_part(last).get("n", ())]
        is_verb_phrase = len(words) > 2 or "n" not in lemmas_by_part(last) or len(last) < 4
        return list(dict.fromkeys([*verbs, key, *nouns] if is_verb_phrase else [*nouns, key, *verbs]))

    def _is_own_entry(self, key: str, headword: Headword | None) -> bool:
        """Whether a word that may be an inflection is better known in its own right, as "interesting" is."""
        if not lemmas_by_part(key):
            return headword is not None and headword.is_attested and headword.lemma in ("", key)
        parts = {part for part, lemmas in lemmas_by_part(key).items() if key in lemmas}
        if headword is None:
            is_gerund = key.endswith("ing") and "n" in parts
            return is_gerund or bool(parts & {"adj", "adv"}) or (bool(parts) and "v" not in lemmas_by_part(key))
        if key.endswith(("ing", "ed")):
            glossed = {gloss.part_of_speech for gloss in glosses_in(headword.translation)}
            is_ranked = 0 < headword.rank < (_OWN_ADJECTIVE_RANK if "adj" in glossed else _OWN_NOUN_RANK)
            return bool(parts or glossed & {"adj", "n"}) and (headword.is_core or is_ranked)
        return bool(parts) and (headword.is_core or "zk" in headword.exams or not headword.lemma)


def _repeats(sense: Item, item: Item) -> bool:
    """Whether it only says the item's meaning again."""
    shared = (set(sense.chinese) & set(item.chinese)) - set("的地使；…")
    return bool(shared) and (sense.part_of_speech in ("", item.part_of_speech) or item.part_of_speech in ("", "phr"))
