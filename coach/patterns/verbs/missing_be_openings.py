"""Finds a missing "be" after an opening that is no ordinary subject: "there", "today", "what"."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english import grammar as g
from coach.english.edits import Edit, replace
from coach.english.predicates import noun_phrase_at, opens_sentence
from coach.english.words import tag_at, word_at
from coach.patterns.rule import rule
from coach.patterns.verbs.missing_be import ALSO_ADVERBS, describes
from domain.findings import Severity


@rule(
    "missing-be",
    Severity.MAJOR,
    wrong={
        "There many people here.": "There are many people here.",
        "Today very hot.": "Today is very hot.",
        "My name Li Hua.": "My name is Li Hua.",
        "Learning grammar very difficult for me.": "Learning grammar is very difficult for me.",
        "What your name?": "What is your name?",
        "Where the toilets?": "Where are the toilets?",
    },
    right=["There many people live on boats.", "Feeling very tired.", "What the hell?", "Why the long face?"],
)
def missing_be_after_opening(doc: Doc) -> Iterator[Edit]:
    for first in doc:
        if g.ends_phrase(first) or not opens_sentence(first) or (found := _gap_after_opening(first)) is None:
            continue
        last, be = found
        if not any(g.is_finite(t) or t.tag_ == "VB" for t in g.words_after(first)):
            yield replace(last, f"{last.text} {be}", f"句子缺少谓语，{last.lower_} 后面要加 {be}")


def _gap_after_opening(first: Token) -> tuple[Token, str] | None:
    """The word that "be" should follow, and its form."""
    word, second = first.lower_, first.nbor()
    if word == "there" and second.lower_ in ("many", "several", "lots"):
        return first, "are"
    if word == "today" and second.lower_ in ("very", "so") and describes(second) is not None:
        return first, "is"
    if (word, second.lower_) == ("my", "name") and tag_at(second, 1) == "NNP":
        return second, "is"
    if word in ("what", "where", "who", "how") and g.is_asked(first):
        named = second.lower_ in ("your", "his", "her", "my") or (word, second.lower_) == ("where", "the")
        phrase = noun_phrase_at(second) if named else None
        if phrase is not None and phrase[-1].lower_ not in ("hell", "heck", "fuck"):
            return first, "are" if phrase[-1].tag_ == "NNS" else "is"
    if word in ("learning", "studying", "speaking", "living", "working") and tag_at(first, 1) in ("NN", "NNP", "RB"):
        described = describes(second.nbor()) if word_at(second, 1) == "very" else None
        if described is not None and described.lower_ not in ALSO_ADVERBS:
            return second, "is"
    return None
