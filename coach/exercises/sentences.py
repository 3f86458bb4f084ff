"""Choosing the sentences of a drill."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from random import Random

from wordfreq import zipf_frequency

from coach.practice.triggers import match_trigger
from coach.questions.listening import is_dictable
from coach.scheduling.study_day import study_day
from coach.text.wording import is_sentence
from coach.text.words import WORD
from coach.turn import Turn
from domain.cards import Item
from domain.exercises import Sentence
from domain.learner import Learner
from domain.levels import Cefr
from store import due_cards, exercises
from store.database import Tx

_CARDS_CONSIDERED = 30
_FROM_CARDS = 0.4
_NOT_AGAIN_WITHIN = timedelta(days=30)
_MOST_WORDS = {Cefr.A1: 7, Cefr.A2: 9, Cefr.B1: 11, Cefr.B2: 13}
_KNOWN_NAME_ZIPF = 4.3


async def choose(tx: Tx, turn: Turn, learner: Learner, bank: Sequence[Item], count: int, rng: Random) -> list[Sentence]:
    """Some examples of due cards, and the rest from the bank at the learner's level. The shortest comes first."""
    today, level = study_day(turn.now, learner.timezone), learner.band.ceiling
    done = {result.sentence for result in await exercises.results_since(tx, learner.id, today - _NOT_AGAIN_WITHIN)}
    due = [card.item for card in await due_cards.first(tx, learner.id, today, _CARDS_CONSIDERED)]
    own = [one for one in _sentences(due) if one.english not in done][: max(round(_FROM_CARDS * count), 1)]
    near = _sentences(item for item in bank if item.level and 0 <= level.rank - item.level.rank <= 1)
    others = [one for one in near if one not in own and _size(one) <= _MOST_WORDS.get(level, _size(one))]
    rng.shuffle(others)
    others.sort(key=lambda one: one.english in done)
    return sorted([*own, *others][:count], key=_size)


def _sentences(items: Iterable[Item]) -> list[Sentence]:
    found = (
        Sentence(item.english, item.chinese) if is_sentence(item) else Sentence(item.example, item.example_chinese)
        for item in items
    )
    return [sentence for sentence in dict.fromkeys(found) if _is_fair(sentence.english)]


def _is_fair(sentence: str) -> bool:
    """Nobody can spell a strange name by ear, and a trigger phrase would be obeyed and not marked."""
    names = (word for word in WORD.findall(sentence) if word[0].isupper())
    is_plain = is_dictable(sentence) and all(zipf_frequency(name, "en") >= _KNOWN_NAME_ZIPF for name in names)
    return is_plain and not match_trigger(sentence)


def _size(sentence: Sentence) -> int:
    return len(WORD.findall(sentence.english))
