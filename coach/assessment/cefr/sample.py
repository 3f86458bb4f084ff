"""Reduce one message or sentence to a `Sample`: the facts from which its writer's level is estimated."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from spacy.tokens import Doc

from coach.assessment.cefr.structures import structures_in
from coach.assessment.vocabulary import Kind, Word, clear_errors, is_content, read_words
from coach.checker.doubt import Doubt
from coach.lexicon.word_levels import WordLevels
from coach.text.language import CHINESE
from domain.findings import Category, Verdict

NAME, NON_WORD = "@", "?"


@dataclass(frozen=True)
class Sample:
    """One text's evidence of its writer's level. It is stored: never rename a field, and give a new one a default."""

    digest: str = ""  # of the words, whatever their case and punctuation
    words: tuple[str, ...] = ()  # lemmas in order, or NAME, or NON_WORD
    levels: tuple[int, ...] = ()  # of each word, A1 = 1; 0 for all but content words that were used rightly
    letters: int = 0  # in the real words
    structures: tuple[str, ...] = ()  # one key of structures.py for each use
    misspellings: int = 0
    patterns: tuple[str, ...] = ()  # one key for each other error
    doubt: float | None = None  # the mean of its words' chances of being wrong; None on a host with no encoder


def sample_of(doc: Doc, verdict: Verdict, levels: WordLevels, doubt: float | None = None) -> Sample:
    """Make a sample from `doc`, the parse of the text as typed. Errors count as at `natural`, whatever the profile."""
    words = read_words(doc, verdict)
    errors = clear_errors(verdict)
    patterns = tuple(error.pattern for error in errors if error.category is not Category.SPELLING)
    return Sample(
        digest=hashlib.blake2b(" ".join(word.token.lower_ for word in words).encode(), digest_size=6).hexdigest(),
        words=tuple(word.lemma or (NAME if word.kind in (Kind.NAME, Kind.OTHER) else NON_WORD) for word in words),
        levels=tuple(_level(word, levels) for word in words),
        letters=sum(len(word.token) for word in words if word.lemma),
        structures=structures_in(doc),
        # The checker keeps quiet about a word so garbled that it cannot tell what was meant.
        misspellings=len(errors) - len(patterns) + sum(word.kind is Kind.UNKNOWN for word in words),
        patterns=patterns,
        doubt=doubt,
    )


def mean_doubt(text: str, doubts: Sequence[Doubt]) -> float | None:
    """The mean chance that a word of the text as typed is wrong. Chinese words are no mistake, and are left out."""
    chances = [doubt.chance for doubt in doubts if not CHINESE.search(text, doubt.start, doubt.end)]
    return round(fmean(chances), 4) if chances else None


def _level(word: Word, levels: WordLevels) -> int:
    return levels.level_of(word.lemma).rank if is_content(word) else 0
