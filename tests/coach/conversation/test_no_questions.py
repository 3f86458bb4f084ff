import pytest

from coach.conversation.no_questions import beside_no_questions
from tests.support.wordings import listed

REQUESTS = """I don't want any more questions. | Can you not ask questions? | You ask too much.
Just chat, no questions. | No more questions, please. | Don’t ask me so many questions | Stop asking!
ok stop asking me questions pls | Could you please stop asking questions? | Why do you ask so many questions?
You're asking too many questions. | I'm tired of your questions. | Enough questions for today.
Too many questions! | Please ask fewer questions. | Can we just talk without questions?
You don't have to ask me a question every time. | Don't ask me anything. | I don't want to answer questions now.
Sorry, but no more questions, OK? | Why do you keep asking me questions? | I don't want you to ask me questions.
Stop the questions. | Let's just chat. No questions, thanks."""
CHAT = """No question, he is the best. | It was easy, no hard questions. | My boss asks too many questions.
The exam had too many questions. | I have so many questions. | I don't ask questions in class.
I don't ask the teacher because I'm shy. | The test was hard. Too many questions.
Don't ask me why, but I love it. | Don't ask! It was awful. | My son never stops asking questions.
The teacher said, no more questions. | I should stop asking questions. | We didn't do enough questions.
They gave me a refund, no questions asked. | I have no more questions. | If you ask too much, the boss gets angry.
Kids ask so many questions. | You ask good questions. | Don't ask a woman her age.
So many questions were about history. | I'm tired of questions about my salary. | I don't want to ask questions.
Why don't you ask me questions?"""


@pytest.mark.parametrize("message", listed(REQUESTS))
def test_a_request_alone_leaves_nothing_to_answer(message):
    assert beside_no_questions(message) == ""


@pytest.mark.parametrize("message", listed(CHAT))
def test_talk_about_questions_is_no_request(message):
    assert beside_no_questions(message) is None


@pytest.mark.parametrize(
    ("message", "rest"),
    [
        ("No more questions, tell me a joke.", "tell me a joke."),
        ("Stop asking questions and tell me a story.", "tell me a story."),
        ("I'm tired. Please don't ask any more questions.", "I'm tired."),
        ("No more questions. Good food makes me happy.", "Good food makes me happy."),
    ],
)
def test_the_rest_of_the_message_is_kept(message, rest):
    assert beside_no_questions(message) == rest
