from datetime import UTC, datetime, timedelta

import pytest

from bot.settings import Settings
from bot.wiring import open_database
from coach.media.pace import Pace, fluency_of, pace_records, restore_pace, speaking_pace
from coach.turn import Turn
from domain.learner import Learner
from domain.voice import Fluency
from store import learners

NOW = datetime(2027, 3, 1, tzinfo=UTC)


def record(days_ago, words, pauses=2):
    timestamp = (NOW - timedelta(days_ago)).isoformat()
    return {"timestamp": timestamp, "words": words, "seconds": 30.0, "pauses": pauses, "pause_seconds": 1.5}


@pytest.fixture
async def turn(database_url, tmp_path):
    async with open_database(Settings(database_url=database_url, data_dir=tmp_path)) as database:
        async with database.write() as tx:
            await learners.add_if_new(tx, Learner(1, NOW, "Asia/Shanghai"))
        yield Turn(database, 1, "test", NOW)


def test_only_long_gaps_between_words_are_pauses():
    assert fluency_of(8, [(2, 3), (3.3, 4), (5, 6)]) == Fluency(8, 4, 1, 1)
    assert fluency_of(2, [(0, 1)]) is None


async def test_recent_notes_are_compared_with_earlier_ones(turn):
    assert await speaking_pace(turn) is None
    async with turn.database.write() as tx:
        await restore_pace(tx, 1, [record(day, 60, 1) for day in (1, 2, 3)])
    assert await speaking_pace(turn) == Pace(120, 2.0, 1.5)
    async with turn.database.write() as tx:
        await restore_pace(tx, 1, [record(day, 40, 3) for day in (20, 40, 50)])
    assert await speaking_pace(turn) == Pace(120, 2.0, 2.0, 80, 6.0)


async def test_records_come_back_once_and_broken_ones_are_named(turn):
    good = [record(2, 50), record(1, 60)]
    broken = [None, {}, record(3, 50) | {"seconds": 0}, record(3, 50) | {"timestamp": "0001-01-01T00:00:00+08:00"}]
    async with turn.database.write() as tx:
        assert await restore_pace(tx, 1, good) == []
        assert await restore_pace(tx, 1, good + broken) == [2, 3, 4, 5]
        assert await pace_records(tx, 1) == good
