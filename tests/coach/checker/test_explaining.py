import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.checker.checker import Checker, CheckRequest
from coach.checker.merge import apply
from coach.patterns.naming.differences import Comparison
from coach.patterns.record import records
from coach.text.diff import words_of
from domain.findings import Category, Finding, Severity, Strictness


class Swaps:
    """Each is the words to find, their fix, and the reason."""

    def __init__(self, *swaps, severity=Severity.CLEAR):
        self._swaps, self._severity = swaps, severity

    def find(self, passages):
        return [
            [
                Finding(place.start(), place[0], fix, Category.GRAMMAR, "test", self._severity, 0.9, reason)
                for span, fix, reason in self._swaps
                if (place := re.search(rf"\b{span}\b", passage.text))
            ]
            for passage in passages
        ]


def tags_of(nlp):
    return lambda text: {token.idx: token.tag_ for token in nlp(text)}


def test_an_edit_that_is_overwritten_is_explained_by_where_it_ends(nlp):
    checker = Checker(nlp, [Swaps(("go", "goes", "要用 goes"), ("goes", "went", "goes 要改成 went"))])
    (finding,) = checker.check("Yesterday he go out.", Strictness.NATURAL).findings
    assert (finding.span, finding.fix, finding.pattern) == ("go", "went", "past-tense")
    assert finding.reason == "yesterday 表示过去，go 要用过去式 went"


def test_disputing_the_sum_of_two_edits_waives_both(nlp):
    checker = Checker(nlp, [Swaps(("go", "goes", "原因"), ("goes", "went", "原因"))])
    assert not checker.check_all([CheckRequest("Yesterday he go out.", Strictness.NATURAL, {"go→went"})])[0].blocked


def test_a_reason_quotes_its_phrase_as_it_ends_up(nlp):
    swaps = Swaps(("listen(?! to)", "listen to", "要说 listen to lesson"), ("(?<=to )lesson", "lessons", "要用复数"))
    verdict = Checker(nlp, [swaps]).check("We listen lesson.", Strictness.NATURAL)
    assert [(f.start, f.reason) for f in verdict.findings] == [(3, "要说 listen to lessons"), (10, "要用复数")]


def test_a_reason_never_rests_on_a_word_that_another_edit_took_out(nlp):
    swaps = Swaps(("(?<=on )go", "going", "介词 on 后面用 -ing"), ("on going", "going", "不用 on"))
    verdict = Checker(nlp, [swaps]).check("I spend hours on go there.", Strictness.NATURAL)
    assert verdict.correction == "I spend hours going there."
    assert verdict.findings and not any("介词 on" in finding.reason for finding in verdict.findings)


@pytest.mark.parametrize(
    ("typed", "other", "own", "reason"),
    [
        ("He waked and keep on.", ("waked", "woke"), ("keep", "kept", "和 waked 一样"), "和 woke 一样"),
        ("Mom, he work.", ("he", "she"), ("work", "works", "主语 he 是单数"), "主语是单数"),
        ("He let us to go.", ("let", "made"), ("to go", "go", "let sb do sth"), "这里 go 前不用加 to"),
        ("He do it to go.", ("do", "did"), ("to go", "go", "make sb do sth"), "make sb do sth"),
    ],
)
def test_a_reason_names_its_neighbours_as_they_end_up(nlp, typed, other, own, reason):
    verdict = Checker(nlp, [Swaps((*other, "另一处"), own)]).check(typed, Strictness.NATURAL)
    assert [finding.reason for finding in verdict.findings] == ["另一处", reason]


def test_a_word_that_is_moved_and_then_inflected_is_not_called_missing(nlp):
    swaps = Swaps(("is my age", "my age is", "语序：my age is"), ("(?<=age )is", "was", "时态"))
    verdict = Checker(nlp, [swaps]).check("He asked what is my age, then left.", Strictness.NATURAL)
    assert [finding.reason for finding in verdict.findings] == ["语序：my age was"]


def test_a_reason_quotes_no_word_of_a_rewrite_that_was_not_taken(nlp):
    comparison = Comparison("I sat at the small table.", "I sat on the little table.")
    taken, unmade = comparison.differences()
    assert comparison.finding(taken, tags_of(nlp), [unmade]).reason.endswith("on the small table")


