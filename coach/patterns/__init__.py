"""The mistake patterns. A family's folder holds their records, the rules that find them and their detectors."""

from coach.patterns.catalogue import describe
from coach.patterns.drill import Choice, Drill
from coach.patterns.drills import drills
from coach.patterns.own_words import uses_phrase
from coach.patterns.record import Pattern, pattern_invitations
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
