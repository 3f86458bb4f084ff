"""Marking a dictation word by word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache

from rapidfuzz.distance import Indel

from coach.lexicon.lexicon import Lexicon
from coach.lexicon.locate import locate
from coach.questions.marking.comparison import Gap, compare_words, in_full
from coach.text.numbers import with_numbers_in_words
from coach.text.wording import is_sentence, tokens
from coach.text.words import WORD
from domain.cards import Item
from domain.questions import Mark, Question, Result

MOST_TYPED_WORDS = 60
_SHAPES = ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (4, 1))  # "I'm" for "I am", "21" for "twenty one"
_MOST_NOTES = 4
_FEWEST_PERCENT, _FEWEST_PERCENT_TO_PAIR = 50, 20


class Slip(StrEnum):
    SPELLING = "spelling"
    FORM = "form"  # most often an ending that was not heard
    OTHER_WORD = "other word"
    MISSED = "missed"
    ADDED = "added"


_SLIPS = {Gap.NONE: None, Gap.TYPO: Slip.SPELLING, Gap.FORM: Slip.FORM, Gap.WORD: Slip.OTHER_WORD}


@dataclass(frozen=True)
class MarkedWord:
    start: int  # this and the next are in the sentence, and equal for a word that was added
    end: int
    typed: str
    slip: Slip | None


@dataclass(frozen=True)
class Dictated:
    sentence: str
    words: tuple[MarkedWord, ...]

    @property
    def score(self) -> int:
        """The percentage of words that are right. One that is only misspelt counts half."""
        points = sum({None: 1, Slip.SPELLING: 0.5}.get(word.slip, 0) for word in self.words)
        return int(100 * points / len(self.words))

    @property
    def slips(self) -> list[MarkedWord]:
        return [word for word in self.words if word.slip]

    def said(self, word: MarkedWord) -> str:
        return self.sentence[word.start : word.end]

    def notes(self) -> list[str]:
        """Chinese notes on the first few slips. Empty if hardly a word is right, as pairing would mean nothing."""
        if self.score < _FEWEST_PERCENT_TO_PAIR:
            return []
        missed = [self.said(word) for word in self.slips if word.slip is Slip.MISSED]
        notes = [_note(self.said(word), word) for word in self.slips if word.slip is not Slip.MISSED][:_MOST_NOTES]
        return [*notes, f"漏了 {'、'.join(missed)}"] if missed else notes


def mark_dictation(sentence: str, answer: str, lexicon: Lexicon) -> Dictated:
    """Mark a dictation word by word, ignoring case, punctuation, hyphens, contractions, digits and British spelling."""
    found, typed = list(WORD.finditer(sentence)), WORD.findall(" ".join(tokens(answer)))[:MOST_TYPED_WORDS]
    marked = []
    for at, count, written in _aligned([word[0] for word in found], typed):
        if not count:
            gap = found[at - 1].end() if at else 0
            marked.append(MarkedWord(gap, gap, written[0], Slip.ADDED))
            continue
        said = [word[0] for word in found[at : at + count]]
        slip = _slip(said, written, lexicon)
        marked += [MarkedWord(*word.span(), " ".join(written), slip) for word in found[at : at + count]]
    return Dictated(sentence, tuple(marked))


def mark_heard_card(question: Question, item: Item, answer: str, lexicon: Lexicon) -> Mark:
    """Mark a card's dictation by the card's own words. Slips elsewhere in the sentence make it a near miss at worst."""
    dictated = mark_dictation(question.solution, answer, lexicon)
    own = (None if is_sentence(item) else locate(item.english, question.solution)) or [(0, len(question.solution))]
    slips = {word.slip for word in dictated.slips if any(start < word.end and word.start < end for start, end in own)}
    why = "".join(f"{note}。" for note in dictated.notes())
    if slips - {Slip.SPELLING}:
        return Mark(Result.WRONG, why)
    return Mark(Result.NEAR_MISS if slips or dictated.score < _FEWEST_PERCENT else Result.RIGHT, why)


def _slip(said: Sequence[str], written: Sequence[str], lexicon: Lexicon) -> Slip | None:
    if not written:
        return Slip.MISSED
    if _sound_alike(said, written):
        return None
    return _SLIPS[compare_words(written[0], "".join(tokens(said[0])), lexicon)]


def _note(said: str, word: MarkedWord) -> str:
    match word.slip:
        case Slip.SPELLING:
            return f"拼写：是 {said}，不是 {word.typed}"
        case Slip.FORM:
            return f"留意词形：是 {said}，不是 {word.typed}"
        case Slip.ADDED:
            return f"多写了 {word.typed}"
    return f"是 {said}，不是 {word.typed}"


def _aligned(said: Sequence[str], typed: Sequence[str]) -> Iterator[tuple[int, int, Sequence[str]]]:
    """The cheapest pairing: where each run of the sentence's words starts, how many they are, and what was typed."""

    @cache
    def best(at: int, to: int) -> tuple[float, int, int]:
        options = [(1.0, 1, 0), (1.0, 0, 1)]
        if at < len(said) and to < len(typed):
            options.append((0.7 + Indel.normalized_distance(said[at].lower(), typed[to]), 1, 1))
            options += [(0.0, a, b) for a, b in _SHAPES if _sound_alike(said[at : at + a], typed[to : to + b])]
        fitting = ((cost, a, b) for cost, a, b in options if at + a <= len(said) and to + b <= len(typed))
        return min(((cost + best(at + a, to + b)[0], a, b) for cost, a, b in fitting), default=(0.0, 0, 0))

    at = to = 0
    while at < len(said) or to < len(typed):
        _, count, written = best(at, to)
        yield at, count, typed[to : to + written]
        at, to = at + count, to + written


def _sound_alike(one: Sequence[str], other: Sequence[str]) -> bool:
    return not _readings(" ".join(one)).isdisjoint(_readings(" ".join(other)))


@lru_cache(maxsize=2000)
def _readings(text: str) -> frozenset[str]:
    """Without spaces, and with each thing that 's and 'd can stand for."""
    words = " ".join(tokens(with_numbers_in_words(text)))
    other = words.replace("'d", " had").replace("'s", " has")
    return frozenset("".join(in_full(reading.split())) for reading in (words, other))
