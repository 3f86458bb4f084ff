"""Find the grammatical structures in a parse that show a level, as learners take them up one after another."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

# What a use is worth: 1 if it is usual by A2, 2 by B1, 3 from B2 on.
WORTH = {
    "basic-clause": 1,
    "reported-clause": 1,
    "comparison": 1,
    "relative": 2,
    "perfect": 2,
    "passive": 2,
    "hypothetical": 2,
    "gerund": 2,
    "linking-adverb": 2,
    "embedded-question": 2,
    "rarer-clause": 3,
    "formal-relative": 3,
    "participle-clause": 3,
    "clause-as-subject": 3,
    "past-perfect": 3,
    "auxiliary-chain": 3,
    "graded-quality": 3,
}
_RARER_MARKS = frozenset("although though whereas unless whether while whilst once since as provided despite".split())
_LINKING_ADVERBS = frozenset(
    """however therefore moreover furthermore nevertheless nonetheless otherwise instead thus hence consequently
    meanwhile indeed rather besides whatsoever regardless""".split()
)
_HYPOTHETICAL = frozenset("would could might may ought 'd".split())
_PLAIN_DEGREES = frozenset({"really", "only"})


def structures_in(doc: Doc) -> tuple[str, ...]:
    return tuple(key for token in doc for key in (*_of_word(token), *_of_clause(token), *_of_verb(token)))


def _of_word(token: Token) -> Iterator[str]:
    word = token.lower_
    if word in _LINKING_ADVERBS:
        yield "linking-adverb"
    elif word in _RARER_MARKS and (token.dep_ == "mark" or word == "despite"):
        yield "rarer-clause"
    elif word == "than":
        yield "comparison"
    elif word in ("whose", "whom") or (word == "which" and token.i and token.nbor(-1).tag_ in ("IN", ",")):
        yield "formal-relative"
    elif word.endswith("ly") and token.dep_ == "advmod" and token.head.pos_ == "ADJ" and word not in _PLAIN_DEGREES:
        yield "graded-quality"


def _of_clause(head: Token) -> Iterator[str]:
    """A clause counts by the word that opens it: the parser also hangs run-on sentences from one another."""
    if head.pos_ not in ("VERB", "AUX"):
        return
    marks = {child.lower_ for child in head.lefts if child.dep_ == "mark"}
    has_wh_word = any(child.tag_.startswith("W") for child in head.lefts)
    is_participle = head.tag_ in ("VBG", "VBN") and not any(c.dep_.startswith(("nsubj", "aux")) for c in head.lefts)
    match head.dep_:
        case "relcl" if has_wh_word or any(child.dep_ == "nsubj" for child in head.lefts):
            yield "relative"
        case "advcl" | "acl" if is_participle:
            yield "participle-clause"
        case "advcl" if (marks and marks.isdisjoint(_RARER_MARKS)) or has_wh_word:
            yield "basic-clause"
        case "ccomp" | "pcomp" if has_wh_word:
            yield "embedded-question"
        case "ccomp" | "acl" if "that" in marks:
            yield "reported-clause"
        case "pcomp" if is_participle:
            yield "gerund"
        case "csubj" if is_participle or has_wh_word:
            yield "clause-as-subject"


def _of_verb(verb: Token) -> Iterator[str]:
    auxiliaries = [child for child in verb.lefts if child.dep_ in ("aux", "auxpass") and child.tag_ != "TO"]
    if not auxiliaries:
        return
    words = {auxiliary.lower_ for auxiliary in auxiliaries}
    if len(auxiliaries) > 1 and verb.tag_ in ("VBN", "VBG"):
        yield "auxiliary-chain"
    elif verb.tag_ == "VBN" and not words.isdisjoint({"had", "'d"}):
        yield "past-perfect"
    elif verb.tag_ == "VBN" and not words.isdisjoint({"have", "has", "'ve"}):
        yield "perfect"
    elif verb.tag_ == "VBN" and verb.lower_ != "born":
        yield "passive"
    elif not words.isdisjoint(_HYPOTHETICAL) and verb.lower_ != "like":
        yield "hypothetical"
