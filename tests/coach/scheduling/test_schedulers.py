from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import permutations

import fsrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.scheduling.schedulers import advance, is_leech, mastery
from coach.scheduling.study_day import study_day
from domain.cards import Mastery, Progress, Rating, SchedulerName

FSRS, SM2, EBBINGHAUS, LEITNER = SchedulerName
TODAY = date(2026, 5, 1)
NEW = Progress(due=TODAY)
histories = st.lists(st.tuples(st.sampled_from(Rating), st.integers(0, 90)), min_size=1, max_size=25)


def interval(progress):
    return (progress.due - progress.last_reviewed).days


def on_time(ratings, active, progress=NEW):
    steps = []
    for rating in ratings:
        progress = advance(progress, Rating(rating), progress.due, active)
        steps.append(progress)
    return steps


@pytest.mark.parametrize(
    ("count", "days", "ease", "rating", "next_days", "next_ease"),
    [
        (5, 10, 2.5, 1, 1, 2.2),
        (5, 10, 2.5, 2, 1, 2.35),
        (5, 10, 2.5, 3, 10, 2.45),
        (5, 10, 2.5, 4, 25, 2.5),
        (5, 10, 2.5, 5, 30, 2.6),
        (5, 10, 1.4, 1, 1, 1.3),
        (5, 10, 1.3, 3, 10, 1.3),
        (2, 3, 2.5, 4, 8, 2.5),
        (5, 5, 2.5, 4, 13, 2.5),  # round() gives 12
        (5, 25, 2.3, 4, 58, 2.3),  # floats give 57.4999…
        (5, 25, 2.3 + 0.1 - 0.1 - 1e-15, 4, 58, 2.3),
        (9, 100, 2.5, 4, 180, 2.5),
        (9, 400, 2.5, 3, 180, 2.45),
    ],
)
def test_sm2(count, days, ease, rating, next_days, next_ease):
    after = advance(replace(NEW, review_count=count, interval_days=days, ease=ease), Rating(rating), TODAY, SM2)
    assert (interval(after), after.interval_days, after.ease) == (next_days, next_days, next_ease)


@pytest.mark.parametrize("first", Rating)
@pytest.mark.parametrize("second", Rating)
def test_sm2_opens_with_one_day_and_three_whatever_the_rating(first, second):
    assert [interval(step) for step in on_time([first, second], SM2)] == [1, 3]


@pytest.mark.parametrize(
    ("active", "ratings", "days"),
    [
        (EBBINGHAUS, [4] * 8, [1, 2, 4, 7, 15, 30, 60, 60]),
        (EBBINGHAUS, [3, 5, 4, 1, 4, 2], [1, 2, 4, 1, 2, 1]),
        (LEITNER, [4] * 5, [1, 3, 7, 30, 30]),
        (LEITNER, [3, 5, 1, 4, 2], [1, 3, 0, 1, 0]),
    ],
)
def test_ladders(active, ratings, days):
    assert [interval(step) for step in on_time(ratings, active)] == days


def test_ebbinghaus_goes_up_once_a_day_but_can_still_fall():
    once = advance(replace(NEW, level=3), Rating.GOOD, TODAY, EBBINGHAUS)
    twice = advance(once, Rating.EASY, TODAY, EBBINGHAUS)
    assert (once.level, twice.level, twice.due) == (4, 4, once.due)
    assert advance(twice, Rating.FORGOT, TODAY, EBBINGHAUS).level == 1


@given(histories)
def test_fsrs_agrees_with_the_library(history):
    library = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card, progress, moment = fsrs.Card(card_id=1), NEW, datetime(2026, 5, 1, 12, tzinfo=UTC)
    for rating, gap_days in history:
        moment += timedelta(gap_days)
        card, _ = library.review_card(card, fsrs.Rating(max(rating - 1, 1)), moment)
        progress = advance(progress, rating, moment.date(), FSRS)
        assert (progress.due, progress.stability_days) == (card.due.date(), card.stability)


def test_reviews_at_21_00_and_at_20_54_the_day_after_are_one_day_apart():
    first, second = (
        study_day(datetime.fromisoformat(moment), "Asia/Shanghai")
        for moment in ("2026-05-01T21:00+08:00", "2026-05-02T20:54+08:00")
    )
    once = advance(NEW, Rating.GOOD, first, FSRS)
    assert (second - first).days == 1
    assert interval(advance(once, Rating.GOOD, second, FSRS)) > 2 * interval(advance(once, Rating.GOOD, first, FSRS))


