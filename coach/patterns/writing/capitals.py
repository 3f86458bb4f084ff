"""Finds "I" and names in lower case. The capital that opens a sentence is never asked for."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english.edits import Edit
from coach.english.grammar import MONTHS, WEEKDAYS
from coach.english.nominals import NATIONALITIES, is_hyphenated, opens_sentence, word_class
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule
from domain.findings import Severity

_NAMES = (
    {name.lower() for pair in NATIONALITIES.items() for name in pair}
    | word_class("bare", "places.txt")
    | word_set("mandarin cantonese arabic americans canadians australians germans italians europeans christmas")
    | WEEKDAYS
    | {f"{day}s" for day in WEEKDAYS}
    | MONTHS
)
_ALSO_COMMON_WORDS = word_set("may march august china mandarin")
_BEFORE_A_NAME = word_set("in from to since until visit visited speak learn learning study studying")
_NOT_NATIONAL = word_set("fries fry toast press doors door braid sprouts nut nuts")
_BEFORE_A_NUMERAL = word_set("part type letter variable index chapter phase class level an the for")


def _capitalised(word: Token, reason: str) -> Edit:
    return Edit(word.idx, word.idx + len(word), word.text.capitalize(), reason)


def _is_pronoun(word: Token) -> bool:
    is_symbol = word_at(word, 1) in (")", "=", "+", "<", ">", "]", '"') or word_at(word, -1) in ("[", "=")
    is_named = word_at(word, -1) in _BEFORE_A_NUMERAL and not tag_at(word, 1).startswith(("VB", "MD"))
    return word.text == "i" and not (is_symbol or is_named or is_hyphenated(word))


def _opens(word: Token) -> bool:
    """After an emoji or an ellipsis too, a new sentence may have begun."""
    before = word_at(word, -1)
    return opens_sentence(word) or not (before[-1:].isalnum() or before in (",", ";")) or not before.isascii()


@rule(
    "capital-i",
    Severity.MINOR,
    confidence=0.5,
    wrong={"Yes, i like it.": "Yes, I like it.", "i think i'm late": "I think I'm late"},
    right=["i like it", "It rained. i stayed home.", "Dot the i and cross the t.", "so tired 😴 i need a nap"],
)
def lower_case_i(doc: Doc) -> Iterator[Edit]:
    pronouns = [word for word in doc if _is_pronoun(word)]
    # One that opens a sentence is no fault by itself, but must not be left in a correction that mends the others.
    if not all(_opens(word) for word in pronouns):
        yield from (_capitalised(word, "表示“我”的 I 在任何位置都要大写") for word in pronouns)


def _is_name(word: Token) -> bool:
    if word.text not in _ALSO_COMMON_WORDS:
        return word_at(word, 1) not in _NOT_NATIONAL
    is_alone = not tag_at(word, 1).startswith(("NN", "VB")) and word.pos_ not in ("VERB", "AUX")
    return word_at(word, -1) in _BEFORE_A_NAME and is_alone and (word.text, word_at(word, -1)) != ("march", "to")


@rule(
    "capital-name",
    Severity.MINOR,
    confidence=0.5,
    wrong={
        "I am learning english.": "I am learning English.",
        "See you on monday.": "See you on Monday.",
        "We went to japan in may.": "We went to Japan in May.",
        "I live in china.": "I live in China.",
    },
    right=["english is fun", "You may go.", "They began to march.", "The cup is made of china.", "I ate french fries."],
)
def lower_case_name(doc: Doc) -> Iterator[Edit]:
    for word in doc:
        if word.text in _NAMES and not _opens(word) and _is_name(word):
            yield _capitalised(word, f"{word.text.capitalize()} 是专有名词，首字母要大写")
