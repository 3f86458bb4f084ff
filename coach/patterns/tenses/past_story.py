"""Finds the verbs where a story that starts in the past slips into the present."""

from collections.abc import Iterator
from itertools import pairwise

from spacy.tokens import Doc, Token

from coach.english import grammar as g
from coach.english.edits import Edit
from coach.english.predicates import Clause, clauses, opens_clause, opens_sentence
from coach.english.subject_number import Person, likeliest
from coach.english.time_phrases import CLAUSE_WORDS, YOUTH, past_times, time_of
from coach.english.words import word_at, word_set
from coach.patterns.agreement.third_person import lacks_s, second_verb
from coach.patterns.rule import rule
from coach.patterns.tenses.past_time import ABOUT_THE_PAST, is_perfect, is_present, main_verb, to_past

_EVENTS = word_set(
    """buy eat go take see hear meet come find give tell ask fall drink watch visit forget lose leave catch get win
    break cry laugh decide order bring send call arrive say sit run walk pay make cook play start finish stop open drop
    realize fail"""
)
_PRESENT_WORDS = word_set(
    """now today still always usually often sometimes never every everyday nowadays tomorrow tonight next whenever days
    anymore since when if twice everywhere daily all seldom rarely again"""
)
_ALSO_HABITS = word_set("eat drink play walk run cook make go take watch start leave pay get visit see call finish")
_OUTINGS = word_set("went came sat took walked stayed woke ran opened ordered met visited ate had cooked watched")
_LOOKING_AHEAD = word_set("say tell ask want think promise wonder")
_ONCE_ONLY = word_set("fall decide drop break fail")
_FINISHED = word_set("finish arrive receive realize realise graduate")
# With no word for a habit, these tell of one event: "the waiter bring the wrong dish".
_HAPPENINGS = _FINISHED | word_set(
    "bring send fall steal win lose forget die buy find break invite discover escape praise knock decide happen"
)
_STANDING = word_set(
    """like love hate want need know think believe live work have do mean seem look sound taste depend belong cost
    prefer understand remember own keep enjoy speak hope require feel"""
)
_PASSING_STATES = word_set(
    "hospital tired sick ill busy late cold hot hungry angry raining snowing sleepy closed nervous"
)


@rule(
    "past-tense",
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
        "I moved last week and I take the bus.",
        "I paid yesterday but I get an error.",
        "I made soup for when you get home.",
        "I was told to call when I arrive.",
        "I watched her cook and make tea.",
    ],
)
def past_through_a_story(doc: Doc) -> Iterator[Edit]:
    found = [clause for clause in clauses(doc) if clause.is_tensed]
    for clause in found:
        if _is_past(clause.verb) and g.spelled(clause.verb) not in g.DO:
            second = second_verb(clause.verb)
            if second is not None and is_present(second) and _is_event(second) and _is_next_step(clause, second):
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


def _is_next_step(clause: Clause, second: Token) -> bool:
    """Rather than a habit that has followed since: "I got a guitar and play a little"."""
    if second.lower_ not in _ALSO_HABITS or word_at(second, -1) == "then":
        return True
    return clause.verb.lower_ in _OUTINGS or time_of(clause.subject[0], second) is not None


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
    if base in ("start", "leave", "finish", "arrive") and g.any_of(g.words_after(verb, 4), g.WEEKDAYS | g.MONTHS):
        return False  # a timetable
    return (base in _EVENTS or had_meal) and not _speaks_of_now(verb) and verb.lower_ == base


def _in_one_sentence(first: Clause, second: Clause) -> bool:
    between = first.verb.doc[first.verb.i : second.subject.start]
    return len(between) <= 14 and not any(g.is_break(t) and t.text != "," for t in between)


def _same_time(told: Clause, other: Clause) -> bool:
    """Whether the way the two clauses are joined puts `other` at the past time of `told`."""
    verb, follows = other.verb, other.verb.i > told.verb.i
    is_dated = time_of(told.subject[0], main_verb(told.verb)) is not None
    if (follows and _speaks_of_now(verb)) or other.may_be_subjunctive or (told.verb.lower_ == "could" and not is_dated):
        return False
    if told.opener == "when":
        if follows:
            is_aside = g.base_of(g.spelled(main_verb(verb))) in ABOUT_THE_PAST
            return opens_clause(told.subject[0].nbor(-1)) and _directly(told, other) and not is_aside
        return _directly(other, told, "when") and _is_event(verb) and verb.lower_ != "see"
    if other.opener == "when":
        return g.base_of(told.verb.lower_) not in _LOOKING_AHEAD and _is_past_occasion(told, other)
    if not follows:
        return False
    if other.opener == "that" and told.verb.lower_ in ("was", "were") and word_at(told.verb, 1) == "so":
        return other.head.lower_ != "you" and (_is_event(verb) or g.spelled(verb) == "can")
    if other.opener == "because" and g.spelled(verb) in g.FINITE_BE:
        return is_dated and g.any_of(g.words_after(verb, 3), _PASSING_STATES)
    goes_on = other.opener in ("and", "then", "so", "but") and other.has_pronoun and _is_event(verb)
    # "I moved last week and I take the bus" tells what has been true since.
    may_last = verb.lower_ in _ALSO_HABITS | {"hear", "find"} and told.verb.lower_ not in _OUTINGS
    return goes_on and (verb.lower_ in _ONCE_ONLY or (is_dated and not may_last) or other.opener == "then")


