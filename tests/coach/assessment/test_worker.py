import asyncio

from coach.assessment.worker import CheckWorker
from coach.checker.assembly import rule_sources
from coach.checker.checker import Checker, CheckRequest
from coach.lexicon.word_levels import WordLevels
from domain.findings import Strictness


async def test_a_lull_comes_at_once_when_idle_and_otherwise_after_the_checks_in_hand(checker, monkeypatch):
    monkeypatch.setattr("coach.assessment.worker._LONGEST_PRECEDENCE_S", 60)
    worker = CheckWorker(checker, WordLevels())
    await worker.lull()
    check = asyncio.create_task(worker.check(CheckRequest("He go to work.", Strictness.NATURAL)))
    await asyncio.sleep(0)
    assert not check.done()
    await worker.lull()
    assert check.done()


async def order_of_answers(checker, texts):
    worker, answered = CheckWorker(Checker(checker.nlp, rule_sources(), quick=rule_sources()), WordLevels()), []

    async def check(text):
        reading = await worker.check(CheckRequest(text, Strictness.NATURAL))
        assert reading.verdict == checker.check(text, Strictness.NATURAL)
        answered.append(text)

    await asyncio.gather(*map(check, texts))
    return answered


async def test_likely_corrections_are_served_before_passes(checker, monkeypatch):
    monkeypatch.setattr("coach.assessment.worker._LONGEST_PRECEDENCE_S", 60)
    texts = ["I like tea.", "He go to work.", "It is cold.", "I have two brother."]
    assert await order_of_answers(checker, texts) == [texts[1], texts[3], texts[0], texts[2]]


async def test_a_pass_that_has_waited_long_is_put_off_no_more(checker, monkeypatch):
    monkeypatch.setattr("coach.assessment.worker._LONGEST_PRECEDENCE_S", 0)
    texts = ["I like tea.", "He go to work.", "It is cold."]
    assert await order_of_answers(checker, texts) == texts


async def test_a_check_that_is_given_up_stops_no_other(checker):
    worker = CheckWorker(checker, WordLevels())
    first, second = (
        asyncio.create_task(worker.check(CheckRequest(text, Strictness.NATURAL))) for text in ("Hello.", "He go home.")
    )
    await asyncio.sleep(0)
    first.cancel()
    assert (await second).verdict.correction == "He goes home."
