"""Weighs the sources against each other: the models may overrule a rule, and the tagger gives way to the rest."""

from collections.abc import Collection, Sequence

from coach.checker.doubt import Doubt
from coach.checker.harmful_edits import is_harmful
from coach.checker.second_opinion import upheld
from coach.checker.tagger.source import Tagger
from coach.english.passage import Passage, Source
from coach.patterns.rules import RuleSource
from domain.findings import Finding


class WeighedSources:
    def __init__(self, tagger: Tagger, surer: Sequence[Source]) -> None:
        self._tagger = tagger
        self._surer = surer

    def read_ahead(self, texts: Sequence[str], befores: Sequence[str]) -> None:
        self._tagger.read_ahead(texts, befores)

    def doubts(self, texts: Sequence[str], befores: Sequence[str]) -> list[list[Doubt]]:
        return self._tagger.doubts(texts, befores)

    def find(self, passages: Sequence[Passage]) -> list[list[Finding]]:
        texts = [passage.text for passage in passages]
        by_source = {source: _harmless(texts, source.find(passages)) for source in self._surer}
        by_rules = _joined([found for source, found in by_source.items() if isinstance(source, RuleSource)], len(texts))
        windows = self._tagger.read(texts, [passage.before for passage in passages])
        surer = upheld(self._tagger.verifier, texts, windows, by_rules, _joined(by_source.values(), len(texts)))
        return _joined([surer, self._tagger.find_beside(passages, windows, surer)], len(texts))


def _harmless(texts: Sequence[str], found: Sequence[list[Finding]]) -> list[list[Finding]]:
    """The tagger must not give way to an edit that will never be made."""
    return [[one for one in own if not is_harmful(text, one)] for text, own in zip(texts, found, strict=True)]


def _joined(by_source: Collection[list[list[Finding]]], count: int) -> list[list[Finding]]:
    return [[finding for found in by_source for finding in found[index]] for index in range(count)]
