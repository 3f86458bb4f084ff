"""A learner's progress, from totals that do not grow with the number of messages."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from coach.progress.activity import mock_bands, reviews_by_day, speaking_days
from coach.progress.adapting import current_estimate
from coach.progress.drill_totals import DrillTotals, drill_totals
from coach.progress.estimate import LevelEstimate
from coach.progress.retention import Retention, true_retention
from coach.scheduling.due import Due, due_today
from coach.scheduling.schedule import begin_day_of
from coach.scheduling.schedulers import mastery
from coach.scheduling.study_day import study_day
from coach.turn import Turn
from domain.cards import Mastery
from domain.exercises import ExerciseKind
from domain.learner import Learner
from domain.study_days import StudyDay
from store import active_words, card_stats, due_cards, exercises, learners, mistakes, sightings, study_days
from store.database import Tx

RECENT_DAYS = 30
_WEEK = timedelta(days=6)
_TREND_MESSAGES, _FEWEST_TREND_MESSAGES = 50, 10
_WORDS_NAMED = 5
_TROUBLE_EASE, _TROUBLE_DIFFICULTY = 2.0, 4


@dataclass(frozen=True)
class CardStats:
    by_type: Counter[str]
    by_category: Counter[str]
    by_mastery: Counter[Mastery]
    overdue: int
    due_this_week: int  # today's too
    coming: list[int]  # for each of the thirty days after today, the cards that are due on it so far
    retention: Retention
    newest: list[str]
    trouble: list[str]


@dataclass(frozen=True)
class Stats:
    learner: Learner
    today: date
    estimate: LevelEstimate | None
    messages: int
    days: list[StudyDay]  # the last thirty with any chat
    reviews_by_day: dict[date, int]
    active_words: int
    new_active_words: int  # this week
    active_patterns: int
    resolved_patterns: int
    streak_days: int
    speaking_sessions: int
    mock_bands: list[float | None]  # of those among them that were mock tests
    drills: dict[ExerciseKind, DrillTotals]
    due: Due
    cards: CardStats | None

    @property
    def mean_scores(self) -> dict[str, int]:
        sums = sum((Counter(day.score_sums) for day in self.days), Counter[str]())
        return {name: round(total / sum(day.scored for day in self.days)) for name, total in sums.items()}

    @property
    def categories(self) -> Counter[str]:
        return sum((Counter(day.categories) for day in self.days), Counter())


async def stats_of(turn: Turn) -> Stats:
    await begin_day_of(turn)
    async with turn.read() as tx:
        learner = await learners.get(tx, turn.learner_id)
        today = study_day(turn.now, learner.timezone)
        bank = await mistakes.everything(tx, learner.id)
        spoken = await speaking_days(tx, learner)
        return Stats(
            learner=learner,
            today=today,
            estimate=await current_estimate(tx, learner.id, turn.now),
            messages=await study_days.message_count(tx, learner.id),
            days=await study_days.latest(tx, learner.id, RECENT_DAYS),
            reviews_by_day=await reviews_by_day(tx, learner, today - timedelta(RECENT_DAYS - 1)),
            active_words=await active_words.count(tx, learner.id),
            new_active_words=await active_words.count(tx, learner.id, today - _WEEK),
            active_patterns=sum(not one.is_resolved for one in bank),
            resolved_patterns=sum(one.is_resolved for one in bank),
            streak_days=await _streak(tx, learner, today, set(spoken.values())),
            speaking_sessions=len(spoken),
            mock_bands=list((await mock_bands(tx, learner)).values()) if spoken else [],
            drills=drill_totals(await exercises.results_since(tx, learner.id)),
            due=await due_today(tx, learner, today),
            cards=await _card_stats(tx, learner, today),
        )


def accuracy_trend(days: Sequence[StudyDay]) -> tuple[int, int] | None:
    """The percentage of messages without a clear error, earlier and lately. None until both have enough."""
    wanted = min(_TREND_MESSAGES, sum(day.messages for day in days) / 2)
    lately: list[StudyDay] = []
    earlier: list[StudyDay] = []
    for day in reversed(days):
        if _messages(lately) < wanted and day is not days[0]:
            lately.append(day)
        elif _messages(earlier) < _TREND_MESSAGES:
            earlier.append(day)
    if min(_messages(earlier), _messages(lately)) < _FEWEST_TREND_MESSAGES:
        return None
    return _accuracy(earlier), _accuracy(lately)


def _messages(days: Sequence[StudyDay]) -> int:
    return sum(day.messages for day in days)


def _accuracy(days: Sequence[StudyDay]) -> int:
    return round(100 - 100 * sum(day.faulty for day in days) / _messages(days))


async def _streak(tx: Tx, learner: Learner, today: date, spoken_on: set[date]) -> int:
    """Today does not break it before it is over."""
    span = RECENT_DAYS
    while True:
        first = today - timedelta(span)
        studied = await study_days.studied_since(tx, learner.id, first) | {day for day in spoken_on if day >= first}
        studied.update(await sightings.retests_by_day(tx, learner.id, first))
        studied.update(await exercises.days_since(tx, learner.id, first))
        last = today if today in studied else today - timedelta(1)
        streak = next(back for back in range(span + 2) if last - timedelta(back) not in studied)
        if streak < span:
            return streak
        span *= 16


async def _card_stats(tx: Tx, learner: Learner, today: date) -> CardStats | None:
    progress = await card_stats.all_progress(tx, learner.id)
    if not progress:
        return None
    trouble = await card_stats.troublesome(tx, learner.id, _TROUBLE_EASE, _TROUBLE_DIFFICULTY, _WORDS_NAMED)
    coming = await due_cards.by_day(tx, learner.id, today + timedelta(1), today + timedelta(RECENT_DAYS))
    return CardStats(
        by_type=await card_stats.count_by(tx, learner.id, "type"),
        by_category=await card_stats.count_by(tx, learner.id, "category"),
        by_mastery=await asyncio.to_thread(Counter, (mastery(one, learner.scheduler) for one in progress)),
        coming=[coming.get(today + timedelta(ahead), 0) for ahead in range(1, RECENT_DAYS + 1)],
        retention=true_retention(await card_stats.answers_since(tx, learner.id, today - timedelta(RECENT_DAYS - 1))),
        overdue=await due_cards.count(tx, learner.id, today - timedelta(1)),
        due_this_week=await due_cards.count(tx, learner.id, today + _WEEK),
        newest=[card.item.english for card in await card_stats.newest(tx, learner.id, _WORDS_NAMED)],
        trouble=[card.item.english for card in trouble],
    )
