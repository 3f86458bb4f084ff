import pytest

from coach.assessment.endpoint_check import read_opinion
from domain.findings import Severity
from tests.support.endpoint import edit, proofread

WHY = "这里要换一个说法"


def findings(text, wrong, right, reason=WHY, corrected=None):
    return read_opinion(text, proofread(corrected or text.replace(wrong, right), edit(wrong, right, reason))).findings


def test_an_edit_is_located_where_the_text_really_changed():
    text = "I like it and he like it."
    (found,) = findings(text, "like", "likes", corrected="I like it and he likes it.")
    assert found.start == text.rindex("like")


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("we went home.", "we", "We"),
        ("We went home", "home", "home."),
        ("My favourite colour is red.", "favourite colour", "favorite color"),
        ("I realised it at the theatre.", "realised", "realized"),
        ("We ate jiaozi at home.", "jiaozi", "dumplings"),
        ("I met Zhuowen at home.", "Zhuowen", "Owen"),
        ("Please run `pip instal` at home.", "instal", "install"),
    ],
)
def test_what_no_profile_blocks_is_dropped(text, wrong, right):
    assert findings(text, wrong, right) == ()


@pytest.mark.parametrize(("wrong", "right"), [("dont", "don't"), ("wanna", "want to")])
def test_casual_chat_is_minor_whatever_the_endpoint_says(wrong, right):
    (found,) = findings("I dont wanna go out tonight.", wrong, right)
    assert found.severity is Severity.MINOR


@pytest.mark.parametrize("reason", ["Wrong tense", "语法错误", "详情见 https://a.example", "很长" * 100])
def test_an_edit_needs_a_real_reason_in_chinese(reason):
    assert findings("I see him last night.", "see", "saw", reason) == ()


def test_words_that_are_not_in_the_message_are_dropped():
    assert findings("I see him last night.", "seen", "saw", corrected="I saw him last night.") == ()


@pytest.mark.parametrize(
    ("reason", "shown"),
    [
        ("capital 前要加 the。答案是 Ottawa，你去过吗？", "capital 前要加 the"),
        ("加拿大的首都是渥太华", "capital 要改成 the capital"),
    ],
)
def test_a_reason_carries_no_answer_to_the_topic(reason, shown):
    (found,) = findings("What is capital of Canada?", "capital", "the capital", reason)
    assert found.reason == shown
