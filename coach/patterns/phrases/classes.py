"""Loads the named word lists that phrase rows share."""

from functools import cache

from coach.text import data_files


@cache
def word_classes() -> dict[str, frozenset[str]]:
    """The word lists of `classes.txt`, by name. A list may take in an earlier one by its name."""
    classes: dict[str, frozenset[str]] = {}
    for name, words in data_files.word_lists(__package__, "classes.txt").items():
        classes[name] = frozenset().union(*(classes[word] if word.isupper() else {word} for word in words))
    return classes
