"""Tells a question about English from chat, practice, and Chinese that wants translating."""

import re

from rapidfuzz.distance import Levenshtein

from coach.english.words import can_be, parts_of_speech, word_set
from coach.lessons.cues import reads_like_a_question
from coach.lessons.finding import find_lesson, related_lessons
from coach.lessons.frames import is_about_the_language
from coach.lessons.question import Form, Question, other_chinese, read_question
from coach.lessons.terms import BREAK, units
from coach.lexicon.bank import load_bank
from coach.lexicon.entries import written_senses
from coach.text.language import CHINESE, english_part, without_asides

_FRAME_CHARACTERS = 5  # with fewer, the Chinese is a word inside an English sentence
_STRAY_CHARACTERS = 2
_NAME = re.compile(r"(?<=.)\b[A-Z][a-z]|[a-z][A-Z]|[A-Z]{2}", re.ASCII)
_ARTICLES = ("a", "an", "the")
_SAY_NOTHING = frozenset("的地得子人物者品性")  # two meanings that share only one of these are not alike
# Two wordings that differ only in these are a question of grammar.
_SMALL_WORDS = word_set(
    "a an the in on at to for of by with about since am is are was were do does did has have much many less fewer"
)


def asks_about_english(text: str) -> bool:
    """Whether or not a lesson answers it."""
    if is_about_the_language(text) or (_may_name_a_point(text) and reads_like_a_question(without_asides(text))):
        return True
    if (question := read_question(text)) is None:
        return False
    if not question.is_in_chinese and question.form is Form.OTHER and not any(u.is_term for u in question.about):
        return False  # most questions in chat end here, before the lessons are searched
    return bool(find_lesson(question)) or _asks_what_no_lesson_names(question, text)


def has_lesson(text: str) -> bool:
    question = read_question(text)
    return bool(question and find_lesson(question))


def names_grammar(phrase: str) -> bool:
    """Whether it is a term of grammar and nothing else. A single English word is more often wanted as a word."""
    named = [unit for unit in units(phrase) if unit.text not in (*_ARTICLES, BREAK, "tense")]
    return len(named) == 1 and named[0].is_term and not named[0].is_everyday and " " in phrase


def compares_words(text: str) -> bool:
    """X 和 Y 的区别, which is no answer even while a round is open."""
    question = read_question(text)
    return bool(question and question.is_in_chinese and question.form is Form.COMPARISON and asks_about_english(text))


def _may_name_a_point(text: str) -> bool:
    return any(unit.is_english or unit.is_term for unit in units(text))


def _asks_what_no_lesson_names(question: Question, text: str) -> bool:
    has_sentence = question.is_in_chinese and bool(english_part(text))
    if question.form is Form.BARE or (has_sentence and sum(map(len, CHINESE.findall(text))) < _FRAME_CHARACTERS):
        return False
    if _speaks_of_wording(question):
        return True
    if _NAME.search(text):  # "Kafka 和 RabbitMQ 的区别"
        return False
    if question.is_in_chinese:
        return _is_about_its_english(question, text, has_sentence=has_sentence)
    if question.form is Form.COMPARISON:
        return _compares_like_words(question) or question.is_about_no_thing
    return question.form is Form.USAGE and (_names_a_taught_verb(question) or question.is_about_no_thing)


def _speaks_of_wording(question: Question) -> bool:
    """By a term of grammar, by calling words words, or by two wordings to choose from."""
    # "Is grammar important?" is talk, and 这句话语法对吗 is for the gate.
    if any(unit.is_term and not unit.is_everyday and unit.text != "语法" for unit in question.about):
        return True
    if question.form is Form.CHOICE:
        return not question.is_in_chinese and _offers_two_wordings(question)
    return question.names_words and question.form in (Form.COMPARISON, Form.USAGE)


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


def _offers_two_wordings(question: Question) -> bool:
    """In Monday or on Monday, he go or he goes; but not on Monday or on Friday."""
    if len(question.sides) != 2:
        return False
    first, second = map(set, question.sides)
    differing = (first ^ second) - _SMALL_WORDS
    if not differing:
        return first != second
    lemmas = [{lemma for found in parts_of_speech(word).values() for lemma in found} for word in differing]
    return len(differing - first) == len(differing - second) == 1 and bool(set.intersection(*lemmas))


def _names_a_taught_verb(question: Question) -> bool:
    """Cost and mind are nouns too, but whoever asks how to use one means the word."""
    words = [word for side in question.sides for word in side]
    return len(words) == 1 and can_be(words[0], "VERB") and bool(related_lessons(question))


def _compares_like_words(question: Question) -> bool:
    """Shade and shadow are told apart as words, and cats and dogs as things: the first two look or mean alike."""
    sides = [[word for word in side if word not in _ARTICLES] for side in question.sides]
    if len(sides) < 2 or not all(len(side) == 1 and parts_of_speech(side[0]) for side in sides):
        return False
    first, second = sides[0][0], sides[1][0]
    looks_alike = min(len(first), len(second)) > 4 and Levenshtein.distance(first, second) <= 2
    return looks_alike or not _meaning(first).isdisjoint(_meaning(second))


def _meaning(word: str) -> set[str]:
    """The characters of its commonest senses."""
    senses = filter(None, (*written_senses(word)[:2], load_bank().find(word)))
    return set("".join(CHINESE.findall("".join(sense.chinese for sense in senses)))) - _SAY_NOTHING
