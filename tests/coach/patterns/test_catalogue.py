import pytest

from coach.assessment.endpoint_check import _PATTERNS as ENDPOINT_PATTERNS
from coach.checker.tagger.patterns import CATEGORIES as TAGGER_PATTERNS
from coach.patterns import describe, pattern_invitations
from coach.patterns.catalogue import known_patterns
from coach.patterns.data_files import rows_of
from coach.patterns.phrases import all_rows
from coach.patterns.phrases.teaching import phrases
from coach.patterns.rules import all_rules
from coach.questions.marking.comparison import COLLOCATION, WORD_FORM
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
        *TAGGER_PATTERNS,
        *(key for key in ENDPOINT_PATTERNS if key != "other"),
        *(f"other-{category.replace('_', '-')}" for category in Category),
        *(COLLOCATION, WORD_FORM, "chinese-word", "comma-spacing", "full-width-punctuation", "missing-apostrophe"),
    }
    assert emitted == known_patterns().keys()


def test_titles_are_short_and_tips_are_chinese():
    for key, pattern in known_patterns().items():
        assert pattern.title == phrases()[key].english if key in phrases() else has_chinese(pattern.title), key
        assert len(pattern.title) <= 32 and pattern.english_title and not has_chinese(pattern.english_title), key
        assert has_chinese(pattern.tip) and not pattern.tip.endswith("。") and "{" not in pattern.tip, key


def test_a_pattern_has_the_category_that_its_rule_reports():
    categories = {(rule.pattern, rule.category) for rule in all_rules()}
    assert all((key, describe(key).category) in categories for key, _ in categories)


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
    assert {key for keys, _ in rows_of("invitations.txt") for key in keys} <= structural
    assert pattern_invitations("unheard-of") == ()


def test_invitations_are_right_and_easy(checker, lexicon):
    questions = [question for _, (question,) in rows_of("invitations.txt")]
    assert [q for q in questions if not q.endswith("?") or checker.check(q, Strictness.EXAM).blocked] == []
    assert {q: hard for q in questions if (hard := lexicon.levels.hard_words(q, Cefr.A2))} == {}
