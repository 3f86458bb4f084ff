"""Finds a missing subject or object, which Mandarin leaves to the context."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from spacy.tokens import Doc, Token

from coach.english import grammar as g
from coach.english.edits import Edit, insert_before, replace
from coach.english.predicates import opens_clause, opens_sentence
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule
from domain.findings import Severity

_CONJUNCTIONS = word_set("because if when although though")
_NEED_OBJECT = word_set("like enjoy love hate recommend appreciate buy afford regret deserve ignore")
_FREE_OF_OBJECT = g.WH_WORDS | word_set(
    "if as whatever whichever whenever wherever however than all anything everything something nothing one ones"
)


@rule(
    "missing-subject",
    Severity.MAJOR,
    wrong={
        "Is very hard to get a taxi.": "It is very hard to get a taxi.",
        "I like it because is cheap.": "I like it because it is cheap.",
        "I think is a good idea.": "I think it is a good idea.",
        "Today is raining.": "Today it is raining.",
        "If have time, I will come.": "If I have time, I will come.",
        "Sometimes is difficult to follow him.": "Sometimes it is difficult to follow him.",
    },
    right=[
        "Is it hard?",
        "Is very hot water safe?",
        "Do what you think is right.",
        "When is the exam?",
        "Was fun!",
        "It is small but is very cheap.",
    ],
)
def missing_subject(doc: Doc) -> Iterator[Edit]:
    for token in doc:
        word, before = token.lower_, word_at(token, -1)
        if word in ("is", "was") and _lacks_it(token):
            yield insert_before(token, "it", f"英语句子要有主语，{word} 前要加 it")
        elif before == "if" and word in ("have", "want", "need") and opens_clause(token.nbor(-1)):
            comma = next((t for t in doc[token.i : token.i + 9] if t.text == ","), None)
            if comma is not None and word_at(token, 1) != "be":
                subject = comma.nbor().text if word_at(comma, 1) in ("i", "we") else "you"
                yield insert_before(token, subject, f"if 从句也要有主语，{word} 前要加 {subject}")


def _lacks_it(be: Token) -> bool:
    following = [t for t in g.words_after(be, 6) if t.lower_ not in g.DEGREE_ADVERBS | g.NOT | g.MID_ADVERBS]
    if not following or g.closing_mark(be) == "?":
        return False
    first, before = following[0], word_at(be, -1)
    if first.lower_ in ("raining", "snowing") and before in ("today", "outside", "now", "yesterday"):
        return opens_clause(be.nbor(-1))
    described = first.tag_ in ("JJ", "JJR") and not tag_at(first, 1).startswith(("NN", "JJ"))
    named = first.lower_ in ("a", "an")
    if before in _CONJUNCTIONS - {"when"} or (before == "when" and described):
        return (described or named or first.tag_ == "VBG") and word_at(be, -2) not in ("the", "word")
    if before in ("think", "guess") and word_at(be, -2) == "i":
        return (described or named) and opens_clause(be.nbor(-2))
    if before in ("sometimes", "usually", "maybe") and opens_clause(be.nbor(-1)):
        return described and word_at(first, 1) in ("to", "for")
    opens = opens_sentence(be) and (be.i == 0 or be.doc[be.i - 1].text[-1] in ".!?\n")
    named = named and g.closing_mark(be) in (".", "!")
    return opens and be.lower_ == "is" and (described or named or first.lower_ in ("raining", "snowing"))


@rule(
    "missing-object",
    wrong={
        "Thanks for the book, I really like.": "Thanks for the book, I really like it.",
        "It is too sweet. I don't like.": "It is too sweet. I don't like it.",
        "I bought new shoes. Do you like?": "I bought new shoes. Do you like them?",
    },
    right=["Come if you like.", "This is the one I like.", "Which do you like?", "Spicy food, I love.", "Enjoy!"],
)
def missing_object(doc: Doc) -> Iterator[Edit]:
    for verb in doc:
        if g.base_of(verb.lower_) not in _NEED_OBJECT or not verb.is_lower or not _ends_sentence(verb):
            continue
        first = _start_of_clause(verb)
        if first is None:
            continue
        earlier = list(doc[max(first.i - 20, 0) : first.i])
        sentence = list(takewhile(lambda t: t.text not in (".", "!", "?"), reversed(earlier)))
        if not _may_hold_object(sentence):
            things = (t for t in reversed(earlier) if t.pos_ == "NOUN" or t.lower_ == "it")
            thing = next((t for t in things if t.lower_ not in g.TIME_NOUNS | {"thanks"}), None)
            pronoun = "them" if thing is not None and thing.tag_ == "NNS" else "it"
            yield replace(
                verb, f"{verb.text} {pronoun}", f"{g.base_of(verb.lower_)} 是及物动词，后面要带宾语 {pronoun}"
            )


def _ends_sentence(verb: Token) -> bool:
    very_much = (word_at(verb, 1), word_at(verb, 2)) in (("very", "much"), ("so", "much"), ("a", "lot"))
    return word_at(verb, 3 if very_much else 1) in ("", ".", "!", "?")


def _start_of_clause(verb: Token) -> Token | None:
    """The pronoun, or the "do" before it, that opens a main clause with this verb."""
    helpers = g.MID_ADVERBS | g.NOT | g.DO | {"can", "will", "should"}
    subject = next((t for t in g.words_before(verb, 5) if g.spelled(t) not in helpers), None)
    if subject is None or subject.lower_ not in g.NOMINATIVES | {"you"}:
        return None
    first = subject.nbor(-1) if word_at(subject, -1) in g.DO else subject
    return first if opens_clause(first) or word_at(first, -1) in ("but", "and", "so", "because") else None


def _may_hold_object(earlier: Sequence[Token]) -> bool:
    """As in "spicy food, I love" and "a film that he hates but I like"."""
    has_verb = any(t.pos_ in ("VERB", "AUX") or t.lower_ == "thanks" for t in earlier)
    fronted = not has_verb and any(t.pos_ in ("NOUN", "PROPN", "PRON") for t in earlier)
    return fronted or any(t.lower_ in _FREE_OF_OBJECT or t.dep_ == "relcl" for t in earlier)
