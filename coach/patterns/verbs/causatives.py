"""Finds the wrong form after verbs that take a person and then another verb: make, let, help, suggest."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english import grammar as g
from coach.english.edits import Edit, delete, replace
from coach.english.predicates import noun_phrase_at
from coach.english.subject_number import is_somebody
from coach.english.words import can_be, word_at
from coach.patterns.rule import rule
from coach.patterns.verbs.gerunds import infinitive_after, object_is_elsewhere


@rule(
    "extra-to",
    wrong={
        "My mom won't let me to dye my hair.": "My mom won't let me dye my hair.",
        "The film made me to cry.": "The film made me cry.",
        "You'd better to go now.": "You'd better go now.",
        "Let's to go.": "Let's go.",
    },
    right=["I was made to wait.", "I made it to work on time.", "She made a cake to thank me.", "It is better to go."],
)
def extra_to(doc: Doc) -> Iterator[Edit]:
    for token in doc:
        word = token.lower_
        if word in ("better", "rather") and word_at(token, -1) in ("'d", "had", "would") and infinitive_after(token):
            name = "had better" if word == "better" else "would rather"
            yield delete(token.nbor(), f"{name} 后面直接跟动词原形，不加 to")
        elif (word_at(token, -1), word) == ("why", "not") and infinitive_after(token) and g.is_asked(token):
            yield delete(token.nbor(), "why not 后面直接跟动词原形，不加 to")
        elif g.base_of(word) in ("let", "make", "hear") and (last := _person_after(token)) and infinitive_after(last):
            yield delete(last.nbor(), f"{g.base_of(word)} sb do sth 里的动词不加 to")


def _person_after(verb: Token) -> Token | None:
    if g.ends_phrase(verb) or (object_is_elsewhere(verb) and g.base_of(verb.lower_) != "let"):
        return None
    if word_at(verb, 1) in ("me", "him", "her", "us", "you", "'s", "someone", "somebody") or (
        verb.lower_ == "let" and word_at(verb, 1) == "them"
    ):
        return verb.nbor()
    phrase = noun_phrase_at(verb.nbor())
    if phrase is None or not is_somebody(phrase[-1]) or (phrase[-1].lemma_ == "friend" and verb.lower_ != "let"):
        return None
    return phrase[-1]


@rule(
    "base-after-causative",
    wrong={
        "It makes me feels happy.": "It makes me feel happy.",
        "Can you help me checking this?": "Can you help me check this?",
        "She let him went home.": "She let him go home.",
    },
    right=["It made me tired.", "Helping him means a lot.", "I made her walking shoes.", "Whoever helped me was kind."],
)
def base_after_causative(doc: Doc) -> Iterator[Edit]:
    for token in doc:
        base = g.base_of(token.lower_)
        if base not in ("let", "make", "help") or word_at(token, 1) not in ("me", "him", "us", "them", "you"):
            continue
        if g.ends_phrase(token.nbor()) or token.dep_ in ("csubj", "relcl", "acl", "pcomp") or token.tag_ == "VBG":
            continue
        verb = token.nbor(2)
        word, fix = verb.lower_, g.base_of(verb.lower_)
        if not can_be(word, "VERB") or g.is_base(word) or word in g.AUXILIARIES or object_is_elsewhere(token):
            continue
        is_verb = g.has_object(verb) or fix in ("feel", "go", "want", "think", "become", "know", "look", "realize")
        is_participle = g.has_form(word, "VBN") and base == "make" and fix not in ("feel", "think", "realize", "look")
        if (is_verb or word in ("cried", "laughed")) and (not is_participle or word in ("cried", "laughed")):
            yield replace(verb, fix, f"{base} sb do sth 里的动词用原形，{word} 要改成 {fix}")


@rule(
    "suggest-pattern",
    wrong={
        "The doctor suggested me to drink less coffee.": "The doctor suggested I drink less coffee.",
        "I hope you to come.": "I hope you can come.",
    },
    right=["I suggest you take the train.", "She advised me to wait.", "He suggested it to me."],
)
def clause_after_suggest(doc: Doc) -> Iterator[Edit]:
    subjects = {"me": "I", "him": "he", "her": "she", "us": "we", "them": "they", "you": "you"}
    for token in doc:
        base, person = g.base_of(token.lower_), word_at(token, 1)
        if base in ("suggest", "hope") and person in subjects and infinitive_after(token.nbor()):
            modal = "" if base == "suggest" else " could" if token.lower_ == "hoped" else " can"
            fix = subjects[person] + modal
            yield replace(doc[token.i + 1 : token.i + 3], fix, f"{base} 不能接 sb to do，要说 {token.lower_} {fix}…")
