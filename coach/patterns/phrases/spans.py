"""Matches the stretches of text that a phrase row may name: given where one starts, lists where it could end."""

import re
from collections.abc import Callable, Iterator
from itertools import product

from spacy.tokens import Doc, Token

from coach.english.grammar import (
    DEGREE_ADVERBS,
    DETERMINERS,
    FINITE_BE,
    INDEFINITES,
    MID_ADVERBS,
    NOMINATIVES,
    NOT,
    OBJECT_PRONOUNS,
    TIME_NOUNS,
    base_of,
    has_form,
    is_base,
    is_break,
    is_finite,
    mostly_verb,
    next_word,
    spelled,
)
from coach.english.nominals import COUNTABLE, PEOPLE, PROFESSIONS, is_common_noun, is_hyphenated, singular_of
from coach.english.words import can_be, word_at, word_set

_QUANTITY = word_set("many much more few several lots lot enough all both little")
_ADVERBIAL = word_set(
    """today tomorrow yesterday tonight everyday online last next every now later again first early late right straight
    back home outside inside lol haha please thanks pls btw sometime overnight twice once alone all together"""
)
_NO_OBJECT = TIME_NOUNS | word_set("moment sec min mins way little half forever life turn mile miles")
_CLAUSE_OPENERS = word_set("and but because so or when if although though while since until unless then")
_TAILS = {
    *word_set("today tomorrow yesterday tonight now recently lately again everyday sometimes lol haha"),
    *map(" ".join, product(("last", "next", "this", "every"), ("week", "weekend", "month", "year"))),
    *("these days", "every day", "last night", "this morning", "right now"),
}
_SOFTENERS = DEGREE_ADVERBS | MID_ADVERBS | NOT | word_set("a bit little much getting more most that")
_LINKING = word_set("be get become seem")
_CLOCK = re.compile(r"\d{1,2}(:\d\d)?[ap]m|\d{1,2}:\d\d")
_ORDINAL = re.compile(r"\d{1,2}(st|nd|rd|th)")
_LONGEST = 7

Span = Callable[[Doc, int], Iterator[int]]


def _modifiers(doc: Doc, start: int) -> Iterator[int]:
    """Determiners, then adjectives, then nouns; a possessive starts the order again."""
    yield start
    stage = 0
    for token in doc[start : start + _LONGEST]:
        word = token.lower_
        if token.tag_ == "POS":
            stage = 0
        elif _is_determiner(token):
            if stage:
                return
        elif (token.tag_.startswith("JJ") or word in DEGREE_ADVERBS) and stage < 2 and word != "so":
            stage = 1
        elif _is_noun(token) and word not in _NO_OBJECT:
            stage = 2
        else:
            return
        yield token.i + 1


def _is_determiner(token: Token) -> bool:
    word = token.lower_
    if word == "of":
        return word_at(token, -1) in _QUANTITY or word_at(token, -1) == "some"
    if word in ("so", "too"):
        return word_at(token, 1) in ("much", "many")
    return token.tag_ == "DT" if word == "that" else word in DETERMINERS or word in _QUANTITY or token.like_num


def _is_noun(token: Token) -> bool:
    if token.lower_ in INDEFINITES or token.lower_ in _ADVERBIAL:
        return False
    return is_common_noun(token) or (token.tag_ in ("NNP", "NNPS") and token.is_alpha and token.is_ascii)


def ends_noun_phrase(noun: Token) -> bool:
    """Whether the noun is last in its phrase: not "light" in "the light blue box", nor "TV" in "the TV cabinet"."""
    if noun.i + 1 == len(noun.doc):
        return True
    after = noun.nbor()
    word = after.lower_
    if is_hyphenated(noun) or after.tag_ == "POS":
        return False
    if word in _ADVERBIAL or is_break(after) or word == "i":
        return True
    if word in ("and", "or") and noun.dep_ in ("compound", "nmod", "amod"):
        return False
    is_plural_noun = after.pos_ == "VERB" and singular_of(word) is not None and not mostly_verb(word)
    return not (_is_noun(after) or after.tag_.startswith("JJ") or is_plural_noun)


def opens_next_clause(last: Token) -> bool:
    """Whether the phrase that ends here is the subject of what follows, and so the object of nothing."""
    after = next_word(last)
    if after is None:
        return False
    if last.lower_ in ("you", "it") and (mostly_verb(after.lower_) and not after.lower_.endswith("ing")):
        return True
    return is_finite(after) or spelled(after) in FINITE_BE or after.lower_ in ("'s", "'d", "all", "both", "guys", "two")


def _objects(doc: Doc, start: int) -> Iterator[Token]:
    """The head of the pronoun or noun phrase that starts here."""
    if start >= len(doc):
        return
    first = doc[start]
    if first.lower_ in OBJECT_PRONOUNS or first.lower_ in INDEFINITES:
        if first.lower_ != "her" or ends_noun_phrase(first):
            yield first
            return
    elif first.lower_ in ("every", "all", "last", "next"):
        return
    for end in _modifiers(doc, start):
        if end < len(doc) and _is_noun(head := doc[end]) and head.lower_ not in _NO_OBJECT and ends_noun_phrase(head):
            yield head


