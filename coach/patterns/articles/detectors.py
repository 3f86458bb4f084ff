"""Detects right uses of the articles."""

from spacy.tokens import Token

from coach.english.nominals import NATIONALITIES
from coach.english.parse import modifies_noun
from coach.english.words import word_at, word_set
from coach.patterns.detector import detects

_ALWAYS_THE = word_set("same first second third only sun moon world internet")
_FORMULAS = word_set("lot bit little few")
_COUNTRIES = frozenset(name.lower() for name in NATIONALITIES)
_BARE_AFTER = {
    "have": word_set("breakfast lunch dinner"),
    "eat": word_set("breakfast lunch dinner"),
    "play": word_set("basketball football soccer tennis badminton volleyball chess golf"),
    "by": word_set("bus car train bike plane subway taxi metro"),
    "to": word_set("school work bed"),
}


@detects(
    "a-an",
    at="a an",
    uses=["I ate an apple.", "She goes to a university in Wuhan."],
    lacks=["I have a dog.", "I like apples."],
)
def by_sound(article: Token) -> bool:
    """Detects "an", or "a" before u-, eu- or "one". Before a consonant, a learner writes "a" without choosing."""
    return article.dep_ == "det" and (article.lower_ == "an" or word_at(article, 1).startswith(("u", "eu", "one")))


@detects(
    "missing-article",
    at="a an the",
    uses=["She is a teacher.", "I went to the park.", "I run in the morning."],
    lacks=["I like dogs.", "This is my book.", "Thanks a lot.", "By the way, hello."],
)
def article(word: Token) -> bool:
    return modifies_noun(word) and word.head.tag_ == "NN" and word.head.lower_ not in _FORMULAS | {"way"}


@detects(
    "wrong-article",
    at="the",
    uses=["She is the tallest girl here.", "We are the same age."],
    lacks=["I went to the park.", "She is a tall girl."],
)
def only_the(the: Token) -> bool:
    return word_at(the, 1) in _ALWAYS_THE or (the.i + 1 < len(the.doc) and the.nbor().tag_ in ("JJS", "RBS"))


@detects(
    "extra-article",
    at=":dobj :pobj",
    uses=["I have breakfast at seven.", "We play basketball.", "I go by bus.", "I live in China."],
    lacks=["I had a big breakfast.", "I took the bus.", "I like Tom."],
)
def rightly_bare(noun: Token) -> bool:
    is_bare = noun.lower_ in _BARE_AFTER.get(noun.head.lemma_, ()) or noun.lower_ in _COUNTRIES
    return is_bare and noun.n_lefts == 0
