import pytest

from coach.conversation import intents
from domain.conversation import Exchange
from tests.support.wordings import listed

GOODBYES = """Bye! | ok thanks bye bye | Goodbye, Sam. | Bye, I have a meeting. | See you!
Thanks, see you on Monday. | I'll see you tomorrow at nine. | Good night! | I'm sleepy. Good night, my friend.
Thank you and good night. | Talk to you later | I will talk to you tomorrow. | Sorry, I have to go now. | gotta go
Let's call it a day. | It's late, so I need to go now. | Have a good night. | Bye for now 👋
I must go. My bus is here. | See you later, Sam!"""
NO_GOODBYES = """Nice to see you. | I can't get a good night's sleep. | Good night, I have a reservation.
Good to see you again. | I came to see you today. | I'm glad to see you. | I said goodbye to my parents.
It's hard to say goodbye. | I didn't have a good night. | I have to go to London. | I gotta go to the bank first.
I can't talk tomorrow. | It's my sister's wedding, so I have to go. | I don't know where I need to go.
Good night. My name is Wang. | I see you have a sale. | I need to see you tomorrow. | We had a goodbye party.
I left without saying goodbye. | We were tired and decided to call it a day. | Long time no see you."""
TALES = """One more joke please | Another joke! | I want to hear a joke. | Make me laugh. | Say something funny.
Tell me a joke. | Do you know any good jokes? | A joke, please. | Joke please | Haha, more jokes! | Got any jokes?
Can I hear a story? | I'd like a short poem. | How about a riddle? | I'm sad. Can you make me smile? | Any jokes?
Tell me something funny. | I need a good joke. | Could you tell me a bedtime story? | What's your favorite joke?
Let's hear another story. | Please write a poem about cats. | Another joke about dogs!
Stop asking and tell me a joke."""
NO_TALES = """My dad likes to tell jokes. | That's another story. | What a joke! | My friends make me laugh.
He always says something funny. | Can I tell you a joke? | I know a good joke. | A love story.
It was just a joke. | I want to write a story. | I don't want to hear a joke. | No more jokes.
Don't make me laugh. | I heard a funny story. | Something funny happened today. | You make me laugh. | Good joke!
Let me tell you a story. | Another one! | Another story is about a king. | I know the story. Do you like it?"""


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


@pytest.mark.parametrize("message", listed(GOODBYES) + listed(NO_GOODBYES))
def test_a_goodbye_is_said_and_not_only_mentioned(message):
    assert intents.says_goodbye(message) is (message in listed(GOODBYES))


@pytest.mark.parametrize("message", listed(TALES) + listed(NO_TALES))
def test_a_tale_is_asked_for_and_not_only_mentioned(message):
    assert intents.asks_for_a_tale(message) is (message in listed(TALES))


def test_one_more_is_a_tale_only_straight_after_one():
    history = [Exchange(said, "Ha!") for said in ("Tell me a joke.", "Haha, another one!")]
    assert intents.asks_for_a_tale("One more, please.", history)
    assert not intents.asks_for_a_tale("One more, please.", [*history, Exchange("Name a fruit.", "Apple.")])


def test_texts_that_share_only_common_words_are_not_about_the_same_thing():
    assert not intents.shared_content("We use Kafka every day.", "What do you use every day to make tea?")
    assert intents.shared_content("I cooked noodles.", "Who cooks in your home?") == {"cook"}
