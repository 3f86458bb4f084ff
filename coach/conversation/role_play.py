"""Where a role-play stands, which follows from what has been said in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from coach.conversation import goals, intents
from coach.conversation.topics import TOPICS, RolePlay, Topic
from coach.text.language import sentences
from domain.conversation import Exchange, ReplyRequest
from domain.events import Event
from domain.levels import Band

_MOST_TURNS_HELD = 2  # while the learner only asks; after that the script moves on all the same
_MOST_MISTAKES_SHOWN = 5


@dataclass(frozen=True)
class Slip:
    said: str
    correction: str
    complete: bool = True


@dataclass(frozen=True)
class Debrief:
    topic: str
    achieved: tuple[bool, ...]  # goal by goal
    slips: tuple[Slip, ...]
    more_slips: int = 0


def is_on(request: ReplyRequest) -> bool:
    """If so, "No more questions" is said to the interviewer, and is no request to the bot."""
    topic = TOPICS.get(request.topic or "")
    return bool(topic and topic.play)


def next_line(play: RolePlay, band: Band, history: Sequence[Exchange], message: str) -> str:
    """The script's line that ends the reply to `message`. Empty while the learner is to be answered instead."""
    is_greeting = len(history) <= 1 and "night" in message.lower() and "bye" not in message.lower()  # "Good night!"
    if intents.says_goodbye(message) and not is_greeting:
        return play.closing
    if intents.asks_to_be_asked(message):
        return ""
    spoken = [at for at, line in enumerate(play.script) if any(line.ends(one.reply) for one in history)]
    if intents.asks_to_hear_again(message):  # left to itself, the model repeats an earlier question
        return play.script[max(spoken)].easy if spoken else ""
    said = [*(one.said for one in history), message]
    rest = play.script[max(spoken, default=-1) + 1 :]
    line = next((line for line in rest if not (line.unless and any(map(line.unless.search, said)))), None)
    if _only_asks(message) and _turns_held(play, history) < _MOST_TURNS_HELD and not _is_polite_order(message):
        return ""
    return line.at(band) if line else play.closing


def debrief(topic: Topic, play: RolePlay, history: Sequence[Exchange], events: Sequence[Event]) -> Debrief:
    """`events` are the learner's messages during the play, oldest first."""
    achieved = goals.achieved(topic.opening, play, history)
    verdicts = (event.verdict for event in events if event.verdict.is_mistaken)
    slips = tuple(
        dict.fromkeys(Slip(one.text, one.correction, bool(one.complete)) for one in verdicts if one.correction)
    )
    return Debrief(topic.key, achieved, slips[:_MOST_MISTAKES_SHOWN], max(len(slips) - _MOST_MISTAKES_SHOWN, 0))


def _only_asks(message: str) -> bool:
    """Such a message leaves the coach's last question open."""
    return all(intents.asks_something(one) or len(one.split()) <= 2 for one in sentences(message)) and (
        intents.asks_something(message)
    )


def _is_polite_order(message: str) -> bool:
    """ "Could I have the fish?" is an answer."""
    return message.lower().startswith(
        tuple(f"{modal} i {verb} " for modal in ("can", "could", "may") for verb in ("have", "get"))
    )


def _turns_held(play: RolePlay, history: Sequence[Exchange]) -> int:
    moved = (not one.said or any(line.ends(one.reply) for line in play.script) for one in reversed(history))
    return next((count for count, has_moved in enumerate(moved) if has_moved), len(history))
