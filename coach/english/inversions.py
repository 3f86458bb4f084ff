"""Finds the questions in a message by a shallow scan, as `predicates.py` finds its statements."""

from dataclasses import dataclass

from spacy.tokens import Doc, Span, Token

from coach.english import grammar as g
from coach.english.predicates import once_per_doc, opens_clause, subject_at
from coach.english.subject_number import Person, person_of


@dataclass(frozen=True)
class Question:
    """An auxiliary that stands before its subject."""

    auxiliary: Token
    subject: Span
    head: Token
    person: Person | None
    verb: Token | None


@once_per_doc
def questions(doc: Doc) -> list[Question]:
    found = []
    for auxiliary in doc:
        if g.spelled(auxiliary) not in g.AUXILIARIES or not (opens_clause(auxiliary) or wh_phrase_before(auxiliary)):
            continue
        last = g.whole_word(auxiliary)[-1]
        if not g.ends_phrase(last) and (phrase := subject_at(last.nbor())):
            subject, head = phrase
            found.append(Question(auxiliary, subject, head, person_of(subject, head), g.next_word(subject[-1])))
    return found


def wh_phrase_before(token: Token) -> Span | None:
    """The "where", "what time" or "how many books" that ends just before the token."""
    for first in g.words_before(token, 5):
        if first.lower_ in g.WH_WORDS:
            phrase = token.doc[first.i : token.i]
            takes_more = first.lower_ in ("what", "which", "whose", "how")
            return phrase if len(phrase) == 1 or takes_more else None
        if first.tag_ not in ("NN", "NNS", "JJ", "RB") and first.lower_ not in ("of", "one"):
            return None
    return None
