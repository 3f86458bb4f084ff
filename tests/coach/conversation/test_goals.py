import pytest

from coach.conversation.goals import achieved
from coach.conversation.topics import TOPICS
from domain.conversation import Exchange
from tests.support.wordings import listed

# The play, its goal, the line that is answered (0 opens), what achieves the goal, and what does not.
CASES = [
    (
        "interview",
        1,
        2,
        "A new app for our customers. | I didn't give up, and we won. | I not only led it but built it.",
        "I am not proud of anything. | Nothing. | I have never won a prize. | Let me think."
        " | What do you mean by proud?",
    ),
    (
        "interview",
        2,
        5,
        "Can I work from home? | what is the salary | I'd like to know about training. | How big is the team?",
        "I don't know what it is. | No more questions, thank you. | What I did is simple. | How are you? | Pardon?",
    ),
    (
        "airport",
        0,
        0,
        "London. | to new york | Good morning! Paris, please. | I'm going to Tokyo.",
        "Good morning! | Here is my passport. | I don't know. | Sorry? | I'm not flying to London."
        " | Yes, here you are.",
    ),
    ("airport", 0, 1, "I'm flying to London.", "London. | Two."),
    ("airport", 2, 4, "Which gate is it? | when does boarding start", "I know the gate. | I hope it is on time."),
    (
        "hotel",
        0,
        0,
        "No, I booked online. | I don't have a reservation, but I need a room.",
        "I don't have a reservation.",
    ),
    (
        "hotel",
        2,
        4,
        "Isn't breakfast included? | is there wifi | Please tell me the wifi password.",
        "I had breakfast. | I don't need breakfast, where is the lift?",
    ),
    ("ordering", 0, 0, "Fish, please.", "Yes, please."),
    ("ordering", 1, 1, "Peanuts. | Not spicy, please. | I can't eat pork.", "No, thanks. | Nothing."),
    ("border", 2, 2, "At my aunt's house. | With a friend.", "I haven't decided. | I don't have a hotel."),
    (
        "doctor",
        0,
        0,
        "My nose is running. | I can't breathe well. | No fever, but my head hurts.",
        "I don't have a fever. | Hello, doctor. | I'm fine. | Nice to see you.",
    ),
    ("doctor", 1, 1, "This morning. | On Monday.", "I don't remember. | It is terrible. | Good morning."),
    ("refund", 0, 0, "It doesn't work. | The screen is cracked. | It has no sound.", "It is not broken. | Yes."),
    ("office-hours", 0, 1, "Chapter four. | I don't understand the math.", "I understand. | It is not difficult."),
    ("small-talk", 1, 0, "I'm Lin, and you | Where are you from?", "I'm Lin. | I like your shirt."),
]


def ticks(key, line, message):
    topic = TOPICS[key]
    asked = (topic.opening, *topic.play.script)[line]
    return achieved(topic.opening, topic.play, [Exchange("", asked.hard), Exchange(message, "OK.")])


@pytest.mark.parametrize(
    ("key", "goal", "line", "message", "is_ticked"),
    [(*case[:3], one, texts is case[3]) for case in CASES for texts in case[3:] for one in listed(texts)],
)
def test_what_achieves_a_goal(key, goal, line, message, is_ticked):
    assert ticks(key, line, message)[goal] is is_ticked


@pytest.mark.parametrize("key", [key for key, topic in TOPICS.items() if topic.play])
def test_each_phrase_achieves_its_goal_and_an_empty_answer_none(key):
    play = TOPICS[key].play
    assert all(ticks(key, 0, goal.phrase)[at] for at, goal in enumerate(play.goals))
    for line in range(len(play.script) + 1):
        for message in listed("Hmm, maybe. | I don't know. | OK, thank you. | Sorry, no idea. | Good morning!"):
            assert not any(ticks(key, line, message)), (line, message)


def test_a_line_can_still_be_answered_after_a_question_about_it():
    topic = TOPICS["airport"]
    history = [Exchange("", topic.opening.easy), Exchange("Pardon?", "Which city?"), Exchange("London.", "OK.")]
    assert achieved(topic.opening, topic.play, history)[0]
