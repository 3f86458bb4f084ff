import pytest

from coach.conversation.relevance import UNUSABLE, asks_something, comment_penalty, question_penalty
from domain.conversation import Exchange

HISTORY = (Exchange("I like green tea.", "Tea is nice. What kind of food do you like?"),)


@pytest.mark.parametrize(
    ("message", "question"),
    [
        ("We saw pandas.", "Did you see pandas?"),
        ("I went to Chengdu.", "Where did you go?"),
        ("I have lived here for three years.", "How long have you lived there?"),
        ("I stayed home because I was sick.", "Why did you stay home?"),
        ("His name is Doudou.", "What is his name?"),
        ("I run every morning.", "How often do you run?"),
        ("I had lunch.", "What type of food do you like?"),
        ("I had lunch.", "Do you like green tea?"),
        ("I had lunch.", "How about you?"),
        ("What is your favorite color?", "Do you?"),
        ("I had lunch.", "Is there anything else you want to know?"),
        ("I had lunch.", "Can I join you?"),
        ("Is my room big?", "Is your room big?"),
        ("I am bored.", "How about we watch a movie?"),
        ("This is my grandfather.", "Is he still alive?"),
        ("They will visit me.", "How are you looking forward to it?"),
        ("It is raining.", "How is the weather there?"),
        ("What is the capital of Peru?", "How did you know?"),
    ],
)
def test_unusable_questions(message, question):
    assert question_penalty(question, message, HISTORY, role_play=False) == UNUSABLE


@pytest.mark.parametrize(
    ("message", "question"),
    [
        ("I like jazz.", "Why do you like jazz?"),
        ("I like music.", "What kind of music do you like?"),
        ("I went to Chengdu.", "What did you do there?"),
        ("I have a dog.", "How long have you had it?"),
        ("Do you like dogs?", "How about you?"),
        ("Do you like dogs?", "Do you?"),
    ],
)
def test_good_questions(message, question):
    assert question_penalty(question, message, HISTORY, role_play=False) == 0


@pytest.mark.parametrize(
    "comment", ["I went there last year.", "My sister has one too.", "I've been to Beijing.", "We went to the beach."]
)
def test_the_coach_has_no_past_except_in_a_role(comment):
    assert comment_penalty(comment, "Hi.", (), role_play=False) == UNUSABLE
    assert comment_penalty(comment, "Hi.", (), role_play=True) == 0


def test_the_coach_does_not_pass_off_the_learners_words_as_its_own():
    assert comment_penalty("I like green tea.", "What do you like?", HISTORY, role_play=False) == UNUSABLE


def test_a_comment_that_was_made_before_ranks_below_a_new_one():
    again, new = (comment_penalty(text, "Hi.", HISTORY, role_play=False) for text in ("Tea is nice!", "I love tea."))
    assert new < again < UNUSABLE


@pytest.mark.parametrize(
    ("message", "asks"),
    [("do you like tea", True), ("where is it", True), ("Tea？", True), ("What a day!", False), ("I do.", False)],
)
def test_a_question_needs_no_mark(message, asks):
    assert asks_something(message) == asks


@pytest.mark.parametrize(
    ("message", "worse", "better"),
    [
        ("My legs hurt for a week.", "That's great!", "Oh no!"),
        ("What animal do you like?", "That's a great question.", "I love pandas."),
    ],
)
def test_a_comment_neither_cheers_at_trouble_nor_dodges(message, worse, better):
    assert comment_penalty(worse, message, (), role_play=False) > comment_penalty(better, message, (), role_play=False)
