import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.checker.checker import Checker, CheckRequest
from coach.checker.merge import apply
from domain.findings import Category, Finding, Severity, Strictness


def finding(text, span, fix, confidence=0.9, natural=None):
    return Finding(text.index(span), span, fix, Category.GRAMMAR, "test", Severity.CLEAR, confidence, "原因", natural)


class Swaps:
    def __init__(self, *swaps):
        self._swaps = swaps

    def find(self, passages):
        return [
            [finding(passage.text, *swap) for swap in self._swaps if re.search(rf"\b{swap[0]}\b", passage.text)]
            for passage in passages
        ]


@pytest.mark.parametrize(
    ("text", "span", "result"),
    [
        ("We discuss about it.", "about", "We discuss it."),
        ("Let's return back.", "back", "Let's return."),
        ("The life is hard.", "The", "Life is hard."),
        ("OK. The life is hard.", "The", "OK. Life is hard."),
        ("the life is hard", "the", "life is hard"),
        ("It rained,but we went.", "but", "It rained, we went."),
    ],
)
def test_a_deletion_leaves_tidy_text(text, span, result):
    assert apply(text, [finding(text, span, "")]) == result


def test_the_surer_of_two_overlapping_findings_wins(nlp):
    checker = Checker(nlp, [Swaps(("red", "blue", 0.5)), Swaps(("red car", "bus", 0.9))])
    assert checker.check("a red car", Strictness.NATURAL).correction == "a bus"


def test_tidying_after_our_own_edit_is_not_the_learners_mistake(nlp):
    verdict = Checker(nlp, [Swaps(("pear", "apple"), ("a apple", "an apple"))]).check("a pear", Strictness.NATURAL)
    assert (verdict.correction, [found.span for found in verdict.findings]) == ("an apple", ["pear"])


@pytest.mark.parametrize(
    ("text", "correction", "spans"),
    [
        ("We went to he park.", "We went to the park.", ["he"]),
        ("My grandpa dead two years ago.", "My grandpa died two years ago.", ["dead"]),
        ("One my friend is a doctor.", "One of my friends is a doctor.", ["One", "friend"]),
    ],
)
def test_an_edit_that_a_later_pass_puts_back_is_not_explained(checker, text, correction, spans):
    verdict = checker.check(text, Strictness.NATURAL)
    assert (verdict.correction, [found.span for found in verdict.findings]) == (correction, spans)


def test_sources_that_undo_each_other_still_give_a_correction_that_passes(nlp):
    checker = Checker(nlp, [Swaps(("one", "two"), ("two", "three"), ("three", "two"))])
    assert checker.check("one", Strictness.NATURAL).correction == "two"
    assert not checker.check("two", Strictness.NATURAL).blocked


@pytest.mark.parametrize("profile", Strictness)
def test_an_edit_that_a_minor_one_undoes_blocks_at_no_profile(nlp, profile):
    class MinorSwaps(Swaps):
        def find(self, passages):
            return [[replace(f, severity=Severity.MINOR) for f in found] for found in super().find(passages)]

    verdict = Checker(nlp, [Swaps(("time", "times")), MinorSwaps(("times", "time"))]).check("next time", profile)
    assert not verdict.blocked
    assert all(found.span == "time" for found in verdict.tolerated)


def test_the_natural_version_is_checked_too(nlp):
    checker = Checker(nlp, [Swaps(("one", "two", 0.9, "bad"), ("bad", "good"))])
    assert checker.check("say one", Strictness.NATURAL).natural_version == "say good"


def test_a_disputed_edit_shields_its_words_from_other_sources(nlp):
    checker = Checker(nlp, [Swaps(("red", "blue")), Swaps(("red car", "bus", 0.5))])
    assert not checker.check_all([CheckRequest("a red car", Strictness.EXAM, {"red→blue"})])[0].blocked


@pytest.mark.parametrize("text", ["see `teh` here", "see https://a.example/teh now", "ask @teh", "open teh.txt"])
def test_code_and_addresses_are_never_edited(nlp, text):
    assert not Checker(nlp, [Swaps(("teh", "the"))]).check(text, Strictness.EXAM).blocked


WORDS = (
    "I he they yesterday go goes went is are have has very like a an the two many apple advice "
    "informations although but because so to in can don't dont not more better there what you interesting "
    "recieve ， . ? < 😀 火锅 \n"
).split(" ")


@given(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join))
def test_profiles_nest_and_every_correction_passes(checker, text):
    verdicts = [checker.check(text, profile) for profile in Strictness]
    blocked = [verdict.blocked for verdict in verdicts]
    assert blocked == sorted(blocked)
    for verdict in verdicts:
        for sent_back in filter(None, (verdict.correction, verdict.natural_version)):
            assert not checker.check(sent_back, verdict.strictness).blocked


@pytest.mark.parametrize(
    ("typed", "fixed"),
    [
        ("I live in my parents house.", "I live in my parents' house."),
        ("The city has it's own airport.", "The city has its own airport."),
        ("I can’t understand it’s meaning.", "I can’t understand its meaning."),
    ],
)
def test_an_apostrophe_alone_blocks_only_at_exam(checker, typed, fixed):
    assert not checker.check(typed, Strictness.NATURAL).blocked
    assert checker.check(typed, Strictness.EXAM).correction == fixed


def test_ignoring_punctuation_ignores_a_hyphen_under_any_category(nlp):
    checker = Checker(nlp, [Swaps(("well known", "well-known"))])
    typed = CheckRequest("a well known place", Strictness.EXAM)
    verdicts = checker.check_all([typed, replace(typed, ignored=[Category.PUNCTUATION])])
    assert [verdict.correction for verdict in verdicts] == ["a well-known place", None]
