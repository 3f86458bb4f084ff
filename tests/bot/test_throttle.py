import asyncio

import pytest
from telegram.error import RetryAfter

from bot.throttle import Throttle

GROUP, AN_HOUR = -100, 3600
pytestmark = pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")


class Caller:
    def __init__(self, **limits):
        self.throttle, self.made, self.refusals, self._tasks = Throttle(**limits), [], {}, []

    async def call(self, *chats, method="sendMessage"):
        """Starts a call to each chat, and gives those that get through without waiting."""
        before = len(self.made)
        for chat in chats:
            call = self.throttle.process_request(self._request, (chat,), {}, method, {"chat_id": chat}, None)
            self._tasks.append(asyncio.create_task(call))
        await asyncio.sleep(0)
        return self.made[before:]

    async def _request(self, chat):
        if chat in self.refusals:
            raise RetryAfter(self.refusals.pop(chat))
        self.made.append(chat)


async def test_a_groups_twenty_a_minute_hold_up_no_other_chat_and_no_question():
    caller = Caller()
    assert await caller.call(*[GROUP] * 25) == [GROUP] * 20
    assert await caller.call(1, -200) == [1, -200]
    assert await caller.call(GROUP, method="getChatMember") == [GROUP]
    assert await caller.call(1, method="sendChatAction") == [1]


async def test_a_429_pauses_its_own_chat_alone():
    caller = Caller()
    caller.refusals = dict.fromkeys([GROUP, -200, -300, 1], AN_HOUR)
    assert await caller.call(GROUP, -200, -300, 1) == []
    assert await caller.call(GROUP, 1, 2, -400) == [2, -400]


async def test_a_429_in_several_private_chats_pauses_all():
    caller = Caller()
    caller.refusals = dict.fromkeys([1, 2, 3], AN_HOUR)
    assert await caller.call(1, 2, 3, 4) == []


async def test_typing_is_dropped_while_real_sends_need_the_room():
    caller = Caller(per_second=4)
    assert await caller.call(1, 2, 3, 4, 5) == [1, 2, 3, 4]
    assert await caller.call(6, method="sendChatAction") == []
    await asyncio.gather(*caller._tasks)
    assert caller.made == [1, 2, 3, 4, 5]
