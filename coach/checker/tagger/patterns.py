"""The patterns that the tagger reports, under the keys that the rules use."""

from domain.findings import Category, Severity

_KEYS = {
    Category.ARTICLE: "missing-article extra-article wrong-article a-an",
    Category.PREPOSITION: "missing-preposition extra-preposition wrong-preposition",
    Category.TENSE_ASPECT: "past-tense present-perfect progressive-form verb-tense",
    Category.GRAMMAR: """plural-noun singular-noun third-person-s subject-verb-agreement base-after-modal base-after-do
        base-after-to past-participle gerund verb-form missing-to extra-to extra-be auxiliary missing-be
        ed-ing-adjective pronoun-case pronoun-choice possessive comparative determiner much-many this-these
        other-another missing-passive""",
    Category.SENTENCE_STRUCTURE: "there-have missing-subject missing-object missing-word extra-word",
    Category.WORD_ORDER: "question-order embedded-question word-order",
    Category.WORD_CHOICE: "word-class word-choice verb-choice",
    Category.SPELLING: "spelling",
}
CATEGORIES = {pattern: category for category, keys in _KEYS.items() for pattern in keys.split()}
_MAJOR = ("there-have", "missing-be", "missing-subject", "question-order")


def severity_of(pattern: str) -> Severity:
    return Severity.MAJOR if pattern in _MAJOR else Severity.CLEAR
