"""A story that starts in the past and slips into the present."""

from collections.abc import Iterator
from itertools import pairwise

from spacy.tokens import Doc, Token

from coach.correction.rules import grammar as g
from coach.correction.rules.agreement import second_verb
from coach.correction.rules.base import Edit, rule
from coach.correction.rules.grammar import word_at, word_set
from coach.correction.rules.past_time import ABOUT_THE_PAST, SUDDEN, is_perfect, is_present, main_verb, to_past
from coach.correction.rules.predicates import Clause, clauses, opens_clause
from coach.correction.rules.subject_number import Person, likeliest
from coach.correction.rules.time_phrases import CLAUSE_WORDS, YOUTH, time_of
from domain.findings import Category

_EVENTS = word_set(
    """buy eat go take see meet come find give tell ask fall drink watch visit forget lose leave catch get win break cry
    laugh decide order bring send call arrive say sit run walk pay make cook play start finish stop open drop realize"""
)
_PRESENT_WORDS = word_set(
    "now today still always usually often sometimes never every everyday nowadays tomorrow tonight next whenever days "
    "anymore since when if"
)
_PASSING_STATES = word_set("tired sick ill busy late cold hot hungry angry raining snowing sleepy closed nervous")


@rule(
    "past-tense",
    Category.TENSE_ASPECT,
    confidence=0.93,
    wrong={
        "I went to the market and buy some crabs.": "I went to the market and bought some crabs.",
        "The film was so dull that I fall asleep.": "The film was so dull that I fell asleep.",
        "When I got home, my mother is cooking.": "When I got home, my mother was cooking.",
        "Last night I stayed home because it is cold.": "Last night I stayed home because it was cold.",
    },
    right=[
        "I moved here in May and love it.",
        "I went to see him and say goodbye.",
        "I lost my card last week and still can't find it.",
        "I bought it yesterday and it is great.",
        "He said he likes tea.",
        "I quit my job and now I work from home.",
    ],
)
def past_through_a_story(doc: Doc) -> Iterator[Edit]:
    found = [clause for clause in clauses(doc) if clause.is_tensed]
    for clause in found:
        if _is_past(clause.verb) and g.spelled(clause.verb) not in g.DO:
            second = second_verb(clause.verb)
            if second is not None and is_present(second) and _is_event(second):
                yield to_past(second, Person.SINGULAR, f"和前面的 {clause.verb.lower_} 是同一件过去的事")
    for first, second_clause in pairwise(found):
        if not _in_one_sentence(first, second_clause):
            continue
        for told, other in ((first, second_clause), (second_clause, first)):
            if (
                _is_past(told.verb)
                and is_present(other.verb)
                and not is_perfect(other.verb)
                and _same_time(told, other)
            ):
                person = likeliest(other.person, other.head)
                yield to_past(other.verb, person, f"和 {g.shown(told.verb)} 说的是同一件过去的事")


def _is_past(verb: Token) -> bool:
    word = verb.lower_
    return (verb.tag_ == "VBD" and word not in g.UNCHANGING and word_at(verb, 1) != "to") or word in ("went", "could")


def _speaks_of_now(verb: Token) -> bool:
    nearby = (*g.words_before(verb, 3), *g.words_after(verb, 8))
    return any(t.lower_ in _PRESENT_WORDS for t in nearby if t.i > verb.i or t.lower_ != "when")


def _is_event(verb: Token) -> bool:
    base = g.base_of(verb.lower_)
    had_meal = base == "have" and any(
        t.lower_ in ("dinner", "lunch", "breakfast", "fun") for t in g.words_after(verb, 3)
    )
    return (base in _EVENTS or had_meal) and not _speaks_of_now(verb) and verb.lower_ == base


def _in_one_sentence(first: Clause, second: Clause) -> bool:
    between = first.verb.doc[first.verb.i : second.subject.start]
    return len(between) <= 14 and not any(g.is_break(t) and t.text != "," for t in between)


def _same_time(told: Clause, other: Clause) -> bool:
    """Whether the way the two clauses are joined puts `other` at the past time of `told`."""
    verb, follows = other.verb, other.verb.i > told.verb.i
    if (_speaks_of_now(verb) and follows) or other.may_be_subjunctive or told.verb.lower_ == "could":
        return False
    base = g.base_of(g.spelled(main_verb(verb)))
    if told.opener == "when" and base not in ABOUT_THE_PAST:
        when = told.subject[0].nbor(-1)
        if follows:
            return (
                opens_clause(when) and other.opener in (",", word_at(other.subject[0], -1)) and _directly(told, other)
            )
        return _is_event(verb) or (base in ("forget", "sleep") and verb.lower_ == base)
    if not follows:
        return (
            other.opener == "when"
            and opens_clause(other.subject[0].nbor(-1))
            and _directly(other, told)
            and (_is_event(verb) or any(t.lower_ in YOUTH for t in g.words_after(verb, 3)))
            and g.base_of(told.verb.lower_) not in ("think", "want", "wonder")
        )
    if other.opener == "when":
        return _is_event(verb) and g.base_of(told.verb.lower_) not in ("say", "tell", "ask", "want", "think", "promise")
    if other.opener == "that" and told.verb.lower_ in ("was", "were") and word_at(told.verb, 1) == "so":
        return _is_event(verb) or g.spelled(verb) == "can"
    if other.opener in ("because", "so") and g.spelled(verb) in g.FINITE_BE:
        dated = time_of(told.subject[0], main_verb(told.verb)) is not None
        return dated and other.opener == "because" and any(t.lower_ in _PASSING_STATES for t in g.words_after(verb, 3))
    return (
        other.opener in ("and", "then", "so", "but")
        and other.has_pronoun
        and _is_event(verb)
        and (
            base in SUDDEN | {"decide", "tell", "ask", "say", "give"} - {"see", "find", "miss", "eat", "drink", "buy"}
            or time_of(told.subject[0], told.verb) is not None
            or other.opener == "then"
        )
    )


def _directly(first: Clause, second: Clause) -> bool:
    between = first.verb.doc[first.verb.i + 1 : second.subject.start]
    return not any(t.lower_ in CLAUSE_WORDS or t.lower_ == "and" or g.is_finite(t) for t in between)
