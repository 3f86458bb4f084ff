"""Finds the patterns that a message uses rightly, by running every `Detector` in the families' modules.

A detector fires only where the learner could have made the mistake and did not, so "He is tall" says nothing about
the third-person -s. A missed use only delays a pattern's resolution; a false one would resolve it unearned.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from spacy.tokens import Doc

from coach.patterns.detector import Detector
from coach.patterns.discovery import defined
from coach.text.plain import protected_ranges


def used_rightly(doc: Doc) -> frozenset[str]:
    """The keys of the structural patterns that a message, which has passed the checker, really uses."""
    used: set[str] = set()
    triggers, protected = _by_trigger(), protected_ranges(doc.text)
    for token in doc:
        if any(start <= token.idx < end for start, end in protected):
            continue
        for trigger in (token.lower_, token.tag_, f":{token.dep_}"):
            for detector in triggers.get(trigger, ()):
                if not detector.patterns <= used and detector.is_used(token):
                    used |= detector.patterns
    return frozenset(used)


def all_detectors() -> list[Detector]:
    return defined(Detector)


@cache
def _by_trigger() -> Mapping[str, list[Detector]]:
    found = defaultdict(list)
    for detector in all_detectors():
        for trigger in detector.at:
            found[trigger].append(detector)
    return dict(found)
