"""Finds a country's name used for its adjective or language, and the other way round."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english.edits import Edit, replace
from coach.english.nominals import NATIONALITIES, ends_clause, is_hyphenated
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule

_ADJECTIVE_OF = {country.lower(): adjective for country, adjective in NATIONALITIES.items()}
_COUNTRY_OF = {adjective.lower(): country for country, adjective in NATIONALITIES.items()}
_NATIONAL_THINGS = word_set(
    """food people culture friend friends restaurant history movies songs girl boy man woman cuisine drama dramas
    company companies colleague colleagues"""
)
_LANGUAGE_COUNTRIES = word_set("china japan korea france germany italy spain russia england")


def _wants_adjective(country: Token) -> bool:
    before = word_at(country, -1)
    if word_at(country, 1) in _NATIONAL_THINGS:
        return (
            country.head == country.nbor() and country.nbor().is_lower and before not in ("in", "south", "north", "to")
        )
    if not (ends_clause(country) or tag_at(country, 1) in ("RB", "CC", "IN")):
        return False
    if before in ("am", "'m") or (before == "is" and word_at(country, -2) in ("he", "she")):
        return tag_at(country, 1) != "IN"
    return country.i > 0 and country.nbor(-1).lemma_ in ("speak", "learn") and country.lower_ in _LANGUAGE_COUNTRIES


def _wants_country(adjective: Token) -> bool:
    is_last = word_at(adjective, 1) in ("", ".", "!", "?", "last", "next", "for", "now", "with")
    if not is_last or adjective.i < 2:
        return False
    lead = (adjective.nbor(-2).lemma_, word_at(adjective, -1))
    if lead in (("go", "to"), ("be", "to"), ("be", "from"), ("come", "from")):
        # A lesson is gone to, and a word comes from a language.
        is_language = adjective.lower_ in (
            "english",
            "french",
            "spanish",
            "german",
            "chinese",
            "japanese",
            "greek",
            "italian",
        )
        return not is_language or (lead[1] == "from" and word_at(adjective, -3) in ("i", "he", "she", "we"))
    return lead in (("live", "in"), ("travel", "to"), ("bear", "in"), ("fly", "to"))


@rule(
    "word-class",
    wrong={
        "I love China food.": "I love Chinese food.",
        "Can you speak Japan?": "Can you speak Japanese?",
        "I am from Chinese.": "I am from China.",
        "She lives in American.": "She lives in America.",
    },
    right=["In China people drink tea.", "The word comes from French.", "I live in American housing.", "It is China."],
)
def country_or_adjective(doc: Doc) -> Iterator[Edit]:
    for word in doc:
        if (adjective := _ADJECTIVE_OF.get(word.lower_)) and not is_hyphenated(word) and _wants_adjective(word):
            yield replace(word, adjective, f"{word.text} 是地名，这里要用 {adjective}")
        elif (country := _COUNTRY_OF.get(word.lower_)) and _wants_country(word):
            yield replace(word, country, f"这里说的是地方，要用 {country}，不用 {word.text}")
