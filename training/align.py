"""From a faulty text and its correction to one tag for each word."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import product

from coach.patterns.naming.forms import INFLECTIONS, WORD_CLASSES, forms, frequency, in_form_of, one_slip_away
from coach.patterns.naming.tags import KEEP, MOVES, OTHER, TAGS, width
from coach.patterns.naming.words import Word
from training.corpus import Sentence, Token

_FIXED = frozenset(TAGS)
_CONTRACTED = {"m": "am", "re": "are", "s": "is", "ve": "have", "d": "would", "ll": "will"}
_LONGEST_REWRITE = 12
_MOST_TAGS = 5  # a stretch that needs more was rewritten, and its words pair up only by chance
_TAG_COST = 1.0
_OTHER_COST = 1.7  # dearer than one tag, cheaper than a deletion and an insertion that mean nothing apart
_APPEND_COST = 0.1  # a missing word belongs to the word after it, where there is one
_MOVE_COST = 1.3
# The shapes that a tag outside the fixed set may have, with `w` for any word, and what each costs.
_OPEN_SHAPES = {"1:w 1": 1.2, "1:1 w": 1.2, "1:w~1": 1.4, "1:w": 1.5, "1:w 1.w": 1.65, "1:w w 1": 1.8, "2:w": 2.2}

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
        if stretches and start - before <= stretches[-1][1]:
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
        for cost, tags, made in _steps(source[at : at + 5], target[to : to + 5], closes_clause[at : at + 5]):
            rest_cost, rest = best(at + len(tags), to + made)
            paths.append((cost + rest_cost, tags + rest))
        return min(paths, key=lambda path: path[0])

    cost, tags = best(0, 0)
    return tags if cost < float("inf") and len(tags) - tags.count(KEEP) <= _MOST_TAGS else unknown


def _steps(source: list[str], target: list[Token], closes: list[bool]) -> Iterator[tuple[float, tuple[str, ...], int]]:
    """Each way to go on: its cost, its tags, and how many corrected words it makes."""
    if target and _bare(source[0]) == _bare(target[0].lower):
        yield 0.0, (KEEP,), 1
    yield _TAG_COST, ("1:",), 0
    clause = source[: closes.index(True) + 1] if True in closes else source  # no tag reaches over a mark
    for size in range(1, min(len(clause), 2) + 1):
        slots = [_slots(tuple(clause[:size]), t.lower, t.lemma, t.pos, t.tag) for t in target[: 4 - size]]
        for made in range(1, len(slots) + 1):
            tag = min((f"{size}:{' '.join(parts)}" for parts in product(*slots[:made])), key=_cost, default="")
            if tag and (closes[0] or not tag.startswith("1:1 ")):
                yield _cost(tag), (tag, KEEP)[:size], made
    for move in MOVES:
        size = width(move)
        if len(clause) >= size and [clause[int(n) - 1] for n in move[2:].split()] == [t.lower for t in target[:size]]:
            yield _MOVE_COST, (move, *[KEEP] * (size - 1)), size
    for made in range(1, min(len(target), 3) + 1):
        yield _OTHER_COST + 0.6 * (made - 1), (OTHER,), made


@lru_cache(200_000)
def _cost(tag: str) -> float:
    cost = _TAG_COST if tag in _FIXED else _OPEN_SHAPES.get(re.sub(r"[a-z']+", "w", tag), float("inf"))
    return cost + _APPEND_COST * tag.startswith(("1:1 ", "2:"))


@lru_cache(200_000)
def _slots(words: tuple[str, ...], wanted: str, lemma: str, pos: str, tag: str) -> list[str]:
    """The slots of a template that would give the wanted word, the most telling first."""
    slots = []
    for number, word in enumerate(words, 1):
        if _bare(word) == _bare(wanted):
            slots.append(str(number))
        elif word[0] == wanted[0] or pos in ("VERB", "ADJ", "ADV"):
            slots += [f"{number}.{form}" for form in _likely_forms(pos, tag) if wanted in forms(word, form)][:1]
    if pos == "VERB" and lemma.isalpha() and wanted in in_form_of(lemma, words[0]):
        slots.append(f"{lemma}~1")
    is_misspelt = not frequency(words[0]) and words[0][0] == wanted[0]  # the speller's work, and worth no tag
    if _bare(wanted).isalpha() and pos != "PROPN" and not is_misspelt:
        slots.append("a" if wanted == "an" else wanted)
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
