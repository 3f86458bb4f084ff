"""Detects right uses of number, quantity and possession."""

from spacy.tokens import Token

from coach.english.nominals import COUNTABLE, UNCOUNTABLE
from coach.english.parse import modifies_noun
from coach.english.words import word_at
from coach.patterns.detector import detects


@detects(
    "plural-noun",
    at="NNS",
    uses=["I have two brothers.", "I like dogs.", "There are many shops here."],
    lacks=["I have a brother.", "Thanks!", "I like the news.", "People are kind."],
)
def plural(noun: Token) -> bool:
    is_counted = any(below.dep_ == "nummod" or below.lower_ in ("many", "several", "few") for below in noun.lefts)
    return noun.lower_.endswith("s") and noun.lower_ != noun.lemma_ and (is_counted or noun.lemma_ in COUNTABLE)


@detects(
    "singular-noun",
    at="every each another hundred thousand million",
    uses=["Every student has a desk.", "It costs three hundred yuan."],
    lacks=["Hundreds of people came.", "I have a desk.", "We help each other."],
)
def singular(word: Token) -> bool:
    if word.like_num:
        return word.i > 0 and word.nbor(-1).like_num and word_at(word, -1) not in ("one", "1")
    return modifies_noun(word) and word.head.tag_ == "NN" and word.head.lower_ != "other"


@detects(
    "irregular-plural",
    at="children people men women feet teeth mice geese knives wives leaves shelves",
    uses=["They have three children.", "I brush my teeth."],
    lacks=["They have a child.", "He leaves at six."],
)
def irregular_plural(noun: Token) -> bool:
    return noun.tag_ == "NNS"


@detects(
    "uncountable",
    at=" ".join(UNCOUNTABLE),
    uses=["I need some advice.", "We have too much homework."],
    lacks=["I need a pen.", "I stopped at the traffic lights."],
)
def uncountable(noun: Token) -> bool:
    return noun.tag_ == "NN" and noun.dep_ != "compound"


@detects(
    "much-many",
    at="much many few little",
    uses=["I don't have much time.", "There are too many cars.", "I have a few friends."],
    lacks=["Thank you very much.", "I have a little sister.", "It is much better."],
)
def quantity(word: Token) -> bool:
    is_amount = word.lower_ != "little" or word.head.lower_ in UNCOUNTABLE | {"time", "water", "sugar", "salt", "milk"}
    return modifies_noun(word) and is_amount


@detects(
    "less-fewer",
    at="less fewer",
    uses=["I made fewer mistakes.", "I eat less sugar now."],
    lacks=["It is less expensive.", "I made few mistakes."],
)
def less_or_fewer(word: Token) -> bool:
    return modifies_noun(word) and word.head.tag_ == ("NN" if word.lower_ == "less" else "NNS")


@detects(
    "this-these",
    at="these those",
    uses=["These shoes are new.", "I am busy these days."],
    lacks=["This is good.", "I like this song."],
)
def plural_demonstrative(word: Token) -> bool:
    return modifies_noun(word)


@detects(
    "other-another",
    at="other another",
    uses=["I want another cup.", "I like helping other people."],
    lacks=["We help each other.", "On the other hand, it is cheap."],
)
def other(word: Token) -> bool:
    return modifies_noun(word) and word.head.lower_ != "hand"


@detects(
    "determiner",
    at="some any every each all both no much many",
    uses=["I don't have any brothers.", "All students need a pen."],
    lacks=["That is all.", "No, thanks."],
)
def determiner(word: Token) -> bool:
    return modifies_noun(word) or word.dep_ == "predet"


@detects(
    "most-almost",
    at="most almost",
    uses=["Most people like it.", "Most of my friends are married.", "Almost all my friends came."],
    lacks=["It is the most beautiful city.", "I almost fell.", "I like this one most."],
)
def most(word: Token) -> bool:
    if word.lower_ == "almost":
        return word_at(word, 1) in ("all", "every", "everyone", "everybody")
    return word_at(word, -1) != "the" and (word_at(word, 1) == "of" or modifies_noun(word))


@detects(
    "possessive",
    at="POS his her their our its",
    uses=["My sister's name is Lily.", "His name is Tom."],
    lacks=["She's a nurse.", "I saw her.", "My name is Lily.", "Let's go."],
)
def possessive(word: Token) -> bool:
    """Detects a possessive, other than "my" or "your", which come without thought."""
    owner = word.head if word.tag_ == "POS" else word
    return owner.dep_ == "poss"
