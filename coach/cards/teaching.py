"""/new: one themed set, due today."""

from dataclasses import dataclass

from coach.cards.saving import SavedCards, save_items
from coach.cards.set_choice import level_to_learn, owned_keys, sets_to_learn, with_pronunciation
from coach.cards.writer import CardWriter
from coach.lexicon.lexicon import Lexicon
from coach.scheduling.due import Due, due_today
from coach.scheduling.schedule import begin_day_of
from coach.scheduling.study_day import study_day
from coach.turn import Turn
from domain.cards import Item
from domain.exams import exam_named
from domain.levels import Cefr
from store import learners
from store.database import Tx

_SETS_OFFERED = 4


@dataclass(frozen=True)
class Taught:
    theme: str
    level: Cefr
    saved: SavedCards
    by_endpoint: bool


@dataclass(frozen=True)
class SetOffer:
    key: str
    theme: str
    level: Cefr


@dataclass(frozen=True)
class NoSuchSet:
    nearest: tuple[SetOffer, ...]
    is_exhausted: bool  # there were sets on the theme, and the learner has them all


async def backlog_first(turn: Turn) -> Due | None:
    """What is due, if it is so much that new cards must wait."""
    await begin_day_of(turn)
    async with turn.read() as tx:
        learner = await learners.get(tx, turn.learner_id)
        due = await due_today(tx, learner, study_day(turn.now, learner.timezone))
    return due if due.plan else None


class Teacher:
    def __init__(self, lexicon: Lexicon, writer: CardWriter) -> None:
        self._lexicon = lexicon
        self._writer = writer

    async def teach(self, turn: Turn, level: Cefr | None, theme: str) -> Taught | NoSuchSet:
        """`theme` may also be a set's key."""
        if recalled := await turn.recall("teach", Taught):
            return recalled  # type: ignore[no-any-return]
        bank = self._lexicon.bank
        async with turn.read() as tx:
            learner = await learners.get(tx, turn.learner_id)
            owned = await owned_keys(tx, learner, bank)
        wanted = max(level or level_to_learn(learner, exam_named(theme)), Cefr.A2)
        named = [themed for themed in bank.sets if themed.key == theme]
        on_theme = (named or bank.sets_about(theme)) if theme else bank.sets
        if themed := next(iter(sets_to_learn(on_theme, owned, wanted, learner.target_exam)), None):
            items = [with_pronunciation(item, self._lexicon) for item in themed.items]
            return await self._save(turn, themed.theme_chinese, themed.level, items, by_endpoint=False)
        if theme and not (named or exam_named(theme)) and (items := await self._writer.write_set(turn, theme, wanted)):
            return await self._save(turn, theme, wanted, items, by_endpoint=True)
        nearest = sets_to_learn(bank.nearest_sets(theme, 2 * _SETS_OFFERED), owned, wanted, None) if theme else []
        nearest = nearest or sets_to_learn(bank.sets, owned, wanted, learner.target_exam)
        offered = (SetOffer(themed.key, themed.theme_chinese, themed.level) for themed in nearest[:_SETS_OFFERED])
        return NoSuchSet(tuple(offered), is_exhausted=bool(on_theme))

    async def _save(self, turn: Turn, theme: str, level: Cefr, items: list[Item], *, by_endpoint: bool) -> Taught:
        async def write(tx: Tx) -> Taught:
            learner = await learners.get(tx, turn.learner_id)
            return Taught(
                theme,
                level,
                await save_items(tx, learner, items, turn.now, due_in_days=0, deck=theme, from_set=True),
                by_endpoint,
            )

        return await turn.once("teach", Taught, write)
