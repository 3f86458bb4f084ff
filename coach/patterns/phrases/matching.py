"""Finds a phrase row's words in a message, and checks that they are used there as the row means them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from spacy.tokens import Doc, Span, Token

from coach.english.grammar import (
    BE,
    DETERMINERS,
    DO,
    MODALS,
    NOT,
    SUBJECT_PRONOUNS,
    WH_WORDS,
    closing_mark,
    has_form,
    has_object,
    is_break,
    mostly_verb,
    previous_word,
    spelled,
    words_before,
)
from coach.english.nominals import is_hyphenated, opens_sentence
from coach.english.words import parts_of_speech
from coach.patterns.phrases.rows import Kind, Row, Slot
from coach.patterns.phrases.spans import SPANS, ends_noun_phrase, opens_next_clause

_BEFORE_A_VERB = SUBJECT_PRONOUNS | MODALS | DO | {"to", "please", "'s", "'d"}
_NEAR_WORDS = 8


@dataclass(frozen=True)
class Match:
    row: Row
    doc: Doc
    bounds: tuple[int, ...]  # slot n covers the tokens from bounds[n] to bounds[n + 1]

    def words(self, slots: range) -> Span:
        return self.doc[self.bounds[slots.start] : self.bounds[slots.stop]]


class Message:
    """A parsed message, with the lemmas that each of its words could have."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self._forms = [token.lower_ for token in doc]
        self.lemmas = [lemmas(token) for token in doc]

    def matches(self, row: Row, start: int) -> Iterator[Match]:
        for bounds in self._bounds(row.slots, (start,)):
            match = Match(row, self.doc, bounds)
            if _is_meant(match) and not self._is_called_off(match):
                yield match

    def _bounds(self, slots: Sequence[Slot], bounds: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        if not slots:
            yield bounds
            return
        slot, at = slots[0], bounds[-1]
        if slot.forbidden:
            neighbour = at - 1 if at == bounds[0] else at
            ends = [] if neighbour >= 0 and self._ends(slot, neighbour) else [at]
        else:
            ends = self._ends(slot, at) + [at] * slot.optional
        for end in ends:
            yield from self._bounds(slots[1:], (*bounds, end))

    def _ends(self, slot: Slot, at: int) -> list[int]:
        is_word = at < len(self._forms) and (self._forms[at] in slot.forms or slot.lemmas & self.lemmas[at])
        return [at + 1] * bool(is_word) + [end for name in slot.spans for end in SPANS[name](self.doc, at)]

    def _is_called_off(self, match: Match) -> bool:
        start, end = match.bounds[0], match.bounds[-1]
        return any(match.row.unless & near for near in self.lemmas[max(start - _NEAR_WORDS, 0) : end + _NEAR_WORDS])


def lemmas(token: Token) -> frozenset[str]:
    """Every word that this could be a form of. The parser's one guess is often wrong in a faulty sentence."""
    return _lemmas(token.lower_, spelled(token))


@lru_cache(20_000)
def _lemmas(word: str, in_full: str) -> frozenset[str]:
    known = {lemma for found in parts_of_speech(in_full).values() for lemma in found}
    return frozenset({word, in_full, *known, *(["not"] if word in NOT else [])})


def _is_meant(match: Match) -> bool:
    row = match.row
    words, changed = match.words(range(len(row.slots))), match.words(row.changed)
    if not changed or _is_part_of_word(words) or _is_name(changed[0]) or _is_quoted(words):
        return False
    if row.kind is Kind.OTHER and changed[0].dep_ == "prt":  # "The rains set in next week"
        return False
    if row.kind is Kind.VERB and not _is_active_verb(words[0]):
        return False
    names = [slot.name for slot in row.slots if not slot.forbidden]
    if "IS" in names and not _is_subject(words[0]):
        return False
    if names[-1] not in SPANS and (row.kind is Kind.NOUN or names[-2:-1] in (["…"], ["IS"])):
        if words[-1].lower_.endswith("ing") and words[-1].lower_ not in row.slots[-1].lemmas | row.slots[-1].forms:
            return False  # "planning" is a form of the verb "plan", and not of the noun
        return ends_noun_phrase(words[-1]) and not (row.kind is Kind.VERB and _is_followed_by_verb(words[-1]))
    return True


def _is_part_of_word(words: Span) -> bool:
    return is_hyphenated(words[0]) or is_hyphenated(words[-1])


def _is_name(token: Token) -> bool:
    return token.is_title and token.text != "I" and token.tag_.startswith("NNP") and not opens_sentence(token)


def _is_quoted(words: Span) -> bool:
    """Words alone in quotes are being asked about, not used."""
    doc = words.doc
    return words.start > 0 and words.end < len(doc) and doc[words.start - 1].is_quote and doc[words.end].is_quote


def _is_active_verb(verb: Token) -> bool:
    word, before = verb.lower_, previous_word(verb)
    if word in DO and _opens_question(verb, before):
        return False
    if before is None:
        return verb.pos_ in ("VERB", "AUX", "INTJ") or mostly_verb(word) or verb.dep_ == "ROOT"
    if (spelled(before) in BE or before.lemma_ == "get") and not word.endswith("ing"):
        return before.lower_ == "'s" and has_form(word, "VBN") and has_object(verb)  # 's is then "has"
    if spelled(before) in _BEFORE_A_VERB and before.tag_ not in ("POS", "IN"):
        return True
    if before.lower_ in DETERMINERS - {"that", "this", "her"} or before.tag_ in ("PRP$", "POS", "DT"):
        return False
    if verb.tag_ == "NN" and before.dep_ == "compound" and verb.dep_ in ("dobj", "pobj"):  # "my holiday visit"
        return False
    if verb.dep_ in ("amod", "compound") or (verb.dep_ == "acl" and has_form(word, "VBN")):
        return False
    return verb.pos_ in ("VERB", "AUX") or (mostly_verb(word) and not before.tag_.startswith(("JJ", "IN")))


def _opens_question(do: Token, before: Token | None) -> bool:
    if before is None or before.lower_ in WH_WORDS | {"and", "but", "so", "or", "neither", "nor"}:
        return closing_mark(do) == "?" or do.dep_ == "aux" or (before is None and do.lower_ != "do")
    return do.dep_ == "aux" and spelled(before) not in _BEFORE_A_VERB


def _is_subject(noun: Token) -> bool:
    """False for "price" in "a coat at this price is expensive"."""
    for before in words_before(noun, 5):
        if not before.tag_.startswith(("DT", "PRP$", "JJ", "NN", "POS", "CD")):
            return before.lower_ == "but" or (before.pos_ != "ADP" and before.tag_ not in ("VBG", "CC"))
    return True


def _is_followed_by_verb(noun: Token) -> bool:
    """True in "make the photo look older", which is not about making photos."""
    if noun.i + 1 == len(noun.doc) or is_break(after := noun.nbor()):
        return False
    return after.tag_ == "VB" or (opens_next_clause(noun) and noun.dep_ in ("nsubj", "nsubjpass"))
