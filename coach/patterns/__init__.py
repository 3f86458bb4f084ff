"""What the coach knows about each mistake pattern: its name, drills, chat questions, and its right use."""

from coach.patterns.catalogue import Pattern, describe
from coach.patterns.drill import Choice, Drill
from coach.patterns.drills import drills
from coach.patterns.invitations import pattern_invitations
from coach.patterns.own_words import uses_phrase
from coach.patterns.right_use import used_rightly

__all__ = [
    "Choice",
    "Drill",
    "Pattern",
    "describe",
    "drills",
    "pattern_invitations",
    "used_rightly",
    "uses_phrase",
]
