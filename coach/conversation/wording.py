"""Pieces of the expressions that tell what a learner says from what they only mention."""

import re

FILLER = (
    r"(?:please|pls|now|ok|okay|so|then|just|oh|well|hey|hi|hello|sorry|thanks|thank you|yes|yeah|no|sure|great|good"
    r"|alright|all right|come on|haha|lol|hmm|really|honestly|actually|anyway|maybe)"
)
# After "he said," come someone else's words.
_BOUNDARY = r"(?:^|(?<=[.!?,;，。！？\n])(?<!said,)(?<!says,)(?<!told me,)|\b(?=(?:but|so) )(?:but)?)"
CLAUSE_START = rf"{_BOUNDARY} ?(?:{FILLER},? ){{0,3}}"
CLAUSE_END = r"(?= ?(?:[^\w\s\x27’-]|\n|$))"


def pattern(source: str) -> re.Pattern[str]:
    """Ignores case, and takes an apostrophe straight, curly or left out."""
    return re.compile(source.replace("'", "['’]?"), re.IGNORECASE)