def _is_past_occasion(told: Clause, occasion: Clause) -> bool:
    """The present "when" clause of "when I get home, dinner was ready"."""
    if occasion.verb.i > told.verb.i:
        # In "I was told to call when I arrive" the occasion is still to come.
        between = told.verb.doc[told.verb.i : occasion.subject.start]
        looks_ahead = between[-2].lower_ == "for" or any(t.tag_ == "TO" for t in between)
        return _is_event(occasion.verb) and not looks_ahead
    in_youth = g.any_of(g.words_after(occasion.verb, 3), YOUTH)
    is_fronted = opens_clause(occasion.subject[0].nbor(-1)) and _directly(occasion, told)
    return is_fronted and (in_youth or _is_event(occasion.verb))


def _directly(first: Clause, second: Clause, link: str = "") -> bool:
    between = [t for t in first.verb.doc[first.verb.i + 1 : second.subject.start] if t.lower_ != link]
    return not any(t.lower_ in CLAUSE_WORDS or t.lower_ == "and" or g.is_finite(t) for t in between)


@rule(
    "past-tense",
    confidence=0.92,
    wrong={
        "We planned a picnic, but it begin to rain.": "We planned a picnic, but it began to rain.",
        "I cleaned the flat. Then my cat jump on the table.": "I cleaned the flat. Then my cat jumped on the table.",
        "The waiter bring us the wrong dish.": "The waiter brought us the wrong dish.",
        "I just finish my exam.": "I just finished my exam.",
        "What happen?": "What happened?",
    },
    right=[
        "I just eat rice.",
        "I just finish work and go home every day.",
        "What happens next?",
        "she was so thin and i dont get it cause she ate a lot",
        "he left? whyd he leave so early?",
    ],
)
def bare_verb_for_past(doc: Doc) -> Iterator[Edit]:
    """Finds a bare verb that should be past. After "he" it is wrong anyway, and nearby words show the tense."""
    for clause in clauses(doc):
        verb, word = clause.verb, clause.verb.lower_
        if not g.is_base(word) or word in g.UNCHANGING or g.has_form(word, "VBD") or _is_general(clause):
            continue
        just_done = word in _FINISHED and word_at(verb, -1) in ("just", "already") and clause.head.lower_ in ("i", "we")
        if (just_done and not g.any_of(g.words_after(verb), ("and", "at"))) or (
            _is_one_event(clause) and lacks_s(clause)
        ):
            yield to_past(verb, Person.SINGULAR, "说的是已经发生的事")
        elif lacks_s(clause) and (told := _past_verb_near(verb)) is not None:
            yield to_past(verb, Person.SINGULAR, f"和 {g.shown(told)} 一样说的是过去的事")
    for token in doc:
        asks = token.lower_ == "what" and word_at(token, 1) == "happen" and opens_sentence(token)
        if asks and not g.any_of(g.words_after(token), ("if", "when", "next")):
            yield to_past(token.nbor(), Person.SINGULAR, "问的是已经发生的事")


def _is_one_event(clause: Clause) -> bool:
    verb = clause.verb
    in_present = any(t.tag_ in ("VBZ", "VBP") and t != verb for t in verb.doc[max(verb.i - 14, 0) : verb.i + 10])
    return verb.lower_ in _HAPPENINGS and not in_present and clause.head.lower_ not in ("nobody", "everyone")


def _is_general(clause: Clause) -> bool:
    nearby = [*g.words_before(clause.verb, 6), *g.words_after(clause.verb, 10)]
    return clause.opener in ("if", "unless") or g.any_of(nearby, _PRESENT_WORDS - {"when", "today", "all", "never"})


def _past_verb_near(verb: Token) -> Token | None:
    """The nearest other tensed verb, if it is in the past. States outlast a story, so they need one that is dated."""
    window = verb.doc[max(verb.i - 14, 0) : verb.i + 10]
    tensed = [t for t in window if t != verb and (t.tag_ in ("VBD", "VBZ") or g.spelled(t) in ("am", "are", "will"))]
    nearest = min(tensed, key=lambda t: abs(t.i - verb.i) + 6 * (t.sent != verb.sent), default=None)
    if nearest is None or nearest.tag_ != "VBD" or nearest.dep_ == "relcl" or nearest.lower_ in g.UNCHANGING:
        return None
    if nearest.i > verb.i and (nearest.sent != verb.sent or nearest.dep_ == "ccomp"):
        return None
    if verb.lower_ in _STANDING:
        return nearest if nearest.sent == verb.sent and any(t.sent == verb.sent for t in past_times(verb.doc)) else None
    return nearest
