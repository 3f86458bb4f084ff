import asyncio

from coach.assessment.assessor import LocalAssessor
from coach.assessment.worker import CheckWorker
from coach.checker.checker import CheckRequest
from coach.lexicon.word_levels import WordLevels
from domain.findings import Strictness


async def test_a_lull_comes_at_once_when_idle_and_otherwise_after_the_checks_in_hand(checker, monkeypatch):
    monkeypatch.setattr("coach.assessment.worker._LONGEST_LULL_WAIT_S", 60)
    worker = CheckWorker(LocalAssessor(checker, WordLevels()))
    await worker.lull()
    check = asyncio.create_task(worker.check(CheckRequest("He go to work.", Strictness.NATURAL)))
    await asyncio.sleep(0)
    assert not check.done()
    await worker.lull()
    assert check.done()


async def test_each_message_of_a_batch_gets_the_verdict_that_it_gets_alone(checker):
    worker, texts = (
        CheckWorker(LocalAssessor(checker, WordLevels())),
        ["I like tea.", "He go to work.", "I have two brother."],
    )
    readings = await asyncio.gather(*(worker.check(CheckRequest(text, Strictness.NATURAL)) for text in texts))
    assert [reading.verdict for reading in readings] == [checker.check(text, Strictness.NATURAL) for text in texts]


async def test_a_check_that_is_given_up_stops_no_other(checker):
    worker = CheckWorker(LocalAssessor(checker, WordLevels()))
    first, second = (
        asyncio.create_task(worker.check(CheckRequest(text, Strictness.NATURAL))) for text in ("Hello.", "He go home.")
    )
    await asyncio.sleep(0)
    first.cancel()
    assert (await second).verdict.correction == "He goes home."
