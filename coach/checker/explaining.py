"""Turns the edits of several passes into findings that refer only to the typed text and the final one.

A later pass may overwrite an edit (is → was → had), put one back, or change the words that a reason quotes.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from spacy.lang.en.stop_words import STOP_WORDS

from coach.checker.draft import only_joins
from coach.checker.merge import apply
from coach.patterns import keys
from coach.patterns.naming.differences import Comparison, PennTags, stem
from coach.text.diff import Range, carried, words_of
from domain.findings import Category, Finding, Severity

_MOST_TRACED = 20  # edits of a lone pass; each costs a diff of the text, and a block shows only eight reasons
_ENGLISH_WORD = re.compile(r"[a-z]+")
_LONE_WORD = re.compile(r"(?<![a-z'])(?<![a-z] )[a-z']++(?! [a-z])", re.IGNORECASE)
_SUBJECT = re.compile(r"主语 ([\w'’ -]{1,80}) (?=不?是)", re.ASCII)
_ALSO_TERMS = ("be", "do", "have")  # be 动词
_QUOTED_PHRASE = re.compile(r"[A-Za-z][\w'’-]{0,40}+(?:,? [\w'’-]+)+", re.ASCII)


@dataclass(frozen=True)
class Explained:
    finding: Finding  # placed in the typed text
    causes: frozenset[str]  # the keys of the edits that add up to it


@dataclass(frozen=True)
class _Step:
    """One edit of one pass."""

    finding: Finding
    text: str  # that it was found in
    typed: Range
    final: Range

    @property
    def removed(self) -> Counter[str]:
        return _count(self.finding.span) - _count(self.finding.fix)

    @property
    def added(self) -> Counter[str]:
        return _count(self.finding.fix) - _count(self.finding.span)

    @property
    def words(self) -> set[str]:
        return {*words_of(self.finding.span), *words_of(self.finding.fix)}

    @property
    def respells(self) -> bool:
        """It names the word that was meant, which a later pass may still inflect."""
        return self.finding.category is Category.SPELLING or self.finding.pattern == keys.CHINESE_WORD


def explain(versions: Sequence[str], passes: Sequence[Sequence[Finding]], penn_tags: PennTags) -> list[Explained]:
    """The findings of all passes as one list, in text order. `passes[n]` turned `versions[n]` into the next."""
    typed, final = versions[0], versions[-1]
    if len(passes) == 1 and not 1 < len(passes[0]) <= _MOST_TRACED:
        return [Explained(finding, frozenset([finding.edit_key])) for finding in passes[0]]
    steps = [_step(f, text, typed, final) for text, found in zip(versions, passes, strict=False) for f in found]
    respelt = sum((step.added for step in steps if step.respells), Counter[str]())
    standing = [step for step in steps if _stands(step, typed, final, respelt)]
    standing = [step for step in standing if not _rests_on_removed_word(step, steps, typed, final)]
    forms = _new_forms(steps, final)
    told = [_told(step, typed, final, forms) for step in standing if not _only_tidies(step, typed, final)]
    if len(standing) < len(steps):
        told += _overwritten(Comparison(typed, final), steps, standing, penn_tags)
    first = [Explained(finding, frozenset([finding.edit_key])) for finding in passes[0]]
    return sorted(told, key=lambda one: one.finding.start) or first


def _step(finding: Finding, text: str, typed: str, final: str) -> _Step:
    span, fix = (finding.start, finding.end), (finding.start, finding.start + len(finding.fix))
    ends_up = carried(fix, apply(text, [finding]), final) if finding.fix else carried(span, text, final)
    return _Step(finding, text, carried(span, text, typed), ends_up)


def _stands(step: _Step, typed: str, final: str, respelt: Counter[str]) -> bool:
    """Whether it took out the learner's own words, and what it did is still there at the end."""
    before, after = _count(typed[slice(*step.typed)]), _count(final[slice(*step.final)])
    if step.respells:
        return step.removed <= before and (before != after or not step.removed)
    if not step.removed and not step.added:  # order, case or punctuation
        return typed[slice(*step.typed)] != final[slice(*step.final)]
    is_theirs = step.removed <= before + respelt
    return is_theirs and step.added <= after and (bool(step.added) or bool(step.removed & (before - after)))


