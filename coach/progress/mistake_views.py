"""The mistake bank as a learner looks through it."""

from dataclasses import dataclass
from datetime import date
from zlib import crc32

from coach.patterns import Pattern, describe
from coach.scheduling.study_day import study_day
from coach.turn import Turn
from domain.mistakes import Mistake, Sighting
from store import mistakes, sightings
from store.database import Tx

PAGE_SIZE = 6
_EXAMPLES_SHOWN = 5


@dataclass(frozen=True)
class MistakeView:
    mistake: Mistake
    pattern: Pattern
    examples: list[Sighting]
    today: date

    @property
    def handle(self) -> int:
        return _handle(self.mistake)


@dataclass(frozen=True)
class MistakePage:
    views: list[MistakeView]
    number: int
    page_count: int
    active: int
    resolved: int


async def page_of(turn: Turn, number: int, *, resolved: bool) -> MistakePage:
    """Recurring patterns first."""
    today = study_day(turn.now, (await turn.learner()).timezone)
    async with turn.read() as tx:
        everything = await mistakes.everything(tx, turn.learner_id)
        wanted = sorted(
            (one for one in everything if one.is_resolved == resolved), key=lambda one: not one.is_recurring
        )
        page_count = max(-(-len(wanted) // PAGE_SIZE), 1)
        number = min(number, page_count - 1)
        views = [await _view(tx, turn, one, today, 1) for one in wanted[number * PAGE_SIZE :][:PAGE_SIZE]]
    archived = sum(one.is_resolved for one in everything)
    return MistakePage(views, number, page_count, len(everything) - archived, archived)


async def view_of(turn: Turn, handle: int) -> MistakeView | None:
    today = study_day(turn.now, (await turn.learner()).timezone)
    async with turn.read() as tx:
        found = next((one for one in await mistakes.everything(tx, turn.learner_id) if _handle(one) == handle), None)
        return await _view(tx, turn, found, today, _EXAMPLES_SHOWN) if found else None


async def _view(tx: Tx, turn: Turn, mistake: Mistake, today: date, most: int) -> MistakeView:
    found = await sightings.examples(tx, turn.learner_id, mistake.pattern, 4 * most)
    distinct = list({example.wrong: example for example in reversed(found)}.values())[::-1]
    return MistakeView(mistake, describe(mistake.pattern, mistake.title), distinct[:most], today)


def _handle(mistake: Mistake) -> int:
    """Stands for the key in a button, where an imported key might not fit."""
    return crc32(mistake.pattern.encode())
