"""Verbs that agree with their subjects, and the auxiliaries of negatives."""

from spacy.tokens import Token

from coach.english.grammar import DO, NOT
from coach.english.parse import NOUN_TAGS, child, has_subject, is_denied, is_lexical, subject
from coach.english.words import word_at, word_set
from coach.patterns.detector import detects

_ANY = "any anything anyone anybody anywhere"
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


@detects(
    "negation",
    at="do does did",
    uses=["I don't like coffee.", "She did not come."],
    lacks=["I do my homework.", "Not really.", "It is not cold.", "I don't know."],
)
def negative_with_do(do: Token) -> bool:
    is_formula = do.head.lemma_ == "know" and child(do.head, "dobj", "ccomp", "xcomp") is None
    return do.dep_ == "aux" and word_at(do, 1) in NOT and is_lexical(do.head) and not is_formula


@detects(
    "double-negative",
    at=_ANY,
    uses=["I didn't buy anything.", "We don't have any pets.", "He never goes anywhere."],
    lacks=["Did you buy anything?", "I don't like fish.", "Anyone can come.", "I don't run faster than anyone."],
)
def any_after_not(word: Token) -> bool:
    is_free_choice = word_at(word, -1) in ("as", "than", "if", "like")
    return not is_free_choice and any(is_denied(above) and above.i < word.i for above in word.ancestors)


@detects(
    "auxiliary",
    at=":aux",
    uses=["I am reading a book.", "Did you see it?", "She has left."],
    lacks=["I am tired.", "I have a cat.", "I want to go."],
)
def auxiliary(word: Token) -> bool:
    tag = word.head.tag_
    return (word.lower_ in DO and tag == "VB") or (word.lemma_, tag) in (("be", "VBG"), ("have", "VBN"))
