import asyncio

from coach.correction.checker import CheckRequest
from coach.correction.worker import CheckWorker
from coach.lexicon.word_levels import WordLevels
from domain.findings import Strictness


async def test_a_lull_comes_at_once_when_idle_and_otherwise_after_the_checks_in_hand(checker, monkeypatch):
    monkeypatch.setattr("coach.correction.worker._LONGEST_PRECEDENCE_S", 60)
    worker = CheckWorker(checker, WordLevels())
    await worker.lull()
    check = asyncio.create_task(worker.check(CheckRequest("He go to work.", Strictness.NATURAL)))
    await asyncio.sleep(0)
    assert not check.done()
    await worker.lull()
    assert check.done()
