"""Phrases that stand for a command, when they are the whole message."""

import re
from dataclasses import dataclass

from coach.correction.passage import plain


@dataclass(frozen=True)
class Command:
    name: str
    argument: str = ""


EASIER, HARDER = Command("level", "easier"), Command("level", "harder")

_PHRASES = {
    phrase: command
    for command, phrases in {
        EASIER: "太难了|太难|简单点|简单一点|too hard|simpler",
        HARDER: "难一点|挑战我|harder|challenge me",
    }.items()
    for phrase in phrases.split("|")
}
_WITH_ARGUMENT = [
    ("score", re.compile(r"请?(?:打分[:：\s]*(?=[A-Za-z\"“])|score\s*[:：]\s*)(.+)", re.DOTALL | re.IGNORECASE)),
]
_COURTESY = re.compile(r"^(?:请|please )\s*|\s*(?:吧| please)$")


def bare(text: str) -> str:
    """Without case, punctuation or a word of courtesy."""
    return _COURTESY.sub("", " ".join(re.findall(r"[\w']+", plain(text).lower())))


def match_trigger(text: str) -> Command | None:
    if command := _PHRASES.get(bare(text)):
        return command
    for name, pattern in _WITH_ARGUMENT:
        if match := pattern.fullmatch(text):
            return Command(name, match[1].strip())
    return None
