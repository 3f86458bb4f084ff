from statistics import mean

from coach.assessment.scores import score
from coach.checker.doubt import Doubt
from domain.findings import Strictness


def test_a_learner_who_is_corrected_in_58_messages_of_84_is_not_told_that_all_is_well(checker):
    faulty = ["He go to work by bus.", "I have two brother.", "She is teacher.", "It depends of the weather."]
    verdicts = [checker.check(faulty[number % len(faulty)], Strictness.NATURAL) for number in range(58)]
    totals = [score(verdict.text, verdict.findings).total for verdict in verdicts]
    assert max(totals) <= 75 and mean([*totals, *[100] * 26]) < 80


def test_no_score_is_full_while_a_word_is_doubted_however_long_the_text():
    text = "It is a fine day. " * 800
    assert max(vars(score(text, (), [Doubt(0, 2, 0.9)])).values()) < 100
    assert min(vars(score(text, (), [Doubt(0, 2, 0.05)])).values()) == 100