@given(histories, st.data())
def test_any_history_under_any_schedulers_stays_in_bounds(history, data):
    progress, today = Progress(due=None), TODAY
    for rating, gap_days in history:
        today += timedelta(gap_days)
        active = data.draw(st.sampled_from(SchedulerName))
        dues = [advance(progress, other, today, active).due for other in Rating]
        assert dues[1:] == sorted(dues[1:])
        progress = advance(progress, rating, today, active)
        assert progress.due > today or (active is LEITNER and not rating.is_recalled)
        assert 1 <= progress.interval_days <= 180
        assert progress.ease == round(progress.ease, 2) >= 1.3
        assert 1 <= progress.level <= 7
        assert 1 <= progress.box <= 5
        assert mastery(progress, active) is not Mastery.NEW
    assert (progress.review_count, progress.last_reviewed) == (len(history), today)
    assert progress.difficulty == 1 + sum(not rating.is_recalled for rating, _ in history)


@pytest.mark.parametrize(("old", "new"), list(permutations(SchedulerName, 2)))
@pytest.mark.parametrize("rating", [Rating.GOOD, Rating.EASY])
def test_a_recall_after_a_switch_goes_on_from_where_the_card_stood(old, new, rating):
    longest_days = {FSRS: 36500, SM2: 180, EBBINGHAUS: 60, LEITNER: 30}[new]
    for before in on_time([rating] * 7, old):
        after = advance(before, Rating.GOOD, before.due, new)
        assert interval(after) >= min(interval(before), longest_days)
        assert new is FSRS or interval(after) <= 5 * interval(before)


@pytest.mark.parametrize("new", [SM2, EBBINGHAUS, LEITNER])
def test_a_day_of_cramming_does_not_become_months_after_a_switch(new):
    progress = NEW
    for _ in range(8):
        progress = advance(progress, Rating.GOOD, TODAY, FSRS)
    assert interval(advance(progress, Rating.GOOD, progress.due, new)) <= 7


@pytest.mark.parametrize("active", SchedulerName)
@pytest.mark.parametrize(
    "memory",
    [
        {"interval_days": 30, "review_count": 5},
        {"level": 6, "review_count": 6},
        {"box": 5},
        {"stability_days": 30.0, "fsrs_difficulty": 4.0, "review_count": 4},
        {"last_reviewed": TODAY - timedelta(30), "review_count": 4},
    ],
)
def test_an_imported_card_keeps_its_standing_under_every_scheduler(memory, active):
    imported = replace(NEW, **memory)
    assert mastery(imported, active) is Mastery.MASTERED
    assert interval(advance(imported, Rating.GOOD, TODAY, active)) >= 30


@pytest.mark.parametrize("active", SchedulerName)
def test_a_move_west_can_put_the_last_review_in_the_future(active):
    before = advance(NEW, Rating.GOOD, TODAY, active)
    yesterday = TODAY - timedelta(1)
    assert interval(advance(before, Rating.GOOD, yesterday, active)) == interval(
        advance(before, Rating.GOOD, TODAY, active)
    )


@pytest.mark.parametrize(
    ("active", "field", "expected"),
    [
        (EBBINGHAUS, "level", {0: "new", 1: "learning", 2: "learning", 3: "reviewing", 5: "reviewing", 6: "mastered"}),
        (LEITNER, "box", {1: "new", 2: "learning", 3: "reviewing", 4: "reviewing", 5: "mastered"}),
        (SM2, "interval_days", {1: "new", 3: "learning", 4: "reviewing", 29: "reviewing", 30: "mastered"}),
        (FSRS, "stability_days", {None: "new", 0.2: "learning", 10.0: "reviewing", 45.0: "mastered"}),
    ],
)
def test_mastery(active, field, expected):
    assert {value: mastery(replace(NEW, **{field: value}), active) for value in expected} == expected


@pytest.mark.parametrize(("count", "ease", "leech"), [(9, 1.45, True), (8, 1.3, False), (9, 1.5, False)])
def test_a_leech_has_many_reviews_and_little_ease(count, ease, leech):
    assert is_leech(replace(NEW, review_count=count, ease=ease)) is leech
