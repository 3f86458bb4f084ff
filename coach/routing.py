"""What a private message is. The first match wins, and only `Practice` is graded."""

import re
from dataclasses import dataclass

from coach.correction.passage import plain
from coach.language import CHINESE, english_part, english_words
from coach.triggers import Command, match_trigger

MOST_TYPED_WORDS = 80
_SLASH_COMMAND = re.compile(r"[/／]([A-Za-z0-9_]+|[\u3400-\u9fff]+)(?:@\w+)?(.*)", re.DOTALL)


@dataclass(frozen=True)
class Situation:
    """What the bot is waiting for."""

    awaited_command: str | None = None


@dataclass(frozen=True)
class Forwarded:
    text: str


@dataclass(frozen=True)
class Chinese:
    text: str


@dataclass(frozen=True)
class Figure:
    """Numbers alone, as in an answer to "How old is he?". It is answered, and there is nothing to grade."""

    text: str


@dataclass(frozen=True)
class NoWords:
    pass


@dataclass(frozen=True)
class LongText:
    """Perhaps pasted, so the learner is asked whose it is."""

    text: str


@dataclass(frozen=True)
class Practice:
    text: str


Route = Command | Forwarded | Chinese | Figure | NoWords | LongText | Practice


def route(text: str, situation: Situation, *, forwarded: bool = False) -> Route:
    text = text.strip()
    if not forwarded and (command := _SLASH_COMMAND.fullmatch(text)):
        return Command(command[1].lower(), command[2].strip())
    if situation.awaited_command:
        return Command(situation.awaited_command, text)
    if forwarded:
        return Forwarded(text)
    return match_trigger(text) or _by_language(text)


def _by_language(text: str) -> Route:
    english = english_part(text)
    words = english_words(english)
    if len(words) > MOST_TYPED_WORDS:
        return LongText(english)
    if words:
        return Practice(english)
    if CHINESE.search(text):
        return Chinese(text)
    return Figure(text) if re.fullmatch(r"[$¥]?\d[\d\s.,:%!?-]{0,20}", plain(text)) else NoWords()
