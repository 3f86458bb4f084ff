import pytest

from domain.findings import Strictness


@pytest.mark.parametrize(
    ("typed", "fixed"),
    [
        ("Hello，how are you？", "Hello, how are you?"),
        ("I am fine。 Thank you！", "I am fine. Thank you!"),
        ("We meet at 7：30。", "We meet at 7:30."),
        ("I like apples、pears and plums.", "I like apples, pears and plums."),
        ("Yes , I do.", "Yes, I do."),
        ("Yes ,I do.", "Yes, I do."),
        ("Yes,I do.", "Yes, I do."),
    ],
)
def test_a_mark_is_mended_at_exam_only(checker, typed, fixed):
    assert checker.check(typed, Strictness.EXAM).correction == fixed
    assert not checker.check(typed, Strictness.NATURAL).blocked


@pytest.mark.parametrize(
    "text",
    [
        "It costs 1,000 yuan.",
        "老师说：I like tea，对吗？",
        "Call max(left,right) first.",
        "Open https://example.com/?q=red,blue now.",
        "It’s “fine”, I think.",
        "see you tomorrow",
    ],
)
def test_numbers_code_and_chinese_keep_their_marks(checker, text):
    assert not checker.check(text, Strictness.EXAM).blocked
