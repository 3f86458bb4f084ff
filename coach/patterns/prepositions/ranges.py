"""Finds "between 3 to 5". 在三点到五点之间 mixes "from … to" and "between … and"; English takes one pair."""

from collections.abc import Iterator

from spacy.tokens import Doc

from coach.english.edits import Edit, replace
from coach.patterns.rule import rule

_WORDS_TO_A_SECOND_RANGE = 4


@rule(
    "between-and",
    wrong={"I usually sleep between 6 to 7 hours.": "I usually sleep between 6 and 7 hours."},
    right=["I work from nine to five.", "I must choose between nine to five and night work."],
)
def between_to(doc: Doc) -> Iterator[Edit]:
    for between in doc[:-3]:
        first, to, second = doc[between.i + 1 : between.i + 4]
        if (between.lower_, to.lower_) == ("between", "to") and first.like_num and second.like_num:
            after = doc[second.i + 1 : second.i + 1 + _WORDS_TO_A_SECOND_RANGE]
            if all(word.lower_ not in ("and", "or") for word in after):
                yield replace(to, "and", f"between 要和 and 配对：between {first.text} and {second.text}")
