"""Corrects a number and its unit in front of a noun, as in "a two-hour drive"."""

from collections.abc import Iterator

from spacy.tokens import Doc

from coach.english.edits import Edit, replace
from coach.english.nominals import NUMBER_WORDS, ROUND_NUMBERS, UNITS, is_common_noun, is_plural, singular_of
from coach.patterns.rule import rule


@rule(
    "singular-noun",
    confidence=0.93,
    wrong={
        "He is a 20 years old student.": "He is a 20-year-old student.",
        "We had a five days holiday.": "We had a five-day holiday.",
        "I have a 3-years-old son.": "I have a 3-year-old son.",
    },
    right=["It is a two hours' drive.", "It was a hundred years ago.", "I got an A two years running."],
)
def unit_before_noun(doc: Doc) -> Iterator[Edit]:
    for number in doc[1:-2]:
        if number.nbor(-1).text not in ("a", "an") or not (
            number.is_digit or number.lower_ in NUMBER_WORDS - ROUND_NUMBERS
        ):
            continue
        words = [token for token in doc[number.i + 1 : number.i + 6] if token.text != "-"]
        if len(words) < 2 or (unit := singular_of(words[0].lower_)) not in UNITS or unit == "time":
            continue
        measure = words[: 2 if words[1].lower_ in ("old", "long") else 1]
        noun = next(iter(words[len(measure) :]), None)
        if noun is not None and is_common_noun(noun) and not is_plural(noun) and noun.lower_ != "running":
            fix = "-".join([number.text, str(unit), *(word.text for word in measure[1:])])
            reason = f"数量放在名词前作定语时，{words[0].lower_} 用单数，并加连字符：{fix}"
            yield replace(doc[number.i : measure[-1].i + 1], fix, reason)
