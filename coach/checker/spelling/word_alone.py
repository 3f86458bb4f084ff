"""Judges an unknown word without context: a mistake only if a typo is much likelier than a word that we lack."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from spacy.lang.en.stop_words import STOP_WORDS

from coach.checker.spelling.exempt import is_borrowed, is_coined, is_jargon, is_playful, is_romanised
from coach.checker.spelling.fixes import (
    COMMON_ZIPF,
    Fix,
    common_fixes,
    fixes_for_rare_word,
    fixes_for_two_letters,
    negative_meant,
)
from coach.lexicon.inflection import listed_lemmas
from coach.lexicon.speller import Speller, Suggestion
from coach.lexicon.spelling_data import informal_words, misspellings

# A short string is near many words by chance, and is often an abbreviation.
_ODDS_BY_LENGTH = {3: 3.2, 4: 1.7, 5: 1.1}
_ODDS_FOR_LONG_WORDS = 0.3
_COST_PER_LETTER = 0.3
_PLAIN_SLIP, _DROPPED_LETTER = 0.8, 0.9
_FREQUENT_ZIPF = 2.25
_ATTESTED_ZIPF = 1.5
_EVERYDAY_ZIPF = 3.8
_FUNCTION_WORD_ZIPF = 4.5
_LONG_WORD = 6
_MOST_RIVALS, _RIVAL_WITHIN_COST = 2, 0.75
_VOWEL_MISSED = re.compile(r"(?!.*(.)\1\1)[b-df-hj-np-tv-xz]{4,}")
# The evidence that the sentence must give, in nats. An unknown word needs one more for each Zipf point of its own.
_TO_CONFIRM, _FOR_UNKNOWN, _FOR_RARE = 2.0, 7.0, 9.0
_MORE_FOR_A_NAME = 3.0
_FOR_TWO_LETTERS = 7.0
_SELDOM_MEANT = ("al", "yo")
_ABBREVIATIONS = frozenset(
    "tv uk vs km kg cm mm ml mr ms dr dj dc ny hr hk mb gb ps fb ig eu un oh ha bf gf hw bt wk rt nd ft lb oz".split()
)
_COMMONEST_NAME_ZIPF = 4.65  # just under "dont" and "im"
_NAME_PARTICLES = ("de", "di", "del", "von")


class Opinion(NamedTuple):
    fix: str | None = None  # where no model reads the sentence
    to_weigh: Sequence[Fix] = ()  # none if the sentence would change nothing
    least_evidence: float = math.inf


class WordJudge:
    def __init__(self, speller: Speller) -> None:
        self._speller = speller

    def is_doubtful(self, word: str) -> bool:
        is_rare = word.islower() and self._speller.zipf(word) < COMMON_ZIPF and word not in informal_words()
        return is_rare or word in _SELDOM_MEANT or not self._speller.is_word(word)

    def opinion(self, word: str, before: str, after: str, opens_sentence: bool) -> Opinion:
        lower = word.lower()
        if listed := misspellings().get(lower):
            return Opinion(listed if word.islower() or opens_sentence or listed[0].isupper() else None)
        if len(word) == 2 and word.islower() and word not in _ABBREVIATIONS:
            return Opinion(None, fixes_for_two_letters(word, self._speller), _FOR_TWO_LETTERS)
        if len(word) < min(_ODDS_BY_LENGTH) or is_jargon(lower) or is_romanised(lower):
            return Opinion()
        if self._speller.is_word(word):
            return Opinion(None, fixes_for_rare_word(word, self._speller), _FOR_RARE)
        if word.islower() and (negative := negative_meant(word)):
            return Opinion(negative)
        suggestions = self._speller.rank(lower, before, after)
        fixes, least = common_fixes(lower, suggestions, self._speller), _FOR_UNKNOWN + self._speller.zipf(word)
        if is_playful(lower, self._speller):
            # A vowel left out is texting (frst), but the key beside it is a slip (thst).
            fixes = [fix for fix in fixes if len(fix.text) == len(word) and _VOWEL_MISSED.fullmatch(lower)]
            return Opinion(None, fixes if word.islower() or opens_sentence else (), least)
        best = suggestions[0] if suggestions and self._is_convincing(lower, suggestions[0]) else None
        if word.islower() and self._may_be_surname(word, before):
            return Opinion(None, fixes, least + _MORE_FOR_A_NAME)
        if word.islower():
            return self._suspected(word, best, fixes, least) if best else Opinion(None, fixes, least)
        if best and self._is_no_name(word, best, after, opens_sentence):
            return Opinion(best.text)
        return Opinion(None, fixes if opens_sentence and not _starts_name(after) else (), least + _MORE_FOR_A_NAME)

    def _suspected(self, word: str, best: Suggestion, fixes: list[Fix], least_for_unknown: float) -> Opinion:
        rivals = [fix for fix in fixes if fix.text != best.text and fix.cost <= best.cost + _RIVAL_WITHIN_COST]
        to_weigh = (Fix(best.text, best.cost), *rivals[:_MOST_RIVALS])
        zipf = self._speller.zipf(best.text)
        if best.text.isalpha() and best.text.islower() and zipf < _FUNCTION_WORD_ZIPF and not listed_lemmas(best.text):
            return Opinion(best.text, to_weigh, least_for_unknown)  # perhaps two spellings of a name
        is_plain = len(word) >= _LONG_WORD or zipf >= _FUNCTION_WORD_ZIPF
        if is_plain and best.cost <= _DROPPED_LETTER and zipf >= _EVERYDAY_ZIPF:
            # The model has read "goverment" so often that it cannot condemn it. It only chooses among the fixes.
            return Opinion(best.text, to_weigh if len(to_weigh) > 1 else (), -math.inf)
        return Opinion(best.text, to_weigh, _TO_CONFIRM)

    def _may_be_surname(self, word: str, before: str) -> bool:
        """It follows what no grammar lists and is no function word, which is most often a given name."""
        is_listed = bool(listed_lemmas(before)) or before in STOP_WORDS or before in informal_words()
        is_given_name = before.islower() and not is_listed and self._speller.zipf(before) < _COMMONEST_NAME_ZIPF
        return len(word) <= _LONG_WORD and (is_given_name or before in _NAME_PARTICLES)

    def _is_convincing(self, word: str, best: Suggestion) -> bool:
        if best.odds < _ODDS_BY_LENGTH.get(len(word), _ODDS_FOR_LONG_WORDS):
            return False
        # Few misspellings are as frequent as names and brands are, and the short ones among them are listed.
        if self._speller.zipf(word) >= _FREQUENT_ZIPF and (len(word) < 7 or best.cost > 1 or " " in best.text):
            return False
        if self._may_be_rare_word(word, best.text):
            return False
        if best.cost <= _PLAIN_SLIP or " " in best.text:
            return True
        return best.cost <= _COST_PER_LETTER * (len(word) - 1) and not is_coined(word, self._speller)

    def _may_be_rare_word(self, word: str, nearest: str) -> bool:
        if not nearest.islower() or " " in nearest:
            return False
        is_attested = self._speller.zipf(word) >= _ATTESTED_ZIPF
        if is_borrowed(word, nearest):
            return is_attested or len(word) > 6
        if not is_attested or self._speller.zipf(nearest) >= _EVERYDAY_ZIPF:
            return False
        # The dictionary lists names too, and one spelling of a name is no slip for another: lyndsey, lindsey.
        return len(word) < 7 or not listed_lemmas(nearest)

    def _is_no_name(self, word: str, best: Suggestion, after: str, opens_sentence: bool) -> bool:
        if best.text[0].isupper():
            return len(word) > 5 and best.odds > 1.5
        is_plain = best.odds > 2.5 or (len(word) > 6 and best.odds > 1.2)
        return opens_sentence and not _starts_name(after) and is_plain and len(word) > 3 and best.cost <= 1.2


def _starts_name(word: str) -> bool:
    return word[:1].isupper() and word != "I"
