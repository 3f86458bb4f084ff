"""Tells whether a message reads like a question about English, by a logistic model over its wording."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby

from wordfreq import zipf_frequency

from coach.lessons.library import written
from coach.lessons.terms import BREAK, Unit, units
from coach.text import data_files
from coach.text.language import CHINESE, GLUE_WORDS, english_part
from coach.text.plain import plain

WEIGHTS = "cue_weights.txt"  # written by training/questions.py
# Log-odds. Only English inside Chinese is often a question, and chat that gets a lesson is the worse fault.
_LEAST_IF_MIXED, _LEAST = 0.5, 1.0
_LONGEST_QUESTION = 200
_COMMON_ZIPF = 4.6  # a rarer word is what the message is about, and says nothing of how it asks
_QUOTED = re.compile(r'"[^"]{1,200}"')
_A_QUOTATION = "quotedwords"
_STEM = 4
_MOST_LESSONS_A_WORD = 4
_MARKS = {
    "quotes": r"\"|(?<!\w)'\w",
    "question-mark": r"\?",
    "slash": "/",
    "name": r"(?<=.)\b[A-Z][a-z]|[a-z][A-Z]|[A-Z]{2}",
}


def reads_like_a_question(text: str, weights: Mapping[str, float] | None = None) -> bool:
    weights = weights or _weights()
    least = _LEAST_IF_MIXED if _script(text) == "mixed" else _LEAST
    return len(text) <= _LONGEST_QUESTION and sum(weights.get(cue, 0.0) for cue in cues(text)) > least


def cues(text: str) -> set[str]:
    found = units(text)
    words = [unit.text for unit in found if unit.is_english]
    script = _script(text)
    shape = {name for name, mark in _MARKS.items() if re.search(mark, plain(text), re.ASCII)} | set(_repeats(words))
    shape |= {"any", f"length-{len(found).bit_length()}", *map(_masked, found)} - {unit.text for unit in found}
    shape |= {"sentence"} if script == "mixed" and english_part(text) else set()
    frame = list(_frame(found, hides_english=script == "mixed"))
    outline = map(_masked, units(_QUOTED.sub(f" {_A_QUOTATION} ", plain(text)))) if script == "en" else frame
    return {f"{script}:{one}" for one in shape} | {*_runs(["^", *frame, "$"]), *_runs(["^", *outline, "$"])}


def _script(text: str) -> str:
    """Chinese inside English is a word that the learner lacks. English inside Chinese may be what they ask about."""
    if not CHINESE.search(text):
        return "en"
    if not re.search("[A-Za-z]", text):
        return "zh"
    return "zh-in-en" if text[0].isascii() and CHINESE.search(english_part(text)) else "mixed"


def _masked(unit: Unit) -> str:
    if unit.is_term and unit.text != "语法":  # which people also just talk about
        return "<everyday-term>" if unit.is_everyday else "<term>"
    if unit.text == BREAK:
        return ","
    return (
        "<word>"
        if unit.is_english and unit.text != _A_QUOTATION and zipf_frequency(unit.text, "en") < _COMMON_ZIPF
        else unit.text
    )


def _frame(found: Sequence[Unit], *, hides_english: bool) -> Iterator[str]:
    """The message without the words that it is about."""
    for is_english, grouped in groupby(found, lambda unit: unit.is_english):
        run = list(grouped)
        if is_english and hides_english:
            yield "<grammar>" if any(unit.text in GLUE_WORDS for unit in run) else "<english>"
        else:
            yield from map(_masked, run)


def _runs(frame: Sequence[str]) -> Iterator[str]:
    return (" ".join(frame[at : at + size]) for size in (1, 2, 3) for at in range(len(frame) - size + 1))


def _repeats(words: Sequence[str]) -> Iterator[str]:
    """Signs that wordings are set side by side."""
    telling = {word for word in words if word not in GLUE_WORDS}
    if any(words.count(word) > 1 for word in telling):
        yield "same-word"
    if len({word[:_STEM] for word in telling}) < len(telling):
        yield "same-stem"
    taught = Counter(key for word in telling for key in _lessons_naming().get(word, ()))
    yield f"taught-together-{min(max(taught.values(), default=0), 3)}"


@cache
def _lessons_naming() -> Mapping[str, set[str]]:
    found = defaultdict(set)
    for key, lesson in written().items():
        for word in re.findall("[a-z']+", " ".join(lesson.asked).lower()):
            found[word].add(key)
    return {word: keys for word, keys in found.items() if len(keys) <= _MOST_LESSONS_A_WORD}


@cache
def _weights() -> Mapping[str, float]:
    return {cue: float(weight) for weight, cue in data_files.rows(__package__, WEIGHTS)}
