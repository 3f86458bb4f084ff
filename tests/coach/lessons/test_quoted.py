import pytest

from coach.lessons.quoted import doubted_quotations


@pytest.mark.parametrize(
    ("question", "quoted"),
    [
        ("The accident was happened 哪里错了", ["The accident was happened"]),
        ("The film starts in 7:30 介词哪里错了", ["The film starts in 7:30"]),
        ("It is vital that he be there，be是印错了吗", ["It is vital that he be there"]),
        ("I'm having lunch可以，I'm having a car就不行", ["I'm having lunch", "I'm having a car"]),
        ("why “he doesn't likes” is wrong?", ["he doesn't likes"]),
        ("is it ok to say despite of the rain?", ["despite of the rain"]),
        ("He dared not speak lest he be heard 是什么结构", []),
        ('Why do we say "you are wrong" like this?', []),
        ("Neither Tom nor his parents ___ at home 填 is 为什么错", []),
        ('Is "in Monday or on Monday" correct?', []),
        ("is it ok to say that I was ill?", []),
    ],
)
def test_only_english_that_the_question_doubts_is_taken(question, quoted):
    assert doubted_quotations(question) == quoted
