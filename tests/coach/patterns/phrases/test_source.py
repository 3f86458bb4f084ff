import pytest

from domain.findings import Strictness


def corrected(checker, text):
    return checker.check(text, Strictness.NATURAL).correction


@pytest.mark.parametrize(
    ("faulty", "fixed"),
    [
        ("Eat your medicine.", "Take your medicine."),
        ("She eats her cold medicine.", "She takes her cold medicine."),
        ("I ate two white pills.", "I took two white pills."),
        ("He is eating a lot of medicine.", "He is taking a lot of medicine."),
        ("I've already eaten my son's medicine.", "I've already taken my son's medicine."),
        ("She's opened the light.", "She's turned on the light."),
        ("Have you ever made a selfie?", "Have you ever taken a selfie?"),
        ("The rain is getting bigger.", "The rain is getting heavier."),
        ("The price is more expensive here.", "The price is higher here."),
        ("The pollution is bigger now.", "The pollution is more serious now."),
        ("They have two hand phones.", "They have two mobile phones."),
        ("She has 20 years old.", "She is 20 years old."),
    ],
)
def test_the_fix_takes_the_inflection_of_the_fault(checker, faulty, fixed):
    assert corrected(checker, faulty) == fixed


@pytest.mark.parametrize(
    "text",
    [
        "Close the light switch cover.",  # the noun goes on
        "I opened the light-blue box.",
        "My first visit to Beijing was great.",  # no verb
        "We lost contact with them.",
        "Does your plan for tomorrow include lunch?",  # an auxiliary
        "Do friends with kids ever go out?",
        "I was told that she had won.",  # a passive
        "Wait, the bus is coming.",
        "They say you are rich.",  # the subject of the next clause
        "Anything at this price is cheap.",  # not the subject
        "The rainy season will set in next week.",  # a particle
        'Is "open the light" wrong?',
        "The building has air conditioning.",
    ],
)
def test_the_same_words_in_a_right_use_pass(checker, text):
    assert corrected(checker, text) is None


def test_the_reason_quotes_the_learners_word(checker):
    (finding,) = checker.check("She opened the light.", Strictness.NATURAL).findings
    assert (finding.span, finding.fix, finding.pattern) == ("opened", "turned on", "open-light")
    assert "opened" in finding.reason


def test_a_row_can_offer_a_natural_version(checker):
    verdict = checker.check("Students are under big pressure.", Strictness.NATURAL)
    assert verdict.natural_version == "Students are under a lot of pressure."
