"""The local model's prompts.

Asked to be a chat partner, a small model lectures and offers help. So it is asked to write dialogues instead, and
this conversation is the last and unfinished one. The samples are other people's chats, so they are not taken for
history. Nothing here depends on the band, and each prompt extends the one before, which keeps the prompt cache whole.
"""

import re
from collections.abc import Sequence

from coach.conversation.topics import Topic
from domain.conversation import Exchange

SYSTEM = "You write natural dialogues in plain English."
DIALOGUE_TASK = (
    "Write four separate chats. B is a warm, curious listener. B makes one short comment on what A just said, "
    "or answers A's question. Then B asks one new question about it."
)
_SAMPLES = """Chat 1
A: I painted my room blue.
B: Blue is such a calm color! How long did the work take?

Chat 2
A: I lost my keys on the bus.
B: Oh no, losing keys is no fun. How did you get into your home?

Chat 3
A: Which is bigger, the sun or the moon?
B: The sun is much bigger. What made you think about that?

"""

SIMPLIFY_TASK = "Say each sentence again for a young child, with the same meaning in fewer and easier words."
_SIMPLIFY_SAMPLES = """Hard: That must have been an exhausting journey.
Easy: That was a long, hard trip.

Hard: What motivated you to pursue that particular career?
Easy: Why did you choose that job?

Hard: Would you care for a beverage while you wait?
Easy: Do you want a drink?

Hard: How did you manage to cope with it?
Easy: What did you do about it?

"""

_MESSAGE_BYTES = 480  # about 80 words
_HISTORY_BYTES = 3600


def dialogue(history: Sequence[Exchange], message: str, topic: Topic | None) -> str:
    """The model's answer to DIALOGUE_TASK so far, ending where the coach speaks."""
    learner, coach, heading = "A", "B", "Chat 4"
    if topic and topic.role_play:
        learner, coach, heading = topic.learner_role, topic.coach_role, f"Chat 4: {topic.scene}"
    elif topic:
        heading = f"Chat 4: about {topic.scene}"
    turns = [
        (f"{learner}: {one_line(exchange.said)}\n" if exchange.said else "") + f"{coach}: {one_line(exchange.reply)}\n"
        for exchange in history
    ]
    while len("".join(turns).encode()) > _HISTORY_BYTES:
        del turns[:4]  # several at once, so that the next turns start at the same place
    return f"{_SAMPLES}{heading}\n{''.join(turns)}{learner}: {one_line(message)}\n{coach}:"


def simplification(sentence: str) -> str:
    """The model's answer to SIMPLIFY_TASK so far."""
    return f"{_SIMPLIFY_SAMPLES}Hard: {one_line(sentence)}\nEasy:"


def one_line(text: str) -> str:
    """Text that can neither start another speaker's line nor spell a control token. Of a long one, both ends."""
    text = " ".join(re.sub(r"[<>\[\]|\x00-\x1f]", " ", text).replace("’", "'").split())
    data = text.encode(errors="ignore")
    if len(data) > _MESSAGE_BYTES:
        third = _MESSAGE_BYTES // 3
        data = data[:third].rsplit(b" ", 1)[0] + b" ... " + data[-2 * third :].split(b" ", 1)[-1]
    return data.decode(errors="ignore")
