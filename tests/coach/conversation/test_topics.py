import re

import pytest

from coach.checker.checker import CheckRequest
from coach.conversation.reply_faults import fault_in
from coach.conversation.role_play import next_line
from coach.conversation.topics import TOPICS
from coach.lexicon.word_levels import WordLevels
from domain.conversation import Exchange
from domain.exams import EXAMS
from domain.findings import Strictness
from domain.levels import Band

LEVELS = WordLevels()
PLAYS = {key: topic.play for key, topic in TOPICS.items() if topic.play}


def played(key, *messages):
    """The script's line after each message."""
    history, spoken = [Exchange("", TOPICS[key].opener(Band.A2_B1))], []
    for message in messages:
        spoken.append(next_line(PLAYS[key], Band.A2_B1, history, message))
        history.append(Exchange(message, f"OK. {spoken[-1]}".strip()))
    return spoken


@pytest.mark.parametrize("topic", TOPICS.values(), ids=TOPICS)
def test_a_topic_is_complete_and_within_every_band(topic):
    assert re.fullmatch(r"[a-z-]{1,20}", topic.key)  # it travels in a button's data
    assert re.fullmatch(r"[\u4e00-\u9fff]{2,7}", topic.title)
    assert topic.exams <= set(EXAMS)
    for band in Band:
        assert topic.opener(band).endswith("?")
        assert LEVELS.hard_words(topic.opener(band), band.ceiling) == []
        assert fault_in(topic.opener(band), band) is None


@pytest.mark.parametrize("exam", EXAMS)
def test_every_exam_has_topics_and_a_role_play(exam):
    assert {bool(topic.play) for topic in TOPICS.values() if exam in topic.exams} == {True, False}


@pytest.mark.parametrize("key", PLAYS)
def test_a_script_is_within_every_band_and_runs_to_its_end(key):
    play = PLAYS[key]
    for band in Band:
        for text in (*(line.at(band) for line in play.script), play.closing):
            assert len(LEVELS.hard_words(text, band.ceiling)) <= 1, text
    assert played(key, *["Hmm, maybe."] * (len(play.script) + 1)) == [
        *(line.easy for line in play.script),
        play.closing,
    ]


@pytest.mark.parametrize("play", PLAYS.values(), ids=PLAYS)
def test_each_of_three_phrases_passes_the_gate(play, checker):
    assert len(play.goals) == 3
    verdicts = checker.check_all([CheckRequest(goal.phrase, Strictness.EXAM) for goal in play.goals])
    assert [verdict.correction for verdict in verdicts] == [None] * 3


def test_a_line_that_is_answered_already_is_skipped():
    assert played("ordering", "Could I have the fish and some tea, not spicy?") == ["Here is your food. How is it?"]


def test_the_script_waits_for_two_questions_and_for_any_request_to_be_asked():
    first = PLAYS["tech-interview"].script[0].easy
    assert played("tech-interview", *["Is the team big?"] * 3) == ["", "", first]
    assert played("tech-interview", *["Could you ask me a system design question?"] * 3) == [""] * 3


def test_a_goodbye_ends_the_play():
    assert played("hotel", "Thanks, bye!") == [PLAYS["hotel"].closing]


def test_good_night_is_a_greeting_at_first_and_a_goodbye_later():
    assert played("ordering", "Good night!", "Good night!") == [
        PLAYS["ordering"].script[0].easy,
        PLAYS["ordering"].closing,
    ]


def test_a_request_to_repeat_gets_the_question_that_is_open():
    script = PLAYS["interview"].script
    spoken = played("interview", "I am a nurse.", "I like this company.", "Sorry, can you repeat?", "I saved a life.")
    assert spoken == [script[at].easy for at in (0, 1, 1, 2)]
