"""Finds an adjective used for an adverb, and the other way round."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english.edits import Edit, replace
from coach.english.nominals import (
    BE,
    DEGREE_WORDS,
    before_degree,
    ends_clause,
    ends_sentence,
    is_hyphenated,
    word_class,
)
from coach.english.predicates import SENSE_VERBS
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule


def _adverb(adjective: str) -> str:
    if adjective.endswith("y"):
        return f"{adjective[:-1]}ily"
    return f"{adjective[:-1]}y" if adjective.endswith("le") else f"{adjective}ly"


_MANNERS = word_class("manners", "word_families.txt")
_ADVERB_OF = {adjective: _adverb(adjective) for adjective in _MANNERS} | {"good": "well"}
_ADJECTIVE_OF = {_adverb(adjective): adjective for adjective in _MANNERS | word_class("qualities", "word_families.txt")}
_ACTIONS = word_set(
    """speak sing dance drive listen write read play swim cook answer explain rain snow sleep study walk check smile
    laugh pronounce communicate behave"""
)
_WITH_OBJECTS = word_set("speak sing play drive pronounce answer explain read check measure treat")
_TIMES = word_set("yesterday today now last")
_INTENSIFIERS = {"extreme": "extremely", "complete": "completely", "absolute": "absolutely", "total": "totally"}
_NEVER_WELL = word_set("english food weather movie film idea book grade score pronunciation result service")


def _action_before(adjective: Token) -> Token | None:
    """The verb that the word describes: right before it, or before a short object."""
    before = adjective.nbor(-2) if adjective.i > 1 and word_at(adjective, -1) == "as" else before_degree(adjective)
    if before is None:
        return None
    if before.lemma_ in _ACTIONS and before.pos_ == "VERB":
        verb = before
    elif (before.dep_ in ("dobj", "nsubj") or before.lower_ in ("english", "chinese")) and before.i > 0:
        verb = before.nbor(-2 if tag_at(before, -1) in ("DT", "PRP$") and before.i > 1 else -1)
        if verb.lemma_ not in _WITH_OBJECTS or verb.pos_ != "VERB" or before.lower_ in ("something", "anything", "it"):
            return None
    else:
        return None
    # In "I find driving terrible" and "Is her singing good?" the word describes the activity.
    is_activity = verb.tag_ == "VBG" and (word_at(verb, -1) not in BE or tag_at(verb, -2) not in ("PRP", "NN", "NNS"))
    return None if is_activity or verb.tag_ == "VBN" else verb


@rule(
    "word-class",
    wrong={
        "You speak Korean so fluent!": "You speak Korean so fluently!",
        "She sings very good.": "She sings very well.",
        "Please drive careful.": "Please drive carefully.",
        "It rained heavy yesterday.": "It rained heavily yesterday.",
        "Wuhan is extreme hot.": "Wuhan is extremely hot.",
        "I want to speak English fluent.": "I want to speak English fluently.",
    },
    right=[
        "She speaks good English.",
        "I'm doing good.",
        "Drive safe!",
        "I want to read something good.",
        "It looks bad.",
        "It is extreme cold weather.",
    ],
)
def adjective_for_adverb(doc: Doc) -> Iterator[Edit]:
    for word in doc[1:]:
        if (adverb := _ADVERB_OF.get(word.lower_)) and not is_hyphenated(word):
            is_last = ends_sentence(word) or word_at(word, 1) in _TIMES or tag_at(word, 1) == "IN"
            if is_last and (verb := _action_before(word)):
                yield replace(word, adverb, f"修饰动词 {verb.text} 要用副词 {adverb}，不用 {word.text}")
        elif (adverb := _INTENSIFIERS.get(word.lower_)) and _grades_a_predicate(word):
            yield replace(word, adverb, f"修饰形容词 {word_at(word, 1)} 要用副词 {adverb}")


def _grades_a_predicate(word: Token) -> bool:
    return word_at(word, -1) in BE and tag_at(word, 1) == "JJ" and ends_clause(word.nbor())


@rule(
    "word-class",
    wrong={
        "You look very beautifully.": "You look very beautiful.",
        "The test was very easily.": "The test was very easy.",
        "She is a carefully driver.": "She is a careful driver.",
        "The price is reasonably.": "The price is reasonable.",
        "My English is not very well.": "My English is not very good.",
    },
    right=[
        "Look carefully!",
        "It is easily the best.",
        "I feel badly about it.",
        "It is a carefully made plan.",
        "My mother is not very well.",
        "It is, sadly.",
    ],
)
def adverb_for_adjective(doc: Doc) -> Iterator[Edit]:
    for word in doc[1:]:
        adjective = "good" if word.lower_ == "well" else _ADJECTIVE_OF.get(word.lower_)
        if adjective and not is_hyphenated(word) and _is_adjective_place(word):
            yield replace(word, adjective, f"这里要用形容词 {adjective}，不用副词 {word.text}")


def _is_adjective_place(word: Token) -> bool:
    verb = before_degree(word)
    if verb is None:
        return False
    is_last = ends_sentence(word) or word_at(word, 1) == "today"
    if word.lower_ == "well":
        return is_last and verb.lower_ in ("is", "was") and word_at(verb, -1) in _NEVER_WELL
    if verb.lower_ in ("a", "an"):
        return tag_at(word, 1) == "NN" and ends_clause(word.nbor())
    if verb.lower_ in BE:
        is_comment = word.lower_ in ("honestly", "seriously", "sadly", "clearly", "frequently", "regularly")
        has_noun_subject = tag_at(verb, -1) in ("NN", "NNS") and verb.dep_ in ("ROOT", "conj")
        return is_last and not is_comment and (has_noun_subject or word_at(word, -1) in DEGREE_WORDS)
    is_sensed = word.lower_ in ("beautifully", "happily", "deliciously", "terribly", "comfortably", "uncomfortably")
    return verb.lemma_ in SENSE_VERBS and is_sensed and (is_last or (verb.lemma_, word_at(word, 1)) == ("feel", "with"))
