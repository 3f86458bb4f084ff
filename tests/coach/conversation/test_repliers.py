import asyncio
import itertools
import threading
from types import SimpleNamespace

from coach.conversation.repliers import Repliers
from coach.conversation.reply import Reply
from coach.lexicon.word_levels import WordLevels
from domain.conversation import ReplyRequest
from domain.levels import Band


class Slow:
    def __init__(self):
        self.turns, self.answered = threading.Semaphore(0), []

    def reply(self, request):
        assert self.turns.acquire(timeout=10)
        self.answered.append(request.message)
        return Reply(request.message, canned=False)


async def test_those_whose_reply_would_come_too_late_are_told_once_the_pace_is_known(monkeypatch):
    eight_seconds_a_reply = SimpleNamespace(monotonic=itertools.count(step=8).__next__)
    monkeypatch.setattr("coach.conversation.repliers.time", eight_seconds_a_reply)
    model = Slow()
    repliers = Repliers(SimpleNamespace(uses=()), WordLevels(), lambda: model, lambda: asyncio.sleep(0))
    waits = [asyncio.create_task(repliers.reply(None, ReplyRequest(text, Band.A2_B1))) for text in "abcde"]
    await asyncio.sleep(0)
    model.turns.release()
    assert await asyncio.gather(*waits[3:]) == [None, None]
    assert model.answered == ["a"]
    model.turns.release(2)
    assert [reply.text for reply in await asyncio.gather(*waits[:3])] == ["a", "b", "c"]
