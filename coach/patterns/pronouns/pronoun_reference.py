"""Finds a pronoun that does not fit the noun it stands for. Mandarin says tā for he, she and it."""

import re
from collections.abc import Iterator

from spacy.tokens import Doc, Span, Token

from coach.english.edits import Edit, replace
from coach.english.nominals import COUNTABLE, FEMALE, MALE, PEOPLE, opens_clause, singular_of, word_class
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule

_TO_FEMALE = {"he": "she", "his": "her", "him": "her", "himself": "herself"}
_TO_MALE = {"she": "he", "her": "his", "herself": "himself"}
_BEINGS = PEOPLE | MALE | FEMALE | word_class("other-beings")
_AGENT = re.compile(r"(er|or|ist|ian|man|ant|ent|ee)s?$")
_THINGS = word_set("book movie film phone car bike house song laptop computer bag gift photo story thing app bus train")
_ONES_OWN = word_set("husband boyfriend  wife girlfriend hometown own")
# After these, "he" or "she" may well be somebody who has not been named.
_BRING_IN_ANOTHER = word_set(
    """say think tell ask know believe marry married date engage engaged love pregnant fan crush meet remarry hate
    divorce divorced adopt hire angry mad jealous right wrong call see hear expect"""
)
_ABOUT_A_LIFE = word_set("live lives work works study studies teach teaches")
_REACH = 14  # words between a noun and a pronoun that surely stands for it


def _is_being(word: Token) -> bool:
    if word.dep_ in ("attr", "compound"):  # in "my mother is a teacher" the teacher is nobody else
        return False
    if word.pos_ == "PROPN":
        return word_at(word, -1) not in ("in", "at") and word.ent_type_ not in ("GPE", "DATE", "LANGUAGE", "NORP")
    singular = singular_of(word.lower_) or word.lower_
    return singular in _BEINGS or (word.pos_ == "NOUN" and _AGENT.search(word.lower_) is not None)


def _only_person(before: Span) -> Token | None:
    """The relative who opens the message, if nobody else is mentioned who could be "he" or "she"."""
    beings = [word for word in before if _is_being(word) or word.lower_ in MALE | FEMALE]
    if len(beings) != 1 or (person := beings[0]).lower_ not in MALE | FEMALE or person.i > 4:
        return None
    is_introduced = word_at(person, -1) == "my" and opens_clause(person.nbor(-1))
    is_introduced = is_introduced or before[:3].text.lower() in ("i have a", "i have an")
    return person if is_introduced and word_at(person, 1) not in ("and", "-") and tag_at(person, 1) != "POS" else None


def _is_introduced(person: Token) -> bool:
    """Being described, as in "my mum is a nurse". In a story ("my mum is upset. He forgot") others come and go."""
    verb, following = word_at(person, 1), word_at(person, 2)
    if verb == "is":
        return following in ("a", "an", "from", "retired") or tag_at(person, 2) == "CD"
    return word_at(person, -2) == "have" or word_at(person, -3) == "have" or verb in _ABOUT_A_LIFE


def _stands_for(pronoun: Token, person: Token) -> bool:
    between = pronoun.doc[person.i + 1 : pronoun.i]
    if len(between) > _REACH or any({word.lemma_, word.lower_} & _BRING_IN_ANOTHER for word in between[:-1]):
        return False
    if pronoun.lower_ in ("himself", "herself"):
        return True
    if pronoun.lower_ in ("he", "she"):
        # In "… and he is her patient" the writer is telling two people apart.
        others = _TO_MALE if pronoun.lower_ == "he" else _TO_FEMALE
        following = [word.lower_ for word in pronoun.doc[pronoun.i : pronoun.i + _REACH]]
        is_contrasted = any(word in others for word in following)
        return word_at(pronoun, -1) in (".", "and", ",", "!", "now") and not is_contrasted and _is_introduced(person)
    is_own = word_at(pronoun, 1) in _ONES_OWN or pronoun.nbor(-1).lemma_ == "brush"
    return pronoun.tag_ == "PRP$" and is_own


