"""The named word lists that rows share."""

from functools import cache
from importlib import resources


@cache
def word_classes() -> dict[str, frozenset[str]]:
    """A list may take in an earlier one by its name."""
    text = (resources.files(__package__) / "classes.txt").read_text("utf-8")
    body = "\n".join(line for line in text.splitlines() if not line.startswith("#"))
    classes: dict[str, frozenset[str]] = {}
    for name, _, words in (section.partition("]") for section in body.split("[")[1:]):
        classes[name] = frozenset().union(*(classes[word] if word.isupper() else {word} for word in words.split()))
    return classes
