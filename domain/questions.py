from dataclasses import dataclass
from enum import StrEnum


class Format(StrEnum):
    TO_CHINESE = "to_chinese"
    TO_ENGLISH = "to_english"
    BLANK = "blank"
    MAKE_SENTENCE = "make_sentence"
    CHOICE = "choice"
    FIX_ERROR = "fix_error"
    SITUATION = "situation"
    LISTEN = "listen"  # the solution is read aloud, for learners who have turned that on
    RECALL = "recall"  # front, reveal, rate: for /review fast, and for a card that fits no other format


@dataclass(frozen=True)
class Question:
    """Plain text, ready to show."""

    format: Format
    task: str  # what to do, in Chinese
    prompt: str  # the word, the sentence with its blank, or the situation
    solution: str  # shown after the answer
    accepted: tuple[str, ...] = ()  # typed answers that are right as they stand
    clue: str = ""  # shown under the prompt, such as the meaning of the missing word
    hints: tuple[str, ...] = ()  # one more for each press of the hint button
    options: tuple[str, ...] = ()  # exactly one of them is `solution`
    alternatives: tuple[str, ...] = ()  # other good answers, shown afterwards


class Result(StrEnum):
    RIGHT = "right"
    NEAR_MISS = "near_miss"
    WRONG = "wrong"
    TRY_AGAIN = "try_again"  # a synonym, or an answer in the wrong language
    SELF_RATE = "self_rate"  # code cannot tell


@dataclass(frozen=True)
class Mark:
    result: Result
    why: str = ""  # Chinese, about this answer
    pattern: str | None = None  # the mistake pattern that a wrong form, collocation or register shows
