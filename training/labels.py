"""Tags for a real learner's sentence, leaving out the corrections that its words give no ground for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz.distance import Levenshtein
from spacy.language import Language

from coach.patterns.naming.forms import forms
from coach.patterns.naming.tags import ARTICLES, KEEP
from coach.patterns.naming.words import Word, split_words
from coach.text.plain import plain
from training import corpus
from training.align import align
from training.errors.observed import Swap, swaps_in
from training.learners import TENSE_EDITS, Row, bare_words, swaps_article
from training.tag_set import UNSURE

_OF_STYLE = ("Absence_explanation", "Coherence", "Linking_device", "note_", "Note_")  # how such edits' types begin
_GIVES_TIME = re.compile(
    r"\b(?:yesterday|ago|last|was|were|did|didn't|had|went|came|said|got|[a-z]{2,}[^e\W]ed|usually|every|since)\b", re.I
)


@dataclass(frozen=True)
class Labelled:
    words: list[Word]
    tags: list[str]  # for the sentence read alone
    tags_in_context: list[str]
    before: str
    corrected: str
    swaps: list[Swap]


def label(nlp: Language, rows: Sequence[Row]) -> list[Labelled]:
    refs = [_closest_reference(row) for row in rows]
    return [_labelled(*parts) for parts in zip(rows, refs, corpus.parse(nlp, refs), strict=True)]


def _closest_reference(row: Row) -> str:
    typed = bare_words(row["text"])
    return min(row["refs"], key=lambda ref: Levenshtein.distance(typed, bare_words(ref)))


def _labelled(row: Row, ref: str, corrected: corpus.Sentence) -> Labelled:
    words, before = split_words(plain(row["text"])), row.get("before") or ""
    tags = align(words, corrected)
    alone, in_context = (_grounded(row, words, tags, context) for context in ("", before))
    tensed = _said(row, TENSE_EDITS)
    unsure = {index for index, word in enumerate(words) if alone[index] == UNSURE or word.lower in tensed}
    swaps = list(swaps_in([word.lower for word in words], [token.lower for token in corrected], unsure))
    return Labelled(words, alone, in_context, before, ref, swaps)


def _grounded(row: Row, words: list[Word], tags: list[str], before: str) -> list[str]:
    """A tense needs a sign of the time, and no sentence shows whether a or the was meant."""
    after_he = {word.lower for subject, word in pairwise(words) if subject.lower in ("he", "she")}
    tensed = _said(row, TENSE_EDITS) - {verb for verb in after_he if verb in forms(verb, "base")}  # wrong at any time
    others = " ".join(word.lower for word in words if word.lower not in tensed)
    unsure = _said(row, _OF_STYLE) | (set() if _GIVES_TIME.search(f"{before} {others}") else tensed)

    def is_unsure(word: str, tag: str) -> bool:
        return word in unsure or (word in ARTICLES and swaps_article(word, tag[2:]))

    return [UNSURE if tag != KEEP and is_unsure(w.lower, tag) else tag for w, tag in zip(words, tags, strict=True)]


def _said(row: Row, kinds: tuple[str, ...]) -> set[str]:
    edits = [said for said, _, kind in row.get("edits", ()) if kind.startswith(kinds)]
    return {word.lower for said in edits for word in split_words(plain(said))}