def _rests_on_removed_word(step: _Step, steps: Sequence[_Step], typed: str, final: str) -> bool:
    """Whether its reason names a word that another edit took out: "going" is no longer after "on"."""
    others = (other for other in steps if other is not step and not other.respells)
    removed = {word for other in others for word in other.removed if not (other.added and word in STOP_WORDS)}
    removed -= _new_forms(steps, final).keys()
    named = set(_ENGLISH_WORD.findall(_requoted(step, typed, final).lower())) - step.words
    return not step.respells and bool((named & removed) - set(words_of(final)))


def _new_forms(steps: Sequence[_Step], final: str) -> dict[str, str]:
    """The words that are left only in another form or spelling, each with that: waked, woke."""
    kept = set(words_of(final))
    return {
        old: new
        for step in steps
        for old, new in product(step.removed.keys() - kept, step.added.keys() & kept)
        if stem(old) == stem(new) or (step.respells and len(step.removed + step.added) == 2)
    }


def _only_tidies(step: _Step, typed: str, final: str) -> bool:
    """An "a" that became wrong only when we changed the next word, or an apostrophe in a word that then went."""
    if only_joins(step.finding):
        return not _count(step.finding.fix) & _count(final[slice(*step.final)])
    return step.text != typed and set(step.removed + step.added) == {"a", "an"} and step.finding.span not in typed


def _told(step: _Step, typed: str, final: str, forms: Mapping[str, str]) -> Explained:
    finding, span = step.finding, typed[slice(*step.typed)]
    if span and span != finding.span:
        finding = replace(finding, span=span, fix=final[slice(*step.final)])
    others = {old: new for old, new in forms.items() if old not in (*step.removed, *step.added, *_ALSO_TERMS)}
    reason = _LONE_WORD.sub(lambda word: others.get(word[0], word[0]), _requoted(step, typed, final))
    finding = replace(finding, start=step.typed[0], reason=reason)
    return Explained(finding, frozenset([step.finding.edit_key]))


def _requoted(step: _Step, typed: str, final: str) -> str:
    """The reason, with each phrase that stood only in a text between the two as it ends up, and no lost subject."""

    def requote(phrase: re.Match[str]) -> str:
        if any(_spaced(phrase[0]) in _spaced(text) for text in (typed, final)):
            return phrase[0]
        for text, source in ((apply(step.text, [step.finding]), final), (step.text, typed)):
            if (start := text.find(phrase[0])) >= 0:
                return source[slice(*carried((start, start + len(phrase[0])), text, source))] or phrase[0]
        return phrase[0]

    reason = _QUOTED_PHRASE.sub(requote, step.finding.reason)
    return _SUBJECT.sub(lambda subject: subject[0] if _spaced(subject[1]) in _spaced(final) else "主语", reason)


def _overwritten(
    comparison: Comparison, steps: Sequence[_Step], standing: Sequence[_Step], penn_tags: PennTags
) -> Iterator[Explained]:
    """The differences that no standing edit accounts for, named afresh."""
    for difference in comparison.differences():
        start, span, fix = comparison.replacement(difference)
        near = [step for step in steps if step.typed[0] <= start + len(span) and start <= step.typed[1]]
        fallen = [step for step in near if step not in standing]
        accounted = {word for step in near if step in standing for word in step.removed + step.added}
        for moved in (step for step in near if step in standing and not step.removed + step.added):
            accounted |= {*words_of(comparison.old_text[slice(*moved.typed)])}
            accounted |= {*words_of(comparison.new_text[slice(*moved.final)])}
        if fallen and span and not accounted.issuperset((_count(span) - _count(fix)) + (_count(fix) - _count(span))):
            severity = max((step.finding.severity for step in fallen), default=Severity.CLEAR)
            finding = replace(comparison.finding(difference, penn_tags), severity=severity)
            yield Explained(finding, frozenset(step.finding.edit_key for step in fallen))


def _spaced(text: str) -> str:
    return f" {' '.join(words_of(text))} "


def _count(text: str) -> Counter[str]:
    return Counter(words_of(text))
