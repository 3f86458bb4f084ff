"""All that follows from a practice message, and taking it back."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, datetime

from coach.assessment.signals import Reading
from coach.assessment.vocabulary import clear_errors
from coach.progress import mistake_bank
from coach.progress.adapting import adapt_now_and_then
from coach.progress.chat_sightings import mistakes_in, mistakes_of
from coach.progress.right_use import credit_right_use
from coach.progress.totals import with_message
from coach.reminders.preferences import start_by_default
from coach.scheduling.study_day import study_day
from domain.events import Event
from domain.findings import Verdict
from domain.learner import Learner
from domain.mistakes import Origin, Sighting
from domain.study_days import StudyDay
from store import active_words, chat_reviews, events, samples, study_days
from store.codec import to_json
from store.database import Tx
from store.samples import StoredSample


async def record_first_attempt(
    tx: Tx, learner: Learner, event: Event, reading: Reading, prompts: Sequence[str]
) -> None:
    """`prompts` are what the bot has lately put before the learner."""
    today = study_day(event.created_at, learner.timezone)
    await _count(tx, learner, [event], to_json(reading.sample))
    if event.verdict.blocked:
        await _bank(tx, learner, event, mistakes_in(event, today))
    elif event.verdict.is_right:
        await credit_right_use(tx, learner, event, reading.structures, prompts)
    await adapt_now_and_then(tx, learner, event.created_at)


async def record_edit(tx: Tx, learner: Learner, event: Event, earlier: Event) -> None:
    """An edit is no new message, but a pattern that it is the first to show joins the bank."""
    shown = {finding.pattern for finding in (*earlier.verdict.findings, *earlier.verdict.tolerated)}
    found = mistakes_in(event, study_day(event.created_at, learner.timezone))
    await _bank(tx, learner, event, [sighting for sighting in found if sighting.pattern not in shown])


async def record_written(tx: Tx, learner: Learner, origin: Origin, verdicts: Iterable[Verdict], now: datetime) -> None:
    """The sentences of an essay or a translation are no chat messages, so only their mistakes are kept."""
    today = study_day(now, learner.timezone)
    if found := [sighting for verdict in verdicts for sighting in mistakes_of(verdict, origin, now, today)]:
        await mistake_bank.record(tx, learner.id, found)
        await start_by_default(tx, learner, now)


async def record_imported(tx: Tx, learner: Learner, history: list[Event]) -> None:
    """Oldest first. They join the totals, the vocabulary and the mistake bank, and review no card."""
    stored = await events.add_all(tx, history) if history else []
    if counted := [event for event in stored if event.first_attempt and not event.withdrawn]:
        await _count(tx, learner, counted, None)
        found = [one for event in counted for one in mistakes_in(event, study_day(event.created_at, learner.timezone))]
        await mistake_bank.record(tx, learner.id, found)


async def take_out(tx: Tx, event: Event) -> None:
    """For a message that was disputed or misheard."""
    learner_id = event.learner_id
    await mistake_bank.withdraw(tx, learner_id, Origin.CHAT, event.id)
    if day := await samples.remove(tx, event.id):
        (totals,) = await study_days.among(tx, learner_id, [day])
        await study_days.save(tx, learner_id, [with_message(totals, event.assessment, -1)])
        await active_words.take_back(tx, learner_id, event.assessment.lemmas)
        await chat_reviews.undo(tx, learner_id, day, event.created_at)


async def replace_event(tx: Tx, learner: Learner, event: Event, reading: Reading) -> Event:
    """For a message judged again. It is no evidence of right use, since the learner has seen a correction of it."""
    await take_out(tx, event)
    await events.remove(tx, event.id)
    revised = await events.add(tx, replace(event, assessment=reading))
    if revised.first_attempt:
        await _count(tx, learner, [revised], to_json(reading.sample))
        await _bank(tx, learner, revised, mistakes_in(revised, study_day(revised.created_at, learner.timezone)))
    return revised


async def _count(tx: Tx, learner: Learner, counted: Sequence[Event], sample: object) -> None:
    dated = [(event, study_day(event.created_at, learner.timezone)) for event in counted]
    days = {totals.day: totals for totals in await study_days.among(tx, learner.id, [day for _, day in dated])}
    words: dict[str, tuple[int, date]] = {}
    for event, day in dated:
        days[day] = with_message(days.get(day) or StudyDay(day), event.assessment)
        for lemma in set(event.assessment.lemmas):
            uses, first_day = words.get(lemma, (0, day))
            words[lemma] = uses + 1, min(first_day, day)
    await study_days.save(tx, learner.id, days.values())
    await active_words.add(tx, learner.id, words)
    rows = [StoredSample(e.id, e.created_at, day, bool(clear_errors(e.verdict)), sample) for e, day in dated]
    await samples.add(tx, learner.id, rows)


async def _bank(tx: Tx, learner: Learner, event: Event, found: Sequence[Sighting]) -> None:
    if found:
        await mistake_bank.record(tx, learner.id, found)
        await start_by_default(tx, learner, event.created_at)
