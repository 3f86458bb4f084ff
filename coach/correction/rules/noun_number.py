"""Singular or plural, as the word before the noun demands."""

import re
from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.correction.rules.base import Edit, replace, rule
from coach.correction.rules.nominals import (
    COUNTABLE,
    MASS,
    NUMBER_WORDS,
    PEOPLE,
    POSSESSIVES,
    UNITS,
    agreeing_verb,
    can_be,
    head_after,
    is_hyphenated,
    is_plural,
    opens_sentence,
    plural_of,
    singular_of,
    tag_at,
    word_at,
    word_set,
)
from domain.findings import Category

_MANY = word_set("many several few various numerous multiple both these those countless")
_AMOUNTS = word_set("lot lots plenty kinds types sorts")
_GROUPS = word_set("couple hundreds thousands millions dozens pair group")
_PARTITIVES = word_set("one each both many several neither either few") | NUMBER_WORDS
# A number after one of these names a thing rather than counts: "the number 5 bus".
_LABELS = word_set(
    """number no line room grade class level page chapter unit lesson size gate exit floor platform route bus version
    type step part day week year top age aged band iphone windows terminal building question at # $ ¥ £ € : / - ."""
)
_NOT_COUNTED = word_set(
    """morning afternoon evening noon midnight sharp past plus minus half one third quarter total max right left
    kind sort other more way back home overtime"""
)
_SINGULAR_OPENERS = word_set("a an every each another one")
_MEASURES = word_set("hundred thousand million billion dozen")
_TRUE_COLLECTIVES = word_set("team company country staff family class group party crew place thing city")
_COUNT = re.compile(r"[2-9]|[1-9]\d{1,2}|\d{1,3}(,000)+|[1-9]\d*000")


def _counts(number: Token) -> bool:
    if not (number.lower_ in NUMBER_WORDS or _COUNT.fullmatch(number.text)) or not number.whitespace_:
        return False
    before = word_at(number, -1)
    if number.text == "2000" or (before in _LABELS and not opens_sentence(number)):
        return False
    if before in ("a", "an", "this", "that", "every", "each"):
        return number.lower_ in _MEASURES
    return tag_at(number, -1) not in ("NNP", "POS", "PRP$", "SYM") or number.lower_ in NUMBER_WORDS


def _needs_plural(opener: Token, noun: Token) -> bool:
    word = opener.lower_
    if noun.lower_ in _NOT_COUNTED and not (noun.lower_ in ("kind", "way") and word_at(noun, 1) in ("of", "to")):
        return False
    is_count_noun = noun.lower_ in COUNTABLE or noun.lower_ in PEOPLE or noun.lower_ in UNITS
    if word in ("both", "these", "those"):
        joined = word_at(noun, 1) in ("and", "or", ",")
        is_pronoun = word == "both" and tag_at(opener, -1) in ("PRP", "NNS", "VBP", "VBD") and opener.dep_ != "det"
        return not joined and not is_pronoun and (is_count_noun or (opener.head == noun and noun.lower_ not in MASS))
    if word in _MANY:
        if noun.lower_ == "time":
            return (word_at(opener, -1) != "too" and noun.dep_ not in ("dobj", "attr")) or word in ("several", "few")
        return noun.lower_ not in MASS or noun.lower_ in COUNTED_AFTER_MANY
    if not _counts(opener) or _is_measure_before_noun(opener, noun):
        return False
    return is_count_noun or (opener.head == noun and opener.lower_ in NUMBER_WORDS and noun.lower_ not in _SERVED)


# With "many", these mass nouns are meant as things to count.
COUNTED_AFTER_MANY = word_set(
    """room language difference difficulty choice opportunity chance change skill activity sport color colour detail
    reason film email cake business culture memory thought risk style battery conversation disease rock"""
)
_SERVED = word_set("coffee tea milk water beer wine juice coke chicken beef soup sugar cream cheese love")


