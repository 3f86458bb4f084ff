"""Recognise a message that repeats text already accepted as correct, such as a correction that is sent back."""

import re
from collections.abc import Iterable

from coach.text.language import sentences
from coach.text.plain import plain
from domain.events import Event

_LABEL = re.compile(r"^[^\S\n]*(?:Correction|Natural version):", re.IGNORECASE | re.MULTILINE)


def without_label(text: str) -> str:
    return _LABEL.sub("", text).strip()


def vouching_event(text: str, recent: Iterable[Event]) -> Event | None:
    """The event whose correction, natural version or disputed text this repeats, whole or in sentences."""
    sent = {_comparable(sentence) for sentence in sentences(text)}
    for event in recent:
        verdict = event.verdict
        vouched = [verdict.text] if event.withdrawn else [verdict.correction, verdict.natural_version]
        if sent <= {_comparable(sentence) for version in vouched if version for sentence in sentences(version)}:
            return event
    return None


def _comparable(sentence: str) -> str:
    """Give or take what no profile blocks: the first capital and the final stop."""
    words = " ".join(plain(sentence).split()).rstrip(".!? ")
    return words[:1].lower() + words[1:]
