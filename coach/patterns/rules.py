"""Runs the rules over a parse. Every `Rule` in a family's module is in force."""

from collections.abc import Sequence

from coach.english.passage import Passage
from coach.patterns.discovery import defined
from coach.patterns.record import records
from coach.patterns.rule import Rule
from coach.patterns.titles import outside_titles
from domain.findings import Finding


def all_rules() -> list[Rule]:
    return defined(Rule)


class RuleSource:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules

    def find(self, passages: Sequence[Passage]) -> list[list[Finding]]:
        return [outside_titles(p.text, (f for rule in self._rules for f in _run(rule, p))) for p in passages]


def _run(rule: Rule, passage: Passage) -> list[Finding]:
    return [
        Finding(
            start=edit.start,
            span=passage.text[edit.start : edit.end],
            fix=edit.fix,
            category=records()[rule.pattern].category,
            pattern=rule.pattern,
            severity=rule.severity,
            confidence=rule.confidence,
            reason=edit.reason,
            natural=edit.natural,
        )
        for edit in rule.find(passage.doc)
    ]
