"""Lines that no model writes. All are within the lowest band."""

import re
from collections.abc import Sequence
from random import Random

from coach.conversation.relevance import asks_something, was_asked
from coach.conversation.topics import Topic
from domain.conversation import Exchange

NOTHING_TO_SIMPLIFY = "Let's start again. How was your day?"
_FOLLOW_UPS = ("Can you tell me more about that?", "How do you feel about it?")
_FRESH_STARTS = ("What else is new with you?", "What are your plans for this week?", "What made you smile today?")
# Where a small model's guess would be a lie, or could do harm.
_FIXED_ANSWERS = (
    (
        r"\b(?:kill(?:ing)? myself|end(?:ing)? my life|(?:want to|wanna) (?:die|hurt myself)\b(?! of| from| laughing)"
        r"|(?:don't|do not) want to live(?: anymore| any more|\W*$)|(?:think\w* (?:about|of)|commit) suicide)",
        "I'm so sorry you feel this way. You are important. Please talk to someone close to you or a doctor now. "
        "In China, you can call 12356 for help. Is someone with you?",
    ),
    (
        r"\bare you (?:really |just )?(?:an? )?(?:real (?:person|human)|real|human|person|robot|bot|ai|machine)"
        r"(?: or [\w ]+)?\s*(?:[?？]|$)|\b(?:who|what) are you\s*(?:[?？]|$)|\bwhat(?:'s| is) your name\b",
        "I'm Peilian, a computer program, and I love to chat. What would you like to talk about?",
    ),
    (
        r"^\W*(?:how(?:'s| is) my english|is my english (?:good|bad|ok|okay))\W*$",
        "It grows every time we talk. What is the hardest part of English for you?",
    ),
    (r"\bhow old are you\b", "I'm a computer program, so I have no age. What do you like about being your age?"),
    (
        r"\bwhere (?:are you from|do you live)\s*(?:[?？]|$)",
        "I'm a computer program, so I live in your phone. What is your town like?",
    ),
)
_UNKNOWABLE = (
    (
        r"^(?:what|how)(?:'s| is) the (?:weather|time|date|news)\b|^what (?:time|day) is it\b",
        "I can't see that from here.",
    ),
    (
        r"^have you (?:ever )?(?:been|tried|eaten|visited|had|played|traveled|travelled)\b",
        "No, never. I'm only a program!",
    ),
    (
        r"^(?:what|where) did you (?:do|eat|have|go)\b|^how was your (?:day|weekend|week|holiday)\b"
        r"|^what are (?:your plans|you (?:doing|going to do))\b|^what(?:'s| is) your job\b",
        "I'm a program, so I just chat all day!",
    ),
    (
        r"^do you have (?:an? |any )(?:pet|dog|cat|famil|brother|sister|child|kid|job|\w+friend)",
        "No, I'm only a program.",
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


def honest_comment(message: str) -> str | None:
    """A comment for a question that the model would answer by making up a past, or today's news."""
    last_sentence = re.split(r"[.!?]\s+", message.replace("’", "'").strip())[-1]
    return next((answer for asks, answer in _UNKNOWABLE if re.search(asks, last_sentence, re.IGNORECASE)), None)


def says_goodbye(message: str) -> bool:
    return bool(_GOODBYE.search(message)) and not asks_something(message)


def stock_comment(message: str) -> str:
    if says_goodbye(message):
        return "Bye for now!"
    return "I'm not sure about that." if asks_something(message) else "I see."


def stock_question(message: str, history: Sequence[Exchange], topic: Topic | None, random: Random) -> str:
    """In a chat, one that follows from anything. The topic's own come first only where there is nothing to follow."""
    own = topic.stock_questions if topic else ()
    if topic and topic.role_play:
        questions = own
    elif asks_something(message) or len(message.split()) < 3:
        questions = (*own, *_FRESH_STARTS)
    else:
        questions = (*_FOLLOW_UPS, *own, *_FRESH_STARTS)
    return next((question for question in questions if not was_asked(question, history)), random.choice(questions))
