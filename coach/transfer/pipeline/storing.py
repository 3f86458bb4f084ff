"""Putting a bundle into the store: all the slow work first, then one short write."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import Dialect

from coach.conversation.facts import keep as keep_facts
from coach.media.pace import restore_pace
from coach.progress import mistake_bank
from coach.progress.recording import record_imported
from coach.reminders.preferences import start_by_default
from coach.reminders.timing import rescheduled
from coach.speaking.history import add_imported
from coach.transfer.pipeline.planning import Plan, footing_of, plan_for
from coach.transfer.pipeline.summary import Summary, summary_of
from domain.bundle import Bundle, Personal, Skipped
from domain.cards import Card, Item
from domain.learner import Learner
from store import (
    books,
    bulk,
    cards,
    exchanges,
    exercises,
    kept_records,
    learners,
    mistakes,
    reminders,
    reviews,
    rounds,
    speaking_preferences,
    voice,
    waivers,
    writing_samples,
)
from store.database import Database, Tx

Fill = Callable[[Item], Item]  # gives a meaning to an item that has none; blocking

_EXCHANGES_REMEMBERED = 4


@dataclass(frozen=True)
class Prepared:
    bundle: Bundle
    plan: Plan
    summary: Summary
    cards: bulk.Encoded
    tags: bulk.Encoded
    reviews: bulk.Encoded


async def prepare(
    database: Database, learner_id: int, bundle: Bundle, fill: Fill, announce: Callable[[list[str]], None] | None = None
) -> Prepared:
    """Plan and encode an import ahead of the write. `announce` first gets the English of all that `fill` will get."""
    async with database.read() as tx:
        plan, dialect = await plan_for(tx, learner_id, bundle), tx.dialect
    if announce:
        await asyncio.to_thread(announce, [card.item.english for card in _bare(plan).values()])
    return await asyncio.to_thread(_encoded, dialect, learner_id, bundle, plan, fill)


async def store(tx: Tx, learner: Learner, prepared: Prepared, now: datetime) -> Summary:
    """Write a prepared import, creating the learner if need be."""
    await learners.add_if_new(tx, learner)
    await bulk.lock_learner(tx, learner.id)
    if await footing_of(tx, learner.id) != prepared.plan.footing:
        prepared = await _prepared_again(tx, learner.id, prepared)
    plan, rest = prepared.plan, prepared.plan.rest
    known_patterns = len(await mistakes.everything(tx, learner.id))
    learner = await learners.get(tx, learner.id)
    if plan.footing.is_empty:
        learner = await _restore_settings(tx, learner, rest.personal, now)
    review_ids = await _store_cards(tx, learner.id, prepared)
    await _store_rounds(tx, learner, rest)
    if rest.events:
        await record_imported(tx, learner, [replace(event, learner_id=learner.id) for event in rest.events])
        await writing_samples.restore(tx, learner.id, rest.personal.writing_samples)
    await mistake_bank.record(
        tx, learner.id, [replace(one, ref=review_ids.get(one.ref or 0)) for one in rest.sightings]
    )
    sessions = await add_imported(tx, learner, prepared.bundle.sessions, now) if rest.sessions else 0
    skipped = await _store_personal(tx, learner, rest.personal)
    new_patterns = len(await mistakes.everything(tx, learner.id)) - known_patterns
    if plan.cards.new or new_patterns:
        await start_by_default(tx, learner, now)
    summary = prepared.summary
    return replace(summary, sessions=sessions, mistakes=new_patterns, skipped=summary.skipped + skipped)


def _bare(plan: Plan) -> dict[str, Card]:
    return {key: card for key, card in plan.cards.new.items() if not card.item.chinese}


def _encoded(dialect: Dialect, learner_id: int, bundle: Bundle, plan: Plan, fill: Fill) -> Prepared:
    plan.cards.new |= {key: replace(card, item=fill(card.item)) for key, card in _bare(plan).items()}
    return Prepared(
        bundle,
        plan,
        summary_of(plan),
        cards.encode(dialect, learner_id, plan.cards.new),
        cards.encode_tags(dialect, plan.cards.tags),
        reviews.encode(dialect, learner_id, plan.cards.reviews),
    )


async def _prepared_again(tx: Tx, learner_id: int, stale: Prepared) -> Prepared:
    """The learner has studied or imported meanwhile. The meanings that were looked up still hold."""
    filled = {card.item.english: card.item for card in stale.plan.cards.new.values()}
    plan = await plan_for(tx, learner_id, stale.bundle)
    return await asyncio.to_thread(
        _encoded, tx.dialect, learner_id, stale.bundle, plan, lambda item: filled.get(item.english, item)
    )


async def _store_cards(tx: Tx, learner_id: int, prepared: Prepared) -> dict[int, int]:
    """Gives the stored id of each new review, if any sighting may need it."""
    plan = prepared.plan.cards
    await bulk.add(tx, prepared.cards)
    await cards.set_contents(tx, plan.completed)
    await cards.set_progresses(tx, plan.advanced)
    if plan.tags or plan.reviews:
        stored = await cards.ids_by_key(tx, learner_id)
        # The reviews of a deleted card get an id that no card will ever have.
        card_ids = {review.card_id: -review.card_id for review in plan.reviews}
        card_ids |= {card_id: stored[key] for card_id, key in plan.keys.items()}
        await bulk.add(tx, prepared.tags, card_ids)
        await bulk.add(tx, prepared.reviews, card_ids)
    if prepared.summary.waiting:
        await learners.change(tx, learner_id, admitted_on=None)  # so that today's share enters today
    if not any(sighting.ref for sighting in prepared.plan.rest.sightings):
        return {}
    stored_ids = await reviews.last_ids(tx, learner_id, len(plan.reviews))
    return dict(zip((review.id for review in plan.reviews), stored_ids, strict=True))


async def _store_rounds(tx: Tx, learner: Learner, new: Bundle) -> None:
    await rounds.add_all(tx, learner.id, new.attempts, new.checkpoints)
    await kept_records.add(tx, learner.id, new.kept)
    if new.checkpoints and learner.estimate is None:
        latest = max(new.checkpoints, key=lambda checkpoint: checkpoint.created_at)
        await learners.change(tx, learner.id, estimate=latest.estimate)


async def _restore_settings(tx: Tx, learner: Learner, personal: Personal, now: datetime) -> Learner:
    if personal.settings:
        learner = await learners.change(tx, learner.id, **personal.settings)
    if reminder := personal.reminder or await reminders.find(tx, learner.id):
        await reminders.save(tx, rescheduled(replace(reminder, learner_id=learner.id), now, ZoneInfo(learner.timezone)))
    if personal.voice_replies:
        await voice.set_replies(tx, learner.id, personal.voice_replies)
    if personal.speaking:
        await speaking_preferences.save(tx, learner.id, personal.speaking)
    return learner


async def _store_personal(tx: Tx, learner: Learner, personal: Personal) -> tuple[Skipped, ...]:
    await waivers.add(tx, learner.id, personal.disputed_edits)
    if personal.book and await books.plan_of(tx, learner.id) is None:
        await books.save_plan(tx, learner.id, personal.book)
    if personal.word_marks:
        await books.mark(tx, learner.id, personal.word_marks | await books.marks_of(tx, learner.id))
    if personal.conversation and await exchanges.last(tx, learner.id) is None:
        await exchanges.add_all(tx, learner.id, personal.conversation, learner.created_at)
        ids = list(await exchanges.since(tx, learner.id, 0))
        await learners.change(tx, learner.id, history_from=ids[-_EXCHANGES_REMEMBERED:][0])
        await keep_facts(tx, learner.id, personal.facts)
    if personal.exercises:
        known = set(await exercises.results_since(tx, learner.id))
        await exercises.add_results(tx, learner.id, (one for one in personal.exercises if one not in known))
    broken = await restore_pace(tx, learner.id, personal.voice_notes) if personal.voice_notes else []
    return tuple(Skipped(f"voice_notes 第 {index + 1} 条", "时间或数字不对") for index in broken)
