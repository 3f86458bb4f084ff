"""Choosing a word's senses from two noisy dictionaries.

ECDICT lists every meaning a word ever had, in no useful order. CC-CEDICT is modern, but is written for the other
direction. A gloss that both give, and that is frequent in Chinese, is nearly always the one to teach.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from coach.lexicon.cedict import ChineseIndex, Definition
from coach.lexicon.dialects import spellings_of
from coach.lexicon.glosses import Gloss, stem_of
from coach.lexicon.inflection import lemmas_by_part
from coach.lexicon.word_levels import WordLevels

_TAGS = {"n": "NOUN", "v": "VERB", "adj": "ADJ", "adv": "ADV", "prep": "ADP"}
_MOST_SENSES = 5
_MOST_GLOSSES = 2
_MOST_REVERSED = 8
_AGREEMENT = 2.0
_WORTH_OFFERING = 2.2  # a sense that scores this much less than the best is noise
_WORTH_ADDING = 1.6  # likewise, a second gloss


@dataclass(frozen=True)
class Sense:
    part_of_speech: str
    chinese: str


@dataclass(frozen=True)
class _Candidate:
    chinese: str
    part_of_speech: str
    score: float
    english: frozenset[str]  # what else the gloss means


class SenseRanker:
    def __init__(self, chinese: ChineseIndex, levels: WordLevels) -> None:
        self._chinese = chinese
        self._levels = levels

    def senses(self, key: str, glosses: Sequence[Gloss]) -> list[Sense]:
        """The commonest first."""
        backwards = [found for spelling in spellings_of(key) for found in self._chinese.defined_as(spelling)]
        candidates = list(self._from_ecdict(key, [gloss for gloss in glosses if not gloss.is_jargon], backwards))
        if not candidates or max(candidate.score for candidate in candidates) < _AGREEMENT:
            parts = [candidate.part_of_speech for candidate in candidates]
            candidates += self._from_cedict(key, backwards, parts, {stem_of(gloss.chinese) for gloss in glosses})
        if not candidates:  # a technical term: keep what is at least a Chinese word
            candidates = [candidate for candidate in self._from_ecdict(key, glosses, []) if candidate.english]
        return _grouped(sorted(candidates, key=lambda candidate: -candidate.score))

    def _from_ecdict(self, key: str, glosses: Iterable[Gloss], backwards: list[Definition]) -> Iterator[_Candidate]:
        agreed = {found.chinese: found for found in sorted(backwards, key=_fit)}
        for gloss in glosses:
            stem = stem_of(gloss.chinese)
            definitions = self._chinese.definitions_of(stem)
            score = 0.4 * min(definitions[0].zipf, 5) if definitions else 0
            score -= 0.3 * min(gloss.place, 5) + 0.4 * (gloss.place > 0) + 0.3 * min(gloss.line, 3)
            if found := agreed.get(stem):
                score += _AGREEMENT - 0.15 * min(found.place, 5) - 0.8 * found.is_marginal
            score -= self._lateness(key, gloss.part_of_speech)
            yield _Candidate(gloss.chinese, gloss.part_of_speech, score, _other_meanings(key, definitions))

    def _from_cedict(
        self, key: str, backwards: list[Definition], parts: list[str], in_ecdict: set[str]
    ) -> Iterator[_Candidate]:
        listed = parts or [part for part, lemmas in lemmas_by_part(key).items() if key in lemmas]
        not_verbs = sorted((part for part in listed if part != "v"), key=lambda part: self._lateness(key, part))
        for found in sorted(backwards, key=_fit, reverse=True)[:_MOST_REVERSED]:
            # CC-CEDICT marks only verbs; another part of speech is named only where the word has just one.
            part = "v" if found.is_verb else not_verbs[0] if len(set(not_verbs)) == 1 else ""
            if parts and part and part not in parts:
                continue
            score = _fit(found) + (found.chinese in in_ecdict) - self._lateness(key, part or "".join(not_verbs[:1]))
            chinese = found.chinese + "的" * (part == "adj" and not found.chinese.endswith("的"))
            yield _Candidate(chinese, part, score, _other_meanings(key, self._chinese.definitions_of(found.chinese)))

    def _lateness(self, key: str, part: str) -> float:
        """How much later learners meet the word as this part of speech than as its first."""
        if part not in _TAGS or " " in key:
            return 0
        listed = lemmas_by_part(key)
        is_unheard_of = bool(listed) and part != "prep" and key not in listed.get(part, ())
        later = self._levels.level_of(key, _TAGS[part]).rank - self._levels.level_of(key).rank
        return 0.7 * min(later, 2) + 1.2 * is_unheard_of


def _fit(found: Definition) -> float:
    """How well a Chinese word translates one of its own definitions."""
    doubts = 0.3 * min(found.place, 6) + 1.5 * found.is_marginal + 0.4 * found.is_qualified
    return 0.6 * min(found.zipf, 5.2) - doubts - 0.7 * (len(found.chinese) == 1)


def _other_meanings(key: str, definitions: Iterable[Definition]) -> frozenset[str]:
    return frozenset(definition.key if definition.key != key else "" for definition in definitions)


def _grouped(ranked: Sequence[_Candidate]) -> list[Sense]:
    groups: list[list[_Candidate]] = []
    seen: set[str] = set()
    for candidate in ranked:
        if candidate.score < ranked[0].score - _WORTH_OFFERING or candidate.chinese in seen:
            continue
        seen.add(candidate.chinese)
        group = next((group for group in groups if _are_one_sense(group[0], candidate)), None)
        if group is None:
            groups.append([candidate])
        elif candidate.score >= group[0].score - _WORTH_ADDING:
            group.append(candidate)
    return [
        Sense(group[0].part_of_speech, "；".join(candidate.chinese for candidate in group[:_MOST_GLOSSES]))
        for group in groups[:_MOST_SENSES]
    ]


def _are_one_sense(first: _Candidate, second: _Candidate) -> bool:
    shared = (set(first.chinese) & set(second.chinese)) - set("的地使…")
    return first.part_of_speech == second.part_of_speech and bool(shared or (first.english & second.english) - {""})
