import pytest

from domain.exams import EXAMS, exam_named


@pytest.mark.parametrize("exam", EXAMS.values(), ids=list(EXAMS))
def test_an_exam_is_known_by_its_key_and_its_name(exam):
    assert exam_named(exam.key) is exam_named(exam.name) is exam


@pytest.mark.parametrize("name", ["CET-6", "cet 6", "ＣＥＴ６", "大学英语六级词汇", "6级", "words for the CET6 exam"])
def test_an_exam_is_known_as_people_write_it(name):
    assert exam_named(name).key == "cet6"


@pytest.mark.parametrize("name", ["", "考试", "专八", "green", "cet5", "sky"])
def test_other_text_names_no_exam(name):
    assert exam_named(name) is None
