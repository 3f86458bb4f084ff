"""The rule checker with stand-ins for the encoder and the verifier."""

import re

from coach.checker.assembly import rule_sources
from coach.checker.checker import Checker
from coach.checker.doubt import Doubt


class Encoder:
    """`doubted` maps words to the chance that each of them is wrong when they stand together."""

    def __init__(self, doubted):
        self.doubted = doubted

    def find(self, passages):
        return [[] for _ in passages]

    def doubts(self, texts, befores):
        self.befores = list(befores)
        return [[self._doubt(text, word) for word in re.finditer(r"[\w']+", text)] for text in texts]

    def _doubt(self, text, word):
        chances = (
            chance
            for words, chance in self.doubted.items()
            for place in re.finditer(rf"\b{words}\b", text)
            if place.start() <= word.start() < place.end()
        )
        return Doubt(*word.span(), max(chances, default=0.01))


class Verifier:
    """Every word costs a little, and each of `disliked` a lot."""

    def __init__(self, disliked):
        self.disliked = disliked

    def log_probabilities(self, texts):
        return {text: -len(text.split()) - sum(20 for words in self.disliked if words in text) for text in texts}


def doubting_checker(nlp, doubted, disliked=None):
    """Unless told otherwise, the verifier dislikes what the encoder doubts."""
    verifier = Verifier(list(doubted) if disliked is None else disliked)
    return Checker(nlp, [*rule_sources(), Encoder(doubted)], verifier=verifier)
