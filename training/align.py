"""From a faulty text and its correction to one tag for each word."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cache
from itertools import product

from coach.patterns.naming.forms import INFLECTIONS, WORD_CLASSES, forms, in_form_of, one_slip_away
from coach.patterns.naming.tags import KEEP, LIGHT_VERBS, OTHER, TAGS
from coach.patterns.naming.words import Word
from training.corpus import Sentence, Token

_KNOWN = frozenset(TAGS)
_CONTRACTED = {"m": "am", "re": "are", "s": "is", "ve": "have", "d": "would", "ll": "will"}
_LONGEST_REWRITE = 8
_TAG_COST = 1.0
_OTHER_COST = 1.7  # dearer than one tag, cheaper than a deletion and an insertion that mean nothing apart
_APPEND_COST = 1.1  # a missing word belongs to the word after it, where there is one

_Path = tuple[float, tuple[str, ...]]


def align(words: Sequence[Word], corrected: Sentence) -> list[str]:
    """Case, punctuation and apostrophes are not compared."""
    places = [index for index, word in enumerate(words) if not word.is_mark]
    source = [words[index].lower for index in places]
    target = [token for token in corrected if token.text[0].isalnum()]
    tags = [KEEP] * len(words)
    for start, end, first, last in _differences([_bare(word) for word in source], [_bare(t.lower) for t in target]):
        closes = [places[index] + 1 not in places for index in range(start, end)]
        found = _cheapest_tags(source[start:end], _spelt_out(target[first:last], source[start:end]), closes)
        for place, tag in zip(places[start:end], found, strict=True):
            tags[place] = tag
    return tags


def _differences(source: list[str], target: list[str]) -> list[list[int]]:
    """The stretches that differ, each with one word on either side. Those that touch are joined."""
    stretches: list[list[int]] = []
    for kind, start, end, first, last in SequenceMatcher(None, source, target, autojunk=False).get_opcodes():
        if kind == "equal":
            continue
        before, after = min(1, start, first), min(1, len(source) - end, len(target) - last)
        if stretches and start - before < stretches[-1][1]:
            stretches[-1][1::2] = end + after, last + after
        else:
            stretches.append([start - before, end + after, first - before, last + after])
    return stretches


def _spelt_out(target: list[Token], source: list[str]) -> list[Token]:
    """A contraction as two words where the learner wrote only its first, so that "I tired" lacks *am*."""
    tokens = []
    for token in target:
        first, _, ending = token.lower.partition("'")
        if ending in _CONTRACTED and token.pos == "PRON" and first in source and token.lower not in source:
            tokens += [replace(token, lower=first), replace(token, lower=_CONTRACTED[ending], pos="AUX")]
        else:
            tokens.append(token)
    return tokens


def _cheapest_tags(source: list[str], target: list[Token], closes_clause: list[bool]) -> tuple[str, ...]:
    unknown = tuple(KEEP if any(word == token.lower for token in target) else OTHER for word in source)
    if max(len(source), len(target)) > _LONGEST_REWRITE:
        return unknown

    @cache
    def best(at: int, to: int) -> _Path:
        if at == len(source):
            return (0.0 if to == len(target) else float("inf")), ()
        paths = []
        for cost, tags, made in _steps(source[at : at + 2], target[to : to + 3], closes_clause[at]):
            rest_cost, rest = best(at + len(tags), to + made)
            paths.append((cost + rest_cost, tags + rest))
        return min(paths, key=lambda path: path[0])

    cost, tags = best(0, 0)
    return tags if cost < float("inf") else unknown


def _steps(source: list[str], target: list[Token], closes_clause: bool) -> Iterator[tuple[float, tuple[str, ...], int]]:
    """Each way to go on: its cost, its tags, and how many corrected words it makes."""
    if target and _bare(source[0]) == _bare(target[0].lower):
        yield 0.0, (KEEP,), 1
    yield _TAG_COST, ("1:",), 0
    for size in range(1, 2 if closes_clause else len(source) + 1):
        slots = [_slots(source[:size], token) for token in target[:2]]
        for made in range(1, len(slots) + 1):
            tag = next((tag for parts in product(*slots[:made]) if (tag := f"{size}:{' '.join(parts)}") in _KNOWN), "")
            if tag and (closes_clause or not tag.startswith("1:1 ")):
                cost = _APPEND_COST if tag.startswith("1:1 ") or size == 2 else _TAG_COST
                yield cost, (tag, KEEP)[:size], made
    for made in range(1, len(target) + 1):
        yield _OTHER_COST + 0.6 * (made - 1), (OTHER,), made


def _slots(words: list[str], token: Token) -> list[str]:
    """The slots of a template that would give this token, the most telling first."""
    wanted = token.lower
    slots = []
    for number, word in enumerate(words, 1):
        if _bare(word) == _bare(wanted):
            slots.append(str(number))
        elif word[0] == wanted[0] or token.pos in ("VERB", "ADJ", "ADV"):
            slots += [f"{number}.{form}" for form in _likely_forms(token.pos, token.tag) if wanted in forms(word, form)]
    slots.append("a" if wanted == "an" else wanted)
    if token.lemma in LIGHT_VERBS and token.pos == "VERB" and wanted in in_form_of(token.lemma, words[0]):
        slots.insert(-1, f"{token.lemma}~1")
    if abs(len(wanted) - len(words[0])) < 2 and _is_slip(words[0], wanted):
        slots.append("1.retyped")
    return slots


@cache
def _likely_forms(pos: str, tag: str) -> list[str]:
    """Forms spelt alike (works, worked) are told apart by the parse of the corrected text."""
    pos, tag = ("VERB" if pos == "AUX" else pos), ("VB" if tag == "VBP" else tag)
    exact = [form for form, (_, penn) in INFLECTIONS.items() if penn == tag]
    same_class = [form for form, (other, _) in INFLECTIONS.items() if other == pos]
    derived = [form for form, other in WORD_CLASSES.items() if other == pos]
    return list(dict.fromkeys([*exact, *same_class, *derived, *INFLECTIONS, *WORD_CLASSES, "possessive"]))


def _is_slip(typed: str, wanted: str) -> bool:
    return len(set(typed) ^ set(wanted)) <= 2 and wanted in one_slip_away(typed)


def _bare(word: str) -> str:
    return word.replace("'", "")
