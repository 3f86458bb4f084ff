import re

import pytest

from bench.lessons import QUESTIONS, outcome, read_messages
from coach.lessons.finding import related_lessons
from coach.lessons.library import pairs, topics
from coach.lessons.question import read_question
from coach.practice.routing import RoundAnswer, Situation, route
from coach.practice.triggers import LESSON, Command


@pytest.mark.parametrize(("message", "expected"), read_messages(QUESTIONS))
def test_a_message_finds_its_lesson_or_none_or_is_no_question(message, expected):
    assert outcome(message) in expected


@pytest.mark.parametrize("frame", ["{} 有什么区别", "What's the difference between {}?"])
def test_every_group_of_words_is_found_by_its_words(frame):
    joint = " and " if frame.isascii() else " 和 "
    asked = {key: frame.format(lesson.asked[0].replace(" / ", joint)) for key, lesson in pairs().items()}
    assert {question: found for key, question in asked.items() if (found := outcome(question)) != key} == {}


def test_every_topic_is_found_by_its_first_name():
    asked = {key: f"{re.sub(' [+/] ', '、', lesson.asked[0])} 怎么用" for key, lesson in topics().items()}
    assert {question: found for key, question in asked.items() if (found := outcome(question)) != key} == {}


def test_what_has_no_lesson_is_offered_those_on_its_parts():
    related = related_lessons(read_question("现在完成时和过去进行时有什么区别"))
    assert {lesson.key for lesson in related[:2]} == {"present-perfect", "past-continuous"}


def test_in_a_round_only_a_comparison_is_a_question():
    in_round = Situation(expected_answers=("主语",))
    assert route("say 和 tell 的区别", in_round) == Command(LESSON, "say 和 tell 的区别")
    assert route("定语", in_round) == RoundAnswer("定语")


@pytest.mark.parametrize(
    "text", ["My office is very formal.", "Love is just a word.", "I do not know how to pronounce his name."]
)
def test_a_statement_that_holds_a_questions_words_is_talk(text):
    assert outcome(text) == "other"
