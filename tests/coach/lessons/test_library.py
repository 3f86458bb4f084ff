import pytest

from coach.lessons.library import lesson_named, lessons_for, pairs, topics, written
from coach.patterns.catalogue import known_patterns
from coach.patterns.record import records
from coach.text import data_files
from coach.text.wording import has_chinese
from domain.findings import Strictness

LONGEST_BUTTON_DATA = 64


def test_every_pattern_has_a_lesson():
    assert [key for key in known_patterns() if lesson_named(key) is None] == []


def test_there_are_enough_lessons_and_no_two_share_a_key():
    assert len(topics()) >= 80 and len(pairs()) >= 200
    files = [data_files.tables("coach.lessons", folder) for folder in ("data/topics", "data/pairs")]
    keys = [*known_patterns(), *(key for tables in files for file in tables.values() for key in file)]
    assert len(keys) == len(set(keys)) == len(known_patterns()) + len(written()) - len(records())
    assert max(len(f"open_lesson:{key}".encode()) for key in keys) <= LONGEST_BUTTON_DATA


def test_a_lesson_is_chinese_and_fits_a_phone():
    for key, lesson in written().items():
        sentences = (*lesson.examples, lesson.exercise)
        assert lesson.asked and lesson.title, key
        assert all(map(has_chinese, (lesson.rule, lesson.trap, *(one.chinese for one in sentences)))), key
        assert not any(has_chinese(one.english) for one in sentences), key
        assert len({one.english for one in sentences}) == 3, key
        assert len(lesson.rule) <= 220 and len(lesson.trap) <= 120, key


def test_every_example_and_answer_passes_the_gate(checker):
    sentences = sorted({one.english for lesson in written().values() for one in (*lesson.examples, lesson.exercise)})
    verdicts = (checker.check(sentence, Strictness.EXAM) for sentence in sentences)
    assert {verdict.text: verdict.correction for verdict in verdicts if verdict.blocked} == {}


def test_a_phrase_row_is_taught_from_its_own_example_and_the_lesson_of_its_kind():
    lesson = lesson_named("eat-medicine")
    assert lesson.title == "take medicine（吃药）"
    assert lesson.rule.startswith("“吃药”要说 take medicine") and lesson.rule.endswith(written()["collocation"].rule)
    assert lesson.examples[0].english == "Have you taken your medicine?"


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("She like tea.", ["third-person-s"]),
        ("My brother is taller then me.", ["than-then", "confused-words"]),
        ("Can you borrow me your pen?", ["borrow-lend-keep", "borrow-me"]),
        ("I did a decision.", ["do-decision", "make-do"]),
    ],
)
def test_a_finding_has_its_patterns_lesson_and_one_on_the_swapped_words(checker, text, keys):
    (finding,) = checker.check(text, Strictness.EXAM).findings
    assert [lesson.key for lesson in lessons_for(finding)] == keys
