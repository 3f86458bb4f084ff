"""Finds a passive written without its "be"."""

from collections.abc import Iterator

from spacy.tokens import Doc

from coach.english import grammar as g
from coach.english.edits import Edit, insert_before, replace
from coach.english.predicates import Start, clauses, has_later_verb
from coach.english.subject_number import is_somebody
from coach.english.words import word_at, word_set
from coach.patterns.rule import rule
from coach.patterns.verbs.missing_be import be_for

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


@rule(
    "missing-passive",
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
        if (
            (clause.start is not Start.SURE and word != "born")
            or not definite
            or (has_later_verb(verb) and not clause.has_pronoun)
        ):
            continue
        if word == "born" and clause.opener in ("before", "after", "when") and g.ends_phrase(verb):
            be = be_for(clause, in_past=True)
            yield insert_before(verb, be, f"“出生”是 be born，前面要加 {be}")
        elif word in ("locate", "locates") and word_at(verb, 1) in _PASSIVE_BEFORE["located"]:
            fix = f"{be_for(clause, in_past=False)} located"
            yield replace(verb, fix, f"“位于”要用被动形式 {fix}")
        elif word_at(verb, 1) in _PASSIVE_BEFORE.get(word, ()) and (word == "born" or not is_somebody(clause.head)):
            ends = g.closing_mark(verb) in (".", "") and not any(t.text == "," for t in doc[verb.i : verb.i + 8])
            if clause.has_pronoun or (ends and (clause.subject[0].lower_ != "the" or word in ("located", "built"))):
                be = be_for(clause, in_past=word not in ("made", "located"))
                yield insert_before(verb, be, f"{word} 在这里是被动，前面要加 {be}")
