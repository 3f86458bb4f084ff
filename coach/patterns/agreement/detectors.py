"""Detects right uses of agreement."""

from spacy.tokens import Token

from coach.english.parse import NOUN_TAGS, child, has_subject, is_lexical, subject
from coach.english.words import word_set
from coach.patterns.detector import detects

# Learnt whole, with no thought of the ending.
_FORMULAS = word_set("sound depend thank")


@detects(
    "third-person-s",
    at="VBZ",
    uses=["My brother plays tennis.", "She has a dog.", "He doesn't eat meat.", "She is kind and helps me."],
    lacks=["He is tall.", "I play tennis.", "He played tennis.", "That sounds good.", "Thanks a lot.", "She can swim."],
)
def third_person(verb: Token) -> bool:
    if verb.lower_ == "does" and verb.dep_ == "aux":
        return has_subject(verb.head)
    return is_lexical(verb) and verb.lemma_ not in _FORMULAS and has_subject(verb)


@detects(
    "subject-verb-agreement",
    at="VBZ VBP was were",
    uses=["My parents live in Wuhan.", "There are two parks here.", "The shops were busy.", "Everyone has a bike."],
    lacks=["I am fine.", "It is cold.", "My parents lived in Wuhan.", "My parents can swim."],
)
def agrees_with_noun(verb: Token) -> bool:
    main = verb.head if verb.dep_ in ("aux", "auxpass") else verb
    noun = child(main, "attr") if child(main, "expl") is not None else subject(main)
    return noun is not None and noun.tag_ in NOUN_TAGS
