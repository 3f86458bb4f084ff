import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.questions.marking import mark
from coach.questions.marking.dictation import Slip, mark_dictation
from domain.cards import Item
from domain.questions import Format, Question, Result

SENTENCE = "She walked to the station in the morning."


@pytest.mark.parametrize(
    ("sentence", "answer"),
    [
        (SENTENCE, "she walked to the station in the morning"),
        ("I'm sure he doesn't know.", "Ｉ am sure， he does not know"),
        ("He has gone, and I cannot wait.", "he’s gone and i can't wait"),
        ("We need twenty-one chairs by the third.", "We need 21 chairs by the 3rd"),
        ("It is a well-known colour.", "it is a well known color"),
    ],
)
def test_what_sounds_the_same_and_is_right_english_is_right(lexicon, sentence, answer):
    dictated = mark_dictation(sentence, answer, lexicon)
    assert dictated.score == 100 and dictated.notes() == []


@pytest.mark.parametrize(
    ("answer", "slips", "score"),
    [
        ("she walk to the station in the morning", [("walked", Slip.FORM)], 87),
        ("she walked to the staton in the morning", [("station", Slip.SPELLING)], 93),
        ("she worked to station in the morning", [("walked", Slip.OTHER_WORD), ("the", Slip.MISSED)], 75),
        ("she walked up to the station in the morning", [("", Slip.ADDED)], 88),
    ],
)
def test_each_slip_is_named_at_its_word(lexicon, answer, slips, score):
    dictated = mark_dictation(SENTENCE, answer, lexicon)
    assert [(dictated.said(word), word.slip) for word in dictated.slips] == slips and dictated.score == score


def test_an_apostrophe_that_makes_another_word_counts(lexicon):
    assert mark_dictation("It's cold today.", "its cold today", lexicon).notes() == ["是 It's，不是 its"]


@given(st.text(max_size=60))
def test_any_answer_gets_a_mark_for_every_word(lexicon, answer):
    dictated = mark_dictation(SENTENCE, answer, lexicon)
    assert [dictated.said(word) for word in dictated.words if word.slip is not Slip.ADDED] == SENTENCE[:-1].split()


@pytest.mark.parametrize(
    ("answer", "result"),
    [
        ("she walk to station in the morning", Result.RIGHT),
        ("she walked to the staton in the morning", Result.NEAR_MISS),
        ("station", Result.NEAR_MISS),
        ("she walked to the nation in the morning", Result.WRONG),
        ("她走到车站", Result.TRY_AGAIN),
    ],
)
def test_in_a_review_the_cards_own_word_decides(lexicon, answer, result):
    question, item = Question(Format.LISTEN, "", "", SENTENCE), Item("station", "车站", example=SENTENCE)
    assert mark(question, item, answer, lexicon).result is result
