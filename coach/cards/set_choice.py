"""Which of the bank's sets to teach next."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice

from coach.lexicon.bank import Bank, ThemedSet
from coach.lexicon.lexicon import Lexicon
from coach.lexicon.locate import card_key
from domain.cards import Item
from domain.exams import EXAMS, Exam
from domain.learner import Learner
from domain.levels import Cefr
from store import cards
from store.database import Tx

_EVERYDAY_TOPICS = ("daily", "work", "travel", "communication", "feelings", "study", "shopping", "food")


async def owned_keys(tx: Tx, learner: Learner, bank: Bank) -> set[str]:
    return await cards.keys_among(tx, learner.id, [card_key(item.english) for item in bank.items])


def level_to_learn(learner: Learner, named: Exam | None = None) -> Cefr:
    """Whoever prepares for an exam needs its words, even while their own level is lower."""
    exam = named or EXAMS.get(learner.target_exam or "")
    return max(learner.level, exam.level) if exam else learner.level


def sets_to_learn(sets: Sequence[ThemedSet], owned: Collection[str], level: Cefr, exam: str | None) -> list[ThemedSet]:
    """Those with something new: the nearest level first, then the target exam's, then the topic met least."""
    new_count = {themed.key: sum(card_key(item.english) not in owned for item in themed.items) for themed in sets}
    met = Counter(themed.topic for themed in sets if 2 * new_count[themed.key] < len(themed.items))

    def order(themed: ThemedSet) -> tuple[object, ...]:
        distance = abs(themed.level.rank - level.rank - 0.25)  # a level up before a level down
        return (
            distance,
            bool(exam) and exam not in themed.exams,
            met[themed.topic],
            themed.topic not in _EVERYDAY_TOPICS,
        )

    return sorted((themed for themed in sets if new_count[themed.key]), key=order)


def with_pronunciation(item: Item, lexicon: Lexicon) -> Item:
    entry = lexicon.look_up(item.english)
    return replace(item, pronunciation=entry.item.pronunciation) if entry else item


async def unseen_items(tx: Tx, learner: Learner, lexicon: Lexicon, count: int) -> list[Item]:
    owned = await owned_keys(tx, learner, lexicon.bank)
    sets = sets_to_learn(lexicon.bank.sets, owned, level_to_learn(learner), learner.target_exam)
    unseen = (item for themed in sets for item in themed.items if card_key(item.english) not in owned)
    return [with_pronunciation(item, lexicon) for item in islice(unseen, count)]
