"""Finds a countable noun that is meant in general and lacks its plural. Mandarin says 我喜欢狗 with the bare noun."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english.bare_nouns import bare_nouns
from coach.english.edits import Edit, replace
from coach.english.nominals import COUNTABLE, MASS, POSSESSIVES, head_after, opens_clause, plural_of
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule

_KINDS = word_set("kind type sort")
# "some guy", "some book about bees": one, but it does not matter which.
_VAGUE = word_set("guy kid girl boy person woman stranger place thing app company website village idea day")
_SERVED_IN_PART = word_set("egg banana")


@rule(
    "plural-noun",
    confidence=0.8,
    wrong={
        "I like dog.": "I like dogs.",
        "She loves reading book.": "She loves reading books.",
        "We are good friend.": "We are good friends.",
        "It is hard to make friend here.": "It is hard to make friends here.",
        "I often read book.": "I often read books.",
        "We can talk about movie.": "We can talk about movies.",
        "We ate dumpling.": "We ate dumplings.",
        "I am afraid of snake.": "I am afraid of snakes.",
        "I like reading books and watching movie.": "I like reading books and watching movies.",
    },
    right=[
        "I like chicken.",
        "I love reading.",
        "I enjoy good company.",
        "We are family.",
        "I like apple juice.",
        "I prefer bus over subway.",
        "I don't like egg.",
    ],
)
def generic_plural(doc: Doc) -> Iterator[Edit]:
    for bare in bare_nouns(doc):
        if bare.is_general and (plural := plural_of(bare.noun.lower_)):
            why = "主语是复数" if bare.has_plural_subject else "这里不是特指某一个"
            yield replace(bare.noun, plural, f"{why}，{bare.noun.text} 要用复数 {plural}")


@rule(
    "plural-noun",
    confidence=0.85,
    wrong={
        "I bought some apple.": "I bought some apples.",
        "I like all kind of music.": "I like all kinds of music.",
        "All student must attend.": "All students must attend.",
        "She has been to more country than me.": "She has been to more countries than me.",
        "Some student are lazy.": "Some students are lazy.",
    },
    right=[
        "I read it in some book.",
        "He quoted some book about bees.",
        "They are all kind of tired.",
        "It is a different kind of job.",
        "We all book early.",
        "I saw some video on Douyin.",
        "I met some friend of his.",
    ],
)
def plural_after_some(doc: Doc) -> Iterator[Edit]:
    for opener in doc:
        if opener.lower_ not in ("some", "all", "most", "more", "different"):
            continue
        noun = opener.nbor() if word_at(opener, 1) in _KINDS else head_after(opener)
        if noun is not None and (plural := plural_of(noun.lower_)) and _means_several(opener, noun):
            yield replace(noun, plural, f"{opener.lower_} 后面的 {noun.text} 要用复数 {plural}")


def _means_several(opener: Token, noun: Token) -> bool:
    follows_verb = tag_at(opener, -1)[:2] in ("VB", "IN") and opener.nbor(-1).lemma_ != "be"
    if noun.lower_ in _KINDS:
        return opener.lower_ in ("all", "different") and follows_verb and word_at(noun, 1) == "of"
    if noun.lower_ not in COUNTABLE or noun.lower_ in MASS or noun.conjuncts:
        return False
    if opener.lower_ == "some" and word_at(noun, 1) in ("are", "were"):
        return True
    if opener.lower_ == "some":
        is_narrowed = word_at(noun, 1) in ("about", "or", "i", "that", "called", "he", "she")
        is_listed = noun.dep_ == "dobj" or (noun.dep_ == "attr" and word_at(opener, -1) in ("are", "were"))
        is_narrowed |= word_at(noun, 1) == "of" or word_at(opener, -1) in ("saw", "read", "watched", "met")
        return is_listed and not is_narrowed and noun.lower_ not in _VAGUE | _SERVED_IN_PART
    if opener.lower_ in ("all", "most"):
        return opens_clause(opener) and noun.i == opener.i + 1 and noun.lower_ not in ("month", "hour", "minute")
    return follows_verb and noun.i == opener.i + 1 and noun.dep_ in ("dobj", "pobj") and noun.lower_ != "company"


@rule(
    "plural-noun",
    confidence=0.97,
    wrong={
        "I think cat are cute.": "I think cats are cute.",
        "I brush my tooth twice a day.": "I brush my teeth twice a day.",
    },
    right=["My mother and my aunt are teachers.", "I broke my tooth.", "Which kind of cat are you?"],
)
def plural_by_sense(doc: Doc) -> Iterator[Edit]:
    for noun in doc:
        word, before = noun.lower_, word_at(noun, -1)
        if word == "tooth" and before in POSSESSIVES and word_at(noun, -2).startswith("brush"):
            yield replace(noun, "teeth", "刷的不止一颗牙，tooth 要用复数 teeth")
        elif word_at(noun, 1) == "are" and (plural := plural_of(word)) and _is_plural_subject(noun):
            # The verb is part of the edit, or it would be made singular in the same pass.
            yield replace(doc[noun.i : noun.i + 2], f"{plural} are", f"这里说的不止一个，{word} 要用复数 {plural}")


def _is_plural_subject(noun: Token) -> bool:
    is_bare = opens_clause(noun) or word_at(noun, -1) == "think"
    is_asking = word_at(noun, 2) in ("you", "we", "they", "there")
    return is_bare and not is_asking and noun.lower_ in COUNTABLE and noun.lower_ not in MASS | {"team", "company"}
