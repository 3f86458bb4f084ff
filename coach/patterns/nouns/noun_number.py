"""Finds a singular noun where the words before it demand a plural."""

import re
from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english.edits import Edit, replace
from coach.english.nominals import (
    BE,
    COUNTABLE,
    MASS,
    NUMBER_WORDS,
    PEOPLE,
    POSSESSIVES,
    ROUND_NUMBERS,
    UNITS,
    head_after,
    is_hyphenated,
    is_plural,
    opens_sentence,
    plural_of,
    renumber,
    singular_of,
    word_class,
)
from coach.english.words import can_be, tag_at, word_at, word_set
from coach.patterns.rule import rule

_MANY = word_set("many several few various numerous multiple both these those countless")
_AMOUNTS = word_set("lot lots plenty")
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
_ORDINALS = word_set("first second third fourth fifth sixth seventh eighth ninth")
_TRUE_COLLECTIVES = word_set("team company country staff family class group party crew place thing city")
_ALSO_AMOUNTS = word_set("egg banana pot")
_COUNTED_AFTER_MANY = word_class("counted-after-many")
_SERVED = word_set("coffee tea milk water beer wine juice coke chicken beef soup sugar cream cheese love gin rum")
_COUNT = re.compile(r"[2-9]|[1-9]\d{1,2}|\d{1,3}(,000)+|[1-9]\d*000")


def _counts(number: Token) -> bool:
    if not (number.lower_ in NUMBER_WORDS or _COUNT.fullmatch(number.text)) or not number.whitespace_:
        return False
    before = word_at(number, -1)
    if number.text == "2000" or (before in _LABELS and not opens_sentence(number)):
        return False
    if number.is_digit and (before == "the" or (before == "to" and word_at(number, -3) == "a")):
        return word_at(number, 1) in UNITS  # not "the 302 bus" or "a 9 to 5 job"
    if word_at(number, 1) in _ORDINALS and before == "the" and number.lower_.endswith("ty"):
        return False  # "the twenty first century"
    if before in ("a", "an", "this", "that", "every", "each"):
        return number.lower_ in ROUND_NUMBERS
    return tag_at(number, -1) not in ("NNP", "POS", "PRP$", "SYM") or number.lower_ in NUMBER_WORDS


def _needs_plural(opener: Token, noun: Token) -> bool:
    word = opener.lower_
    if noun.lower_ in _NOT_COUNTED and not (noun.lower_ in ("kind", "way") and word_at(noun, 1) in ("of", "to")):
        return False
    if any(map(is_plural, noun.doc[opener.i + 1 : noun.i])) or noun.lower_.endswith("osis"):
        return False
    is_count_noun = noun.lower_ in COUNTABLE or noun.lower_ in PEOPLE or noun.lower_ in UNITS
    if word in ("both", "these", "those"):
        joined = word_at(noun, 1) in ("and", "or", ",")
        is_pronoun = word == "both" and tag_at(opener, -1) in ("PRP", "NNS", "VBP", "VBD") and opener.dep_ != "det"
        return not joined and not is_pronoun and (is_count_noun or (opener.head == noun and noun.lower_ not in MASS))
    if word in _MANY:
        is_pronoun = opens_sentence(opener) and noun.i == opener.i + 1 and noun.dep_ not in ("nsubj", "nsubjpass")
        if is_pronoun and can_be(noun.lower_, "VERB"):
            return False  # "Many plan to leave"
        if noun.lower_ == "time":
            return (word_at(opener, -1) != "too" and noun.dep_ not in ("dobj", "attr")) or word in ("several", "few")
        return noun.lower_ not in MASS or noun.lower_ in _COUNTED_AFTER_MANY
    # "When I was 12 dad bought me a bike"
    is_age = word_at(opener, -1) in ("was", "at", "by") and tag_at(noun, 1) in ("VBD", "VBZ") and noun.lower_ in PEOPLE
    is_label = opener.is_digit and (tag_at(noun, 1) == "CD" or _is_route(opener, noun))
    if is_age or is_label or not _counts(opener) or _is_measure_before_noun(opener, noun):
        return False
    return is_count_noun or (opener.head == noun and opener.lower_ in NUMBER_WORDS and noun.lower_ not in _SERVED)


def _is_route(number: Token, noun: Token) -> bool:
    """As in "the northbound 6 train"."""
    return noun.lower_ in ("bus", "train", "flight") and word_at(number, -2) == "the"


