"""Articles, number and quantity."""

from spacy.tokens import Token

from coach.english.nominals import COUNTABLE, NATIONALITIES, POSSESSIVES, UNCOUNTABLE
from coach.english.parse import NOUN_TAGS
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


def _modifies_noun(word: Token) -> bool:
    return word.dep_ in ("det", "amod") and word.head.tag_ in NOUN_TAGS and word.head.i > word.i


@detects(
    "a-an",
    at="a an",
    uses=["I ate an apple.", "She goes to a university in Wuhan."],
    lacks=["I have a dog.", "I like apples."],
)
def by_sound(article: Token) -> bool:
    """Plain "a" before a consonant is what a learner writes without choosing."""
    return article.dep_ == "det" and (article.lower_ == "an" or word_at(article, 1).startswith(("u", "eu", "one")))


@detects(
    "missing-article",
    at="a an the",
    uses=["She is a teacher.", "I went to the park.", "I run in the morning."],
    lacks=["I like dogs.", "This is my book.", "Thanks a lot.", "By the way, hello."],
)
def article(word: Token) -> bool:
    return _modifies_noun(word) and word.head.tag_ == "NN" and word.head.lower_ not in _FORMULAS | {"way"}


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
    return _modifies_noun(word) and word.head.tag_ == "NN" and word.head.lower_ != "other"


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
    return _modifies_noun(word) and is_amount


@detects(
    "less-fewer",
    at="less fewer",
    uses=["I made fewer mistakes.", "I eat less sugar now."],
    lacks=["It is less expensive.", "I made few mistakes."],
)
def less_or_fewer(word: Token) -> bool:
    return _modifies_noun(word) and word.head.tag_ == ("NN" if word.lower_ == "less" else "NNS")


@detects(
    "this-these",
    at="these those",
    uses=["These shoes are new.", "I am busy these days."],
    lacks=["This is good.", "I like this song."],
)
def plural_demonstrative(word: Token) -> bool:
    return _modifies_noun(word)


@detects(
    "other-another",
    at="other another",
    uses=["I want another cup.", "I like helping other people."],
    lacks=["We help each other.", "On the other hand, it is cheap."],
)
def other(word: Token) -> bool:
    return _modifies_noun(word) and word.head.lower_ != "hand"


@detects(
    "determiner",
    at="some any every each all both no much many",
    uses=["I don't have any brothers.", "All students need a pen."],
    lacks=["That is all.", "No, thanks."],
)
def determiner(word: Token) -> bool:
    return _modifies_noun(word) or word.dep_ == "predet"


@detects(
    "most-almost",
    at="most almost",
    uses=["Most people like it.", "Most of my friends are married.", "Almost all my friends came."],
    lacks=["It is the most beautiful city.", "I almost fell.", "I like this one most."],
)
def most(word: Token) -> bool:
    if word.lower_ == "almost":
        return word_at(word, 1) in ("all", "every", "everyone", "everybody")
    return word_at(word, -1) != "the" and (word_at(word, 1) == "of" or _modifies_noun(word))


@detects(
    "determiner-order",
    at="all both",
    uses=["All my friends came.", "Both her parents are doctors."],
    lacks=["We all came.", "I sleep all day."],
)
def before_determiner(word: Token) -> bool:
    return word.dep_ in ("predet", "preconj", "det") and word_at(word, 1) in POSSESSIVES | {"the", "these", "those"}


@detects(
    "possessive",
    at="POS his her their our its",
    uses=["My sister's name is Lily.", "His name is Tom."],
    lacks=["She's a nurse.", "I saw her.", "My name is Lily.", "Let's go."],
)
def possessive(word: Token) -> bool:
    """Not "my" or "your", which come without thought."""
    owner = word.head if word.tag_ == "POS" else word
    return owner.dep_ == "poss"
