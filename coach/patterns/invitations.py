"""Chat questions whose natural answer needs a structure."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from coach.patterns.data_files import rows_of


def pattern_invitations(key: str) -> tuple[str, ...]:
    """Empty for a pattern that no question draws out."""
    return _by_key().get(key, ())


@cache
def _by_key() -> Mapping[str, tuple[str, ...]]:
    found = defaultdict(list)
    for keys, (question,) in rows_of("invitations.txt"):
        for key in keys:
            found[key].append(question)
    return {key: tuple(questions) for key, questions in found.items()}
