"""Choosing the sentences to translate: some for due words, some for active patterns, and the rest by level."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from random import Random

from coach.lexicon.entries import written_senses
from coach.patterns import drills
from coach.practice.triggers import match_trigger
from coach.scheduling.study_day import study_day
from coach.text.wording import has_chinese, is_sentence
from coach.text.words import WORD
from coach.turn import Turn
from domain.cards import Item
from domain.exercises import Sentence
from domain.learner import Learner
from domain.levels import Cefr
from store import due_cards, exercises, mistakes
from store.database import Tx

_CARDS_CONSIDERED, _PATTERNS_CONSIDERED = 30, 10
_SHARE_EACH = 0.4  # for due words, and for patterns
_NOT_AGAIN_WITHIN = timedelta(days=30)
_FEWEST_WORDS = 4
_MOST_WORDS = {Cefr.A1: 8, Cefr.A2: 10, Cefr.B1: 13, Cefr.B2: 17, Cefr.C1: 25, Cefr.C2: 25}
_LEEWAY = 5  # words more, for a sentence with a due word or a pattern


async def choose(tx: Tx, turn: Turn, learner: Learner, bank: Sequence[Item], count: int, rng: Random) -> list[Sentence]:
    """The shortest comes first."""
    today, level = study_day(turn.now, learner.timezone), max(learner.level, Cefr.A2)
    done = {result.sentence for result in await exercises.results_since(tx, learner.id, today - _NOT_AGAIN_WITHIN)}
    most_words, share = _MOST_WORDS[learner.level], max(round(_SHARE_EACH * count), 1)

    def first_fresh(groups: Iterable[Iterable[Sentence]]) -> list[Sentence]:
        fresh = (
            (one for one in group if one.english not in done and _fits(one, most_words + _LEEWAY)) for group in groups
        )
        return [found for group in fresh if (found := next(group, None))][:share]

    due = await due_cards.first(tx, learner.id, today, _CARDS_CONSIDERED)
    active = sorted(await mistakes.active(tx, learner.id), key=lambda mistake: mistake.due or date.max)
    for_words = first_fresh(_of_word(card.item) for card in due)
    for_patterns = first_fresh(_of_pattern(mistake.pattern, rng) for mistake in active[:_PATTERNS_CONSIDERED])
    near = (_example(item) for item in bank if item.level and 0 <= level.rank - item.level.rank <= 1)
    others = [sentence for sentence in near if _fits(sentence, most_words)]
    rng.shuffle(others)
    others.sort(key=lambda sentence: sentence.english in done)
    chosen: dict[str, Sentence] = {}
    for sentence in (*for_words, *for_patterns, *others[:count]):
        chosen.setdefault(sentence.english, sentence)
    return sorted(list(chosen.values())[:count], key=lambda sentence: len(sentence.english))


def _of_word(item: Item) -> Iterator[Sentence]:
    """The card's own example, then that of its written entry if that has the card's sense."""
    if is_sentence(item):
        yield Sentence(item.english, item.chinese)
        return
    meanings = set(item.chinese.split("；"))
    alike = [one for one in written_senses(item.english)[:1] if not meanings.isdisjoint(one.chinese.split("；"))]
    yield from (replace(_example(one), due_word=item.english) for one in (item, *alike))


def _of_pattern(pattern: str, rng: Random) -> list[Sentence]:
    found = [Sentence(drill.right, drill.chinese, pattern=pattern) for drill in drills(pattern)]
    return rng.sample(found, len(found))


def _example(item: Item) -> Sentence:
    return Sentence(item.example, item.example_chinese)


def _fits(sentence: Sentence, most_words: int) -> bool:
    """A trigger phrase would be obeyed and not marked."""
    is_sized = _FEWEST_WORDS <= len(WORD.findall(sentence.english)) <= most_words
    is_pair = has_chinese(sentence.chinese) and not has_chinese(sentence.english)
    return is_sized and is_pair and not match_trigger(sentence.english)
