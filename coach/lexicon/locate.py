"""Finding an item in a sentence, and telling when two items are the same."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from coach.lexicon.inflection import forms_of, lemmas_by_part

__all__ = ["card_key", "forms_of", "locate", "tidy"]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_QUOTES = str.maketrans("‘’ʼ`´“”‐‑–", "'''''\"\"---")
_TOKEN = re.compile(r"can(?=not\b)|[^\W_]+?(?=n't\b)|n't\b|(?<=\w)'(?:s|m|re|ve|d|ll)\b|[^\W_]+", re.IGNORECASE)
_CLIPPED = {"n't": "not", "ca": "can", "wo": "will"}
_CLAUSE_BREAK = re.compile(r"[,.;:!?—\n]")

_OBJECTS = _words("sb sth sb/sth sth/sb")
_SPELLED_OUT = _words("somebody someone something")
_POSSESSIVES = _words("one's sb's sth's somebody's someone's")
_PLACEHOLDERS = _OBJECTS | _POSSESSIVES | {"oneself", "...", "…"}
_PARTICLES = _words("up down in out on off over away back around round through along apart aside together forward")
_PREPOSITIONS = _words("to of in on at for from with about into by")
_DETERMINERS = _words("a an the some my your his her our their this that")
_ADVERBS = _words("not very so too quite also always never often still just much more most all right straight")
_ORDINALS = _words("first second third last")
_LONGEST_OBJECT = 6
_LONGEST_INSERT = 3
_LONGEST_PATTERN = 12


def tidy(english: str) -> str:
    """The text in plain characters, with single spaces and no quotes or stop around it."""
    text = unicodedata.normalize("NFKC", english.translate(_QUOTES))
    return " ".join(text.split()).lstrip("\"' ").rstrip("\"'.!?。 ")


def card_key(english: str) -> str:
    """The same for two ways of writing one item: "To look forward to sth." and "look forward to doing"."""
    if english.isascii() and english.isalpha():
        return english.lower()
    words = _item_words(english)
    own = [index for index in range(len(words)) if not _is_placeholder(words, index)]
    if len(own) == 1:  # "enjoy doing" teaches more than "enjoy" does
        own += [index for index, word in enumerate(words) if word in ("do", "doing")]
    own += [index for index, word in enumerate(words) if word in _POSSESSIVES or word == "oneself"]
    kept = ["one's" if words[index] in _POSSESSIVES else words[index] for index in sorted(set(own))]
    return " ".join(kept or words) or english.strip()


def locate(english: str, sentence: str, *, strict: bool = False) -> list[tuple[int, int]] | None:
    """The range of each of the item's own words in the sentence, in any inflection; None if it is not used.

    An object or a modifier may come between them ("turn it off", "make a big mistake"). `strict` allows that only
    where the item has a placeholder, or for a pronoun or an adjective: it is for searching text that may not hold
    the item at all.
    """
    parts = _parts_of(english)
    text = sentence.translate(_QUOTES)
    tokens = list(_TOKEN.finditer(text))
    runs = (
        run
        for start, token in enumerate(tokens)
        if parts and _spelling(token) in parts[0].forms
        for run in _runs(parts, tokens, [start], strict)
    )
    best = min(runs, key=lambda run: run[-1] - run[0], default=None)
    if best is None:
        return None
    ranges: list[tuple[int, int]] = []
    for part, index in zip(parts, best, strict=True):
        ranges.append((ranges.pop()[0] if part.is_joined else tokens[index].start(), tokens[index].end()))
    return ranges


@dataclass(frozen=True)
class _Part:
    """One token of an item, and what may stand before it."""

    forms: frozenset[str]
    is_joined: bool  # to the part before, as in "check-up" and "can't"
    follows_placeholder: bool
    follows_insert: bool


def _item_words(english: str) -> list[str]:
    words = re.sub(r"\b(sb|sth)\.", r"\1", tidy(english).lower()).replace("...", " ... ").split()
    is_infinitive = len(words) > 1 and words[0] == "to" and words[1] not in _DETERMINERS | {"date"}
    return words[1:] if is_infinitive else words


def _is_placeholder(words: list[str], index: int) -> bool:
    word = words[index]
    if len(words) == 1 or word in _PLACEHOLDERS:
        return len(words) > 1
    is_phrase = index > 0 and not _words("i you he she we they").intersection(words[:index])
    if word == "do":  # "ask sb to do sth"
        return index > 0 and words[index - 1] in ("to", "sb") and words[index + 1 :] == ["sth"]
    if word == "doing":
        return is_phrase or (index > 0 and words[index - 1] in _PREPOSITIONS | {"mind"})
    return word in _SPELLED_OUT and is_phrase and len(words) > 2


@lru_cache(maxsize=5000)
def _parts_of(english: str) -> tuple[_Part, ...]:
    words = _item_words(english)
    is_pattern = len(words) <= _LONGEST_PATTERN  # a long sentence is matched word for word
    parts: list[_Part] = []
    for index, word in enumerate(words):
        if is_pattern and _is_placeholder(words, index):
            continue
        for place, token in enumerate(_TOKEN.finditer(word)):
            is_open = is_pattern and index > 0 and place == 0
            spelling = _spelling(token)
            parts.append(
                _Part(
                    _forms_in_phrase(spelling) if len(words) > 1 else forms_of(spelling),
                    is_joined=place > 0,
                    follows_placeholder=is_open and _is_placeholder(words, index - 1),
                    follows_insert=is_open and _takes_insert(words, index),
                )
            )
    return tuple(parts)


def _forms_in_phrase(word: str) -> frozenset[str]:
    """A finite verb inside a phrase changes too: "there are" is also "there was"."""
    is_finite = word in ("am", "are", "'m", "'re", "had") or word.endswith("s")
    verbs = ("be",) if word.startswith("'") else lemmas_by_part(word).get("v", ())
    return forms_of(word).union(*(forms_of(verb) for verb in verbs if is_finite))


def _takes_insert(words: Sequence[str], index: int) -> bool:
    before, word = words[index - 1], words[index]
    if before in _DETERMINERS:
        return True
    follows_verb = index == 1 and before in lemmas_by_part(before).get("v", ())
    return follows_verb and (word in _PARTICLES or word not in _PREPOSITIONS)


def _spelling(token: re.Match[str]) -> str:
    lower = token[0].lower()
    return _CLIPPED.get(lower, lower)


def _runs(parts: Sequence[_Part], tokens: Sequence[re.Match[str]], run: list[int], strict: bool) -> Iterator[list[int]]:
    """The ways to finish `run`, which holds the index of a token for each of the first parts."""
    if len(run) == len(parts):
        yield run
        return
    part, last = parts[len(run)], run[-1]
    for index in range(last + 1, min(last + _LONGEST_OBJECT + 2, len(tokens))):
        if _spelling(tokens[index]) not in part.forms:
            continue
        between = [_spelling(token) for token in tokens[last + 1 : index]]
        is_broken = _CLAUSE_BREAK.search(tokens[last].string, tokens[last].end(), tokens[index].start())
        if (is_broken and (between or len(parts) == 2)) or (between and not _may_precede(between, part, strict)):
            continue
        if finished := next(_runs(parts, tokens, [*run, index], strict), None):
            yield finished


def _may_precede(between: Sequence[str], part: _Part, strict: bool) -> bool:
    if part.is_joined:
        return False
    if part.follows_placeholder:
        return not strict or len(between) <= _LONGEST_INSERT
    if strict:
        is_pronoun = " ".join(between) in _words("it them him her me us you")
        is_modifier = len(between) <= 2 and all(map(_is_modifier, between)) and part.forms.isdisjoint(_PARTICLES)
        return part.follows_insert and (is_pronoun or is_modifier)
    if part.follows_insert:
        return len(between) <= _LONGEST_INSERT + (not part.forms.isdisjoint(_PARTICLES))
    return len(between) <= 2 and all(word in _ADVERBS or word.endswith("ly") for word in between)


def _is_modifier(word: str) -> bool:
    """As in "cast serious doubt on". An ordinal is not one: "take second place" is not "take place"."""
    return "adj" in lemmas_by_part(word) and word not in _PARTICLES | _ORDINALS