def _is_measure_before_noun(number: Token, noun: Token) -> bool:
    """As in "a ten minute walk", "my five year old" and "six foot two"."""
    after = word_at(noun, 1)
    if noun.lower_ == "foot" and (after == "tall" or tag_at(noun, 1) == "CD" or word_at(number, -1) in BE):
        return True
    if noun.lower_ in UNITS and after in ("old", "olds", "long"):
        return (
            tag_at(number, -1) in ("DT", "PRP$", "JJ", "JJS", "POS") or after == "olds" or tag_at(noun, 2)[:2] == "NN"
        )
    if noun.i == number.i + 1:
        return noun.lower_ in UNITS and tag_at(noun, 1) in ("JJ", "VBG") and tag_at(noun, 2)[:2] == "NN"
    between = noun.doc[number.i + 1 : noun.i]
    return any(word.lower_ in UNITS or word.pos_ == "NOUN" for word in between) and (
        word_at(number, 1) in UNITS
        or word_at(number, 1) in ("percent", "yuan")
        or number.is_digit
        or tag_at(number, -1) in ("DT", "PRP$", "JJ", "CD")
    )


@rule(
    "plural-noun",
    wrong={
        "I have two brother.": "I have two brothers.",
        "how many egg do we need": "how many eggs do we need",
        "Give me a few minute.": "Give me a few minutes.",
        "I have been there three time.": "I have been there three times.",
        "She is 20 year old.": "She is 20 years old.",
        "Many student is late.": "Many students are late.",
        "I bought these old book in Xi'an.": "I bought these old books in Xi'an.",
        "I ate two apple <3": "I ate two apples <3",
        "I ate two apple xD": "I ate two apples xD",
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
        "When I was 12 dad bought me a bike",
        "He's 6 foot.",
        "can we do some more of these next time",
        "i am reading three body problem",
        "We live in the twenty first century.",
        "My aunt has multiple sclerosis.",
        "Where is the northbound 6 train?",
        "We'll have two gin and tonics.",
        "Ask the nearest 7 year old.",
    ],
)
def plural_after_quantity(doc: Doc) -> Iterator[Edit]:
    for opener in doc:
        if not (opener.lower_ in _MANY or opener.like_num or opener.lower_ == "dozen") or is_hyphenated(opener):
            continue
        noun = head_after(opener.nbor() if word_at(opener, 1) == "more" else opener)
        if noun is not None and (plural := plural_of(noun.lower_)) and _needs_plural(opener, noun):
            yield renumber(noun, plural, f"{opener.lower_} 后面的 {noun.text} 要用复数 {plural}", plural=True)


@rule(
    "plural-noun",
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
        if noun is not None and lead == "one of" and word_at(noun, -1) in PEOPLE and _is_verb(noun):
            noun = noun.nbor(-1)
        if noun is None or not (plural := plural_of(noun.lower_)) or word_at(noun, 1) in ("and", "or"):
            continue
        is_ranked = any(word.tag_ in ("JJS", "RBS") or word.lower_[:5] == "favor" for word in doc[opener.i : noun.i])
        if is_ranked and lead == "one of":
            is_sure = noun.lower_ not in MASS or noun.lower_ in _COUNTED_AFTER_MANY or noun.lower_ in UNITS
        elif lead.split()[0] in ("all", "most", "some"):
            is_sure = noun.lower_ in PEOPLE
        else:
            is_sure = (noun.lower_ in COUNTABLE or noun.lower_ in PEOPLE) and noun.lower_ not in MASS
            is_sure = is_sure or (lead == "one of" and noun.lower_ in _COUNTED_AFTER_MANY)
            is_sure = is_sure and noun.lower_ not in (_ALSO_AMOUNTS if opener.lower_ == "of" else _TRUE_COLLECTIVES)
        if is_sure or (lead == "couple of" and noun.lower_ in UNITS):
            yield replace(noun, plural, f"{lead} 后面的 {noun.text} 要用复数 {plural}")


def _is_verb(word: Token) -> bool:
    """The parser reads "my roommate snores" as one noun phrase."""
    singular = singular_of(word.lower_)
    has_no_other_verb = word.head.head.dep_ == "ROOT" and word.head.head.like_num
    return has_no_other_verb and can_be(word.lower_, "VERB") and singular is not None and singular not in PEOPLE


def _group_lead(opener: Token) -> str | None:
    """The words that make a phrase plural, where `opener` is the last word before its adjectives."""
    before, earlier = word_at(opener, -1), word_at(opener, -2)
    if opener.lower_ == "of":
        return f"{before} of" if before in _AMOUNTS or before in _GROUPS else None
    if opener.lower_ not in POSSESSIVES and opener.lower_ != "the":
        return None
    if before == "all" and opener.dep_ != "dobj" and opener.nbor(-1).dep_ in ("predet", "det"):
        return "all"
    if before != "of" or (earlier == "one" and tag_at(opener, -3) in ("DT", "JJ")):
        return None
    if earlier in _PARTITIVES or earlier in ("all", "most", "some"):
        return None if tag_at(opener, -3) == "NN" and earlier in NUMBER_WORDS else f"{earlier} of"
    return None
