"""The real models, judging a rule that makes whatever edit the test marks."""

import re

import pytest

from coach.checker.checker import Checker
from coach.checker.tagger import load_tagger
from coach.checker.weighing import WeighedSources
from coach.english.edits import Edit
from coach.patterns.phrases import PhraseSource, all_rows
from coach.patterns.rule import Rule
from coach.patterns.rules import RuleSource
from domain.findings import Severity, Strictness

MARK = re.compile(r"\{(.*?)>(.*?)\}")


@pytest.fixture(scope="module")
def checker_over(nlp, model_cache):
    tagger = load_tagger(model_cache)
    return lambda source: Checker(nlp, [WeighedSources(tagger, [source])])


@pytest.fixture
def correct(checker_over):
    def run(marked, strictness=Strictness.NATURAL, pattern="plural-noun"):
        typed = MARK.sub(r"\1", marked)
        starts = {mark: len(MARK.sub(r"\1", marked[: mark.start()])) for mark in MARK.finditer(marked)}
        edits = [Edit(start, start + len(mark[1]), mark[2], "原因") for mark, start in starts.items()]
        rule = Rule(pattern, Severity.CLEAR, 0.9, lambda doc: edits * (doc.text == typed), {}, [])
        return checker_over(RuleSource([rule])).check(typed, strictness).correction

    return run


@pytest.mark.parametrize("strictness", [Strictness.NATURAL, Strictness.EXAM])
@pytest.mark.parametrize(
    "marked",
    [
        "My aunt has multiple {sclerosis>scleroses}.",
        "i {sort>sorted} of agree with you",
        "😀 Sorry, I’m late. We are under a lot of {pressure>pressures} at work.",
        "We walked along the river and talked about our plans. " * 9 + "She took {part>a part} in the contest.",
        "I look forward {to>} seeing you.",
    ],
)
def test_an_edit_that_spoils_right_words_is_overruled(correct, marked, strictness):
    assert correct(marked, strictness) is None


@pytest.mark.parametrize(
    "marked",
    [
        "I have three older {brother>brothers}.",
        "Because it rained, {so>} we stayed home.",
        "Not only {he is>is he} smart, but he is also kind.",
        "He is a {20 years old>20-year-old} student.",
        "{These furnitures>This furniture} {are>is} new.",
    ],
)
def test_a_right_edit_stands_whether_or_not_the_tagger_sees_it(correct, marked):
    assert correct(marked) == " ".join(MARK.sub(r"\2", marked).split())


def test_the_choice_of_a_or_an_is_left_to_the_rule(correct):
    assert correct("We rented {a>an} SUV for the trip.", pattern="a-an") == "We rented an SUV for the trip."


def test_a_calque_that_reads_well_is_still_corrected(checker_over):
    verdict = checker_over(PhraseSource(all_rows())).check("Sheep meat is popular in winter.", Strictness.NATURAL)
    assert verdict.correction == "Lamb is popular in winter."
