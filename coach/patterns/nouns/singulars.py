"""Finds a plural noun after a word that means one."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english.edits import Edit, replace
from coach.english.nominals import (
    COUNTABLE,
    PEOPLE,
    SELDOM_SINGLE,
    UNITS,
    head_after,
    is_hyphenated,
    is_plural,
    opens_sentence,
    renumber,
    singular_of,
)
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule

_SINGULAR_OPENERS = word_set("a an every each another one")
_AMOUNTS = UNITS | word_set("morning evening weekend little couple coupla dozen lot bit zillion")


@rule(
    "singular-noun",
    wrong={
        "Every students has a badge.": "Every student has a badge.",
        "I have a good friends.": "I have a good friend.",
        "I run every days.": "I run every day.",
        "He is a kind people.": "He is a kind person.",
    },
    right=[
        "I go there every two weeks.",
        "We need another ten minutes.",
        "She drives a sports car.",
        "They each have books.",
        "It is a means of transport.",
        "No one knows.",
        "I waited a good few hours.",
        "Each one costs five yuan.",
        "It takes one and a half hours.",
        "They are a proud people.",
        "im doing a masters in public health",
        "It is just one big special effects show.",
        "I for one love movies that surprise me.",
        "One wonders about the cost.",
        "She put on a coupla pounds.",
        "It is a blues in E.",
        "There is a good chance trains will be late.",
    ],
)
def singular_after_one(doc: Doc) -> Iterator[Edit]:
    for opener in doc:
        word = opener.lower_
        if word not in _SINGULAR_OPENERS or is_hyphenated(opener) or not (opener.is_lower or opens_sentence(opener)):
            continue
        noun = head_after(opener)
        if noun is None or not (singular := singular_of(noun.lower_)) or not _needs_singular(opener, noun, singular):
            continue
        if word in ("a", "an") and _is_meant_as_plural(opener, noun):
            rest = doc[opener.i + 1 : noun.i + 1].text
            yield replace(doc[opener.i : noun.i + 1], rest, f"{noun.text} 是复数，前面不能用 {word}")
        else:
            yield renumber(noun, singular, f"{word} 后面的 {noun.text} 要用单数 {singular}", plural=False)


def _needs_singular(opener: Token, noun: Token, singular: str) -> bool:
    between = [word.lower_ for word in noun.doc[opener.i + 1 : noun.i]]
    if _is_set_phrase(opener, noun, singular) or _counts_another_word(opener, noun, singular, between):
        return False
    if noun.lower_ == "people":
        is_said_of_one = any(word.lower_ in ("he", "she", "i") for word in noun.head.lefts) and noun.dep_ == "attr"
        return (opener.lower_ == "every" and not between) or is_said_of_one
    if opener.lower_ == "another" and not between and singular not in UNITS:
        return False  # "other colours" is the likelier meaning
    if opener.lower_ in ("one", "each", "another") and _is_pronoun(opener, noun, between):
        return False
    return singular in COUNTABLE or singular in PEOPLE or singular in UNITS or opener.head == noun


def _is_set_phrase(opener: Token, noun: Token, singular: str) -> bool:
    """One and a half hours; I for one love it; a thumbs up; a masters, which lacks only its apostrophe."""
    return (
        (word_at(opener, -1) == "and" and word_at(opener, 1) in ("half", "quarter"))
        or (word_at(opener, -1) == "for" and word_at(opener, -2) in ("i", "we"))
        or (word_at(noun, 1) in ("up", "down") and singular in ("thumb", "head"))
        or noun.lower_ in ("masters", "bachelors")
        or (singular in PEOPLE and tag_at(noun, 1) == "JJ")
    )


def _counts_another_word(opener: Token, noun: Token, singular: str, between: list[str]) -> bool:
    follows_noun = bool(between) and tag_at(noun, -1) == "NN"
    return (
        noun.dep_ == "compound"  # one special effects show
        or not _AMOUNTS.isdisjoint(between)  # every year tourists come; a dozen eggs
        or any(map(is_plural, noun.doc[opener.i : noun.i]))
        or (follows_noun and (noun.dep_ not in ("dobj", "attr", "pobj") or singular not in COUNTABLE))  # a dog barks
        or (follows_noun and tag_at(noun, 1) in ("MD", "VBP", "VBD"))  # a good chance trains will be late
    )


def _is_pronoun(opener: Token, noun: Token, between: list[str]) -> bool:
    """As in "no one knows", "they each have" and "one wonders"."""
    return (
        word_at(opener, -1) in ("no", "the", "this", "that", "which", "one", "than", "or", "to", "a")
        or opener.head != noun
        or tag_at(opener, -1) in ("PRP", "NNS", "JJ", "DT")
        or between == ["other"]
        or (opener.lower_ == "one" and not between and noun.lower_ in ("wonders", "hopes", "needs", "thinks"))
    )


def _is_meant_as_plural(article: Token, noun: Token) -> bool:
    return noun.lower_ in SELDOM_SINGLE or (
        word_at(article, -1) in ("are", "were", "'re") and word_at(article, -2) != "you"
    )