def test_an_apostrophe_in_a_word_that_then_goes_is_not_told_of(nlp):
    swaps = Swaps(("dont", "don't", "撇号"), ("don't", "not to", "要用 not to"))
    verdict = Checker(nlp, [swaps]).check("I prefer dont go.", Strictness.EXAM)
    assert verdict.correction == "I prefer not to go." and "撇号" not in [finding.reason for finding in verdict.mended]


def test_a_word_that_comes_back_keeps_the_learners_spelling(nlp):
    swaps = Swaps(("did he cancelled", "he cancel", "甲"), ("cancel", "canceled", "乙"))
    assert (
        Checker(nlp, [swaps]).check("Say why did he cancelled.", Strictness.NATURAL).correction
        == "Say why he cancelled."
    )


def test_a_correction_at_lenient_mends_the_clear_faults_too_and_banks_none_of_them(nlp):
    checker = Checker(nlp, [Swaps(("one", "two", "甲"), severity=Severity.MAJOR), Swaps(("red", "blue", "乙"))])
    verdict = checker.check("one red car", Strictness.LENIENT)
    assert verdict.correction == "two blue car"
    assert ([f.reason for f in verdict.findings], [f.reason for f in verdict.mended]) == (["甲"], ["甲", "乙"])
    assert not checker.check("a red car", Strictness.LENIENT).blocked


@pytest.mark.parametrize(
    ("typed", "mended", "pattern", "reason"),
    [
        ("She work here.", "She works here.", "third-person-s", "主语 she 是第三人称单数，work 要改成 works"),
        ("I read his work.", "I read his works.", "plural-noun", "这里 work 要用复数 works"),
        ("I will join the exam.", "I will take the exam.", "verb-choice", "这里的动词要用 take，不用 join"),
        ("I can't stand.", "I can't stand it.", "missing-object", "stand 后少了 it，英语里不能省略"),
        (
            "I left an umbrella at the taxi.",
            "I left an umbrella in the taxi.",
            "wrong-preposition",
            "这里介词用 in，不用 at：in the taxi",
        ),
        ("Say what is the time.", "Say what the time is.", "embedded-question", "这里要用陈述语序：the time is"),
        (
            "I want air conditioner.",
            "I want an air conditioner.",
            "missing-article",
            "这里 air conditioner 前要加冠词 an",
        ),
        ("I go New York.", "I go to New York.", "missing-preposition", "go 和 New York 之间要加介词 to"),
        ("I fear the young men.", "I fear young men.", "extra-article", "这里 young men 前不用加 the"),
        ("I share with him.", "I share it with him.", "missing-object", "share 后少了 it，英语里不能省略"),
        ("He every day runs.", "He runs every day.", "word-order", "语序不对，要说 runs every day"),
        ("I went hometown.", "I went to my hometown.", "missing-word", "hometown 前少了 to my，要说 to my hometown"),
    ],
)
def test_a_difference_is_named_and_explained(nlp, typed, mended, pattern, reason):
    comparison = Comparison(typed, mended)
    (finding,) = (comparison.finding(one, tags_of(nlp)) for one in comparison.differences())
    assert (finding.pattern, finding.reason, apply(typed, [finding])) == (pattern, reason, mended)


SENTENCES = st.lists(st.sampled_from("I he go goes to the a park is very not , . dogs dog".split()), min_size=1)


@given(SENTENCES.map(" ".join), SENTENCES.map(" ".join))
def test_any_difference_has_a_known_pattern_and_makes_its_change(nlp, typed, mended):
    comparison = Comparison(f"So {typed}", f"So {mended}")
    for difference in comparison.differences():
        finding = comparison.finding(difference, tags_of(nlp))
        assert finding.pattern in records() and finding.span == comparison.old_text[finding.start : finding.end] != ""
        old, new = comparison.words(difference)
        assert len(words_of(apply(comparison.old_text, [finding]))) == len(words_of(f"So {typed}")) + len(new) - len(
            old
        )
