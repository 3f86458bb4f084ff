from random import Random

import pytest

from coach.patterns import describe, drills
from coach.patterns.catalogue import known_patterns
from coach.patterns.phrases.teaching import phrases
from coach.patterns.record import records
from coach.questions.marking import mark
from coach.questions.pattern_tasks import drill_tasks
from coach.text.wording import has_chinese
from domain.findings import Strictness
from domain.levels import Cefr
from domain.questions import Format, Result

WRITTEN = sorted(key for key, pattern in records().items() if pattern.drills or pattern.drills_of)
COMMON = """third-person-s subject-verb-agreement past-tense present-perfect missing-article extra-article a-an
    plural-noun uncountable missing-be extra-be missing-to gerund base-after-modal base-after-do base-after-to
    although-but because-so there-have question-order embedded-question comparative he-she word-class""".split()


def test_every_structure_has_drills_and_the_common_ones_have_six():
    for key, pattern in known_patterns().items():
        least = 6 if key in COMMON else 3 if pattern.is_structural else 1 if key in phrases() else 0
        assert len({drill.right for drill in drills(key)}) >= least, key
    assert drills("unheard-of") == ()


@pytest.mark.parametrize("key", WRITTEN)
def test_a_written_drill_is_right_easy_and_explained(checker, lexicon, key):
    for drill in drills(key):
        assert checker.check(drill.right, Strictness.EXAM).correction is None
        assert drill.faulty != drill.right
        assert lexicon.levels.hard_words(drill.right, Cefr.B1, known={"neither"}) == []
        assert has_chinese(drill.chinese) and has_chinese(drill.reason) and not drill.reason.endswith("。")
        if choice := drill.choice:
            assert len({choice.answer, *choice.wrong} - {""}) == 4
            assert (choice.filled(choice.answer), choice.filled(choice.wrong[0])) == (drill.right, drill.faulty)


def test_every_drill_can_be_asked_and_marked_in_each_of_its_formats(lexicon):
    for key in known_patterns():
        for drill in drills(key):
            tasks = drill_tasks(drill, describe(key), lexicon, Random(0))
            assert tasks, drill
            for item, question in tasks:
                assert mark(question, item, question.solution, lexicon).result is Result.RIGHT, drill
                if question.format is Format.FIX_ERROR:
                    assert mark(question, item, drill.faulty, lexicon).result in (Result.WRONG, Result.TRY_AGAIN), drill
                else:
                    for error in drill.choice.wrong[: 1 if question.format is Format.BLANK else None]:
                        assert mark(question, item, error, lexicon).result is Result.WRONG, (question, error)


def test_a_phrase_row_has_its_own_example_and_the_banks():
    from_bank, own = drills("eat-medicine")
    assert (own.faulty, own.right) == ("Have you eaten your medicine?", "Have you taken your medicine?")
    assert "eat medicine" in from_bank.faulty and has_chinese(from_bank.chinese)
