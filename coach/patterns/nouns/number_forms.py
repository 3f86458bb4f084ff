"""Finds plurals that are wrongly formed, or have no place inside a number."""

from collections.abc import Iterator

from spacy.tokens import Doc

from coach.english.edits import Edit, replace
from coach.english.nominals import POSSESSIVES, ROUND_NUMBERS, UNITS, is_hyphenated, opens_sentence
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule


@rule(
    "singular-noun",
    confidence=0.92,
    wrong={
        "It costs three hundreds yuan.": "It costs three hundred yuan.",
        "About two thousands of people came.": "About two thousand people came.",
        "We have a five-days holiday.": "We have a five-day holiday.",
        "She has a 3-years-old son.": "She has a 3-year-old son.",
    },
    right=["Hundreds of people came.", "It was popular in the two thousands.", "I need two days' rest."],
)
def singular_in_a_number(doc: Doc) -> Iterator[Edit]:
    for word in doc[1:]:
        singular = word.lower_[:-1]
        if word.lower_[-1:] != "s":
            continue
        if singular in ROUND_NUMBERS and word.nbor(-1).like_num and word_at(word, -2) not in ("the", "early", "late"):
            has_of = word_at(word, 1) == "of" and tag_at(word, 2) in ("NN", "NNS", "JJ")
            reason = f"前面有具体数字时，{singular} 不加 s" + ("，也不加 of" if has_of else "")
            yield replace(doc[word.i : word.i + 1 + has_of], singular, reason)
        elif singular in UNITS and word.i > 1 and word_at(word, -1) == "-" and word.nbor(-2).like_num:
            described = tag_at(word, 3 if word_at(word, 1) == "-" else 1)
            if is_hyphenated(word) and described in ("NN", "NNS", "JJ"):
                yield replace(word, singular, f"数字加连字符作定语时，{word.text} 要用单数 {singular}")


_IRREGULAR = {
    "childs": "children", "childrens": "children", "mans": "men", "mens": "men", "womans": "women", "womens": "women",
    "foots": "feet", "feets": "feet", "tooths": "teeth", "teeths": "teeth", "mouses": "mice", "gooses": "geese",
    "sheeps": "sheep", "deers": "deer", "knifes": "knives", "wifes": "wives", "lifes": "lives", "leafs": "leaves",
    "shelfs": "shelves", "wolfs": "wolves", "thiefs": "thieves", "halfs": "halves", "loafs": "loaves", "yuans": "yuan",
    "policemans": "policemen", "businessmans": "businessmen", "peoples": "people", "aircrafts": "aircraft",
    "criterias": "criteria", "phenomenons": "phenomena", "percents": "percent", "polices": "police",
}  # fmt: skip
_OF_NATIONS = word_set("indigenous native ancient two all the of between both nomadic different")


@rule(
    "irregular-plural",
    confidence=0.96,
    wrong={
        "They have three childs.": "They have three children.",
        "Many peoples like tea.": "Many people like tea.",
        "I brush my tooths.": "I brush my teeth.",
    },
    right=[
        "She leafs through the book.",
        "It belongs to the indigenous peoples.",
        "Where is the mens room?",
        "my wifes parents are coming",
    ],
)
def irregular_plural(doc: Doc) -> Iterator[Edit]:
    for noun in doc:
        plural = _IRREGULAR.get(noun.lower_)
        if not plural or not (noun.is_lower or opens_sentence(noun)):
            continue
        is_verb = noun.pos_ == "VERB" and tag_at(noun, -1) in ("PRP", "NN", "NNP", "WP", "RB")
        lacks_apostrophe = tag_at(noun, 1) in ("NN", "NNS", "NNP", "JJ") and noun.dep_ in (
            "compound",
            "poss",
            "amod",
            "nmod",
        )
        lacks_apostrophe |= word_at(noun, -1) in POSSESSIVES and tag_at(noun, 1) in ("NN", "NNS", "JJ")
        lacks_apostrophe |= noun.lower_ == "wifes" and word_at(noun, -1) in ("my", "your", "his")
        means_nations = plural == "people" and (word_at(noun, -1) in _OF_NATIONS or word_at(noun, 1) in ("of", "'"))
        if not (is_verb or lacks_apostrophe or means_nations):
            yield replace(noun, plural, f"这个词的复数是 {plural}，不能写成 {noun.text}")
