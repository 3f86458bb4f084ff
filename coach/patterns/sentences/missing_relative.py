"""Finds a missing "who" between two predicates, which Mandarin runs together: 我有个朋友住在伦敦."""

from collections.abc import Iterator

from spacy.tokens import Doc

from coach.english import grammar as g
from coach.english.edits import Edit, insert_before
from coach.english.nominals import PEOPLE
from coach.english.predicates import clauses, has_later_verb
from coach.english.words import word_at, word_set
from coach.patterns.rule import rule

_DESCRIBING = word_set("lives works likes loves studies speaks wants teaches plays comes has can")


@rule(
    "missing-relative",
    confidence=0.95,
    wrong={
        "I have a friend lives in London.": "I have a friend who lives in London.",
        "She has a good colleague can speak Thai.": "She has a good colleague who can speak Thai.",
    },
    right=["I have a friend living in London.", "I have a feeling mum likes him.", "I have a friend check my essays."],
)
def second_predicate_after_have(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        have = clause.verb
        if have.lower_ not in ("have", "has") or word_at(have, 1) not in ("a", "an") or clause.opener in ("if", "when"):
            continue
        words = [t for t in g.words_after(have.nbor(), 4) if t.tag_ != "JJ"]
        if len(words) < 3 or words[0].lower_ not in PEOPLE or words[1].lower_ not in _DESCRIBING:
            continue
        if words[2].lower_ not in g.SUBJECT_PRONOUNS and not has_later_verb(words[2]):
            reason = f"{words[1].text} 是在说明 {words[0].text}，前面要加 who"
            yield insert_before(words[1], "who", reason)
