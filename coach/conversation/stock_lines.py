"""Lines that no model writes. All are within the lowest band."""

import re
from collections.abc import Sequence
from random import Random

from coach.conversation.relevance import asks_something, was_asked
from coach.conversation.topics import Topic
from domain.conversation import Exchange

NOTHING_TO_SIMPLIFY = "Let's start again. How was your day?"
_QUESTIONS = (
    "Can you tell me more about that?",
    "How do you feel about it?",
    "What do you want to do next?",
    "What else is new with you?",
    "What was the best part of your day?",
)
# Where a small model's guess would be a lie, or could do harm.
_FIXED_ANSWERS = (
    (
        r"\b(?:kill(?:ing)? myself|end(?:ing)? my life|(?:want to|wanna) (?:die|hurt myself)\b(?! of| from| laughing)"
        r"|(?:don't|do not) want to live(?: anymore| any more|\W*$)|(?:about|commit) suicide)",
        "I'm so sorry you feel this way. You are important. Please talk to someone close to you or a doctor now. "
        "In China, you can call 12356 for help. Is someone with you?",
    ),
    (
        r"\bare you (?:really |just )?(?:an? )?(?:real (?:person|human)|real|human|person|robot|bot|ai|machine)"
        r"(?: or [\w ]+)?\s*(?:[?？]|$)|\b(?:who|what) are you\s*(?:[?？]|$)|\bwhat(?:'s| is) your name\b",
        "I'm Peilian, a computer program, and I love to chat. What would you like to talk about?",
    ),
    (r"\bhow old are you\b", "I'm a computer program, so I have no age. What do you like about being your age?"),
    (
        r"\bwhere (?:are you from|do you live)\s*(?:[?？]|$)",
        "I'm a computer program, so I live in your phone. What is your town like?",
    ),
)
_GOODBYE = re.compile(
    r"\b(?:bye|goodbye|good night|see you(?: \w+){0,2}|talk (?:to you )?(?:later|soon|tomorrow)"
    r"|(?:gotta|have to|need to|must) go(?: now)?)\W*$",
    re.IGNORECASE,
)


def fixed_answer(message: str, *, role_play: bool) -> str | None:
    """In a role-play, a question about the coach is about its part, and the model answers it."""
    for pattern, answer in _FIXED_ANSWERS[:1] if role_play else _FIXED_ANSWERS:
        if re.search(pattern, message.replace("’", "'"), re.IGNORECASE):
            return answer
    return None


def says_goodbye(message: str) -> bool:
    return bool(_GOODBYE.search(message)) and not asks_something(message)


def stock_comment(message: str) -> str:
    if says_goodbye(message):
        return "Bye for now!"
    return "I'm not sure about that." if asks_something(message) else "I see."


def stock_question(history: Sequence[Exchange], topic: Topic | None, random: Random) -> str:
    questions = (*(topic.stock_questions if topic else ()), *_QUESTIONS)
    return next((question for question in questions if not was_asked(question, history)), random.choice(questions))