@rule(
    "he-she",
    wrong={
        "My mother is a teacher and he works hard.": "My mother is a teacher and she works hard.",
        "My uncle lives in Canada. She has a big house.": "My uncle lives in Canada. He has a big house.",
        "My sister misses his husband.": "My sister misses her husband.",
    },
    right=[
        "My mother likes him.",
        "My sister is married. He is a lawyer.",
        "My mom phoned the plumber. He came at once.",
        "My sister has a son. He is five.",
        "My mother says he is lazy.",
        "My dad met Anna and she smiled.",
        "My wife is with the doctor. He is very kind.",
        "My mom is upset. He forgot again.",
        "My dad is here. She is not.",
        "My wife got the results and he is fine.",
        "My sister lost his keys, and he's furious.",
        "My girlfriend met his best friend.",
    ],
)
def gender_slip(doc: Doc) -> Iterator[Edit]:
    pronouns = [word for word in doc if word.lower_ in _TO_FEMALE or word.lower_ in _TO_MALE]
    if not pronouns or (person := _only_person(doc[: pronouns[0].i])) is None:
        return
    swaps, sex = (_TO_FEMALE, "女性") if person.lower_ in FEMALE else (_TO_MALE, "男性")
    first = pronouns[0]
    if first.lower_ in swaps and _stands_for(first, person):
        for pronoun in (word for word in pronouns if word.lower_ in swaps):
            if pronoun != first and any(map(_is_being, doc[first.i : pronoun.i])):
                return
            fix = "him" if pronoun.lower_ == "her" and pronoun.tag_ == "PRP" else swaps[pronoun.lower_]
            yield replace(pronoun, fix, f"{person.text} 是{sex}，要用 {fix}，不用 {pronoun.lower_}")


@rule(
    "relative-pronoun",
    wrong={
        "I have a colleague which keeps snakes.": "I have a colleague who keeps snakes.",
        "This is the book who changed my life.": "This is the book that changed my life.",
        "Everything what he said is true.": "Everything that he said is true.",
    },
    right=[
        "Ask your teacher which book is better.",
        "I told my friend what happened.",
        "I met my old teacher which was nice.",
        "I read in a book who won the war.",
        "Tell everyone what you saw.",
    ],
)
def relative_pronoun(doc: Doc) -> Iterator[Edit]:
    for pronoun in doc[1:-1]:
        if pronoun.lower_ not in ("which", "who", "what"):
            continue
        noun = pronoun.nbor(-1)
        singular = singular_of(noun.lower_) or noun.lower_
        is_asked = any(word.lemma_ in ("ask", "tell", "show", "teach") for word in doc[max(noun.i - 4, 0) : noun.i])
        if is_asked or (noun.dep_ == "pobj" and pronoun.lower_ != "what"):
            continue
        if pronoun.lower_ == "which" and singular in PEOPLE and _acts(pronoun):
            yield replace(pronoun, "who", f"{noun.text} 指人，关系代词要用 who，不用 which")
        elif (
            pronoun.lower_ == "who" and singular in _THINGS and pronoun.nbor().head in (noun, pronoun.nbor().head.head)
        ):
            yield replace(pronoun, "that", f"{noun.text} 不是人，关系代词要用 that 或 which")
        elif pronoun.lower_ == "what" and tag_at(pronoun, 1) == "PRP" and _is_antecedent(noun, singular):
            yield replace(pronoun, "that", f"what 不能引导定语从句，{noun.lower_} 后面要用 that")


def _acts(pronoun: Token) -> bool:
    """Not "which was nice" or "which made me happy", where the pronoun stands for the whole clause."""
    verb = pronoun.nbor()
    doings = ("live", "work", "keep", "like", "love", "speak", "come", "teach", "study", "want", "play", "sit", "have")
    return (
        verb.lemma_ in doings
        or verb.lower_ in ("are", "were", "can")
        or (verb.lower_ == "is" and word_at(verb, 1) == "from")
    )


def _is_antecedent(noun: Token, singular: str) -> bool:
    if noun.lower_ in ("everything", "all"):
        return opens_clause(noun) or word_at(noun, -1) in ("is", "'s")
    is_thing = singular in COUNTABLE and singular not in PEOPLE and singular not in ("idea", "question", "thing")
    is_thing = is_thing or (singular == "thing" and word_at(noun, -1) != "one")
    return is_thing and noun.dep_ in ("nsubj", "attr") and word_at(noun, -1) == "the"
