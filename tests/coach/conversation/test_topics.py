import re

import pytest

from coach.conversation.reply_faults import fault_in
from coach.conversation.topics import EXAMS, TOPICS
from coach.lexicon.word_levels import WordLevels
from domain.levels import Band, Cefr


@pytest.mark.parametrize("topic", TOPICS.values(), ids=TOPICS)
def test_a_topic_is_complete_and_within_every_band(topic):
    levels = WordLevels()
    assert re.fullmatch(r"[a-z-]{1,20}", topic.key)  # it travels in a button's data
    assert re.fullmatch(r"[\u4e00-\u9fff]{2,6}", topic.title)
    assert topic.exams <= set(EXAMS)
    for band in Band:
        assert topic.opener(band).endswith("?")
        assert levels.hard_words(topic.opener(band), band.ceiling) == []
        assert fault_in(topic.opener(band), band) is None
    assert levels.hard_words(" ".join(topic.stock_questions), Cefr.A2) == []


@pytest.mark.parametrize("exam", EXAMS)
def test_every_exam_has_topics_and_a_role_play(exam):
    assert {topic.role_play for topic in TOPICS.values() if exam in topic.exams} == {True, False}
