"""Detects right uses of direct and indirect questions."""

from spacy.tokens import Token

from coach.english.grammar import NOT, SUBJECT_PRONOUNS
from coach.english.parse import SUBJECTS, child, is_lexical, is_question
from coach.english.words import word_at, word_set
from coach.patterns.detector import detects

_ASKING = word_set("know ask tell wonder remember understand forget explain decide guess see show")
_GREETINGS = ("how are you", "how's it going", "what's up", "how do you do")


def _inverted_subject(auxiliary: Token) -> Token | None:
    main = auxiliary.head if auxiliary.dep_ in ("aux", "auxpass") else auxiliary
    found = child(main, *SUBJECTS)
    is_greeting = auxiliary.sent.text.lower().startswith(_GREETINGS)
    is_inverted = found is not None and found.i > auxiliary.i and main.dep_ in ("ROOT", "conj")
    return found if is_inverted and auxiliary.pos_ == "AUX" and is_question(auxiliary) and not is_greeting else None


@detects(
    "question-order",
    at="VBP VBZ VBD MD",
    uses=["Where can I buy a ticket?", "what are you doing", "Where is the bank?"],
    lacks=["How are you?", "What about you?", "Who called?", "Do you like tea?", "I know where you live."],
)
def wh_question(auxiliary: Token) -> bool:
    is_after_wh = any(word.tag_.startswith("W") for word in auxiliary.doc[auxiliary.sent.start : auxiliary.i])
    return is_after_wh and _inverted_subject(auxiliary) is not None


@detects(
    "question-auxiliary",
    at="do does did",
    uses=["Do you like spicy food?", "What does this word mean?"],
    lacks=["I do like it.", "You like it?", "How do you do?"],
)
def asked_with_do(do: Token) -> bool:
    return do.dep_ == "aux" and is_lexical(do.head) and _inverted_subject(do) is not None


@detects(
    "question-tag",
    at="?",
    uses=["You like tea, don't you?", "He can't swim, can he?"],
    lacks=["You like tea, right?", "Do you?", "It is cold, isn't it?", "I like tea, do you?"],
)
def tag(mark: Token) -> bool:
    """Detects a question tag, other than one with "it": learners put "isn't it" after everything."""
    pronoun = word_at(mark, -1)
    length = 4 if word_at(mark, -2) in NOT else 3
    if pronoun not in SUBJECT_PRONOUNS - {"it"} or word_at(mark, -length) != ",":
        return False
    repeats_subject = any(word.lower_ == pronoun for word in mark.doc[mark.sent.start : mark.i - length])
    return repeats_subject and mark.nbor(1 - length).pos_ in ("AUX", "VERB")


@detects(
    "embedded-question",
    at="WRB WP WDT whether if",
    uses=["Do you know where the bank is?", "I don't know what he wants.", "I wonder if she is home."],
    lacks=["Where is the bank?", "I know who called.", "I don't know what to do.", "I read when I am free."],
)
def embedded(word: Token) -> bool:
    clause = next((above for above in word.ancestors if above.pos_ in ("VERB", "AUX")), None)
    if clause is None or clause.dep_ != "ccomp" or clause.head.lemma_ not in _ASKING:
        return False
    own = child(clause, *SUBJECTS)
    return own is not None and word.i < own.left_edge.i and own.i < clause.i
