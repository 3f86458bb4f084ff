"""Maps our pattern keys to and from english-exam-coach's names for a mistake: category, subtype and point."""

import hashlib
import re
from dataclasses import dataclass
from functools import cache

from coach.patterns.catalogue import describe, known_patterns
from coach.text.words import letter_runs
from domain.findings import Category

_SUBTYPES = {
    "vocabulary": "recall meaning form usage",
    "grammar": "verb-form agreement article preposition word-order clause countability modality punctuation pronoun "
    "omission",
    "lexis": "word-choice collocation register word-formation spelling range non-word redundancy",
    "discourse": "cohesion paragraphing coherence development",
    "task": "task-response content-point length format audience",
    "comprehension": "detail inference paraphrase distractor location instruction purpose main-idea negation "
    "structure vocabulary",
    "delivery": "fluency pace intelligibility interaction repetition",
    "strategy": "timing planning checking technique",
}
_TAGS = {f"{category[0]}-{one}": (category, one) for category, all_ in _SUBTYPES.items() for one in all_.split()}
_BY_CATEGORY = {
    Category.SPELLING: "l-spelling",
    Category.WORD_CHOICE: "l-word-choice",
    Category.COLLOCATION: "l-collocation",
    Category.GRAMMAR: "g-verb-form",
    Category.TENSE_ASPECT: "g-verb-form",
    Category.ARTICLE: "g-article",
    Category.PREPOSITION: "g-preposition",
    Category.WORD_ORDER: "g-word-order",
    Category.SENTENCE_STRUCTURE: "g-clause",
    Category.REGISTER: "l-register",
    Category.CLARITY: "d-coherence",
    Category.PUNCTUATION: "g-punctuation",
    Category.UNNATURAL_EXPRESSION: "l-word-choice",
}
# A key that has no record is from a speaking report or an import, and its words are all that there is to go by.
_BY_KEY = {
    "^fluency-": "d-fluency",
    "^pronunciation-": "d-intelligibility",
    "^[vn]-": "l-word-choice",
    "agreement|third-person": "g-agreement",
    "plural|singular|uncountable": "g-countability",
    "pronoun|reflexive|possessive": "g-pronoun",
    "modal": "g-modality",
}
_SHORTEST_POINT = 4


@dataclass(frozen=True)
class Point:
    category: str
    subtype: str
    point: str

    @property
    def id(self) -> str:
        key = " ".join(letter_runs(self.point))
        named = f"{self.category}|{self.subtype}|{key}".encode(errors="replace")
        return f"{self.category[:1]}-{self.subtype}-{hashlib.sha1(named, usedforsecurity=False).hexdigest()[:6]}"

    @property
    def pattern(self) -> str:
        """The point's pattern key: one of ours if we exported the point, and otherwise its id."""
        return _our_patterns().get(self.id, self.id)


def point_of(pattern: str, title: str = "") -> Point:
    if title and (tag := _TAGS.get(pattern.rpartition("-")[0])) and Point(*tag, title).id == pattern:
        return Point(*tag, title)
    described = describe(pattern, title)
    finer = (tag for wanted, tag in _BY_KEY.items() if re.search(wanted, pattern.lower()))
    coarse = _BY_CATEGORY[described.category]
    name = described.english_title
    return Point(
        *_TAGS[described.exam_tag or (next(finer, coarse) if described.category is Category.GRAMMAR else coarse)],
        name if len(name) >= _SHORTEST_POINT else f"Using {name}",
    )


@cache
def _our_patterns() -> dict[str, str]:
    return {point_of(pattern).id: pattern for pattern in known_patterns()}
