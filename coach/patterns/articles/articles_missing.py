"""Finds a singular countable noun that lacks "a" or "the"."""

from collections.abc import Iterator

from spacy.tokens import Doc

from coach.english.bare_nouns import BareNoun, bare_nouns
from coach.english.edits import Edit, insert_before, replace
from coach.english.grammar import words_before
from coach.english.nominals import (
    COUNTABLE,
    DEGREE_WORDS,
    MASS,
    PEOPLE,
    PROFESSIONS,
    ends_clause,
    opens_sentence,
    subject_of,
    with_article,
    word_class,
)
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule

_TAKE_THE = word_set(
    """open close shut lock clean wash pass fail finish miss answer fix repair check forget lose cross solve enter
    leave reach attend cancel change feed pay charge understand protect explain discuss"""
)
_TAKE_A = word_set(
    """have buy need want get find adopt rent make take see give send bring borrow order book wear keep meet write
    read watch use ride drive eat ask tell build start choose receive win catch visit own call draw sing hold show do
    recommend climb lend offer create join plan pick cook share suggest hire"""
)
_PLACES = word_class("known-places")
_IDIOMS_WITH_A = word_class("idioms-with-a")
_FOODS = word_set("apple banana grape strawberry peach pear vegetable egg noodle cookie biscuit tomato potato")
_PRAISE = word_set("good nice great wonderful lovely bad terrible busy long hard amazing beautiful sunny tough happy")
_COUNTED_ONCE_DESCRIBED = word_set("day week year weekend way town life time")
_ONE_OF_ITS_KIND = word_set("environment sun moon weather government")
_TAKES_OF = word_set("name capital price population meaning rest end middle title size purpose result cost center")


def _article_for(bare: BareNoun) -> str | None:
    noun, lead = bare.noun.lower_, bare.lead
    if f"{lead}:{noun}" in _IDIOMS_WITH_A and bare.noun.dep_ in ("dobj", "attr"):
        return "a"
    if noun in _ONE_OF_ITS_KIND:
        return "the" if len(bare.phrase) == 1 and lead in ("protect", "around", "like", "love", "check") else None
    if noun in _TAKES_OF and word_at(bare.noun, 1) == "of":
        return "the" if lead in ("be", "know", "for") and len(bare.phrase) == 1 else None
    if not bare.is_countable and not _is_counted_once_described(bare):
        return None
    if lead in ("such", "what"):
        return "a" if _is_exclaimed(bare) else None
    if lead in ("be", "become"):
        return "a" if _is_one_of_a_kind(bare) else None
    if bare.governor.pos_ == "ADP":
        return _article_after_preposition(bare) if bare.noun.dep_ == "pobj" else None
    if bare.noun.dep_ != "dobj" or noun in _FOODS or (bare.governor.tag_ == "VBG" and opens_sentence(bare.governor)):
        return None
    return "the" if lead in _TAKE_THE else "a" if lead in _TAKE_A else None


def _is_counted_once_described(bare: BareNoun) -> bool:
    noun, adjective = bare.noun.lower_, word_at(bare.noun, -1)
    if noun not in _COUNTED_ONCE_DESCRIBED or len(bare.phrase) < 2:
        return False
    if noun in ("time", "life"):
        return bare.lead in ("have", "live") and adjective in _PRAISE
    return adjective in _PRAISE or (noun == "town" and adjective in ("small", "big", "little"))


def _is_exclaimed(bare: BareNoun) -> bool:
    if bare.lead == "such":
        return word_at(bare.governor, -1) not in ("no", "any", "one", "some", "of")
    return opens_sentence(bare.governor) and bare.phrase[0].lower_ in _PRAISE and tag_at(bare.noun, 1)[:2] != "VB"


def _is_one_of_a_kind(bare: BareNoun) -> bool:
    """As in "she is nurse", but not "he is captain of the team", "my favourite is apple" or "I'm team cat"."""
    noun, verb = bare.noun, bare.governor
    is_title = noun.lower_ in PEOPLE | {"leader", "owner"} and word_at(noun, 1) in ("of", "to")
    if is_title or noun.lower_ in _FOODS or bare.phrase[0].lower_ == "team" or not _is_complement(bare):
        return False
    return subject_of(verb) is not None or verb.dep_ in ("xcomp", "advcl")


def _is_complement(bare: BareNoun) -> bool:
    """The parser often cuts "very interesting book" in two."""
    return bare.noun.dep_ in ("attr", "acomp") or (bare.phrase[0].lower_ in DEGREE_WORDS and ends_clause(bare.noun))


