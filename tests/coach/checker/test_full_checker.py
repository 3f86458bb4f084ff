"""The checker as it ships. The models may overrule a rule, or find a fault in what a rule leaves alone."""

from pathlib import Path

import pytest

from coach.checker.assembly import full_checker
from coach.checker.checker import CheckRequest
from coach.patterns.rules import all_rules
from domain.findings import Strictness

KNOWN_MISSES = Path(__file__).with_name("known_misses.txt")
_ROUNDING = 6  # int8 differs by runtime and processor, which tips a few edits either way


@pytest.fixture(scope="module")
def full(nlp, model_cache):
    return full_checker(nlp, model_cache)


def test_the_rules_examples_hold_but_for_the_known_misses(full, request):
    """`--update-snapshot` rewrites the list."""
    rules = [rule for rule in all_rules() if Strictness.NATURAL.blocks(rule.severity)]
    wanted = {text: None for rule in rules for text in rule.right} | {t: c for r in rules for t, c in r.wrong.items()}
    verdicts = full.check_all([CheckRequest(text, Strictness.NATURAL) for text in wanted])
    misses = sorted(f"{v.text} → {v.correction or 'passes'}" for v in verdicts if v.correction != wanted[v.text])
    if request.config.getoption("--update-snapshot"):
        KNOWN_MISSES.write_text("\n".join(misses) + "\n", "utf-8")
    new = set(misses) - set(KNOWN_MISSES.read_text("utf-8").splitlines())
    assert len(new) <= _ROUNDING, new


@pytest.mark.parametrize(
    ("text", "correction"),
    [
        ("The second test was less easy than the first.", None),
        ("This is the least bad option.", None),
        ("Will told me about the meeting.", None),
        ("This can is empty.", None),
        ("There is a good chance trains will be late.", None),
        ("Have your mother worked in Shanghai?", "Has your mother worked in Shanghai?"),
        ("I drink many green tea.", "I drink a lot of green tea."),
        ("It is an another problem.", "It is another problem."),
        ("He drives very careless.", "He drives very carelessly."),
        ("Can you tell me what is the time?", "Can you tell me what the time is?"),
    ],
)
def test_sentences_that_one_source_gets_wrong(full, text, correction):
    assert full.check(text, Strictness.NATURAL).correction == correction


def test_a_doubled_past_is_mended_at_either_end(full):
    correction = full.check("He did finished the report.", Strictness.NATURAL).correction
    assert correction in ("He did finish the report.", "He finished the report.")


def test_an_edit_that_may_not_be_made_hides_no_fault_near_it(full):
    correction = full.check("I prefer dont do it, because is not safe.", Strictness.NATURAL).correction
    assert "it is not safe" in correction and "doingnt" not in correction


def test_the_turn_before_shows_the_tense(full):
    text = "I go to the park with my sister."
    past, habit = full.doubts([text, text], ["What did you do yesterday?", "What do you usually do on Sundays?"])
    assert past[1].chance > 2 * habit[1].chance
