"""The rule checker with stand-ins for the encoder and the verifier."""

import re

from coach.checker.assembly import rule_sources
from coach.checker.checker import Checker
from coach.checker.doubt import Doubt
from domain.findings import Category, Finding, Severity


class Encoder:
    """`doubted` maps words to the chance that each of them is wrong when they stand together.

    `guesses` maps words to a fix that it makes, with little confidence, once a message is blocked.
    """

    def __init__(self, doubted, guesses):
        self.doubted, self.guesses = doubted, guesses

    def find(self, passages):
        return [
            [
                Finding(place.start(), span, fix, Category.GRAMMAR, "other-grammar", Severity.CLEAR, 0.3, "猜的")
                for span, fix in self.guesses.items()
                if passage.is_blocked and (place := re.search(rf"\b{span}\b", passage.text))
            ]
            for passage in passages
        ]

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


def doubting_checker(nlp, doubted, disliked=None, guesses=None):
    """Unless told otherwise, the verifier dislikes what the encoder doubts."""
    verifier = Verifier(list(doubted) if disliked is None else disliked)
    return Checker(nlp, [*rule_sources(), Encoder(doubted, guesses or {})], verifier=verifier)
