"""Finds one word typed as two. Mandarin puts no space between words, so where one ends has to be learnt."""

from collections.abc import Callable, Iterator

from spacy.tokens import Doc, Token

from coach.english.edits import Edit, replace
from coach.english.grammar import NOMINATIVES
from coach.english.nominals import POSSESSIVES, is_hyphenated, opens_sentence, word_class
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule
from domain.findings import Severity

_NOUNS, _PRONOUNS, _OTHERS = (word_class(title, "split_words.txt") for title in ("nouns", "pronouns", "others"))
_FIRST_HALVES = frozenset(word.partition("-")[0] for word in _NOUNS | _PRONOUNS | _OTHERS)
_BEFORE_A_NOUN = POSSESSIVES | word_set("a an the of much no some do did have had eat ate for")
_ALSO_A_PHRASE = word_set("break-fast home-work back-pack house-work pass-word play-ground")


@rule(
    "spelling",
    confidence=0.96,
    wrong={
        "I made it by my self.": "I made it by myself.",
        "Some times I go running.": "Sometimes I go running.",
        "I want to buy some thing for her.": "I want to buy something for her.",
        "I can't find it any where.": "I can't find it anywhere.",
        "I left with out my phone.": "I left without my phone.",
        "People eat better now a days.": "People eat better nowadays.",
    },
    right=[
        "It hurt my self esteem.",
        "It was good for my self-control.",
        "I bought some body lotion.",
        "Some times are better than others.",
        "It is busy at some times of the day.",
        "We are stuck with out of date tools.",
        "Every body is different.",
        "Are there any where you live?",
    ],
)
def split_function_word(doc: Doc) -> Iterator[Edit]:
    return _joined(doc, _is_one_function_word)


# Fluent writers differ over compounds, as they do over two nouns typed as one.
@rule(
    "spelling",
    Severity.MINOR,
    confidence=0.96,
    wrong={
        "My class mates are friendly.": "My classmates are friendly.",
        "I have a lot of home work.": "I have a lot of homework.",
        "We had break fast together.": "We had breakfast together.",
        "Basket ball is my favourite sport.": "Basketball is my favourite sport.",
    },
    right=[
        "People who stay at home work longer.",
        "Cheap toys break fast.",
        "When will this week end?",
        "I met the Grand Master.",
        "Come back pack your bag and go.",
    ],
)
def split_noun(doc: Doc) -> Iterator[Edit]:
    return _joined(doc, _is_one_noun)


def _joined(doc: Doc, is_one_word: Callable[[str, Token, Token], bool]) -> Iterator[Edit]:
    for first in doc:
        if first.lower_ not in _FIRST_HALVES or not (first.is_lower or opens_sentence(first)):
            continue
        words = doc[first.i : first.i + (3 if first.lower_ == "now" else 2)]
        key, last = "-".join(word.lower_ for word in words), words[-1]
        if last.is_lower and not is_hyphenated(first) and not is_hyphenated(last) and is_one_word(key, first, last):
            joined = key.replace("-", "")
            yield replace(words, joined, f"{joined} 是一个词，中间不加空格")


def _is_one_function_word(key: str, first: Token, last: Token) -> bool:
    if key == "some-times":
        return tag_at(first, -1) != "IN" and (word_at(last, 1) in NOMINATIVES or word_at(first, -1) in NOMINATIVES)
    if key in _PRONOUNS:
        is_literal = last.lower_ == "body" and word_at(last, 1) in ("is", "has", "needs") and key != "no-body"
        return not is_literal and tag_at(last, 1) not in ("NN", "NNS", "VBG", "VBN") and word_at(last, 1) != "of"
    opens_clause = key in ("any-where", "some-where") and tag_at(last, 1) == "PRP"
    return key in _OTHERS and not opens_clause and (key != "with-out" or word_at(last, 1) != "of")


def _is_one_noun(key: str, first: Token, last: Token) -> bool:
    if key == "week-end" and word_at(first, -2) in ("will", "does", "did"):
        return False
    if key in _ALSO_A_PHRASE:
        return word_at(first, -1) in _BEFORE_A_NOUN
    return (key in _NOUNS or key.removesuffix("s") in _NOUNS - _ALSO_A_PHRASE) and not last.tag_.startswith("VB")
