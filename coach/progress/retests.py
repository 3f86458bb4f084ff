"""Mistake patterns inside a round of review."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from random import Random

from coach.lexicon.lexicon import Lexicon
from coach.patterns import describe
from coach.progress import mistake_bank
from coach.questions import recall_question
from coach.questions.retest import pattern_question
from coach.scheduling.study_day import study_day
from domain.cards import CardType, Item
from domain.learner import Learner
from domain.mistakes import ONLY_SPOKEN, Evidence, Origin, Sighting
from domain.questions import Question
from domain.rounds import Slot
from store import learners, mistakes, sightings
from store.database import Tx

MOST_PLACES, MOST_LISTED = 3, 5
_EXAMPLES_AVOIDED = 20


@dataclass(frozen=True)
class Recurring:
    title: str
    occurrences: int
    wrong: str
    right: str
    complete: bool = False


@dataclass(frozen=True)
class Mended:
    """The right wording for an answer, and why."""

    right: str
    reason: str
    complete: bool | None = True


async def recurring_once_a_day(tx: Tx, learner: Learner, today: date) -> tuple[Recurring, ...]:
    if learner.patterns_listed_on == today:
        return ()
    listed = []
    for mistake in [one for one in await mistakes.active(tx, learner.id) if one.is_recurring][:MOST_LISTED]:
        last = await sightings.examples(tx, learner.id, mistake.pattern, 1)
        example = (last[0].wrong, last[0].right, bool(last[0].complete)) if last else ("", "", False)
        listed.append(Recurring(describe(mistake.pattern, mistake.title).title, mistake.occurrences, *example))
    if listed:
        await learners.change(tx, learner.id, patterns_listed_on=today)
    return tuple(listed)


async def due_slots(tx: Tx, learner: Learner, today: date, places: int) -> list[Slot]:
    return [Slot(pattern=mistake.pattern) for mistake in await mistakes.due(tx, learner.id, today, places)]


async def active_slots(tx: Tx, learner: Learner, places: int) -> list[Slot]:
    """Due or not, the soonest first."""
    active = [one for one in await mistakes.active(tx, learner.id) if not one.pattern.startswith(ONLY_SPOKEN)]
    return [Slot(pattern=one.pattern) for one in sorted(active, key=lambda one: one.due or date.max)[:places]]


async def fresh_task(
    tx: Tx, learner: Learner, slot: Slot, lexicon: Lexicon, rng: Random
) -> tuple[Item, Question] | None:
    """None if the pattern has left the bank meanwhile."""
    mistake = await mistakes.find(tx, learner.id, slot.pattern or "")
    if mistake is None:
        return None
    passed, failed = await sightings.retest_counts(tx, learner.id, mistake.pattern)
    asked_before = passed + 2 * failed - slot.is_retry  # a miss is asked twice
    examples = await sightings.examples(tx, learner.id, mistake.pattern, _EXAMPLES_AVOIDED)
    if task := pattern_question(mistake, examples, asked_before + learner.id, lexicon, rng):
        return task
    pattern = describe(mistake.pattern, mistake.title)
    item = Item(pattern.title, next((one.reason for one in examples if one.reason), pattern.tip), CardType.USAGE)
    return item, replace(recall_question(item), task="想一想：这一点你错在哪里，该怎么说？")


async def save_retest(tx: Tx, learner: Learner, pattern: str, now: datetime, *, passed: bool) -> None:
    today, evidence = study_day(now, learner.timezone), Evidence.PASSED if passed else Evidence.MISTAKE
    await mistake_bank.record(tx, learner.id, [Sighting(pattern, evidence, Origin.REVIEW, str(today), now, today)])


async def queue_from_answer(
    tx: Tx, learner: Learner, review_id: int, now: datetime, pattern: str, wrong: str, mended: Mended
) -> None:
    """A card's answer had a wrong form or collocation."""
    day = study_day(now, learner.timezone)
    found = Sighting(pattern, Evidence.MISTAKE, Origin.REVIEW, str(day), now, day, wrong, mended.right, mended.reason)
    await mistake_bank.record(tx, learner.id, [replace(found, ref=review_id, complete=mended.complete)])
