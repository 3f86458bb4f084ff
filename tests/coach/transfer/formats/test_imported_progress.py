from datetime import date, timedelta

import pytest

from coach.scheduling.schedulers import advance, mastery
from coach.scheduling.study_day import study_day
from coach.transfer.formats.common.progress import Memory, progress_from, reviews_from
from domain.cards import Mastery, Progress, Rating, SchedulerName

DUE = date(2026, 6, 1)


def test_a_card_never_seen_waits_unless_it_has_a_date(setting):
    assert progress_from(Memory(), setting) == Progress(None)
    assert progress_from(Memory(DUE, review_count=0, interval_days=1, ease=2.5, box=1), setting) == Progress(DUE)


@pytest.mark.parametrize("scheduler", SchedulerName)
@pytest.mark.parametrize(
    "known",
    [{"interval_days": 30}, {"level": 6}, {"box": 5}, {"stability_days": 30.2}, {"last_reviewed": DUE - timedelta(30)}],
)
def test_every_scheduler_goes_on_from_what_one_of_them_knew(setting, known, scheduler):
    progress = progress_from(Memory(DUE, **known), setting)
    assert progress.due == DUE
    assert mastery(progress, scheduler) is Mastery.MASTERED
    assert advance(progress, Rating.GOOD, DUE, scheduler).due >= DUE + timedelta(30)


def test_a_history_alone_is_replayed(setting):
    history = [(date(2026, 5, 1), Rating.FORGOT), (date(2026, 5, 2), Rating.GOOD), (date(2026, 5, 5), Rating.GOOD)]
    expected = Progress(None)
    for day, rating in history:
        expected = advance(expected, rating, day, setting.scheduler)
    progress = progress_from(Memory(history=history), setting)
    assert (progress.due, progress.review_count, progress.difficulty) == (expected.due, 3, 2)


def test_a_seen_card_without_dates_is_due_today(setting):
    assert progress_from(Memory(review_count=3), setting).due == setting.today


@pytest.mark.parametrize("scheduler", SchedulerName)
def test_wild_numbers_leave_a_card_that_can_be_reviewed(setting, scheduler):
    wild = Memory(None, date(2026, 5, 1), 10**30, -4, 10**400, float("nan"), 99, -3, float("inf"), -1.0)
    progress = progress_from(wild, setting)
    assert (progress.ease, progress.level, progress.box, progress.difficulty) == (1.3, 7, 1, 1)
    assert advance(progress, Rating.EASY, setting.today, scheduler).due > setting.today


def test_reviews_of_one_day_stay_distinct_and_in_that_study_day(setting):
    first, second = reviews_from(7, [(DUE, Rating.GOOD)] * 2, setting)
    assert first.created_at < second.created_at
    assert study_day(second.created_at, setting.learner.timezone) == second.day == DUE
