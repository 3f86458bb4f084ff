"""What the coach knows about each mistake pattern: its name, drills, chat questions, and its right use."""

from coach.progress.patterns.catalogue import Pattern, describe
from coach.progress.patterns.detectors import used_rightly
from coach.progress.patterns.drill import Choice, Drill
from coach.progress.patterns.drills import drills
from coach.progress.patterns.invitations import pattern_invitations
from coach.progress.patterns.own_words import uses_phrase
from coach.progress.patterns.retest import pattern_question

__all__ = [
    "Choice",
    "Drill",
    "Pattern",
    "describe",
    "drills",
    "pattern_invitations",
    "pattern_question",
    "used_rightly",
    "uses_phrase",
]
