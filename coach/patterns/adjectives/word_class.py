"""Finds a noun used for its adjective or verb, and the other way round. Mandarin uses one form for all three."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english.edits import Edit, replace
from coach.english.nominals import (
    BE,
    COUNTABLE,
    PEOPLE,
    before_degree,
    ends_clause,
    ends_sentence,
    is_hyphenated,
    opens_sentence,
    subject_of,
    word_pairs,
)
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule

_NOUN_OF = word_pairs("adjective>noun", "word_families.txt")
_ADJECTIVE_OF = {noun: adjective for adjective, noun in _NOUN_OF.items()}
_VERB_OF = word_pairs("noun>verb", "word_families.txt")
_NOUN_OF_VERB = {verb: noun for noun, verb in _VERB_OF.items()}
_GRADING = word_set("very so too quite extremely")
# After "it is" or "I am", with no "very" to go by, only these are never meant as nouns.
_NEVER_PREDICATES = word_set(
    "safety convenience confidence difficulty health importance difference patience success danger pride"
)
_FELT = {
    "stress": "stressed", "worry": "worried", "surprise": "surprised", "relax": "relaxed", "interest": "interested",
    "tire": "tired", "excite": "excited", "confuse": "confused", "disappoint": "disappointed", "satisfy": "satisfied",
}  # fmt: skip
_FELT_VERBS = word_set("relax tire excite confuse disappoint satisfy")
_CAUSING = {"stress": "stressful", "interest": "interesting", "relax": "relaxing", "excite": "exciting"}
_NOUNS_TOO = word_set(
    """safe patient kind free romantic natural creative ill true strong weak brave independent sad pay invite fail grow
    translate professional graduate concentrate"""
)
_ABSTRACT = word_set("different important beautiful possible dangerous")
_AFTER_NOUN = word_set("to in of between is about for with")
_TAKE_TO = word_set("want need hard difficult easy how try have decide hope able")
_DESCRIBED = {("success", "man"), ("success", "woman"), ("success", "person"), ("health", "life"), ("health", "body")}
_DESCRIBED |= {("beauty", "girl"), ("beauty", "city"), ("beauty", "place"), ("happiness", "life"), ("safety", "place")}


def _heads_phrase(word: Token) -> bool:
    is_time = word_at(word, 1) in ("today", "yesterday", "tonight", "now")
    goes_on = tag_at(word, 1) in ("NN", "NNS", "NNP", "JJ", "VBG", "VBN") or word_at(word, 1) in ("forward", "free")
    return not is_hyphenated(word) and (is_time or not goes_on)


@rule(
    "word-class",
    confidence=0.95,
    wrong={
        "Paying by phone is very convenience.": "Paying by phone is very convenient.",
        "Is it safety to walk there?": "Is it safe to walk there?",
        "I feel very stress.": "I feel very stressed.",
        "The film is very interest.": "The film is very interesting.",
        "You should keep health.": "You should keep healthy.",
        "I want to be more confidence.": "I want to be more confident.",
        "He is a very success businessman.": "He is a very successful businessman.",
        "I feel relax at home.": "I feel relaxed at home.",
        "It is danger to swim here.": "It is dangerous to swim here.",
    },
    right=[
        "The main thing is safety.",
        "He is very health conscious.",
        "I was ill, so health matters.",
        "It is luck.",
        "There should be more patience.",
        "I feel stress at work.",
    ],
)
def noun_for_adjective(doc: Doc) -> Iterator[Edit]:
    for word in doc[1:]:
        if word.text in _ADJECTIVE_OF or word.text in _FELT:
            adjective = _ADJECTIVE_OF[word.text] if _describes_next(word) else _predicate(word)
            if adjective:
                yield replace(word, adjective, f"这里需要形容词，{word.text} 要改成 {adjective}")


def _describes_next(word: Token) -> bool:
    is_graded = (word_at(word, -2), word_at(word, -1)) == ("a", "very") and word.text in _ADJECTIVE_OF
    return (word.text, word_at(word, 1)) in _DESCRIBED or (is_graded and word_at(word, 1) in COUNTABLE | PEOPLE)


def _predicate(word: Token) -> str | None:
    """The adjective, if the word stands where only an adjective can."""
    verb = before_degree(word)
    if verb is None or not _heads_phrase(word):
        return None
    is_inverted = verb.lower_ in ("it", "you") and word_at(verb, -1) in BE
    subject = verb if is_inverted else subject_of(verb)
    doer = subject.lower_ if subject is not None else ""
    is_person = doer in ("i", "we", "he", "she", "you", "they")
    is_be = is_inverted or verb.lower_ in BE
    is_urged = verb.lower_ == "more" and word_at(word, -2) in ("be", "become")
    if is_urged:
        return (
            _ADJECTIVE_OF[word.lower_]
            if word.lower_ in _NEVER_PREDICATES and "there" not in (word_at(word, -4), word_at(word, -5))
            else None
        )
    if word_at(word, -1) in _GRADING:
        is_sure = is_be or verb.lemma_ in ("feel", "look", "become", "get", "seem")
    elif word.lower_ in _FELT:
        is_sure = is_person and (is_be or (verb.lemma_ == "feel" and word.lower_ in _FELT_VERBS))

    elif verb.lemma_ in ("keep", "stay"):
        is_sure = word.lower_ in ("health", "safety") and (ends_clause(word) or word_at(word, 1) == "and")
    else:
        is_framed = (doer == "it" and word_at(word, 1) in ("to", "for")) or word_at(word, 1) == "from"
        is_sure = is_be and word.lower_ in _NEVER_PREDICATES and (is_person or is_framed)
    if not is_sure:
        return None
    return (_FELT if is_person else _CAUSING).get(word.lower_) if word.lower_ in _FELT else _ADJECTIVE_OF[word.lower_]


@rule(
    "word-class",
    wrong={
        "I don't have enough confident to sing.": "I don't have enough confidence to sing.",
        "Running is good for your healthy.": "Running is good for your health.",
        "What is the different between them?": "What is the difference between them?",
        "Thanks for your advise.": "Thanks for your advice.",
        "I have no choose.": "I have no choice.",
    },
    right=[
        "I love your healthy lifestyle.",
        "It makes her happy.",
        "They help the hungry.",
        "I have different ideas.",
        "He is a graduate of Fudan.",
    ],
)
def adjective_or_verb_for_noun(doc: Doc) -> Iterator[Edit]:
    for word in doc[2:]:
        noun = _NOUN_OF.get(word.text) or _NOUN_OF_VERB.get(word.text)
        if noun and (ends_sentence(word) or word_at(word, 1) in _AFTER_NOUN) and _is_noun_place(word):
            yield replace(word, noun, f"这里需要名词，{word.text} 要改成 {noun}")


def _is_noun_place(word: Token) -> bool:
    before, earlier = word_at(word, -1), word.nbor(-2)
    if before == "of" and earlier.lower_ in ("sense", "feeling", "lack", "sign", "lot"):
        return word.lower_ not in ("kind", "spicy", "salty", "romantic", "natural", "pay", "fail", "professional")
    if word.lower_ in _NOUNS_TOO:
        return False
    # "her" may be an object, "his" may stand alone, and "your" and "its" may be contractions.
    if before in ("my", "our", "their") or (before == "your" and earlier.tag_ == "IN"):
        return True
    if word.lower_ in _NOUN_OF_VERB:
        is_described = before in ("good", "deep", "big") and earlier.tag_ == "DT"
        is_lacked = before == "no" and earlier.lemma_ == "have"
        return (
            before in ("a", "an", "the")
            or is_described
            or is_lacked
            or (word.lower_ == "advise" and before in ("some", "any"))
        )
    if before in ("enough", "no", "more", "much"):
        is_had = earlier.lemma_ in ("have", "need") and word.lower_ not in ("spicy", "salty")
    else:
        is_had = before in ("have", "has", "lack", "lost")
    is_defined = before in ("the", "a", "no", "any") and word_at(word, 1) in ("between", "of")
    return is_had or (is_defined and word.lower_ in _ABSTRACT)


@rule(
    "word-class",
    confidence=0.92,
    wrong={
        "I hope your business will success.": "I hope your business will succeed.",
        "It's hard to choice between them.": "It's hard to choose between them.",
        "I can't breath.": "I can't breathe.",
        "Can you advice me?": "Can you advise me?",
    },
    right=["It is the key to success.", "Will success change him?", "It comes down to choice.", "I don't do advice."],
)
def noun_for_verb(doc: Doc) -> Iterator[Edit]:
    for word in doc[1:]:
        if (verb := _VERB_OF.get(word.lower_)) and word.is_lower and not is_hyphenated(word) and _is_verb_place(word):
            yield replace(word, verb, f"{word.text} 是名词，这里要用动词 {verb}")


def _is_verb_place(word: Token) -> bool:
    before = word.nbor(-1)
    if before.lower_ == "i":
        return opens_sentence(before)
    if before.lower_ == "you" and word_at(word, 1) in ("me", "us"):
        return tag_at(before, -1) == "MD"
    if before.lower_ == "to":
        return before.i > 0 and before.nbor(-1).lemma_ in _TAKE_TO
    helper = before.nbor(-1) if before.lower_ in ("n't", "not") and before.i > 0 else before
    is_helper = helper.tag_ == "MD" or (helper != before and helper.lemma_ == "do")
    return is_helper and not opens_sentence(helper) and tag_at(helper, -1) in ("PRP", "NN", "NNS", "NNP")
