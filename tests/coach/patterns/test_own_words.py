from datetime import UTC, date, datetime

from coach.patterns.own_words import wordings
from domain.mistakes import Evidence, Origin, Sighting


def test_of_two_edits_the_one_that_the_reason_names_is_retested_even_if_it_drops_a_word():
    day, wrong, right = date(2027, 3, 1), "I bake it and it was very perfect.", "I baked it and it was perfect."
    at, reason = datetime(2027, 3, 1, tzinfo=UTC), "perfect 不用 very 修饰"
    example = Sighting("other-collocation", Evidence.MISTAKE, Origin.IMPORT, "s1", at, day, wrong, right, reason)
    (wording,) = wordings(example.pattern, [example])
    assert wording.old == "very" and "perfect" in wording.phrase
