"""Build the tasks that re-test a mistake pattern, from one drill or one phrase."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from coach.lexicon.inflection import lemmas_by_part
from coach.lexicon.lexicon import Lexicon
from coach.patterns import Pattern
from coach.patterns.drill import Choice, Drill
from coach.questions.fix_error import fix_error
from coach.questions.hints import spelling_hints
from coach.questions.material import Material
from coach.text.wording import BLANK, tokens
from domain.cards import CardCategory, CardType, Item
from domain.findings import Category
from domain.questions import Format, Question

Task = tuple[Item, Question]

_PREPOSITIONS = frozenset("at by for from in of on to with".split())


def drill_tasks(drill: Drill, pattern: Pattern, lexicon: Lexicon, rng: Random) -> list[Task]:
    """Build a task for each fair way to ask a drill, the most demanding first."""
    return [*_fix(drill, pattern, lexicon, rng), *_blank(drill, pattern), *_choice(drill, pattern, rng)]


def _sentence_item(drill: Drill, pattern: Pattern) -> Item:
    meaning = drill.chinese or pattern.title
    return Item(drill.right, meaning, CardType.SENTENCE, CardCategory.GRAMMAR, note=drill.reason, faulty=drill.faulty)


def _fix(drill: Drill, pattern: Pattern, lexicon: Lexicon, rng: Random) -> Iterator[Task]:
    """Not for capitals and punctuation, which marking ignores."""
    item = _sentence_item(drill, pattern)
    if question := fix_error(Material(item, (), lexicon, rng)):
        is_casual = pattern.category is Category.REGISTER
        task = "这句话太随意。写出正式的写法，或只写改动的部分" if is_casual else question.task
        yield item, replace(question, task=task, clue=drill.chinese)


def _blank(drill: Drill, pattern: Pattern) -> Iterator[Task]:
    choice = drill.choice
    if choice is None or len(tokens(choice.answer)) != 1 or not (cue := _dictionary_form(choice)):
        return
    item = Item(choice.answer, pattern.title, category=CardCategory.GRAMMAR, example=drill.right, note=drill.reason)
    question = Question(
        Format.BLANK,
        task=f"用 {cue} 的正确形式填空，只填一个词",
        prompt=choice.prompt,
        solution=choice.answer,
        accepted=(choice.answer, drill.right),
        clue=drill.chinese,
        hints=(f"考点：{pattern.title}", spelling_hints(choice.answer)[-1]),
    )
    yield item, question


def _dictionary_form(choice: Choice) -> str:
    """The word that both the answer and the error are forms of, unless it is the answer itself."""
    answer, error = choice.answer.lower(), choice.wrong[0].lower()
    lemmas = [lemma for found in lemmas_by_part(answer).values() for lemma in found if lemma != answer]
    related = {error, *(lemma for found in lemmas_by_part(error).values() for lemma in found)}
    is_regularised = not lemmas_by_part(error)  # buyed, childs
    return next((lemma for lemma in lemmas if lemma in related or (is_regularised and error.startswith(lemma))), "")


def _choice(drill: Drill, pattern: Pattern, rng: Random) -> Iterator[Task]:
    if choice := drill.choice:
        options = [choice.answer, *choice.wrong]
        question = Question(
            Format.CHOICE,
            task="选出填在空里的正确写法",
            prompt=choice.prompt,
            solution=choice.answer,
            accepted=(choice.answer,),
            clue=drill.chinese,
            hints=(f"考点：{pattern.title}", f"可以排除：{choice.wrong[-1]}"),
            options=tuple(rng.sample(options, len(options))),
        )
        yield _sentence_item(drill, pattern), question


def word_blank(sentence: str, span: tuple[int, int], clue: str, item: Item) -> Task:
    """Build a task that blanks `span`. As other words might fit, it gives the first letter, except of a preposition."""
    start, end = span
    missing = sentence[start:end]
    first_letter, *hints = spelling_hints(missing)
    is_preposition = missing in _PREPOSITIONS
    question = Question(
        Format.BLANK,
        task="填一个介词" if is_preposition else f"填空（{first_letter}）",
        prompt=sentence[:start] + BLANK + sentence[end:],
        solution=missing,
        accepted=(missing, sentence),
        clue=clue,
        hints=(first_letter,) if is_preposition else tuple(hints),
    )
    return replace(item, english=missing, example=sentence), question
