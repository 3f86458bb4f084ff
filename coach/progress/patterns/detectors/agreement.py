"""Verbs that agree with their subjects."""

from spacy.tokens import Token

from coach.progress.patterns.detectors.base import detects


@detects("third-person-s", at="VBZ", uses=["My brother plays tennis."], lacks=["He is tall."])
def third_person(verb: Token) -> bool:
    return verb.pos_ == "VERB" and verb.lemma_ != "be" and any(child.dep_ == "nsubj" for child in verb.children)
