"""Lines that no model writes. All are within the lowest band."""

import re

from coach.conversation.intents import asks_something, says_goodbye

NO_MORE_QUESTIONS = "OK, no more questions."
NOT_TOLD = "Sorry, I don't remember that. Please tell me."
_CRISIS = re.compile(
    r"\b(?:kill(?:ing)? myself|end(?:ing)? my life|(?:want to|wanna) (?:die|hurt myself)\b(?! of| from| laughing)"
    r"|(?:don['’]?t|do not) want to live(?: anymore| any more|\W{0,5}$)|(?:think\w{0,3} (?:about|of)|commit) suicide)",
    re.IGNORECASE,
)
_HELPLINE = (
    "I'm so sorry you feel this way. You are important. Please talk to someone close to you or a doctor now. "
    "In China, you can call 12356 for help. Is someone with you?"
)


def crisis_answer(message: str) -> str | None:
    """For talk of suicide, where a small model's guess could do harm."""
    return _HELPLINE if _CRISIS.search(message) else None


def last_resort(message: str) -> str:
    """For when nothing that the model wrote would do."""
    if says_goodbye(message):
        return "Bye for now!"
    return "Sorry, I don't have a good answer to that." if asks_something(message) else "I see. Please go on."
