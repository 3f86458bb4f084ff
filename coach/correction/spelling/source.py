"""An unknown word is a mistake only when a slip explains it much better than "a word that we lack" does."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lemminflect import getAllLemmas
from spacy.lang.en.stop_words import STOP_WORDS

from coach.correction.passage import Passage
from coach.correction.spelling.exempt import is_borrowed, is_coined, is_jargon, is_playful, is_romanised
from coach.correction.spelling.in_context import (
    COMMON_ZIPF,
    Doubt,
    Fix,
    LanguageModel,
    common_fixes,
    doubt_about,
    fixes_for_rare_word,
    settle,
)
from coach.lexicon.speller import Speller, Suggestion
from coach.lexicon.spelling_data import informal_words, misspellings
from domain.findings import Category, Finding, Severity

# Whole words only: none that touches a digit, a path, an accented letter or an apostrophe other than in 's.
_WORD = re.compile(r"(?<![A-Za-z0-9À-ɏ_'/\\*=$%&])[A-Za-z]+(?![A-Za-z0-9À-ɏ_/\\*=(]|'(?!s\b)[A-Za-z])")
_CONTRACTIONS = """don't doesn't didn't isn't aren't wasn't weren't haven't hasn't hadn't couldn't wouldn't shouldn't
    mustn't can't won't ain't I'm I've you're you've you'll you'd they're they've they'll they'd we've he's she's
    that's what's there's where's who's here's how's it'll would've could've should've o'clock nobody's
    somebody's someone's everybody's everyone's"""
_WITH_APOSTROPHE = {word.lower().replace("'", ""): word for word in _CONTRACTIONS.split()}
_NO_COMPOUNDS = STOP_WORDS - {"top", "name", "full", "back", "front", "side"}
# A short string is near many words by chance, and is often an abbreviation.
_ODDS_BY_LENGTH = {3: 3.2, 4: 1.7, 5: 1.1}
_ODDS_FOR_LONG_WORDS = 0.3
_COST_PER_LETTER = 0.3
_PLAIN_SLIP = 0.8
_FREQUENT_ZIPF = 2.25
_ATTESTED_ZIPF = 1.5
_EVERYDAY_ZIPF = 3.8
_FUNCTION_WORD_ZIPF = 4.5
# Below the rules, which explain "teached" and "informations" better.
_CONFIDENCE = 0.88
_CACHED_WORDS = 4096
_LONG_WORD = 7
_VOWEL_MISSED = re.compile(r"(?!.*(.)\1\1)[b-df-hj-np-tv-xz]{4,}")
# Each doubt costs the model as much as a whole message does. More of them than this is another language, or noise.
_MOST_DOUBTS, _CHARACTERS_A_DOUBT = 4, 200


class _Opinion(NamedTuple):
    """Of a word without its sentence."""

    fix: str | None = None
    to_weigh: tuple[Fix, ...] = ()  # none if the sentence would not change the opinion


class SpellingSource:
    def __init__(self, speller: Speller, model: LanguageModel | None = None) -> None:
        """Without a model, only the slips that are plain from the word alone are found."""
        self._speller = speller
        self._model = model
        self._opinion = lru_cache(_CACHED_WORDS)(self._find_opinion)

    def find(self, passages: Sequence[Passage]) -> list[list[Finding]]:
        findings: list[list[Finding]] = [[] for _ in passages]
        places: list[tuple[int, re.Match[str]]] = []
        doubts: list[Doubt] = []
        for owner, passage in enumerate(passages):
            room = len(doubts) + _MOST_DOUBTS + len(passage.text) // _CHARACTERS_A_DOUBT if self._model else 0
            for match, (fix, to_weigh) in self._opinions(passage):
                if to_weigh and len(doubts) < room:
                    places.append((owner, match))
                    doubts.append(doubt_about(match, to_weigh, self._speller, is_suspected=bool(fix)))
                elif fix:
                    findings[owner].append(_finding(passage, match, fix))
        for (owner, match), fix in zip(places, settle(doubts, self._model) if self._model else (), strict=True):
            findings[owner] += [_finding(passages[owner], match, fix)] if fix else []
        return findings

    def _opinions(self, passage: Passage) -> Iterator[tuple[re.Match[str], _Opinion]]:
        text = passage.doc.text
        matches = list(_WORD.finditer(text))
        for index, match in enumerate(matches):
            word, start = match[0], match.start()
            if word[1:] != word[1:].lower() or passage.is_protected(*match.span()):
                continue
            opens = not text[max(start - 3, 0) : start].rstrip(' "')[-1:].strip(".!?\n")
            if (fix := _WITH_APOSTROPHE.get(word.lower())) and (word.islower() or opens or fix[0] == "I"):
                yield match, _Opinion(fix)
            elif (self._is_rare(word) or not self._speller.is_word(word)) and not _is_quoted(text, match):
                before = matches[index - 1][0] if index and not opens else ""
                after = matches[index + 1][0] if text[match.end() :][:1] == " " and index + 1 < len(matches) else ""
                yield match, self._opinion(word, before, after, opens)

    def _is_rare(self, word: str) -> bool:
        return word.islower() and self._speller.zipf(word) < COMMON_ZIPF and word not in informal_words()

    def _find_opinion(self, word: str, before: str, after: str, opens_sentence: bool) -> _Opinion:
        lower = word.lower()
        may_be_name = not word.islower()
        if listed := misspellings().get(lower):
            return _Opinion(listed if not may_be_name or opens_sentence or listed[0].isupper() else None)
        if len(word) < min(_ODDS_BY_LENGTH) or is_romanised(lower) or is_jargon(lower):
            return _Opinion()
        if self._speller.is_word(word):
            return _Opinion(None, tuple(fixes_for_rare_word(word, self._speller)))
        if is_playful(lower, self._speller):
            return _Opinion(None, self._with_a_vowel(word) if _VOWEL_MISSED.fullmatch(word) else ())
        suggestions = self._speller.rank(lower, before, after)
        best = suggestions[0] if suggestions and self._is_convincing(lower, suggestions[0]) else None
        if may_be_name:
            return _Opinion(best.text if best and self._is_no_name(word, best, after, opens_sentence) else None)
        fixes = common_fixes(word, suggestions, self._speller)
        if best is None:
            return _Opinion(None, tuple(fixes))
        to_weigh = (Fix(best.text, best.cost), *(fix for fix in fixes if fix.text != best.text))
        if self._model and self._may_be_listed_name(best.text):
            return _Opinion(None, to_weigh)
        is_plain = len(to_weigh) == 1 and best.cost <= _PLAIN_SLIP and len(word) >= _LONG_WORD
        return _Opinion(best.text, () if is_plain else to_weigh)

    def _may_be_listed_name(self, fix: str) -> bool:
        return (
            fix.isalpha() and fix.islower() and self._speller.zipf(fix) < _FUNCTION_WORD_ZIPF and not getAllLemmas(fix)
        )

    def _with_a_vowel(self, word: str) -> tuple[Fix, ...]:
        """A vowel left out is texting (frst), but the key beside it is a slip (thst)."""
        fixes = common_fixes(word, self._speller.rank(word), self._speller)
        return tuple(fix for fix in fixes if len(fix.text) == len(word))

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
        return len(word) < 7 or not getAllLemmas(nearest)

    def _is_no_name(self, word: str, best: Suggestion, after: str, opens_sentence: bool) -> bool:
        if best.text[0].isupper():
            return len(word) > 5 and best.odds > 1.5
        is_followed_by_name = after[:1].isupper() and after != "I"
        is_plain = best.odds > 2.5 or (len(word) > 6 and best.odds > 1.2)
        return opens_sentence and not is_followed_by_name and is_plain and len(word) > 3 and best.cost <= 1.2


def _is_quoted(text: str, match: re.Match[str]) -> bool:
    """A word alone in quotes is being asked about, not used."""
    return match.start() > 0 and text[match.start() - 1] == text[match.end() :][:1] == '"'


def _cased_like(word: str, fix: str) -> str:
    return fix[0].upper() + fix[1:] if word[0].isupper() else fix


def _finding(passage: Passage, match: re.Match[str], fix: str) -> Finding:
    explain = _missing_apostrophe if fix == _WITH_APOSTROPHE.get(match[0].lower()) else _misspelling
    return explain(match.start(), passage.text[match.start() : match.end()], _cased_like(match[0], fix))


def _misspelling(start: int, span: str, fix: str) -> Finding:
    is_run_together = fix.replace(" ", "") == span
    reason = f"{span} 要分开写成 {fix}" if is_run_together else f"{span} 拼写有误，应为 {fix}"
    # Two nouns typed as one (datatype, menubar) are a matter of style.
    is_compound = is_run_together and all(len(half) > 2 and half not in _NO_COMPOUNDS for half in fix.lower().split())
    severity = Severity.MINOR if is_compound and span.lower() not in misspellings() else Severity.CLEAR
    return Finding(start, span, fix, Category.SPELLING, "spelling", severity, _CONFIDENCE, reason)


def _missing_apostrophe(start: int, span: str, fix: str) -> Finding:
    reason = f"{span} 少了撇号，应写成 {fix}"
    return Finding(start, span, fix, Category.PUNCTUATION, "missing-apostrophe", Severity.MINOR, 0.6, reason)