def _thing(doc: Doc, start: int) -> Iterator[int]:
    return (head.i + 1 for head in _objects(doc, start) if not opens_next_clause(head))


def _someone(doc: Doc, start: int) -> Iterator[int]:
    for end in _thing(doc, start):
        word = doc[end - 1].lower_
        is_pronoun = (word in OBJECT_PRONOUNS and word != "it") or (word in INDEFINITES and "thing" not in word)
        if is_pronoun or (singular_of(word) or word) in PEOPLE:
            yield end


def _softeners(doc: Doc, start: int) -> Iterator[int]:
    yield start
    for token in doc[start : start + 4]:
        if token.lower_ not in _SOFTENERS:
            return
        if token.lower_ != "a":
            yield token.i + 1


def _is(doc: Doc, start: int) -> Iterator[int]:
    """What lies between a subject and its adjective: "of this coat is much too"."""
    verbs = [start]
    word = doc[start].lower_ if start < len(doc) else ""
    if word in ("here", "there", "today", "outside", "now", "yesterday"):
        verbs.append(start + 1)
    elif word in ("of", "in", "at", "on", "for"):
        verbs += [head.i + 1 for head in _objects(doc, start + 1)]
        places = [index + 1 for index in verbs[1:] if index < len(doc) and doc[index].lower_ == "in"]
        verbs += [head.i + 1 for place in places for head in _objects(doc, place)]
    for index in verbs:
        if index < len(doc) and base_of(spelled(doc[index])) in _LINKING:
            yield from _softeners(doc, index + 1)


def _start(doc: Doc, start: int) -> Iterator[int]:
    if start == 0 or is_break(doc[start - 1]) or doc[start - 1].lower_ in _CLAUSE_OPENERS - {"and", "or"}:
        yield start


def _end(doc: Doc, start: int) -> Iterator[int]:
    """The end of a clause, or a closing remark on time that stands before it: "today", "these days", "lol"."""
    tail_ends = (at for at in (start + 1, start + 2) if doc[start:at].text.lower() in _TAILS)
    if _ends_clause(doc, start) or any(_ends_clause(doc, at) for at in tail_ends):
        yield start


def _stop(doc: Doc, start: int) -> Iterator[int]:
    if start >= len(doc) or doc[start].text in (".", "!", "?"):
        yield start


def _ends_clause(doc: Doc, at: int) -> bool:
    return at >= len(doc) or is_break(doc[at]) or doc[at].lower_ in _CLAUSE_OPENERS - {"and", "or", "so"}


def _word(test: Callable[[Token], bool]) -> Span:
    def span(doc: Doc, start: int) -> Iterator[int]:
        if start < len(doc) and test(doc[start]):
            yield start + 1

    return span


def _is_clock_time(token: Token) -> bool:
    has_unit = token.like_num and word_at(token, 1) in ("o'clock", "am", "pm", "a.m.", "p.m.")
    return has_unit or _CLOCK.fullmatch(token.lower_) is not None


def _is_day_of_month(token: Token) -> bool:
    is_small = token.is_ascii and token.is_digit and len(token) <= 2 and 0 < int(token.text) <= 31
    return is_small or _ORDINAL.fullmatch(token.lower_) is not None


def _is_verb(token: Token) -> bool:
    return is_base(token.lower_) and (token.tag_ == "VB" or mostly_verb(token.lower_))


SPANS: dict[str, Span] = {
    "…": _modifiers,
    "THING": _thing,  # any object, but not "a minute" or "all day"
    "SOMEONE": _someone,
    "IS": _is,
    "VERY": _softeners,  # none, or a few
    "START": _start,  # of a clause
    "END": _end,
    "STOP": _stop,  # of a sentence
    "NUMBER": _word(lambda t: t.like_num and t.tag_ == "CD"),
    "CLOCK": _word(_is_clock_time),
    "DATE": _word(_is_day_of_month),
    "YEAR": _word(lambda t: re.fullmatch(r"(19|20)\d\d", t.text) is not None),
    "VERB": _word(_is_verb),
    "DOING": _word(lambda t: t.tag_ == "VBG" and has_form(t.lower_, "VBG")),
    "ADJECTIVE": _word(lambda t: t.tag_ == "JJ" and can_be(t.lower_, "ADJ")),
    "NOUN": _word(_is_noun),
    "PROFESSION": _word(lambda t: t.lower_ in PROFESSIONS and ends_noun_phrase(t)),
    "COUNTED": _word(lambda t: (singular_of(t.lower_) or t.lower_) in COUNTABLE and t.is_lower),
    "CLAUSE": _word(lambda t: t.lower_ in NOMINATIVES or (t.lower_ in ("you", "it") and opens_next_clause(t))),
}
