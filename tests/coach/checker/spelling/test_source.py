import pytest

from coach.checker.checker import Checker
from coach.checker.spelling import SpellingSource
from coach.lexicon.speller import Speller
from domain.findings import Category, Strictness


@pytest.fixture(scope="module")
def spelling(nlp):
    return Checker(nlp, [SpellingSource(Speller())])


@pytest.mark.parametrize(
    ("faulty", "fixed"),
    [
        ("Did you recieve it?", "Did you receive it?"),
        ("I coundnt go, and it dosnt matter.", "I couldn't go, and it doesn't matter."),
        ("I definately like it alot.", "I definitely like it a lot."),
        ("Tommorow is fine.", "Tomorrow is fine."),
        ("See you on Wendesday.", "See you on Wednesday."),
        ("Be carefull with thisbook.", "Be careful with this book."),
        ("It makes no sence.", "It makes no sense."),
        ("I am listeng to it.", "I am listening to it."),
        ("Unfortunelly it rained.", "Unfortunately it rained."),
        ("My freind's car is red.", "My friend's car is red."),
        ("我觉得 it is beautifull，really", "我觉得 it is beautiful，really"),
    ],
)
def test_misspellings_are_corrected(spelling, faulty, fixed):
    assert spelling.check(faulty, Strictness.NATURAL).correction == fixed


@pytest.mark.parametrize(
    "text",
    [
        "I met Kristen and Aditya. Marc came too.",
        "we ate jiaozi and xiaolongbao in the hutongs of wuhan",
        "i saw it on douyin, wechat and spotify",
        "sooo good hahaha, heyy gonna do nothin lol",
        "we are all triple-vaxxed now",
        "My IELTS and GPA are on the USB.",
        "we use kubernetes with webpack and a tokenizer",
        "My neighbour realised that the colour of the centre is grey.",
        "My neighbor realized that the color of the center is gray.",
        "I play the melodica, grow monsteras and drink americanos.",
        "i met lyndsey and conolly",
        "The café has a rewatchable vlog.",
        "the accessor upserts two dicts in jupyter",
        "See https://exampel.com/recieve or `recieve()` and ask @freind",
        'Is "recieve" right?',
    ],
)
def test_what_is_no_misspelling_passes_even_at_exam(spelling, text):
    assert spelling.check(text, Strictness.EXAM).correction is None


def test_a_missing_apostrophe_blocks_only_at_exam(spelling):
    text = "im sure they dont know"
    assert not spelling.check(text, Strictness.NATURAL).blocked
    assert spelling.check(text, Strictness.EXAM).correction == "I'm sure they don't know"


def test_the_reason_names_both_spellings(spelling):
    (finding,) = spelling.check("It is neccessary.", Strictness.NATURAL).findings
    assert (finding.category, finding.pattern) == (Category.SPELLING, "spelling")
    assert finding.reason == "neccessary 拼写有误，应为 necessary"


def test_two_nouns_typed_as_one_block_only_at_exam(spelling):
    text = "check the datasource"
    assert not spelling.check(text, Strictness.NATURAL).blocked
    assert spelling.check(text, Strictness.EXAM).correction == "check the data source"
