"""Checks and assesses a batch of messages. It blocks, and serves one thread at a time."""

from typing import Protocol

from coach.assessment.signals import Reading, assess
from coach.checker.checker import Checker, CheckRequest
from coach.english.passage import parse
from coach.lexicon.word_levels import WordLevels


class Assessor(Protocol):
    sees_doubt: bool

    def assess_all(self, requests: list[CheckRequest]) -> list[Reading]: ...

    def parts_of_speech(self, sentences: list[str]) -> list[dict[int, str]]:
        """Tag each sentence's words, keyed by where they start."""


class LocalAssessor:
    def __init__(self, checker: Checker, levels: WordLevels) -> None:
        self.sees_doubt = checker.sees_doubt
        self._checker = checker
        self._levels = levels

    def assess_all(self, requests: list[CheckRequest]) -> list[Reading]:
        texts, befores = [request.text for request in requests], [request.before for request in requests]
        parsed = self._checker.parse(texts, befores)
        checks = self._checker.examine(requests, parsed)
        return assess(self._checker.nlp, self._levels, checks, parsed, self._checker.doubts(texts, befores))

    def parts_of_speech(self, sentences: list[str]) -> list[dict[int, str]]:
        return [{token.idx: token.pos_ for token in passage.doc} for passage in parse(self._checker.nlp, sentences)]
