"""Today, in a few lines."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from wordfreq import zipf_frequency

from coach.patterns import Pattern, describe
from coach.progress.activity import mock_bands, reviews_by_day, speaking_days
from coach.progress.adapting import current_estimate
from coach.progress.drill_totals import DrillTotals, drill_totals
from coach.progress.estimate import LevelEstimate
from coach.scheduling.due import Due, due_today
from coach.scheduling.schedule import begin_day_of
from coach.scheduling.study_day import study_day
from coach.turn import Turn
from domain.exercises import ExerciseKind
from domain.findings import Verdict
from domain.learner import Learner
from domain.mistakes import Evidence
from domain.study_days import StudyDay
from store import active_words, card_stats, events, exercises, learners, mistakes, sightings, study_days
from store.database import Tx

_EVENTS_SEARCHED, _CORRECTIONS_SHOWN = 100, 3
_ENOUGH_CHAT = 5


class NextStep(Enum):
    REVIEW = auto()
    USE_PATTERN = auto()
    CHAT = auto()
    QUIZ = auto()
    NEW_WORDS = auto()


@dataclass(frozen=True)
class DaySummary:
    learner: Learner
    totals: StudyDay
    corrections: list[Verdict]  # the latest
    recurring: list[tuple[Pattern, int]]  # with today's count
    used_rightly: list[Pattern]
    new_words: list[str]  # the rarest first
    reviews: int
    speaking_sessions: int
    mock_bands: list[float | None]  # of those among them that were mock tests
    drills: dict[ExerciseKind, DrillTotals]
    used_in_chat: list[str]
    estimate: LevelEstimate | None
    due: Due

    @property
    def next_step(self) -> NextStep:
        if self.due.total:
            return NextStep.REVIEW
        if self.recurring:
            return NextStep.USE_PATTERN
        if self.totals.messages < _ENOUGH_CHAT:
            return NextStep.CHAT
        return NextStep.QUIZ if self.estimate is None or self.estimate.confidence == "low" else NextStep.NEW_WORDS


async def summary_of_today(turn: Turn) -> DaySummary:
    await begin_day_of(turn)
    async with turn.read() as tx:
        learner = await learners.get(tx, turn.learner_id)
        today = study_day(turn.now, learner.timezone)
        bank = {one.pattern: one for one in await mistakes.everything(tx, learner.id)}
        spoken = [f"s{number}" for number, day in (await speaking_days(tx, learner)).items() if day == today]
        seen = await sightings.in_sessions(tx, learner.id, bank, [today.isoformat(), *spoken])
        slips = Counter(pattern for pattern, evidence in seen if evidence == Evidence.MISTAKE)
        clean = sorted({pattern for pattern, evidence in seen if evidence == Evidence.CLEAN} - set(slips))
        new_words = await active_words.first_used_on(tx, learner.id, today)
        return DaySummary(
            learner=learner,
            totals=next(iter(await study_days.among(tx, learner.id, [today])), StudyDay(today)),
            corrections=await _corrections(tx, learner, today),
            recurring=[(describe(key, bank[key].title), n) for key, n in slips.most_common() if bank[key].is_recurring],
            used_rightly=[describe(key, bank[key].title) for key in clean],
            new_words=sorted(new_words, key=lambda word: (zipf_frequency(word, "en", "small"), word)),
            reviews=(await reviews_by_day(tx, learner, today))[today],
            speaking_sessions=len(spoken),
            mock_bands=[band for number, band in (await mock_bands(tx, learner)).items() if f"s{number}" in spoken],
            drills=drill_totals(await exercises.results_since(tx, learner.id, today)),
            used_in_chat=await card_stats.used_in_chat(tx, learner.id, today),
            estimate=await current_estimate(tx, learner.id, turn.now),
            due=await due_today(tx, learner, today),
        )


async def _corrections(tx: Tx, learner: Learner, today: date) -> list[Verdict]:
    todays = (
        event.verdict
        for event in await events.recent(tx, learner.id, _EVENTS_SEARCHED)
        if event.first_attempt and study_day(event.created_at, learner.timezone) == today
    )
    return list({verdict.text: verdict for verdict in todays if verdict.is_mistaken}.values())[:_CORRECTIONS_SHOWN]
