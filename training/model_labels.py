"""A model's corrections of real learners' sentences. The files hold no sentence, only its digest and its edits."""

import hashlib
from collections.abc import Iterable

from training.corpus import ROOT, lines

_FOLDER = ROOT / "training" / "corrections"


def digest(sentence: str) -> str:
    return hashlib.sha256(sentence.encode()).hexdigest()[:10]


def corrections(name: str, sentences: Iterable[str]) -> dict[str, str]:
    """Each of the sentences that the model read, with its correction."""
    edits = {key: rest for key, *rest in (line.split("|") for line in lines(_FOLDER / f"{name}.txt"))}
    return {sentence: corrected(sentence, edits[key]) for sentence in sentences if (key := digest(sentence)) in edits}


def corrected(sentence: str, edits: list[str]) -> str:
    """An edit reads `first end new words`, and counts the sentence's words from 0."""
    words = sentence.split()
    for edit in reversed(edits):
        first, end, *new = edit.split()
        words[int(first) : int(end)] = new
    return " ".join(words)