def _is_measure_before_noun(number: Token, noun: Token) -> bool:
    """As in "a ten minute walk", "my five year old" and "six foot two"."""
    after = word_at(noun, 1)
    if noun.lower_ == "foot" and (after == "tall" or tag_at(noun, 1) == "CD"):
        return True
    if noun.lower_ in UNITS and after in ("old", "olds", "long"):
        return tag_at(number, -1) in ("DT", "PRP$", "JJ", "POS") or after == "olds" or tag_at(noun, 2)[:2] == "NN"
    if noun.i == number.i + 1:
        return noun.lower_ in UNITS and tag_at(noun, 1) in ("JJ", "VBG") and tag_at(noun, 2)[:2] == "NN"
    between = noun.doc[number.i + 1 : noun.i]
    return any(word.lower_ in UNITS or word.pos_ == "NOUN" for word in between) and (
        word_at(number, 1) in UNITS
        or word_at(number, 1) in ("percent", "yuan")
        or number.is_digit
        or tag_at(number, -1) in ("DT", "PRP$", "JJ", "CD")
    )


def _renumber(noun: Token, form: str, reason: str, *, plural: bool) -> Edit:
    """The noun in its new number, and with it a verb that follows at once."""
    if noun.dep_ in ("nsubj", "nsubjpass") and noun.i + 1 < len(noun.doc):
        verb = noun.nbor()
        if noun.head in (verb, verb.head) and (agreed := agreeing_verb(verb, plural=plural)):
            return replace(noun.doc[noun.i : noun.i + 2], f"{form} {agreed}", f"{reason}，动词随之用 {agreed}")
    return replace(noun, form, reason)


@rule(
    "plural-noun",
    Category.GRAMMAR,
    wrong={
        "I have two brother.": "I have two brothers.",
        "how many egg do we need": "how many eggs do we need",
        "Give me a few minute.": "Give me a few minutes.",
        "I have been there three time.": "I have been there three times.",
        "She is 20 year old.": "She is 20 years old.",
        "Many student is late.": "Many students are late.",
        "I bought these old book in Xi'an.": "I bought these old books in Xi'an.",
    },
    right=[
        "It is a ten minute walk.",
        "Take the number 5 bus.",
        "It costs 20 yuan.",
        "We saw three sheep and two bus drivers.",
        "Both mother and child are well.",
        "My five year old loves it.",
        "I loved the 2008 opening ceremony.",
        "Many a student has tried.",
        "We booked two five-star hotels.",
    ],
)
def plural_after_quantity(doc: Doc) -> Iterator[Edit]:
    for opener in doc:
        if not (opener.lower_ in _MANY or opener.like_num or opener.lower_ == "dozen") or is_hyphenated(opener):
            continue
        noun = head_after(opener.nbor() if word_at(opener, 1) == "more" else opener)
        if noun is not None and (plural := plural_of(noun.lower_)) and _needs_plural(opener, noun):
            yield _renumber(noun, plural, f"{opener.lower_} 后面的 {noun.text} 要用复数 {plural}", plural=True)


