"""Classify each word of a message, to tell whether the learner can be credited with it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from spacy.tokens import Doc, Token

from coach.assessment.vocabulary.common_words import base_of, is_common_word
from coach.assessment.vocabulary.names import name_places
from coach.lexicon.dialects import spellings_of
from coach.lexicon.inflection import lemmas_by_part
from coach.lexicon.spelling_data import dictionary_words, informal_words, zipf_frequencies
from coach.text.plain import plain, protected_ranges
from domain.findings import Category, Finding, Severity, Verdict

_PARTS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "adj", "ADV": "adv"}
_CONTRACTED = re.compile(r"n'?t|'(?:s|m|re|ve|ll|d)")
_LONGEST_ABBREVIATION = 2
_LETTERS = re.compile(r"[a-z]+")
_OWN_LEMMA = frozenset("clothes data media people news glasses jeans thanks maths physics politics goods".split())
_OF_DEGREE = {"better": "good", "best": "good", "worse": "bad", "worst": "bad"}


class Kind(Enum):
    ENGLISH = auto()
    MISUSED = auto()  # a real word, and the wrong one here
    MISSPELT = auto()
    NAME = auto()
    OTHER = auto()  # slang, abbreviations and laughter
    UNKNOWN = auto()


@dataclass(frozen=True)
class Word:
    token: Token
    kind: Kind
    lemma: str  # in one dialect; empty unless it is a real word


def clear_errors(verdict: Verdict) -> list[Finding]:
    """The findings that the `natural` profile would block, whatever the learner's own profile."""
    return [finding for finding in (*verdict.findings, *verdict.tolerated) if finding.severity >= Severity.CLEAR]


def read_words(doc: Doc, verdict: Verdict) -> list[Word]:
    """Classify each word of `doc`, the parse of the text as typed, skipping code, addresses, numerals and Chinese."""
    protected = protected_ranges(verdict.text)
    names = name_places(doc)
    faults = dict(_faulty_places(doc, verdict))
    words = []
    for token in doc:
        is_spelt = (token.is_alpha and token.is_ascii) or _CONTRACTED.fullmatch(token.lower_)
        if is_spelt and not any(start <= token.idx < end for start, end in protected):
            kind = _kind(token, token.i in names, faults.get(token.i))
            words.append(Word(token, kind, _lemma(token) if kind in (Kind.ENGLISH, Kind.MISUSED) else ""))
    return words


def _kind(token: Token, is_name: bool, fault: Category | None) -> Kind:
    word = token.lower_
    if fault is Category.SPELLING:
        return Kind.MISSPELT
    if is_name and not _is_contracted(token):
        return Kind.NAME
    if is_common_word(word) or _is_contracted(token):
        return Kind.MISUSED if fault else Kind.ENGLISH
    if fault:
        return Kind.MISUSED if word in dictionary_words() else Kind.MISSPELT
    is_listed = word in dictionary_words() or word in informal_words()
    return Kind.OTHER if is_listed or len(word) <= _LONGEST_ABBREVIATION else Kind.UNKNOWN


def _is_contracted(token: Token) -> bool:
    """Either half of "won't", "im" or "gonna", which the tokenizer cuts in two."""
    return bool(_CONTRACTED.fullmatch(token.lower_)) or (token.norm_ != token.lower_ and is_common_word(token.norm_))


def _faulty_places(doc: Doc, verdict: Verdict) -> Iterator[tuple[int, Category]]:
    """The words that a correction takes out or changes. A span also holds neighbours, and those are innocent."""
    text = doc.text  # spaCy joins the tokens anew each time
    for finding in clear_errors(verdict):
        span = plain(finding.span)
        # A finding of a later pass counts its offset in the text as mended so far.
        starts = [match.start() for match in re.finditer(rf"(?<![A-Za-z]){re.escape(span)}(?![A-Za-z])", text)]
        start = min(starts, key=lambda at: abs(at - finding.start), default=None)
        tokens = None if start is None else doc.char_span(start, start + len(span), alignment_mode="expand")
        kept = _LETTERS.findall(finding.fix.lower())
        for token in tokens or ():
            if token.lower_ not in kept:
                yield token.i, finding.category


def _lemma(token: Token) -> str:
    if _is_contracted(token) and not (token.is_alpha and is_common_word(token.lower_)):
        return token.lemma_.lower() if token.lemma_.isalpha() else token.norm_
    return _settled_lemma(token.lower_, token.lemma_.lower(), token.pos_)


@lru_cache(maxsize=50_000)
def _settled_lemma(word: str, guess: str, pos: str) -> str:
    """spaCy's lemma, unless the tables know better: it guesses at new words, and leaves what it takes for a name."""
    if pos == "ADJ" and word in _OF_DEGREE:
        return _OF_DEGREE[word]
    if pos not in _PARTS or (word in _OWN_LEMMA and _PARTS[pos] == "n"):
        return word
    by_part = lemmas_by_part(word)
    listed = by_part.get(_PARTS[pos], ())
    if listed:
        lemma = guess if guess in listed and pos != "PROPN" else listed[0]
    elif by_part:  # a participle as an adjective or a noun
        lemmas = [lemma for lemmas in by_part.values() for lemma in lemmas]
        lemma = word if word in lemmas else lemmas[0]
    else:
        lemma = base_of(word) or guess
    return max(sorted(spellings_of(lemma)), key=lambda spelling: zipf_frequencies().get(spelling, 0))
