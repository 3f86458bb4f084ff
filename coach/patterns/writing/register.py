"""Finds chat spellings that an exam would mark, and sentences joined by a bare comma."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english.edits import Edit, replace
from coach.english.grammar import (
    DETERMINERS,
    HAVE,
    NOMINATIVES,
    SUBJECT_PRONOUNS,
    WH_WORDS,
    closing_mark,
    is_finite,
    previous_word,
    spelled,
    through,
    words_after,
)
from coach.english.nominals import is_hyphenated, opens_sentence
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule
from domain.findings import Severity

_IN_FULL = {
    "gonna": "going to",
    "wanna": "want to",
    "gotta": "have to",
    "kinda": "kind of",
    "sorta": "sort of",
    "dunno": "don't know",
    "lemme": "let me",
    "gimme": "give me",
    "u": "you",
    "ur": "your",
    "pls": "please",
    "plz": "please",
    "thx": "thanks",
    "cuz": "because",
    "coz": "because",
    "bcz": "because",
    "ppl": "people",
}
_BEFORE_A_LETTER = word_set("a the letter with without and or")
_AFTER_YOU_ARE = DETERMINERS | word_set("so very not too really going gonna welcome right wrong here always")


def _written_out(first: Token, word: str, last: Token) -> str | None:
    before = previous_word(first)
    subject = before.lower_ if before else ""
    is_before_object = word_at(last, 1) in DETERMINERS
    if word == "u":
        is_letter = word_at(first, -1) in _BEFORE_A_LETTER - {"with", "and"} or word_at(first, 1) in ("disk", "turn")
        return None if is_letter or first.text == "U" else "you"
    if word == "ur":
        return "you're" if word_at(first, 1) in _AFTER_YOU_ARE or tag_at(first, 1) == "VBG" else "your"
    if word == "wanna":
        verb = "wants" if subject in ("he", "she") and word_at(first, -2) not in ("does", "did") else "want"
        return verb if is_before_object else f"{verb} to"
    if word == "gotta":
        has_have = before is not None and spelled(before) in HAVE | {"'s", "is"}
        return "got to" if has_have else "has to" if subject in ("he", "she", "it") else "have to"
    if word == "dunno" and subject in ("he", "she"):
        return "doesn't know"
    return _IN_FULL[word]


@rule(
    "chat-spelling",
    Severity.MINOR,
    confidence=0.6,
    wrong={
        "I'm gonna call him.": "I'm going to call him.",
        "Do u wanna come?": "Do you want to come?",
        "I wanna a new bike.": "I want a new bike.",
        "I like ur hat, and ur so kind.": "I like your hat, and you're so kind.",
        "I've gotta go.": "I've got to go.",
    },
    right=["Make a U turn.", "Colour has a u in it.", 'What does "gonna" mean?', "What does gonna mean?"],
)
def chat_spelling(doc: Doc) -> Iterator[Edit]:
    for first in doc:
        # The tokenizer cuts gonna and gotta in two.
        last = first.nbor() if word_at(first, 1) in ("na", "ta") and not first.whitespace_ else first
        word = first.lower_ if last is first else first.lower_ + last.lower_
        if word not in _IN_FULL or is_hyphenated(first) or word_at(last, 1) in ('"', "mean", "means"):
            continue
        if full := _written_out(first, word, last):
            yield replace(through(first, last), full, f"{word} 是聊天时的写法，正式场合写 {full}")


_LINKERS = word_set("however therefore")
# With any of these, one clause may depend on the other, or be an aside.
_DEPENDING = WH_WORDS | word_set(
    """if as because since although though while after before until unless once whenever whatever that and but or so
    than not n't just only more sorry sure know think mean guess see say said tell told hope suppose believe admit bet
    swear promise thought heard"""
)
_FEWEST_WORDS = 5


def _is_plain_clause(words: list[Token]) -> bool:
    if len(words) < _FEWEST_WORDS or any(word.lower_ in _DEPENDING for word in words):
        return False
    verbs = [word for word in words if is_finite(word)]
    has_subject = words[0].lower_ in SUBJECT_PRONOUNS or words[0].tag_ == "PRP$"
    return has_subject and len(verbs) == 1 and verbs[0].i - words[0].i < 4


def _clause_before(comma: Token) -> list[Token]:
    """The words from the start of the sentence, or none if another mark comes between."""
    for word in reversed(comma.doc[max(comma.i - 20, 0) : comma.i]):
        if word.is_punct:
            break
        if opens_sentence(word):
            return list(comma.doc[word.i : comma.i])
    return []


@rule(
    "comma-splice",
    Severity.MINOR,
    confidence=0.5,
    wrong={
        "My sister works in a bank, she lives in a flat.": "My sister works in a bank. She lives in a flat.",
        "I like the flat, however, it is too small.": "I like the flat. However, it is too small.",
    },
    right=[
        "When I got home from work, I made a cup of tea.",
        "I came, I saw, I conquered.",
        "It's fine, I can wait.",
        "The flat, however, is too small.",
        "I can buy it, however much it costs.",
    ],
)
def comma_splice(doc: Doc) -> Iterator[Edit]:
    for comma in doc[:-2]:
        if comma.text != "," or not comma.whitespace_:
            continue
        first, second = _clause_before(comma), list(words_after(comma))
        if not first or not second or closing_mark(comma) != ".":
            continue
        if second[0].lower_ in _LINKERS:
            subject = word_at(second[0], 1 + (word_at(second[0], 1) == ","))
            is_splice = first[0].lower_ in SUBJECT_PRONOUNS and subject in SUBJECT_PRONOUNS
            is_splice = is_splice and (word_at(second[0], 1) == "," or second[0].lower_ == "therefore")
        else:
            is_whole = word_at(second[-1], 1) == "." and second[0].lower_ in NOMINATIVES
            is_splice = is_whole and _is_plain_clause(first) and _is_plain_clause(second)
        if is_splice:
            reason = f"{second[0].text} 开始了另一个完整的句子，两句之间不能只用逗号"
            yield replace(through(first[-1], second[0]), f"{first[-1].text}. {second[0].text.capitalize()}", reason)
