"""Every rule's own examples, through the whole rule checker."""

import re

import pytest

from coach.patterns.rules import all_rules
from domain.findings import Strictness

RULES = all_rules()
WRONG = [(rule, faulty, fixed) for rule in RULES for faulty, fixed in rule.wrong.items()]
RIGHT = [(rule, sentence) for rule in RULES for sentence in rule.right]


def mildest_profile(rule):
    return next(profile for profile in Strictness if profile.blocks(rule.severity))


def profile_for(rule):
    return Strictness.NATURAL if Strictness.NATURAL.blocks(rule.severity) else Strictness.EXAM


@pytest.mark.parametrize(("rule", "faulty", "fixed"), WRONG, ids=[f"{r.pattern}: {s}" for r, s, _ in WRONG])
def test_a_wrong_example_is_corrected_and_explained(checker, rule, faulty, fixed):
    verdict = checker.check(faulty, profile_for(rule))
    assert verdict.correction == fixed
    reason = next(finding.reason for finding in verdict.findings if finding.pattern == rule.pattern)
    assert re.search(r"[\u4e00-\u9fff]", reason)
    assert not reason.endswith("。")
    assert checker.check(faulty, mildest_profile(rule)).blocked


@pytest.mark.parametrize(("rule", "sentence"), RIGHT, ids=[f"{r.pattern}: {s}" for r, s in RIGHT])
def test_a_right_example_passes(checker, rule, sentence):
    assert checker.check(sentence, profile_for(rule)).correction is None


def test_every_rule_has_a_well_formed_key_and_both_kinds_of_example():
    for rule in RULES:
        assert re.fullmatch(r"[a-z]+(-[a-z]+)*", rule.pattern)
        assert rule.wrong and rule.right, rule.pattern
