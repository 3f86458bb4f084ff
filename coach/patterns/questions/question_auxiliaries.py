"""Finds a question that opens with "do" for "be", or with "be" for "do". Mandarin asks both with 吗."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english import grammar as g
from coach.english.edits import Edit, replace
from coach.english.inversions import questions
from coach.english.nominals import PEOPLE, head_after
from coach.english.predicates import opens_sentence
from coach.english.subject_number import Person, present
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule

# Nobody resembles these, so "like" before them is the verb.
_LIKED = word_set(
    """food music movies films sport sports football basketball coffee tea books games animals cats dogs english hotpot
    reading cooking swimming singing dancing traveling travelling shopping watching playing"""
)


def is_liking(like: Token) -> bool:
    thing = word_at(like, 2 if tag_at(like, 1) == "JJ" else 1)
    return like.lower_ == "like" and thing in _LIKED and word_at(like, 1) != "other"


@rule(
    "question-auxiliary",
    confidence=0.96,
    wrong={
        "Are you like spicy food?": "Do you like spicy food?",
        "Is he like football?": "Does he like football?",
        "Do you a student?": "Are you a student?",
    },
    right=["Are you like your mother?", "Is it like football?", "Do you a favour?", "are you like watching it now?"],
)
def be_or_do(doc: Doc) -> Iterator[Edit]:
    for question in questions(doc):
        auxiliary, first, person = question.auxiliary, question.verb, question.person or Person.PLURAL
        if first is None or question.subject.text not in ("you", "he", "she") or not opens_sentence(auxiliary):
            continue
        if auxiliary.lower_ in ("is", "are") and is_liking(first):
            if not word_at(first, 1).endswith("ing") or g.ends_phrase(first.nbor()):
                fix = present("do", person)
                yield g.replace_verb(auxiliary, fix, f"like 是实义动词，提问用 {fix}，不用 {auxiliary.lower_}")
        elif auxiliary.lower_ in ("do", "does") and first.lower_ in ("a", "an"):
            noun = head_after(first)
            if noun is not None and noun.lower_ in PEOPLE and g.ends_phrase(noun):
                fix = present("be", person)
                yield g.replace_verb(auxiliary, fix, f"问身份要用 be 动词 {fix}，不用 {auxiliary.lower_}")


@rule(
    "question-auxiliary",
    confidence=0.97,
    wrong={
        "What is this word mean?": "What does this word mean?",
        "What this word mean?": "What does this word mean?",
    },
    right=["What's that mean?", "What is the arithmetic mean?", "What this means is a delay."],
)
def asking_the_meaning(doc: Doc) -> Iterator[Edit]:
    for what in doc:
        if what.lower_ != "what" or not opens_sentence(what):
            continue
        rest = list(g.words_after(what, 5))
        asked = rest[1:-1] if word_at(what, 1) == "is" else rest[:-1]
        if not asked or rest[-1].lower_ not in ("mean", "means") or asked[0].lower_ not in ("this", "that", "it"):
            continue
        is_short = len(asked) == 1 or (len(asked) == 2 and asked[1].lower_ in ("word", "sentence", "phrase", "sign"))
        if is_short and g.is_asked(what):
            fix = f"does {g.through(asked[0], asked[-1]).text} mean"
            yield replace(g.through(rest[0], rest[-1]), fix, f"问意思要说 what {fix}")
