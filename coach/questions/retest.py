"""Pick a fresh task to re-test a mistake pattern that is due."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from random import Random

from rapidfuzz.fuzz import ratio

from coach.lexicon.lexicon import Lexicon
from coach.patterns import Pattern, describe
from coach.patterns.drills import drills
from coach.patterns.own_words import wordings
from coach.patterns.phrases.teaching import phrases
from coach.questions.pattern_tasks import Task, drill_tasks
from coach.questions.phrase_tasks import phrase_tasks, wording_tasks
from coach.text.language import sentences
from coach.text.wording import BLANK, tokens
from domain.mistakes import Mistake, Sighting
from domain.questions import Format, Question

_SAME_SENTENCE_FROM = 90  # per cent alike
_SUBJECTS = ("说说你自己", "说说家人或朋友", "说说工作或学习")


def pattern_question(
    mistake: Mistake, examples: Sequence[Sighting], turn: int, lexicon: Lexicon, rng: Random
) -> Task | None:
    """Pick a task to re-test a mistake. Successive turns cycle through all tasks, none on a sentence of `examples`."""
    pattern = describe(mistake.pattern, mistake.title)
    old = [text for example in examples for text in (example.wrong, example.right)]
    seen = {_compared(part) for text in old for part in (text, *sentences(text))} - {""}
    fresh = [] if pattern.is_structural else _on_own_words(pattern, examples, seen, lexicon, rng)
    if len(fresh) < 2 and pattern.key not in phrases():
        fresh += _on_drills(pattern, seen, lexicon, rng)
    if not fresh:
        return None
    item, question = fresh[turn % len(fresh)]
    if question.format is Format.MAKE_SENTENCE:
        question = replace(question, task=f"用下面的说法造一个新的英文句子，比如{_SUBJECTS[turn % len(_SUBJECTS)]}")
    return item, question


def _on_own_words(
    pattern: Pattern, examples: Sequence[Sighting], seen: set[str], lexicon: Lexicon, rng: Random
) -> list[Task]:
    if phrase := phrases().get(pattern.key):
        by_wording = [list(phrase_tasks(phrase, pattern, lexicon, rng))]
    else:
        by_wording = [list(wording_tasks(own, pattern, lexicon, rng)) for own in wordings(pattern.key, examples)]
    different: dict[str, Task] = {}
    for task in (task for tasks in zip_longest(*by_wording) for task in tasks if task):
        if _is_fresh(task[1], seen):
            different.setdefault(task[1].prompt, task)
    by_sentence: dict[str, list[Task]] = {}
    for task in different.values():
        by_sentence.setdefault(_right_sentence(task[1]), []).append(task)
    return _in_laps(list(by_sentence.values()))


def _on_drills(pattern: Pattern, seen: set[str], lexicon: Lexicon, rng: Random) -> list[Task]:
    ways = [drill_tasks(drill, pattern, lexicon, rng) for drill in drills(pattern.key)]
    return _in_laps([tasks for tasks in ways if tasks and all(_is_fresh(question, seen) for _, question in tasks)])


def _in_laps(ways: Sequence[Sequence[Task]]) -> list[Task]:
    """Every sentence once before any comes again, and neighbours in different formats where they have them."""
    laps = max(map(len, ways), default=0)
    return [tasks[(lap + index) % len(tasks)] for lap in range(laps) for index, tasks in enumerate(ways)]


def _is_fresh(question: Question, seen: set[str]) -> bool:
    if question.format in (Format.MAKE_SENTENCE, Format.TO_ENGLISH):
        return True
    shown = {question.prompt.replace(BLANK, question.solution), _right_sentence(question)}
    return not any(
        f" {text} " in f" {old} " or ratio(text, old) >= _SAME_SENTENCE_FROM
        for text in map(_compared, shown)
        for old in seen
    )


def _right_sentence(question: Question) -> str:
    is_whole = question.format is Format.FIX_ERROR
    return question.solution if is_whole else question.prompt.replace(BLANK, question.solution)


def _compared(text: str) -> str:
    return " ".join(tokens(text))
