"""Which edit tags the tagger has: a fixed set for grammar, and those that real corrections need often enough."""

from collections import Counter
from collections.abc import Collection

from coach.patterns.naming.tags import OTHER, TAGS

UNSURE = "unsure"  # a label, not a tag: the word teaches nothing

_LEAST_COUNT = 8


def choose_tags(counts: Counter[str]) -> tuple[str, ...]:
    common = sorted(tag for tag, count in counts.items() if count >= _LEAST_COUNT and tag != UNSURE)
    return tuple(dict.fromkeys([*TAGS, *common]))


def nearest_tag(tag: str, known: Collection[str]) -> str:
    """The tag itself, else a known one that does a part of its work and leaves the rest to the next pass."""
    if tag in known:
        return tag
    *added, last = tag[2:].split()
    steps = [f"1:{word} 1" for word in reversed(added)] + [f"1:{last}"] if last.startswith("1") else []
    return next((step for step in steps if step in known and tag.startswith("1:")), OTHER)
