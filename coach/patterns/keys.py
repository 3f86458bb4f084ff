"""The keys of the patterns that code outside this package reports."""

from domain.findings import Category

A_AN = "a-an"
CHINESE_WORD = "chinese-word"
COLLOCATION = "collocation"
COMMA_SPLICE = "comma-splice"
MISSING_APOSTROPHE = "missing-apostrophe"
SPELLING = "spelling"
WORD_FORM = "word-form"


def catch_all(category: Category) -> str:
    """The key of the category's catch-all pattern, for a mistake that has no closer name."""
    return f"other-{category.replace('_', '-')}"
