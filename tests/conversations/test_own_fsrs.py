"""FSRS fitted to a learner, desired retention, and what /stats says of them."""

import json
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from coach.scheduling.fitting import refit
from coach.scheduling.fitting.histories import history_of, whole_histories
from coach.scheduling.fitting.optimiser import fit
from coach.scheduling.schedulers import advance
from coach.scheduling.schedulers.fsrs import Fsrs
from coach.scheduling.study_day import study_day
from domain.cards import Card, Item, Progress, Rating, SchedulerName
from domain.reviews import CHAT, Answer, Review
from store import cards, reviews
from tests.conversations.test_review import answer_rightly

FSRS = SchedulerName.FSRS


def studied(today, recall, count=150):
    """Each card's answers, where `recall` gives the chance of a right one from the days that are left until today."""
    rng, logs = Random(1), []
    for _ in range(count):
        day, log = today - timedelta(rng.randint(60, 120)), []
        for _ in range(6):
            log.append(Answer(day, Rating.GOOD if rng.random() < recall((today - day).days) else Rating.FORGOT))
            day += timedelta(rng.randint(0, 9))
        logs.append(log)
    return logs


def replayed(log, fsrs=None):
    progress = Progress(None)
    for answer in log:
        if not (answer.day == progress.last_reviewed and answer.rating.is_recalled):
            progress = advance(progress, answer.rating, answer.day, FSRS, fsrs)
    return replace(progress, review_count=len(log))


async def give_logs(bot, logs, format="recall"):
    await bot.give_cards([])
    async with bot.database.write() as tx:
        for log in logs:
            name = f"word {await reviews.last_ids(tx, 42, 1)}"
            card_id = await cards.add(tx, 42, name, Card(0, Item(name, "词"), replayed(log), log[0].day))
            for answer in log:
                await reviews.add(tx, 42, Review(card_id, bot.clock(), answer.day, answer.rating, FSRS, format))


@pytest.fixture
def today(bot):
    return study_day(bot.clock(), "Asia/Shanghai")


async def test_a_forgetful_learner_gets_their_own_weights_and_no_date_moves(bot, database_url, today, monkeypatch):
    phone = await bot.start(database_url=database_url)
    logs = studied(today, lambda _: 0.55)
    await give_logs(bot, logs)
    before = (await bot.export())["cards"]
    assert "FSRS 已按你自己的复习记录调好" in (await phone.say("/stats"))[-1].text
    export = await bot.export()
    weights = export["learner"]["fsrs_weights"]
    assert [card["due"] for card in export["cards"]] == [card["due"] for card in before]
    # The optimiser's model is the scheduler's.
    for card, log in zip(export["cards"], logs, strict=True):
        expected = replayed(log, Fsrs(weights))
        assert card["fsrs_stability"] == pytest.approx(expected.stability_days, rel=1e-3)
        assert card["fsrs_difficulty"] == pytest.approx(expected.fsrs_difficulty, rel=1e-3)

    monkeypatch.setattr(refit, "fit_apart", pytest.fail)
    await refit.refit_active_learners(bot.database, bot.clock)

    await bot.give_cards([Item("brisk", "轻快的")], deck="new")
    await phone.say("/review new")
    await answer_rightly(bot, phone)
    assert (await bot.export())["cards"][-1]["fsrs_stability"] == weights[2]

    other = bot.phone(43, "han_meimei")
    await other.send_file(json.dumps(export).encode(), "peilian.json")
    await other.press("导入")
    assert (await bot.export(43))["learner"]["fsrs_weights"] == weights


async def test_the_hourly_job_fits_those_who_study(bot, phone, today):
    await give_logs(bot, studied(today, lambda _: 0.55))
    await phone.say("/summary")
    await refit.refit_active_learners(bot.database, bot.clock)
    assert len((await bot.export())["learner"]["fsrs_weights"]) == 21
    await phone.say("/forget")
    await phone.press("确认删除")
    await phone.say("/settings")
    assert (await bot.export())["learner"]["fsrs_weights"] == []


async def test_weights_that_predict_the_later_reviews_worse_are_dropped(today):
    found = fit([history_of(log) for log in studied(today, lambda days_ago: 0.3 if days_ago > 60 else 1)])
    assert found.loss > found.default_loss and found.kept == ()


async def test_too_few_reviews_and_partial_histories_are_not_fitted(today):
    assert fit([history_of(log) for log in studied(today, lambda _: 0.5, count=50)]) is None
    answer = Answer(today, Rating.GOOD)
    assert list(whole_histories([(1, 1, answer), (2, 9, answer)])) == [(1, 1)]


@pytest.mark.parametrize("weights", [[1.0] * 3, [-1.0] * 21, "fast", [0.0] * 21])
async def test_weights_that_cannot_schedule_are_not_imported(bot, phone, weights):
    export = {"learner": {"fsrs_weights": weights, "desired_retention": 7}, "cards": [{"english": "brisk"}]}
    await phone.send_file(json.dumps(export).encode(), "peilian.json")
    await phone.press("导入")
    learner = (await bot.export())["learner"]
    assert (learner["fsrs_weights"], learner["desired_retention"]) == ([], 0.9)


async def test_desired_retention_sets_the_next_interval_and_moves_no_date(bot, phone, today):
    await bot.give_cards([Item("brisk", "轻快的")], review_count=1, stability_days=30.0)
    await bot.give_cards([Item("calm", "平静的")], due_in_days=20, review_count=1, stability_days=30.0)
    await phone.say("/settings")
    await phone.press("目标记住率")
    await phone.press("95%")
    await phone.say("/review")
    await answer_rightly(bot, phone)
    async with bot.database.read() as tx:
        brisk, calm = (card.progress for card in await cards.everything(tx, 42))
    assert Fsrs().recall_probability(brisk, brisk.due) == pytest.approx(0.95, abs=0.002)
    assert calm.due == today + timedelta(20)


async def test_stats_show_true_retention_and_the_coming_month(bot, phone, today):
    def log(*ratings):
        days = (today - timedelta(ago) for ago in (50, 1, 1))
        return [Answer(day, rating) for day, rating in zip(days, ratings, strict=False)]

    right, wrong = Rating.GOOD, Rating.FORGOT
    await give_logs(bot, [log(wrong, right)] * 9 + [log(right, wrong, right)] * 3 + [[Answer(today, wrong)]])
    await give_logs(bot, [log(right, right)], CHAT)
    await bot.give_cards([Item("brisk"), Item("calm")], due_in_days=30)
    await bot.give_cards([Item("drowsy")], due_in_days=31)
    text = (await phone.say("/stats"))[-1].text
    assert "实际记住率 75%（近 30 天 12 次，目标 90%）" in text
    assert "21–30 天 2" in text
