"""Mandarin needs no verb before an adjective or a place, and marks no passive; English wants "be"."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.correction.rules import grammar as g
from coach.correction.rules.base import Edit, insert_before, replace, rule
from coach.correction.rules.grammar import word_at, word_set
from coach.correction.rules.predicates import Clause, Start, clauses, has_later_verb, opens_clause
from coach.correction.rules.subject_number import is_somebody, likeliest, past, present
from coach.correction.rules.time_phrases import time_of
from coach.correction.rules.verb_forms import is_modal, needs_be, verbs_after_auxiliaries
from domain.findings import Category, Severity

# The dictionary has these as verbs or adverbs too, but with no object after them they describe the subject.
_ADJECTIVES = word_set(
    "busy free fine late ready sure ok okay right wrong slow full clean dry calm quiet cool warm thin sick happy good"
)
_FELT = word_set("tired bored interested excited scared satisfied disappointed embarrassed confused exhausted")
_NOT_PREDICATES = word_set(
    "better best likely just only first last next later very much many more most little less own same other such alone "
    "half long further sure pretty real well kinda super early daily all enough myself"
)
_PASSIVE_BEFORE = {
    "born": word_set("in on at and into"),
    "built": word_set("in by"),
    "made": word_set("of from in by"),
    "located": word_set("in on at near"),
    "founded": word_set("in by"),
    "invented": word_set("in by"),
    "written": word_set("in by"),
    "held": word_set("in on at"),
    "stolen": word_set("by yesterday last on at"),
}


def _is_adjective(token: Token) -> bool:
    word = token.lower_
    if not g.is_plain_word(token) or (g.has_object(token) and word != "worth"):
        return False
    if word in _ADJECTIVES | _FELT:
        return word_at(token, 1) not in ("up", "down", "out", "off") and g.tag_at(token, 1) not in (
            "VBP",
            "VBD",
            "VB",
            "VBZ",
        )
    if word in _NOT_PREDICATES or not g.can_be(word, "ADJ"):
        return False
    return not g.can_be(word, "VERB") and token.pos_ in ("ADJ", "ADV") and not word.endswith(("ward", "ably"))


def lacks_verb(first: Token) -> bool:
    """Whether what follows "do" is an adjective, so that "do" should be "be"."""
    described = _describes(first)
    if described is None or g.tag_at(described, 1).startswith("VB"):
        return False
    return not g.is_base(described.lower_) or described.lower_ in ("busy", "ready", "free")


def _describes(first: Token) -> Token | None:
    """The adjective of a predicate that starts here: "very angry", "not sure", "a little tired"."""
    graded = False
    for token in (first, *g.words_after(first, 4)):
        word = token.lower_
        if word in g.DEGREE_ADVERBS or word in ("not", "more", "much") or word in g.MID_ADVERBS:
            graded |= word in g.DEGREE_ADVERBS
        elif (word, word_at(token, 1)) not in (("a", "little"), ("a", "bit")) and word_at(token, -1) != "a":
            is_graded = graded and token.tag_ == "JJ" and not g.mostly_verb(word) and word not in _NOT_PREDICATES
            if not (_is_adjective(token) or (is_graded and not g.has_object(token))):
                return None
            modifies_noun = g.tag_at(token, 1) in ("NN", "NNS", "NNP") and word_at(token, 1) not in _DAY_WORDS
            return None if modifies_noun else token
    return None


_DAY_WORDS = word_set("today tonight tomorrow yesterday everyday")


def _lacks_be(clause: Clause) -> Token | None:
    """The word that needs "be" before it."""
    verb, first = clause.verb, clause.subject[-1].nbor()
    if clause.start is not Start.SURE or g.closing_mark(verb) == "?" or clause.opener == "and":
        return None
    sure_subject = clause.has_pronoun and clause.head.lower_ in g.NOMINATIVES
    if sure_subject and g.tag_at(clause.head, -1) in ("NN", "NNP", "DT") and word_at(clause.head, -1) not in _DAY_WORDS:
        return None
    if sure_subject and clause.opener in ("than", "as", "nor", "or"):
        return None
    described = _describes(first)
    if described is not None:
        later = next((t for t in g.words_after(described) if g.is_finite(t) or t.lower_ in _SUBORDINATES), None)
        if later is not None and later.lower_ not in _SUBORDINATES:
            return None
        graded = any(t.lower_ in g.DEGREE_ADVERBS | {"not"} for t in first.doc[first.i : described.i])
        determined = clause.subject[0].tag_ in ("DT", "PRP$") and clause.subject[0].lower_ not in (
            "a",
            "an",
            "no",
            "all",
        )
        if sure_subject or (clause.head.lower_ == "it" and clause.has_pronoun):
            return described
        if len(clause.subject) == 1:
            return (
                described
                if graded
                and (clause.head.lower_ == "you" or clause.head.tag_ in ("NN", "NNP"))
                and word_at(described, -1) == "very"
                else None
            )
        return (
            described
            if determined and (graded or (clause.subject[0].tag_ == "PRP$" and is_somebody(clause.head)))
            else None
        )
    if not sure_subject or has_later_verb(verb):
        return None
    after_not = g.next_word(verb) if verb.lower_ == "not" else verb
    if after_not is None:
        return None
    word = after_not.lower_
    in_progress = g.has_form(word, "VBG") and not g.is_base(word) and after_not.is_lower and word != "fucking"
    placed = word in ("from", "at", "in") and (word == "from" or g.tag_at(after_not, 1) in ("NN", "DT", "NNP", "PRP$"))
    placed &= word_at(after_not, 1) not in ("fact", "turn", "least", "last", "first", "time", "no")
    aged = after_not.like_num and word_at(after_not, 1) == "years"
    named = word in ("a", "an") and word_at(after_not, 1) not in ("little", "bit", "lot")
    return after_not if in_progress or placed or aged or named else None


_SUBORDINATES = g.WH_WORDS | g.SUBJECT_PRONOUNS | word_set("that because but so if and")


def _be_for(clause: Clause, in_past: bool) -> str:
    in_past = in_past or time_of(clause.subject[0], clause.verb) is not None
    return (past if in_past else present)("be", likeliest(clause.person, clause.head))


@rule(
    "missing-be",
    Category.GRAMMAR,
    Severity.MAJOR,
    confidence=0.93,
    wrong={
        "I afraid of dogs.": "I am afraid of dogs.",
        "My boss very angry about it.": "My boss is very angry about it.",
        "The rent here too expensive for me.": "The rent here is too expensive for me.",
        "I not sure.": "I am not sure.",
        "She cooking dinner now.": "She is cooking dinner now.",
        "Yesterday I very tired.": "Yesterday I was very tired.",
        "He 20 years old.": "He is 20 years old.",
    },
    right=[
        "You ok?",
        "I clean my room on Sundays.",
        "I sure hope so.",
        "That makes it very easy.",
        "Something very spicy.",
        "We free the birds.",
        "A bit too sweet for me.",
    ],
)
def missing_be(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        if clause.head.lower_ not in g.INDEFINITES - {"everything", "everyone"} and (word := _lacks_be(clause)):
            be = _be_for(clause, in_past=False)
            last = clause.subject[-1]
            yield replace(last, f"{last.text} {be}", f"{word.lower_} 不能单独作谓语，前面要加 {be}")


@rule(
    "missing-be",
    Category.GRAMMAR,
    Severity.MAJOR,
    wrong={
        "Everything will fine.": "Everything will be fine.",
        "When will you back?": "When will you be back?",
        "The meeting will held on Friday.": "The meeting will be held on Friday.",
        "I don't want to late.": "I don't want to be late.",
        "Don't afraid.": "Don't be afraid.",
    },
    right=["They will fine you.", "I will back you up.", "I will clean.", "You should slow down.", "I can sure try."],
)
def missing_be_after_auxiliary(doc: Doc) -> Iterator[Edit]:
    pairs = [(a, v) for a, v in verbs_after_auxiliaries(doc) if is_modal(a) or _forbids(a)]
    pairs += [
        (t, t.nbor())
        for t in doc
        if t.lower_ == "to" and g.base_of(word_at(t, -1)) in ("want", "need", "have") and not g.ends_phrase(t)
    ]
    for auxiliary, first in pairs:
        word = first.lower_
        described = _describes(first)
        if described is not None and described.lower_ in (
            "clean",
            "dry",
            "cool",
            "warm",
            "slow",
            "calm",
            "free",
            "thin",
        ):
            described = (
                described
                if described != first or (word == "free" and not g.tag_at(first, 1).startswith("NN"))
                else None
            )
        returns = word == "back" and (
            g.ends_phrase(first) or word_at(first, 1) in ("from", "soon", "at", "in", "tomorrow")
        )
        if described is not None and (
            g.tag_at(described, 1).startswith("VB") or (word_at(auxiliary, -1) == "i" and word == "right")
        ):
            continue
        if described is not None or returns or needs_be(first) or word == "able":
            name = g.shown(auxiliary)
            yield insert_before(first, "be", f"{name} 后面要跟动词原形，{(described or first).lower_} 前要加 be")


def _forbids(auxiliary: Token) -> bool:
    return auxiliary.lower_ == "do" and g.is_negated(auxiliary) and opens_clause(auxiliary)


@rule(
    "missing-passive",
    Category.GRAMMAR,
    confidence=0.93,
    wrong={
        "My grandpa born in a small village.": "My grandpa was born in a small village.",
        "This bridge built in the Song dynasty.": "This bridge was built in the Song dynasty.",
        "Our office locates on the ninth floor.": "Our office is located on the ninth floor.",
        "It made of wood.": "It is made of wood.",
    },
    right=[
        "A bridge built in 1900.",
        "The house built in 1900 is ours.",
        "We built in the garden.",
        "He located the fault.",
    ],
)
def missing_passive(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        verb, word = clause.verb, clause.verb.lower_
        definite = clause.has_pronoun or clause.subject[0].tag_ == "PRP$" or clause.subject[0].lower_ in ("this", "the")
        if clause.start is not Start.SURE or not definite or (has_later_verb(verb) and not clause.has_pronoun):
            continue
        if word in ("locate", "locates") and word_at(verb, 1) in _PASSIVE_BEFORE["located"]:
            fix = f"{_be_for(clause, in_past=False)} located"
            yield replace(verb, fix, f"“位于”要用被动形式 {fix}")
        elif word_at(verb, 1) in _PASSIVE_BEFORE.get(word, ()) and (word == "born" or not is_somebody(clause.head)):
            ends = g.closing_mark(verb) in (".", "") and not any(t.text == "," for t in doc[verb.i : verb.i + 8])
            if clause.has_pronoun or (ends and (clause.subject[0].lower_ != "the" or word in ("located", "built"))):
                be = _be_for(clause, in_past=word not in ("made", "located"))
                yield insert_before(verb, be, f"{word} 在这里是被动，前面要加 {be}")