def _article_after_preposition(bare: BareNoun) -> str | None:
    noun, lead, verb = bare.noun.lower_, bare.lead, bare.governor.head.lemma_
    if word_at(bare.governor, -2) in ("from", "by"):
        return None
    if lead == "as":
        works = any(word.lemma_ == "work" for word in words_before(bare.governor, 6))
        return "a" if noun in PROFESSIONS and works and word_at(bare.noun, 1) not in ("of", "to") else None
    if lead == "for":
        return "a" if verb in ("look", "wait", "apply", "ask", "go") else None
    if lead == "without":
        return "a" if noun in word_set("phone car dictionary ticket passport visa map job umbrella key") else None
    if lead not in ("in", "at", "to", "on", "into", "near", "under", "behind"):
        return None
    if len(bare.phrase) == 1:
        takes_power = noun == "office" and word_at(bare.noun, 1) == "in" and tag_at(bare.noun, 2) == "CD"
        return "the" if noun in _PLACES and not takes_power else None
    is_described = bare.phrase[0].pos_ == "ADJ" and noun not in _FOODS
    is_company = noun == "company" and bare.phrase[0].lower_ not in ("big", "small", "large", "foreign", "private")
    return "a" if is_described and not is_company and noun not in ("place", "person", "country", "office") else None


@rule(
    "missing-article",
    confidence=0.8,
    wrong={
        "My cousin is nurse.": "My cousin is a nurse.",
        "He wants to be architect.": "He wants to be an architect.",
        "We adopted small dog.": "We adopted a small dog.",
        "Can you close door?": "Can you close the door?",
        "I went to library.": "I went to the library.",
        "It is such long way.": "It is such a long way.",
        "She works as teacher.": "She works as a teacher.",
        "Let's take break.": "Let's take a break.",
        "Beijing is capital of China.": "Beijing is the capital of China.",
        "It is very interesting book.": "It is a very interesting book.",
        "He is very kind man.": "He is a very kind man.",
        "I want to find better job.": "I want to find a better job.",
        "She works in a hospital as nurse.": "She works in a hospital as a nurse.",
        "I have dog and two cats.": "I have a dog and two cats.",
        "He drives sports car.": "He drives a sports car.",
        "That's different thing.": "That's a different thing.",
    },
    right=[
        "I go to work by bus.",
        "The wedding took place in May.",
        "They sell it from door to door.",
        "What kind of dog is it?",
        "He is manager of the hotel.",
        "I have dog food at home.",
        "Open page 5.",
        "Practice is key.",
        "I wouldn't be very good company.",
        "It's rush hour.",
        "i watched squid game",
        "Time to close shop.",
        "The test is open book.",
        "She got promoted to senior manager.",
        "We got word that the flight was late.",
        "You must take account of the weather.",
        "Any topic is fair game.",
        "It will arrive in due course.",
        "i borrowed toms phone this morning",
        "we walked in central park",
        "i work at 53rd street",
        "He's leader of the party.",
        "She came to office in 2009.",
    ],
)
def bare_singular(doc: Doc) -> Iterator[Edit]:
    for bare in bare_nouns(doc):
        if not (bare.is_general or bare.has_plural_subject) and (article := _article_for(bare)):
            fix = with_article(bare.phrase.text) if article == "a" else f"the {bare.phrase.text}"
            why = "是单数可数名词" if article == "a" else "在这里是特指"
            yield replace(bare.phrase, fix, f"{bare.noun.text} {why}，前面要加 {fix.split()[0]}")


@rule(
    "missing-article",
    confidence=0.8,
    wrong={
        "I went to park with my friend.": "I went to the park with my friend.",
        "We often go to park to play.": "We often go to the park to play.",
    },
    right=["I went to park the car.", "He went to park behind the shop.", "We went to shop with my mom."],
)
def place_read_as_verb(doc: Doc) -> Iterator[Edit]:
    """Finds a missing "the" in "go to park with…", where the parser takes "to park" for an infinitive."""
    for noun in doc[2:]:
        is_place = noun.text in ("park", "store", "bank", "beach") and word_at(noun, -1) == "to"
        goes = word_at(noun, -2) in ("go", "goes", "went", "going", "gone", "walk", "walked")
        if is_place and goes and word_at(noun, 1) in ("with", "to", "every", "yesterday", "together", "last", "after"):
            yield insert_before(noun, "the", f"{noun.text} 在这里是特指，前面要加 the")


@rule(
    "missing-article",
    confidence=0.8,
    wrong={"I think movie is good.": "I think the movie is good."},
    right=["Train was late, sorry.", "I think apple is the best flavour.", "I think music is fun."],
)
def bare_subject(doc: Doc) -> Iterator[Edit]:
    """Finds a subject that lacks "the" after "think" or "because". Chat may drop it at a sentence's start."""
    for noun in doc[1:]:
        if word_at(noun, 1) not in ("is", "was") or word_at(noun, -1) not in ("think", "because"):
            continue
        is_countable = noun.lower_ in COUNTABLE and noun.lower_ not in MASS | _FOODS
        if (is_countable or noun.lower_ == "weather") and noun.is_lower:
            yield insert_before(noun, "the", f"{noun.text} 在这里是特指，前面要加 the")
