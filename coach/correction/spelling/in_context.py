"""An unknown or rare word, judged in its sentence: the language model reads it as typed, as a name, and as each fix."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from rapidfuzz.distance import OSA

from coach.lexicon.speller import Speller, Suggestion

COMMON_ZIPF = 3.3
_EVERYDAY_ZIPF, _FAR_COMMONER = 4.0, 1.5
_COMMON_HALF_ZIPF, _COMMON_SHORT_HALF_ZIPF = 3.5, 5.3
_MOST_FIXES = 3
_SPLIT_COST, _NEIGHBOUR_KEY_COST = 1.0, 1.6
_WORDS_BEFORE, _WORDS_AFTER, _CONTEXT_CHARACTERS = 6, 3, 60
# In nats. What the speller already doubts needs little more evidence; any other word may be slang or a brand.
_COST_WEIGHT = 2.3
_LEAST_TO_CONFIRM, _LEAST_TO_ACCUSE, _LEAST_FOR_A_WORD = 2.0, 8.0, 9.0
_WEIGHT_OF_BEING_SEEN = 1.0  # for each Zipf point of the word as typed
_UNSEEN_ZIPF = 1.0


class LanguageModel(Protocol):
    def log_probabilities(self, texts: Sequence[str]) -> Mapping[str, float]: ...


class Fix(NamedTuple):
    text: str
    cost: float  # of the slip


@dataclass(frozen=True)
class Doubt:
    before: str
    word: str
    after: str
    fixes: tuple[Fix, ...]
    least_evidence: float

    def reading(self, word: str) -> str:
        text = re.sub(r"\bi\b", "I", f"{self.before}{word}{self.after}")
        return text[:1].upper() + text[1:]


def doubt_about(match: re.Match[str], fixes: Sequence[Fix], speller: Speller, *, is_suspected: bool) -> Doubt:
    text, (start, end) = match.string, match.span()
    before = text[max(start - _CONTEXT_CHARACTERS, 0) : start].rpartition("\n")[2].split(" ")[-_WORDS_BEFORE - 1 :]
    after = text[end : end + _CONTEXT_CHARACTERS].partition("\n")[0].split(" ")[: _WORDS_AFTER + 1]
    least = _LEAST_TO_CONFIRM if is_suspected else _least_to_accuse(match[0], speller)
    return Doubt(" ".join(before).lstrip(), match[0], " ".join(after).rstrip(), tuple(fixes), least)


def common_fixes(word: str, ranked: Sequence[Suggestion], speller: Speller) -> list[Fix]:
    """Common words that are one key away, and a pair that has lost its space."""
    near = [
        Fix(one.text, one.cost)
        for one in ranked
        if " " not in one.text and OSA.distance(word, one.text.lower()) == 1 and speller.zipf(one.text) >= COMMON_ZIPF
    ]
    pairs = [(word[:cut], word[cut:]) for cut in range(1, len(word))]
    pairs = [pair for pair in pairs if all(_is_common_half(half, speller) for half in pair)]
    likeliest = max(pairs, key=lambda pair: sum(map(speller.zipf, pair)), default=None)
    return near[:_MOST_FIXES] + ([Fix(" ".join(likeliest), _SPLIT_COST)] if likeliest else [])


def fixes_for_rare_word(word: str, speller: Speller) -> list[Fix]:
    """A slip may land on a word that is hardly ever meant: "my mane is", "do you wand it"."""
    near = speller.commoner_neighbours(word, max(speller.zipf(word) + _FAR_COMMONER, _EVERYDAY_ZIPF))
    return [Fix(one.text, one.cost) for one in near if one.cost <= _NEIGHBOUR_KEY_COST][:_MOST_FIXES]


def settle(doubts: Sequence[Doubt], model: LanguageModel) -> list[str | None]:
    """The fix for each, or None where the word may be meant."""
    likelihood = model.log_probabilities(
        [doubt.reading(word) for doubt in doubts for word in (*_as_meant(doubt), *(fix.text for fix in doubt.fixes))]
    )
    return [_best_fix(doubt, likelihood) for doubt in doubts]


def _least_to_accuse(word: str, speller: Speller) -> float:
    if speller.is_word(word):
        return _LEAST_FOR_A_WORD
    return _LEAST_TO_ACCUSE + _WEIGHT_OF_BEING_SEEN * (speller.zipf(word) - _UNSEEN_ZIPF)


def _as_meant(doubt: Doubt) -> tuple[str, str]:
    return doubt.word, doubt.word.capitalize()  # names are often typed in lower case


def _best_fix(doubt: Doubt, likelihood: Mapping[str, float]) -> str | None:
    as_meant = max(likelihood[doubt.reading(word)] for word in _as_meant(doubt))
    score, best = max((likelihood[doubt.reading(fix.text)] - _COST_WEIGHT * fix.cost, fix.text) for fix in doubt.fixes)
    return best if score - as_meant > doubt.least_evidence else None


def _is_common_half(half: str, speller: Speller) -> bool:
    least = _COMMON_HALF_ZIPF if len(half) > 3 else _COMMON_SHORT_HALF_ZIPF
    return (len(half) > 1 or half == "a") and speller.zipf(half) >= least and speller.is_word(half)
