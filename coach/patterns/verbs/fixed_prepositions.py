"""Finds "to do" after a word that takes a preposition and the -ing form."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english import grammar as g
from coach.english.edits import Edit, replace
from coach.english.words import word_at
from coach.patterns.rule import rule
from coach.patterns.verbs.gerunds import acts_as_verb, infinitive_after, ing_form, object_is_elsewhere

_AFTER_VERB = {"succeed": "in", "insist": "on", "persist": "in", "dream": "of"}
_AFTER_ADJECTIVE = {"capable": "of", "fond": "of", "responsible": "for"}
_AFTER_OBJECT = {"prevent": "from", "prohibit": "from", "discourage": "from"}
_PEOPLE = g.OBJECT_PRONOUNS | {"people", "students", "children"}


def _governor(token: Token) -> tuple[Token, str] | None:
    """The word that the preposition should follow, and the preposition."""
    word, base = token.lower_, g.base_of(token.lower_)
    before = g.previous_word(token)
    follows_be = before is not None and g.spelled(before) in g.BE
    if word in _AFTER_ADJECTIVE and follows_be and before is not None and word_at(before, -1) != "it":
        return token, _AFTER_ADJECTIVE[word]
    if word == "thinking" and follows_be:
        return token, "of"
    if base in _AFTER_VERB and before is not None and before.lower_ in g.NOMINATIVES and acts_as_verb(token):
        return token, _AFTER_VERB[base]
    if base in _AFTER_OBJECT and word_at(token, 1) in _PEOPLE - {"it"}:
        return token.nbor(), _AFTER_OBJECT[base]
    return None


@rule(
    "gerund",
    wrong={
        "I succeeded to pass the exam.": "I succeeded in passing the exam.",
        "She insisted to pay the bill.": "She insisted on paying the bill.",
        "I dream to be a singer.": "I dream of being a singer.",
        "I am thinking to buy a car.": "I am thinking of buying a car.",
        "They prevented me to go out.": "They prevented me from going out.",
        "He is capable to do it.": "He is capable of doing it.",
    },
    right=[
        "It is my dream to be a singer.",
        "He succeeded to the throne.",
        "I was thinking to myself.",
        "It is responsible to wear a helmet.",
        "Who are you thinking to invite?",
    ],
)
def preposition_for_infinitive(doc: Doc) -> Iterator[Edit]:
    for token in doc[:-2]:
        if "to" not in (word_at(token, 1), word_at(token, 2)) or (found := _governor(token)) is None:
            continue
        last, preposition = found
        if (verb := infinitive_after(last)) is not None and not object_is_elsewhere(token):
            fix = f"{preposition} {ing_form(verb)}"
            reason = f"{g.through(token, last).text} 后面接 {preposition} 加 -ing 形式，to {verb.lower_} 要改成 {fix}"
            yield replace(g.through(last.nbor(), verb), fix, reason)
