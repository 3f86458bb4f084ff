"""Finds "have" used for "there is" (both are 有 in Mandarin), and a second verb after "there is"."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english import grammar as g
from coach.english.edits import Edit, insert_before, replace
from coach.english.predicates import has_later_verb, noun_phrase_at, opens_clause, opens_sentence
from coach.english.subject_number import is_somebody
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule
from domain.findings import Severity

_PLURAL_OPENERS = word_set("many several few lots two three four five six seven eight nine ten hundreds thousands")
_ON_THE_SPOT = word_set("wait stand sit queue sleep")
_HOMES = word_set("hometown city town village school company country")
_PLACE_PREPOSITIONS = word_set("in on at near behind under around inside")


def _be_for(have: Token) -> str:
    """The form of "be" that agrees with what is said to exist."""
    plural = False
    for token in g.words_after(have, 7):
        word = token.lower_
        if word in _PLURAL_OPENERS or token.tag_ == "NNS" or word == "people":
            plural = not (word == "lots" and tag_at(token, 2) == "NN")
            break
        if token.tag_ == "NN" and word not in ("lot", "couple", "number") and not tag_at(token, 1).startswith("NN"):
            break
    if have.lower_ == "had":
        return "were" if plural else "was"
    return "are" if plural else "is"


def _has_thing(have: Token) -> bool:
    following = g.next_word(have)
    if following is None or following.lower_ in ("to", "been", "got", "better"):
        return False
    return following.tag_ not in ("VBN", "VBD", "VB") and word_at(following, 1) not in ("been", "existed")


@rule(
    "there-have",
    Severity.MAJOR,
    confidence=0.96,
    wrong={
        "There have many people in the park.": "There are many people in the park.",
        "There has a lake near my home.": "There is a lake near my home.",
        "There will have a meeting tomorrow.": "There will be a meeting tomorrow.",
        "In my hometown has a famous temple.": "In my hometown there is a famous temple.",
        "In my hometown have a lake.": "In my hometown there is a lake.",
        "Here have a lot of shops.": "There are a lot of shops.",
    },
    right=[
        "There have been many changes.",
        "The people there have a lot of time.",
        "There has to be a way.",
        "Here, have a cookie.",
        "Everyone I met there had a car.",
        "In the morning have a glass of water.",
        "Here have some cookies",
        "There has long existed a friendship between them.",
    ],
)
def there_have(doc: Doc) -> Iterator[Edit]:
    for have in doc:
        if have.lower_ not in g.HAVE or not _has_thing(have):
            continue
        before, be = g.previous_word(have), _be_for(have)
        reason = "表示“某处有”要用 there be，不用 have"
        if before is None:
            placed = g.any_of(g.words_after(have), ("in", "on", "near", "here")) and g.closing_mark(have) == "."
            if word_at(have, 1) == "many" and placed and opens_sentence(have):
                yield replace(have, f"there {be}", reason)
        elif before.lower_ == "there" and _is_subject(before):
            yield replace(have, be, reason)
        elif g.spelled(before) in g.MODALS and word_at(before, -1) == "there" and _is_subject(before.nbor(-1)):
            yield replace(have, "be", reason)
        elif before.lower_ in g.DO and word_at(before, -1) == "there" and _is_subject(before.nbor(-1)):
            be = {"is": "was", "are": "were"}[be] if before.lower_ == "did" and be in ("is", "are") else be
            yield replace(g.through(before, have), g.negative(be) if g.is_negated(before) else be, reason)
        elif before.lower_ == "here" and opens_clause(before) and (be == "are" or have.lower_ == "has"):
            if have.lower_ == "has" or word_at(have, 1) not in ("some", "these", "my"):
                yield replace(g.through(before, have), f"there {be}", reason)
        elif _follows_place(have) and (have.lower_ == "has" or be == "are" or word_at(have, -1) in _HOMES):
            yield replace(have, f"there {be}", reason)


def _is_subject(there: Token) -> bool:
    """Rather than the place in "the people there have…"."""
    earlier = list(g.words_before(there, 6))
    if opens_clause(there) or earlier[0].lower_ in word_set("because if when that think know heard although said"):
        return True
    opening = earlier[-1].lower_ in _PLACE_PREPOSITIONS | {"last", "next", "every", "this"}
    return opening and not any(t.pos_ == "VERB" or is_somebody(t) or t.tag_ == "NNS" for t in earlier)


def _follows_place(have: Token) -> bool:
    earlier = list(g.words_before(have, 6))
    if len(earlier) < 2 or earlier[-1].lower_ not in _PLACE_PREPOSITIONS or not opens_sentence(earlier[-1]):
        return False
    place = noun_phrase_at(earlier[-1].nbor())
    if place is None or place.end != have.i or place[-1].lower_ in g.TIME_NOUNS:
        return False
    # Two nouns may be a place and then a subject: "In China people have…".
    return (
        sum(t.tag_.startswith("NN") for t in place) == 1
        and place[0].tag_ in ("DT", "PRP$", "NNP")
        and not is_somebody(place[-1])
        and place[-1].tag_ != "NNS"
    )


@rule(
    "there-be-with-verb",
    wrong={
        "There are many people like to dance here.": "There are many people who like to dance here.",
        "There are many people wait outside.": "There are many people waiting outside.",
        "There is a man wants to see you.": "There is a man who wants to see you.",
        "There are many students study abroad.": "There are many students who study abroad.",
    },
    right=[
        "There are many people like you.",
        "There are many people waiting outside.",
        "There is a man called Li.",
        "If there are children leave the light on.",
    ],
)
def there_be_with_second_verb(doc: Doc) -> Iterator[Edit]:
    for there in doc:
        if there.lower_ != "there" or g.ends_phrase(there) or g.spelled(there.nbor()) not in g.FINITE_BE:
            continue
        if not _is_subject(there) or word_at(there, -1) in ("if", "when", "because", "although"):
            continue
        for noun in g.words_after(there.nbor(), 6):
            if (noun.pos_ in ("VERB", "PRON") and noun.lower_ not in ("someone", "somebody")) or (
                noun.tag_ == "IN" and noun.lower_ != "of"
            ):
                break
            if is_somebody(noun) or noun.lower_ in ("someone", "somebody", "tourists"):
                verb = next((t for t in g.words_after(noun, 2) if t.lower_ not in g.MID_ADVERBS), None)
                if verb is not None and verb.lower_ in _ON_THE_SPOT and verb.i == noun.i + 1 and noun.tag_ == "NNS":
                    fix = g.inflect(verb.lower_, "VBG")
                    yield replace(verb, fix, f"there be 后面不能再直接跟谓语，{verb.lower_} 要改成 {fix}")
                elif verb is not None and _is_second_predicate(noun, verb):
                    yield insert_before(
                        noun.nbor(), "who", f"there be 后面不能再直接跟谓语，{g.shown(verb)} 前要加 who"
                    )
                break


def _is_second_predicate(noun: Token, verb: Token) -> bool:
    word = verb.lower_
    if word == "like":
        return word_at(verb, 1) == "to" or tag_at(verb, 1) == "VBG"
    if g.spelled(verb) in g.MODALS | g.DO | g.HAVE:
        return not has_later_verb(verb) or g.is_negated(verb) or g.spelled(verb) in g.MODALS
    if noun.tag_ == "NNS":
        is_verb = g.is_bare_verb(verb) or word in ("study", "work", "love", "travel")
        return is_verb and word not in g.UNCHANGING and not g.ends_phrase(verb)
    return g.has_form(word, "VBZ") and verb.tag_ == "VBZ" and word not in ("is", "'s")
