"""Finds mix-ups such as "bored" and "boring": -ed is for the one who feels, -ing for what causes the feeling."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english.edits import Edit, replace
from coach.english.nominals import (
    BE,
    DEGREE_WORDS,
    before_degree,
    ends_clause,
    is_hyphenated,
    singular_of,
    subject_of,
    word_class,
)
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule

_FELT = {
    f"{stem}ing": f"{stem[:-1]}ied" if stem.endswith("y") and stem != "annoy" else f"{stem}ed"
    for stem in word_class("feelings", "word_families.txt")
}
_CAUSING = {felt: causing for causing, felt in _FELT.items()}
_ALSO_ACTIONS = word_set("relaxing worrying")
_PREPOSITIONS = {
    "interesting": ["in"], "exciting": ["about"], "satisfying": ["with"], "tiring": ["of"], "boring": ["with", "of"],
    "disappointing": ["with", "in"], "confusing": ["about"],
}  # fmt: skip
_CAUSES = word_set(
    """movie film book story game class lesson lecture trip job work news show match party instruction question
    result ending experience journey meeting novel grammar holiday day topic idea speech exam test video life place"""
)


def _feels(word: Token, verb: Token) -> bool:
    subject = (
        verb if verb.tag_ == "PRP" else subject_of(verb) or (subject_of(verb.head) if verb.dep_ == "conj" else None)
    )
    if verb.lower_ in ("me", "us"):
        return verb.i > 0 and verb.nbor(-1).lemma_ == "make" and word.lower_ not in ("interesting", "amazing")
    if subject is None or (verb == subject and word_at(verb, -1) not in BE):
        return False
    is_person = subject.lower_ in ("i", "we", "you", "he", "she")
    if verb.lemma_ == "feel":
        return is_person and word.lower_ != "amazing"
    if not (verb.lower_ in BE or verb == subject or verb.lemma_ == "get") or not is_person or verb.lower_ == "being":
        return False
    if word_at(word, 1) in _PREPOSITIONS.get(word.lower_, ()):
        return word_at(word, 2) not in ("person", "real", "bed", "that") and "way" not in (
            word_at(word, 3),
            word_at(word, 4),
        )
    # "I'm boring" can be meant, but seldom "I'm so exciting" or "I was very surprising".
    if subject.lower_ not in ("i", "we") or word.lower_ in ("amazing", "annoying", "interesting", "fascinating"):
        return False
    is_graded = word_at(word, -1) in DEGREE_WORDS
    if word.lower_ in _ALSO_ACTIONS:
        return word_at(word, -1) in ("very", "so")
    is_passing = word_at(word, 1) in ("now", "today") or (word_at(word, 1), word_at(word, 2)) == ("at", "home")
    is_supposed = any(
        token.lemma_ in ("think", "say", "know", "if", "sorry", "maybe")
        for token in word.doc[max(subject.i - 3, 0) : subject.i]
    )
    return (
        not is_supposed and word_at(word, -1) not in ("not", "n't") and (is_graded or ends_clause(word) or is_passing)
    )


@rule(
    "ed-ing-adjective",
    wrong={
        "I feel so boring today.": "I feel so bored today.",
        "Are you interesting in art?": "Are you interested in art?",
        "I'm so exciting about the concert!": "I'm so excited about the concert!",
        "The news made me surprising.": "The news made me surprised.",
        "I am boring at home.": "I am bored at home.",
    },
    right=[
        "He is so boring.",
        "I feel amazing!",
        "I'm relaxing at home.",
        "Am I boring you?",
        "She thinks I'm boring.",
        "It feels relaxing.",
        "You're interesting in a good way.",
    ],
)
def causing_for_felt(doc: Doc) -> Iterator[Edit]:
    for word in doc[1:]:
        felt = _FELT.get(word.lower_)
        is_time = word_at(word, 1) in ("today", "yesterday", "tonight", "last", "this", "every")
        if not felt or (tag_at(word, 1) in ("NN", "NNS", "PRP", "DT", "PRP$", "NNP", "JJ") and not is_time):
            continue
        if (verb := before_degree(word)) is not None and _feels(word, verb):
            yield replace(word, felt, f"{word.text} 是“令人…的”，说人的感受要用 {felt}")


@rule(
    "ed-ing-adjective",
    wrong={
        "The movie was very bored.": "The movie was very boring.",
        "It is an interested book.": "It is an interesting book.",
        "The instructions were really confused.": "The instructions were really confusing.",
    },
    right=["The class was excited about the trip.", "The dog is bored.", "We had a relaxed day.", "It looks tired."],
)
def felt_for_causing(doc: Doc) -> Iterator[Edit]:
    for word in doc[1:]:
        causing = _CAUSING.get(word.lower_)
        if (
            causing
            and word.lower_ not in ("relaxed", "worried")
            and not is_hyphenated(word)
            and _describes_a_cause(word)
        ):
            yield replace(word, causing, f"{word.text} 说的是人的感受，形容事物要用 {causing}")


def _is_cause(noun: Token) -> bool:
    return (singular_of(noun.lower_) or noun.lower_) in _CAUSES - {"class", "party"}


def _describes_a_cause(word: Token) -> bool:
    if word.dep_ == "amod" and word.head.i == word.i + 1:
        return word.lower_ in ("interested", "bored", "excited", "surprised", "amazed") and _is_cause(word.head)
    verb = before_degree(word)
    if (
        verb is None
        or verb.lower_ not in BE
        or word_at(word, 1) == "by"
        or (subject := subject_of(verb) or subject_of(verb.head)) is None
    ):
        return False
    if subject.lower_ in ("it", "that", "this"):
        return word.lower_ in ("interested", "embarrassed", "amazed", "disappointed") and ends_clause(word)
    return _is_cause(subject) and word_at(word, 1) not in ("with", "in", "about")
