from coach.checker.checker import CheckRequest
from domain.findings import Strictness


def test_words_that_may_be_misheard_are_never_mended_and_the_rest_still_are(checker):
    text = "He like tea, and she have two brothers."
    assert checker.check(text, Strictness.EXAM).correction == "He likes tea, and she has two brothers."
    (verdict,) = checker.check_all([CheckRequest(text, Strictness.EXAM, unsure=["she have two"])])
    assert verdict.correction == "He likes tea, and she have two brothers."
    assert len(verdict.findings) == 1 and not verdict.tolerated and not verdict.complete
