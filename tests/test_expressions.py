"""No regular expression may let one learner's message hold up the rest."""

import re
import time

import pytest

from domain.findings import Strictness
from tests.support.expressions import Expression, project_expressions, slow_text

ADVICE = r"""These grow faster than the text. The usual cures: start a run only at its start, as in (?<!\s)\s++ ;
leave the opening bracket out of what follows it, as in <[^<>]*> ; or bound the repeat, as in .{0,80}"""


def test_every_expression_of_the_project_takes_linear_time():
    expressions = project_expressions()
    slow = [
        f"{expression.where}: {expression.pattern.pattern[:200]!r} on {text[0]!r} + {text[1]!r} * n + {text[2]!r}"
        for expression in expressions
        if (text := slow_text(expression))
    ]
    assert len(expressions) > 400
    assert not slow, "\n".join([ADVICE, *slow])


@pytest.mark.parametrize("source", [r"[\s,]*please$", r"\([^)]*\)", r"(?<=中)\s+(?=[a-z ]*\s*中)", r"^(?:a+)+$"])
def test_the_search_finds_a_slow_expression(source):
    assert slow_text(Expression("", re.compile(source), frozenset({"finditer"})))


@pytest.mark.parametrize("mark", ["(", '"', "*", ",", "😀", "!?"])
def test_a_run_of_marks_costs_the_checker_less_than_prose_of_that_length(checker, mark):
    def cost_s(text):
        started = time.thread_time()
        checker.check(text, Strictness.EXAM)
        return time.thread_time() - started

    prose_s = cost_s("We walked to the old market after lunch. " * 25) * 4
    assert min(cost_s(f"I like it{(mark * 4000)[:length]} a lot") for length in (3980, 3979)) < prose_s
