"""The local model's prompts.

There are no sample turns, which a small model takes for real history. Nothing depends on the band, and each prompt
extends the one before, so that the prompt cache holds all but the newest message.
"""

import re
from collections.abc import Sequence

from coach.conversation.topics import Topic
from domain.conversation import Exchange

_FRIEND = (
    "You are a warm, curious friend in a casual text chat. Write short sentences in plain English. "
    "Make one short comment on what your friend just said, or answer their question. "
    "Then ask one short, simple question about their last message. Give no advice unless asked."
)
_SIMPLIFY = "Say the sentence again for a young child, with the same meaning in fewer and easier words."
_SIMPLIFY_SAMPLES = (
    *("That must have been an exhausting journey.", "That was a long, hard trip."),
    *("That can be pretty frustrating.", "That can make you angry."),
    *("What motivated you to pursue that particular career?", "Why did you choose that job?"),
    *("Would you care for a beverage while you wait?", "Do you want a drink?"),
)

_MESSAGE_BYTES = 480  # about 80 words
_HISTORY_BYTES = 3200


def conversation(history: Sequence[Exchange], message: str, topic: Topic | None) -> tuple[str, list[str]]:
    """The system text, and the turns from the learner's first to `message`."""
    turns = [one_line(text) for turn in _since_opener(history, topic) for text in (turn.said or "Hi!", turn.reply)]
    while len("".join(turns).encode()) > _HISTORY_BYTES:
        del turns[:8]  # several at once, so that the next prompts start at the same place
    return _system(topic), [*turns, one_line(message) or "..."]


def simplification(sentence: str) -> tuple[str, list[str]]:
    return _SIMPLIFY, [*_SIMPLIFY_SAMPLES, one_line(sentence)]


def _system(topic: Topic | None) -> str:
    if topic is None or not topic.role_play:
        return _FRIEND  # a topic's opener is steer enough, and lets the learner move on
    return (
        f"Role-play: {topic.scene}. You are the {topic.coach_role.lower()}. The user is the "
        f"{topic.learner_role.lower()}. Stay in your role. Say one short sentence, then ask one short question."
    )


def _since_opener(history: Sequence[Exchange], topic: Topic | None) -> Sequence[Exchange]:
    """What came before a role-play would pull the model out of its role."""
    if topic is None or not topic.role_play:
        return history
    openers = [index for index, turn in enumerate(history) if turn.reply in (topic.easy_opener, topic.hard_opener)]
    return history[openers[-1] :] if openers else history


def one_line(text: str) -> str:
    """Text that cannot spell a control token. Of a long one, both ends."""
    text = " ".join(re.sub(r"[<>\[\]|\x00-\x1f]", " ", text).replace("’", "'").split())
    data = text.encode(errors="ignore")
    if len(data) > _MESSAGE_BYTES:
        third = _MESSAGE_BYTES // 3
        data = data[:third].rsplit(b" ", 1)[0] + b" ... " + data[-2 * third :].split(b" ", 1)[-1]
    return data.decode(errors="ignore")
