"""The patterns that the tagger reports, under the keys that the rules use."""

from domain.findings import Category, Severity

_KEYS = {
    Category.ARTICLE: "missing-article extra-article wrong-article a-an",
    Category.PREPOSITION: "missing-preposition extra-preposition wrong-preposition",
    Category.TENSE_ASPECT: "past-tense present-perfect progressive verb-tense",
    Category.GRAMMAR: """plural-noun singular-noun third-person-s subject-verb-agreement base-after-modal base-after-do
        base-after-to past-participle gerund verb-form missing-to extra-to extra-be auxiliary word-class
        ed-ing-adjective pronoun-case pronoun-choice possessive comparative determiner much-many""",
    Category.SENTENCE_STRUCTURE: "there-be missing-be missing-subject missing-object missing-word extra-word",
    Category.WORD_ORDER: "question-order word-order",
    Category.WORD_CHOICE: "word-choice verb-choice",
    Category.SPELLING: "spelling",
}
CATEGORIES = {pattern: category for category, keys in _KEYS.items() for pattern in keys.split()}
_MAJOR = ("missing-be", "missing-subject", "question-order")


def severity_of(pattern: str) -> Severity:
    return Severity.MAJOR if pattern in _MAJOR else Severity.CLEAR
