"""Classify a private message: a command, an answer, practice, etc. The first match wins; only `Practice` is graded."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from wordfreq import zipf_frequency

from coach.lessons.asking import asks_about_english, compares_words, names_grammar
from coach.lessons.terms import units
from coach.practice.courtesy import bare
from coach.practice.triggers import (
    CANCEL,
    CARRY_ON,
    EASIER,
    EXPLAIN,
    LESSON,
    LOOK_UP,
    SAY,
    STOP,
    TRANSLATE,
    WHY,
    Command,
    match_trigger,
)
from coach.practice.why import asks_why, may_ask_why
from coach.text.language import CHINESE, english_part, english_words
from coach.text.plain import plain

MOST_TYPED_WORDS = 80
_SLASH_COMMAND = re.compile(r"[/／]([A-Za-z0-9_]+|[\u3400-\u9fff]+)(?:@\w+)?(.*)", re.DOTALL)
_ABOUT_THE_COMMAND = re.compile(r".*(?:怎么用|[干做](?:什么|嘛|啥)用?的?|什么意思|(?:什么|啥|的)区别)[啊呀？?\s]*")
_WHAT_IT_IS = re.compile("是(?:什么|啥)(?!意思)|(?:什么|啥)[是叫]|^what(?:'?s| is) (?!.* mean)", re.IGNORECASE)
_TAKE_ANY_TEXT = ("add", "lesson", "score", "essay", "words", "translate")
_CALLING_OFF = ("取消", "算了", "停", "不用了")
_CARRYING_ON = ("继续", "继续聊", "接着聊")
_MAY_BE_SPOKEN = ("add", "score")  # any other argument replaces something, and a transcript may be wrong
_LONGEST_PHRASE = 80
_COMMON_ZIPF = 4.5
_ABOUT_ENGLISH = (LESSON, LOOK_UP, SAY, TRANSLATE, EXPLAIN, "add")
_SMALL_TALK = re.compile(
    r"(?:ha|he|lo)+[hl]?|good(?:bye|night)|congrat\w+|cheers|okay+|alright|nope|yeah+|oops|hmm+|bye+|.*(.)\1\1.*", re.I
)


@dataclass(frozen=True)
class Situation:
    """What the bot is waiting for."""

    awaited_command: str | None = None  # its name, and perhaps the start of its argument
    expected_answers: tuple[str, ...] | None = None  # of the open question; None when no round is open
    bot_asked: bool = False  # the chat has just put a question
    open_correction: int | None = None  # the event just corrected, if the chat has not gone on from it
    correction: str = ""  # that message and its correction, a line each


@dataclass(frozen=True)
class RoundAnswer:
    text: str


@dataclass(frozen=True)
class RoundRequest:
    wish: Literal["ease", "hint", "give up"]


@dataclass(frozen=True)
class Forwarded:
    text: str


@dataclass(frozen=True)
class Chinese:
    text: str


@dataclass(frozen=True)
class Figure:
    """Numbers alone, as in an answer to "How old is he?". It is answered, and there is nothing to grade."""

    text: str


@dataclass(frozen=True)
class NoWords:
    pass


@dataclass(frozen=True)
class TypingWanted:
    """A voice message, where the bot awaits a typed value. The bot goes on waiting."""


@dataclass(frozen=True)
class LongText:
    """A text so long that it may be pasted, so the learner is asked whose it is."""

    text: str


@dataclass(frozen=True)
class Practice:
    text: str


_IN_ROUND: Mapping[str, Command | RoundRequest] = {
    **dict.fromkeys(("停", "stop", "停止", "结束", "退出"), STOP),
    **dict.fromkeys(("提示", "hint"), RoundRequest("hint")),
    **dict.fromkeys(("不会", "不知道", "忘了", "跳过"), RoundRequest("give up")),
}

Route = (
    Command | RoundAnswer | RoundRequest | Forwarded | Chinese | Figure | NoWords | TypingWanted | LongText | Practice
)


def route(text: str, situation: Situation, *, forwarded: bool = False, spoken: bool = False) -> Route:
    text = text.strip()
    if situation.awaited_command and (text.lower() == "/stop" or bare(text) in _CALLING_OFF):
        return Command(CANCEL)
    if not forwarded and (command := _SLASH_COMMAND.fullmatch(text)):
        name, argument = command[1].lower(), command[2]
        asks_about_it = name not in _TAKE_ANY_TEXT and _ABOUT_THE_COMMAND.fullmatch(argument[:60])
        return Chinese(text) if asks_about_it else Command(name, argument.strip())
    if situation.awaited_command:
        return _as_argument(text, situation.awaited_command, spoken=spoken)
    if forwarded:
        return Forwarded(text)
    if situation.expected_answers is not None:
        return _in_round(text, situation.expected_answers)
    found = _request_in_chat(text, situation) or _by_language(text)
    return Practice(found.text) if spoken and isinstance(found, LongText) else found


def may_answer_a_correction(text: str) -> bool:
    """Whether routing needs to know of an open correction, which costs a query."""
    return may_ask_why(text) or bare(text) in _CARRYING_ON


def question_about_english(passed: str) -> Command | None:
    """What answers a message in place of the chat model. A correction or an edit can turn practice into a question."""
    found = route(passed, Situation(bot_asked=True))
    return found if isinstance(found, Command) and found.name in _ABOUT_ENGLISH else None


def _as_argument(text: str, awaited: str, *, spoken: bool) -> Route:
    if awaited == "essay" and len(text) <= _LONGEST_PHRASE and (trigger := match_trigger(text)):
        return trigger  # the wait is long, and a learner who is writing may look a word up
    name, _, start = awaited.partition(" ")
    if spoken and name not in _MAY_BE_SPOKEN:
        return TypingWanted()
    return Command(name, f"{start} {text}".strip())


def _request_in_chat(text: str, situation: Situation) -> Command | None:
    if situation.open_correction and asks_why(text, situation.correction):
        return Command(WHY, str(situation.open_correction))
    if situation.open_correction and bare(text) in _CARRYING_ON:
        return Command(CARRY_ON, str(situation.open_correction))
    if trigger := match_trigger(text):
        return Command(LESSON, text) if _asks_what_a_term_of_grammar_means(trigger, text) else trigger
    if asks_about_english(text):
        return Command(LESSON, text)
    if not situation.bot_asked and _is_one_uncommon_word(text):
        return Command(LOOK_UP, text.rstrip("?？"))
    return None


def _in_round(text: str, expected: tuple[str, ...]) -> Route:
    phrase = bare(text)
    if phrase in map(bare, expected):
        return RoundAnswer(text)
    if compares_words(text):
        return Command(LESSON, text)
    trigger = _IN_ROUND.get(phrase) or match_trigger(text)
    return RoundRequest("ease") if trigger == EASIER else trigger or RoundAnswer(text)


def _asks_what_a_term_of_grammar_means(trigger: Command, text: str) -> bool:
    """The meaning of *the past perfect* is a lesson, while that of *subject* is in the dictionary."""
    if trigger.name in (LOOK_UP, TRANSLATE) and _WHAT_IT_IS.search(text):
        return all(unit.is_term and not unit.is_everyday for unit in units(trigger.argument))
    is_asked = trigger.name == "add" and ("mean" in text.lower() or "意思" in text)
    return is_asked and names_grammar(trigger.argument)


def _is_one_uncommon_word(text: str) -> bool:
    word = re.fullmatch(r"([A-Za-z]{4,30}(?:-[A-Za-z]+)?)[?？]?", text)
    return bool(word and zipf_frequency(word[1], "en") < _COMMON_ZIPF and not _SMALL_TALK.fullmatch(word[1]))


def _by_language(text: str) -> Route:
    english = english_part(text)
    words = english_words(english)
    if len(words) > MOST_TYPED_WORDS:
        return LongText(english)
    if words:
        return Practice(english)
    if CHINESE.search(text):
        return Chinese(text)
    return Figure(text) if re.fullmatch(r"[$¥]?\d[\d\s.,:%!?-]{0,20}", plain(text)) else NoWords()
