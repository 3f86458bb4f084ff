"""Decides whether a fault may be left in a draft, and which of its sentences a language model should rewrite."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from coach.checker.doubt import DOUBTED, SURELY_WRONG, Doubt
from coach.checker.draft import Draft
from coach.text.diff import carried, changes
from coach.text.language import CHINESE, sentences
from domain.findings import Finding, Severity, Strictness

# Faults come in company: in a sentence that had one, a fainter doubt is likelier right.
_WORTH_REWRITING = 0.15
FAINTLY_DOUBTED = 0.25  # from here up, a correction is complete only if the rewriter has read it
_LEFT_IN_CORRECTION = 0.45  # from here up, not even then
_LONGEST_STRETCH = 30  # words; a longer sentence is rewritten a few clauses at a time
_MANY_FAULTS = 3
_CLAUSE = re.compile(r"[^,;，；]+[,;，；]*")


@dataclass(frozen=True)
class Stretch:
    """A sentence of a draft, or a few clauses of a long one."""

    start: int
    text: str
    asked: str  # the wording of it that the rewriter is given
    doubt: float  # of its most doubted word


def is_complete(draft: Draft, mended: Sequence[Finding], *, sees_doubt: bool) -> bool:
    """Whether the draft seems to have no fault left. With no encoder, it goes by how many faults the rules found."""
    if any(stretch in draft.text for stretch in draft.request.unsure):  # nothing was allowed to mend it
        return False
    if draft.passes and CHINESE.search(draft.text):  # no English was found for it
        return False
    if not sees_doubt:
        return not draft.ran_out and sum(finding.severity > Severity.MINOR for finding in mended) < 2
    if draft.ran_out or (draft.passes and draft.lacks_rewrite):
        return False
    return all(doubt.chance < (_LEFT_IN_CORRECTION if draft.passes else DOUBTED) for doubt in draft.doubts)


def doubted_stretches(draft: Draft) -> list[Stretch]:
    """The sentences that a rewrite may mend, the most doubted first."""
    if draft.request.is_vouched or (not draft.passes and draft.request.strictness is Strictness.LENIENT):
        return []
    least = _WORTH_REWRITING if draft.passes else SURELY_WRONG
    if not draft.passes and all(doubt.chance < least for doubt in draft.doubts):
        return []
    found = [
        Stretch(start, part, _to_ask(draft, start, part), most_doubt(draft.doubts, start, start + len(part)))
        for start, part in _stretches(draft.text)
    ]
    return sorted((one for one in found if one.doubt >= least or one.asked != one.text), key=lambda one: -one.doubt)


def awaited_rewrites(draft: Draft) -> tuple[str, ...]:
    """The sentences that still need a rewrite. After a first round, only those with a word that is surely wrong."""
    rewrites = draft.request.rewrites
    unread = (one for one in doubted_stretches(draft) if one.asked not in rewrites and one.text not in draft.rewritten)
    return tuple(dict.fromkeys(one.asked for one in unread if not rewrites or one.doubt >= SURELY_WRONG))


def _to_ask(draft: Draft, start: int, part: str) -> str:
    """A sentence with many faults is rewritten without the tagger's guesses, which the model would only copy."""
    if draft.rewritten or draft.request.outside or (earlier := draft.before_guesses) == draft.text:
        return part
    place = start, start + len(part)
    typed, asked = (text[slice(*carried(place, draft.text, text))] for text in (draft.request.text, earlier))
    return asked if len(changes(typed, part)) >= _MANY_FAULTS and not CHINESE.search(asked) else part


def most_doubt(doubts: Sequence[Doubt], start: int, end: int) -> float:
    return max((doubt.chance for doubt in doubts if start < doubt.end and doubt.start < end), default=0.0)


def _stretches(text: str) -> Iterator[tuple[int, str]]:
    end = 0
    for sentence in sentences(text):
        for part in _in_clauses(sentence):
            start = text.index(part, end)
            end = start + len(part)
            if len(part.split()) <= 2 * _LONGEST_STRETCH:
                yield start, part


def _in_clauses(sentence: str) -> Iterator[str]:
    start = words = 0
    for clause in _CLAUSE.finditer(sentence):
        size = len(clause[0].split())
        if words and words + size > _LONGEST_STRETCH:
            yield sentence[start : clause.start()].strip()
            start, words = clause.start(), 0
        words += size
    yield sentence[start:].strip()
