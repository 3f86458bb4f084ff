import re
from pathlib import Path

import pytest

from coach.patterns import describe, keys, pattern_invitations
from coach.patterns.catalogue import known_patterns
from coach.patterns.phrases import all_rows
from coach.patterns.phrases.teaching import phrases
from coach.patterns.record import records
from coach.patterns.rules import all_rules
from coach.text.wording import has_chinese
from domain.findings import Category, Strictness
from domain.levels import Cefr

# No question calls for a tag or an inversion, and every answer has its own capitals and commas.
UNINVITED = {
    *("question-tag", "not-only-inversion", "chat-spelling", "capital-i", "missing-apostrophe"),
    *("comma-splice", "comma-spacing", "full-width-punctuation"),
}


def test_every_key_that_the_product_emits_is_described():
    emitted = {
        *(rule.pattern for rule in all_rules()),
        *(row.key for row in all_rows()),
        *(keys.catch_all(category) for category in Category),
        *(value for name, value in vars(keys).items() if name.isupper()),
    }
    assert emitted <= known_patterns().keys()


def test_no_code_outside_the_package_spells_a_key():
    root = Path(__file__).parents[3]
    spelt = re.compile('"(?:{})"'.format("|".join(key for key in records() if "-" in key)))
    sources = (path for top in ("bot", "handlers", "coach", "store", "domain") for path in (root / top).rglob("*.py"))
    outside = (path for path in sources if "patterns" not in path.relative_to(root).parts)
    # The level estimate has its own stored names for structures, and one of them reads like a key.
    assert {path.name for path in outside if spelt.search(path.read_text("utf-8"))} <= {
        "structures.py",
        "whole_text.py",
    }


def test_titles_are_short_and_tips_are_chinese():
    for key, pattern in known_patterns().items():
        assert pattern.title == phrases()[key].english if key in phrases() else has_chinese(pattern.title), key
        assert len(pattern.title) <= 32 and pattern.english_title and not has_chinese(pattern.english_title), key
        assert has_chinese(pattern.tip) and not pattern.tip.endswith("。") and "{" not in pattern.tip, key


def test_a_known_key_keeps_its_own_title():
    assert describe("third-person-s", "3rd person").title == "第三人称单数加 -s"
    assert describe("eat-medicine").title == "take medicine"


@pytest.mark.parametrize(
    ("key", "given", "title", "english_title"),
    [
        ("filler-words", "口头禅太多", "口头禅太多", "filler words"),
        ("filler_words", "", "filler words", "filler words"),
        ("x", " Too many\nfillers ", "Too many fillers", "Too many fillers"),
        ("", "", "其他错误", "其他错误"),
        ("x", "a" * 500, "a" * 59 + "…", "a" * 59 + "…"),
    ],
)
def test_an_unknown_key_gets_a_tidy_title(key, given, title, english_title):
    pattern = describe(key, given)
    assert (pattern.title, pattern.english_title, pattern.is_structural) == (title, english_title, False)


def test_every_structure_that_can_be_invited_has_four_questions():
    structural = {key for key, pattern in known_patterns().items() if pattern.is_structural}
    assert {key for key in structural if len(set(pattern_invitations(key))) < 4} == UNINVITED
    assert {key for key in records() if pattern_invitations(key)} <= structural
    assert pattern_invitations("unheard-of") == ()


def test_invitations_are_right_and_easy(checker, lexicon):
    questions = [question for pattern in records().values() for question in pattern.invitations]
    assert [q for q in questions if not q.endswith("?") or checker.check(q, Strictness.EXAM).blocked] == []
    assert {q: hard for q in questions if (hard := lexicon.levels.hard_words(q, Cefr.A2))} == {}
