"""Tells a question about English from chat, practice, and Chinese that wants translating."""

import re

from coach.lessons.finding import find_lesson
from coach.lessons.question import Form, Question, other_chinese, read_question
from coach.text.language import CHINESE, english_part

_FRAME_CHARACTERS = 5  # with fewer, the Chinese is a word inside an English sentence
_STRAY_CHARACTERS = 2
_NAME = re.compile(r"(?<=.)\b[A-Z][a-z]|[a-z][A-Z]|[A-Z]{2}", re.ASCII)


def asks_about_english(text: str) -> bool:
    """Whether or not a lesson answers it."""
    question = read_question(text)
    if question is None:
        return False
    if not question.is_in_chinese and question.form is Form.OTHER and not any(u.is_term for u in question.about):
        return False  # most questions in chat end here, before the lessons are searched
    if find_lesson(question):
        return True
    has_sentence = question.is_in_chinese and bool(english_part(text))
    if question.form is Form.BARE or (has_sentence and sum(map(len, CHINESE.findall(text))) < _FRAME_CHARACTERS):
        return False
    # "Is grammar important?" is talk, and 这句话语法对吗 is for the gate.
    if any(unit.is_term and not unit.is_everyday and unit.text != "语法" for unit in question.about):
        return True
    if question.names_words and question.form in (Form.COMPARISON, Form.USAGE):
        return True
    if _NAME.search(text):  # "Kafka 和 RabbitMQ 的区别"
        return False
    if question.is_in_chinese:
        return _is_about_its_english(question, text, has_sentence=has_sentence)
    return question.form in (Form.COMPARISON, Form.USAGE) and question.is_about_no_thing


def compares_words(text: str) -> bool:
    """X 和 Y 的区别, which is no answer even while a round is open."""
    question = read_question(text)
    return bool(question and question.is_in_chinese and question.form is Form.COMPARISON and asks_about_english(text))


def _is_about_its_english(question: Question, text: str, *, has_sentence: bool) -> bool:
    """Not so in 我的 boss 为什么总是加班, where the English is one more word of the sentence."""
    words = [unit for unit in question.about if unit.is_english]
    if not any(unit.is_known_word for unit in words):
        return False
    if question.form is Form.COMPARISON:
        return len(words) > 1
    says_little_else = question.names_words or other_chinese(question.about) < _STRAY_CHARACTERS
    if question.form is Form.OTHER:
        return says_little_else and not has_sentence and (question.names_words or "为什么" in text)
    return says_little_else and (len(words) > 1 or question.form is Form.USAGE)
