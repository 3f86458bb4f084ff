"""Ranking ECDICT's glosses of a word that has no written entry.

ECDICT lists every meaning a word ever had, in no useful order. A gloss that CC-CEDICT also gives, and that is frequent
in Chinese, is nearly always the one to teach. CC-CEDICT adds no gloss of its own: read backwards, it misleads.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from coach.lexicon.cedict import ChineseIndex, Definition, Gist
from coach.lexicon.dialects import spellings_of
from coach.lexicon.glosses import Gloss, stem_of
from coach.lexicon.inflection import forms_of, lemmas_by_part
from coach.lexicon.spelling_data import zipf_frequencies
from coach.lexicon.word_levels import WordLevels

_TAGS = {"n": "NOUN", "v": "VERB", "adj": "ADJ", "adv": "ADV", "prep": "ADP"}
_MOST_SENSES = 5
_MOST_GLOSSES = 2
_TOO_CLOSE_TO_CALL = 0.7
_AGREEMENT = 1.6
_VERBAL_SHARE = 0.25  # of -ed and -ing forms to plain ones, in a word that is verb and noun in equal parts
_WORTH_OFFERING = 2.2  # a sense that scores this much less than the best is noise
_WELL_SUPPORTED = 2.6  # unless it scores this much anyway
_WORTH_ADDING = 1.6  # a second gloss may score this much less than the first

_Gists = Mapping[str, Gist]


@dataclass(frozen=True)
class Sense:
    part_of_speech: str
    chinese: str


class _Candidate(NamedTuple):
    chinese: str
    part_of_speech: str
    score: float
    english: frozenset[str]  # what else the gloss means


class SenseRanker:
    def __init__(self, chinese: ChineseIndex, levels: WordLevels) -> None:
        self._chinese = chinese
        self._levels = levels
        self._lateness = lru_cache(_MOST_SENSES)(self._find_lateness)  # asked again for every gloss

    def senses_of_all(self, glosses: Mapping[str, Sequence[Gloss]]) -> dict[str, list[Sense]]:
        """Each word's senses, the commonest first."""
        backwards = {
            key: [found for spelling in spellings_of(key) for found in self._chinese.defined_as(spelling)]
            for key in glosses
        }
        words = {stem_of(gloss.chinese) for own in glosses.values() for gloss in own}
        gists = self._chinese.gists_of(words)
        for key in glosses:
            self._levels.level_of(key)  # remembered for `_lateness`
        return {key: self._senses(key, own, backwards[key], gists) for key, own in glosses.items()}

    def _senses(self, key: str, glosses: Sequence[Gloss], backwards: list[Definition], gists: _Gists) -> list[Sense]:
        plain = [gloss for gloss in glosses if not gloss.is_jargon]
        candidates = list(self._from_ecdict(key, plain, backwards, gists))
        if not candidates:  # a technical term: keep what is at least a Chinese word
            candidates = [found for found in self._from_ecdict(key, glosses, [], gists) if found.english]
        return _grouped(sorted(candidates, key=lambda candidate: -candidate.score))

    def _from_ecdict(
        self, key: str, glosses: Sequence[Gloss], backwards: list[Definition], gists: _Gists
    ) -> Iterator[_Candidate]:
        stems = [stem_of(gloss.chinese) for gloss in glosses]
        by_chinese: dict[str, list[Definition]] = {}
        for found in backwards:
            by_chinese.setdefault(found.chinese, []).append(found)
        for gloss, stem in zip(glosses, stems, strict=True):
            zipf, meanings = gists[stem]
            agreement = max([_agreement(gloss, found) for found in by_chinese[stem]]) if stem in by_chinese else 0
            score = agreement + (0.6 if agreement else 0.3) * min(zipf, 5) if meanings else 0
            score -= 0.2 * min(gloss.place, 5) + 0.3 * (gloss.place > 0) + 0.2 * min(gloss.line, 3)
            score -= 0.3 * (len(stem) == 1 and gloss.place > 0)
            score -= self._lateness(key, gloss.part_of_speech)
            yield _Candidate(gloss.chinese, gloss.part_of_speech, score, _other_meanings(key, meanings))

    def _find_lateness(self, key: str, part: str) -> float:
        """How much later learners meet the word as this part of speech than as its first."""
        if part not in _TAGS or " " in key:
            return 0
        listed = lemmas_by_part(key)
        is_unheard_of = bool(listed) and part != "prep" and key not in listed.get(part, ())
        later = self._levels.level_of(key, _TAGS[part]).rank - self._levels.level_of(key).rank
        return 0.5 * min(later, 2) + 1.2 * is_unheard_of - _evidence_of_endings(key, part)


@lru_cache(maxsize=1000)
def _evidence_of_endings(word: str, part: str) -> float:
    """A word often seen with -ed and -ing is mostly a verb; one that is seldom plural is an adjective before a noun."""
    listed = [name for name, lemmas in lemmas_by_part(word).items() if word in lemmas]
    if part not in listed or len(listed) < 2:
        return 0
    counts = {form: 10 ** zipf_frequencies().get(form, 0) for form in forms_of(word)}
    plain = sum(counts[form] for form in spellings_of(word))
    plural = sum(count for form, count in counts.items() if form.endswith("s") and form != word)
    if part == "v":
        verbal = sum(count for form, count in counts.items() if form.endswith(("ed", "ing")) and form != word)
        return max(min(1.5 * math.log10((verbal + 1) / (plain + plural) / _VERBAL_SHARE), 1), -1.2)
    return 0.8 if part == "adj" and plural < plain / 6 else 0


def _agreement(gloss: Gloss, found: Definition) -> float:
    is_other_part = bool(gloss.part_of_speech) and found.is_verb != (gloss.part_of_speech == "v")
    return max(_AGREEMENT - 0.2 * min(found.place, 4) - 0.8 * found.is_marginal - 0.8 * is_other_part, 0.1)


def _other_meanings(key: str, meanings: frozenset[str]) -> frozenset[str]:
    return meanings - {key} | {""} if key in meanings else meanings


def _grouped(ranked: Sequence[_Candidate]) -> list[Sense]:
    groups: list[list[_Candidate]] = []
    seen: set[str] = set()
    for candidate in ranked:
        if candidate.score < min(ranked[0].score - _WORTH_OFFERING, _WELL_SUPPORTED) or candidate.chinese in seen:
            continue
        seen.add(candidate.chinese)
        group = next((group for group in groups if _are_one_sense(group[0], candidate)), None)
        if group is None:
            groups.append([candidate])
        elif candidate.score >= group[0].score - _WORTH_ADDING:
            group.append(candidate)
    wordings = [[candidate.chinese for candidate in group[:_MOST_GLOSSES]] for group in groups]
    senses = [Sense(g[0].part_of_speech, "；".join(words)) for g, words in zip(groups, wordings, strict=True)]
    # Where the runner-up is as likely to be the commonest sense, a card with both is safer than a wrong guess.
    for index, (rival, *_) in enumerate(groups[1:], start=1):
        if rival.part_of_speech == ranked[0].part_of_speech and rival.score > ranked[0].score - _TOO_CLOSE_TO_CALL:
            senses[0] = Sense(rival.part_of_speech, f"{senses[0].chinese}；{rival.chinese}")
            del senses[index]
            break
    return senses[:_MOST_SENSES]


def _are_one_sense(first: _Candidate, second: _Candidate) -> bool:
    shared = (set(first.chinese) & set(second.chinese)) - set("的地使…")
    return first.part_of_speech == second.part_of_speech and bool(shared or (first.english & second.english) - {""})
