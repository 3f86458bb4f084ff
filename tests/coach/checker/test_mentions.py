import pytest

from domain.findings import Strictness


@pytest.mark.parametrize(
    "text",
    [
        'I wrote "he don\'t" by mistake, I know it should be "he doesn\'t".',
        "Why can’t I say “more better”?",
        'Is it "she go" or "she goes"?',
        "Why do we say go home and not go to home?",
        "He go, sorry, he goes to the gym every day.",
        "We were suppose... supposed to meet at six.",
        "Would you say big rain? No, heavy rain, right?",
        "When do I use a and when do I use the?",
        "I put an because the next word is honest.",
        "Can you use will after if?",
        "Is must stronger than have to?",
        "Is colour with a u the British spelling?",
        "I thought informations was a word until last year.",
    ],
)
def test_words_that_are_only_talked_about_pass(checker, text):
    assert checker.check(text, Strictness.EXAM).correction is None


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ('Can I say "he go to school"?', 'Can I say "he goes to school"?'),
        ('My mum says "he go to school by bus".', 'My mum says "he goes to school by bus".'),
        ('She don\'t know why "more better" is wrong.', 'She doesn\'t know why "more better" is wrong.'),
        ("I want a apple or an orange.", "I want an apple or an orange."),
        ("He go to work or he goes to the gym.", "He goes to work or he goes to the gym."),
    ],
)
def test_the_learners_own_words_beside_them_are_still_checked(checker, wrong, right):
    assert checker.check(wrong, Strictness.EXAM).correction == right
