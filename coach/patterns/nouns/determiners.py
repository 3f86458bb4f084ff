"""Finds a misused "this", "that", "other", "most" or "almost" before a plural noun."""

from collections.abc import Iterator

from spacy.tokens import Doc

from coach.english.chat_phrases import may_own_next
from coach.english.edits import Edit, replace
from coach.english.grammar import base_of
from coach.english.nominals import (
    BE,
    COUNTABLE,
    PEOPLE,
    SELDOM_SINGLE,
    UNITS,
    ends_sentence,
    head_after,
    is_plural,
    opens_clause,
    opens_sentence,
    singular_of,
)
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule

_TAKE_NO_CLAUSE = word_set("buy sell want like love hate need use eat wear watch visit keep of about with for at")


@rule(
    "this-these",
    wrong={
        "This shoes are too tight.": "These shoes are too tight.",
        "I am busy this days.": "I am busy these days.",
        "This shoes was cheap.": "These shoes were cheap.",
    },
    right=[
        "This works well.",
        "I think that cats are cute.",
        "Is this people's choice?",
        "This sounds good.",
        "look at this guys!",
        "With this many books you will never finish.",
        "how do you pronounce this guys name?",
    ],
)
def this_with_plural(doc: Doc) -> Iterator[Edit]:
    for this in doc:
        if this.lower_ != "this" or (noun := head_after(this)) is None or not is_plural(noun):
            continue
        if word_at(this, 1) in ("many", "few") and noun.lower_ not in ("days", "years", "weeks", "months"):
            continue  # "with this many books"
        if noun.lower_ in ("guys", "folks") and word_at(noun, 1) in ("", ".", "!"):
            continue  # "look at this guys!"
        singular = singular_of(noun.lower_)
        if singular in PEOPLE and may_own_next(noun) and word_at(noun, 1) not in ("are", "were", "have", "like"):
            continue
        if any(word.pos_ == "NOUN" for word in doc[this.i + 1 : noun.i]) or word_at(this, -1) in BE:
            continue
        has_plural_verb = word_at(noun, 1) in ("are", "were", "have")
        has_plural_verb |= noun.lower_ in SELDOM_SINGLE and word_at(noun, 1) in ("is", "was", "look", "looks")
        is_object = this.head == noun and noun.dep_ in ("dobj", "pobj", "npadvmod") and not opens_clause(this)
        is_counted = singular in COUNTABLE or singular in PEOPLE or singular == "day"
        if (
            has_plural_verb
            or (is_object and is_counted and tag_at(noun, 1)[:2] != "NN")
            or (noun.lower_ == "days" and word_at(noun, 1) != "ago")
        ):
            yield replace(this, "these", f"{noun.text} 是复数，this 要改成 these")


@rule(
    "this-these",
    wrong={
        "I wanted to buy that things.": "I wanted to buy those things.",
        "Do you like that shoes?": "Do you like those shoes?",
        "That shoes are too small.": "Those shoes are too small.",
    },
    right=["I like that things are simple here.", "I know that cats bite.", "Do you like that guys?", "That helps."],
)
def that_with_plural(doc: Doc) -> Iterator[Edit]:
    """Finds "that" for "those" before a plural, only where "that" cannot open a clause."""
    for that in doc[:-1]:
        noun = that.nbor()
        if that.lower_ != "that" or not noun.is_lower or singular_of(noun.lower_) not in COUNTABLE - PEOPLE:
            continue
        is_object = base_of(word_at(that, -1)) in _TAKE_NO_CLAUSE and ends_sentence(noun) and noun.tag_ == "NNS"
        if is_object or (opens_sentence(that) and noun.lower_ in SELDOM_SINGLE and word_at(noun, 1) in BE):
            yield replace(that, "those", f"{noun.text} 是复数，that 要改成 those")


@rule(
    "other-another",
    wrong={
        "Do you have another colours?": "Do you have other colours?",
        "I like helping others people.": "I like helping other people.",
    },
    right=["I need another two days.", "We give one another gifts.", "She tells others stories."],
)
def other_with_plural(doc: Doc) -> Iterator[Edit]:
    for word in doc:
        if word.lower_ not in ("another", "others") or word_at(word, -1) == "one":
            continue
        noun = head_after(word)
        if noun is None or not is_plural(noun) or noun.i > word.i + 1 or singular_of(noun.lower_) in UNITS:
            continue
        if word.lower_ == "another" and word.head == noun:
            yield replace(word, "other", f"another 只接单数，复数 {noun.text} 前要用 other")
        elif word.lower_ == "others" and noun.lower_ in (
            "people",
            "things",
            "students",
            "countries",
            "places",
            "cities",
        ):
            yield replace(word, "other", f"others 后面不接名词，{noun.text} 前要用 other")


@rule(
    "most-almost",
    wrong={
        "Almost people here own a scooter.": "Most people here own a scooter.",
        "Most of students like it.": "Most students like it.",
        "Almost of my friends are married.": "Most of my friends are married.",
    },
    right=[
        "Almost all people agree.",
        "Most of the students like it.",
        "They are almost adults.",
        "Most of China is dry.",
    ],
)
def most_with_plural(doc: Doc) -> Iterator[Edit]:
    for word in doc[:-2]:
        after = word.nbor()
        if word.lower_ == "almost" and opens_clause(word):
            if after.lower_ == "of" or singular_of(after.lower_) in COUNTABLE | PEOPLE - UNITS:
                yield replace(word, "most", "almost 是“几乎”，表示“大多数”要用 most")
        elif word.lower_ in ("most", "many", "some", "all", "several") and after.lower_ == "of":
            noun = after.nbor()
            is_general = noun.is_lower and singular_of(noun.lower_) in COUNTABLE | PEOPLE and noun.dep_ == "pobj"
            if is_general and word_at(word, -1) not in ("the", "first", "at") and word_at(noun, 1) != "'s":
                yield replace(doc[word.i : word.i + 2], word.text, f"{word.lower_} 直接接 {noun.text}，中间不加 of")