@rule(
    "plural-noun",
    Category.GRAMMAR,
    wrong={
        "One of my roommate snores.": "One of my roommates snores.",
        "It is one of the oldest temple in China.": "It is one of the oldest temples in China.",
        "I have a lot of friend here.": "I have a lot of friends here.",
        "I met all my friend there.": "I met all my friends there.",
    },
    right=[
        "He is one of the family.",
        "We have a lot of time.",
        "She is one of the team.",
        "I read most of the book.",
        "One of my friend's dogs is ill.",
        "I like this photo and the one of my sister.",
        "I spent all my money.",
    ],
)
def plural_in_a_group(doc: Doc) -> Iterator[Edit]:
    for opener in doc[1:]:
        if not (lead := _group_lead(opener)):
            continue
        noun = head_after(opener.nbor() if word_at(opener, 1) == "most" else opener)
        if noun is not None and word_at(noun, -1) in PEOPLE and noun.head.head.dep_ == "ROOT" and _is_verb(noun):
            noun = noun.nbor(-1)
        if noun is None or not (plural := plural_of(noun.lower_)) or word_at(noun, 1) in ("and", "or"):
            continue
        is_ranked = any(word.tag_ in ("JJS", "RBS") or word.lower_[:5] == "favor" for word in doc[opener.i : noun.i])
        if is_ranked and lead == "one of":
            is_sure = noun.lower_ not in MASS or noun.lower_ in COUNTED_AFTER_MANY or noun.lower_ in UNITS
        elif lead.split()[0] in ("all", "most", "some"):
            is_sure = noun.lower_ in PEOPLE
        else:
            is_sure = (noun.lower_ in COUNTABLE or noun.lower_ in PEOPLE) and noun.lower_ not in MASS
            is_sure = is_sure and (opener.lower_ == "of" or noun.lower_ not in _TRUE_COLLECTIVES)
        if is_sure or (lead == "couple of" and noun.lower_ in UNITS):
            yield replace(noun, plural, f"{lead} 后面的 {noun.text} 要用复数 {plural}")


def _is_verb(word: Token) -> bool:
    """The parser reads "my roommate snores" as one noun phrase."""
    singular = singular_of(word.lower_)
    return singular is not None and can_be(word.lower_, "VERB") and singular not in COUNTABLE | PEOPLE


def _group_lead(opener: Token) -> str | None:
    """The words that make a phrase plural, where `opener` is the last word before its adjectives."""
    before, earlier = word_at(opener, -1), word_at(opener, -2)
    if opener.lower_ == "of":
        return f"{before} of" if before in _AMOUNTS - {"kinds", "types", "sorts"} or before in _GROUPS else None
    if opener.lower_ not in POSSESSIVES and opener.lower_ != "the":
        return None
    if before == "all" and opener.dep_ != "dobj" and opener.nbor(-1).dep_ in ("predet", "det"):
        return "all"
    if before != "of" or (earlier == "one" and tag_at(opener, -3) in ("DT", "JJ")):
        return None
    if earlier in _PARTITIVES or earlier in ("all", "most", "some"):
        return None if tag_at(opener, -3) == "NN" and earlier in NUMBER_WORDS else f"{earlier} of"
    return None


@rule(
    "singular-noun",
    Category.GRAMMAR,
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
        "They are a proud people.",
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
            yield _renumber(noun, singular, f"{word} 后面的 {noun.text} 要用单数 {singular}", plural=False)


def _needs_singular(opener: Token, noun: Token, singular: str) -> bool:
    between = [word.lower_ for word in noun.doc[opener.i + 1 : noun.i]]
    if {"couple", "dozen", "lot", "bit", "zillion"} & set(between) or any(map(is_plural, noun.doc[opener.i : noun.i])):
        return False
    if noun.lower_ == "people":
        return opener.lower_ == "every" or any(word.lower_ in ("he", "she", "i") for word in noun.head.lefts)
    # "a dog barks": the last word may be the verb.
    if (
        between
        and tag_at(noun, -1) == "NN"
        and (noun.dep_ not in ("dobj", "attr", "pobj") or singular not in COUNTABLE)
    ):
        return False
    if opener.lower_ in ("one", "each", "another"):
        is_pronoun = word_at(opener, -1) in ("no", "the", "this", "that", "which", "one", "than", "or", "to", "a")
        if (
            is_pronoun
            or opener.head != noun
            or tag_at(opener, -1) in ("PRP", "NNS", "JJ", "DT")
            or between == ["other"]
        ):
            return False
    return singular in COUNTABLE or singular in PEOPLE or singular in UNITS or opener.head == noun


def _is_meant_as_plural(article: Token, noun: Token) -> bool:
    in_pairs = word_set("shoes socks boots gloves sneakers chopsticks headphones earphones noodles dumplings eyes")
    return noun.lower_ in in_pairs or (word_at(article, -1) in ("are", "were", "'re") and word_at(article, -2) != "you")
