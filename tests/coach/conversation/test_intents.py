import pytest

from coach.conversation import intents


@pytest.mark.parametrize(
    ("message", "wanted"),
    [
        ("No more questions, please.", False),
        ("Don’t ask me so many questions", False),
        ("You ask too many questions!", False),
        ("ok bye", False),
        ("There were too many questions in the exam.", True),
        ("Don't ask me why, but I love it.", True),
        ("I told my mom to stop asking him.", True),
    ],
)
def test_whether_questions_are_wanted(message, wanted):
    assert intents.wants_questions(message, ()) is wanted


@pytest.mark.parametrize(
    ("message", "asked", "on_anything"),
    [
        ("Ask me something.", True, True),
        ("Could you ask me a system design question?", True, False),
        ("My parents always ask me about money.", False, False),
        ("Please don't ask me anything.", False, False),
    ],
)
def test_asking_to_be_asked(message, asked, on_anything):
    assert (intents.asks_to_be_asked(message), intents.asks_for_any_question(message)) == (asked, on_anything)


def test_a_tale_is_asked_for_and_not_only_mentioned():
    assert intents.asks_for_a_tale("Do you know any good jokes?")
    assert not intents.asks_for_a_tale("My dad likes to tell jokes.")


def test_texts_that_share_only_common_words_are_not_about_the_same_thing():
    assert not intents.shared_content("We use Kafka every day.", "What do you use every day to make tea?")
    assert intents.shared_content("I cooked noodles.", "Who cooks in your home?") == {"cook"}
