import asyncio
from datetime import timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from coach.groups.outbox import Letter, Outbox, Rank
from tests.support.harness import Clock


class Desk:
    def __init__(self):
        self.outbox, self.clock, self.sent = Outbox(), Clock(), []

    async def post(self, rank, fresh_s=90, group_id=1):
        stale_at = self.clock() + timedelta(seconds=fresh_s)

        async def send():
            self.sent.append((self.clock(), rank, stale_at))

        await self.outbox.post(group_id, Letter(rank, stale_at, send), self.clock())

    async def wait(self, seconds):
        for _ in range(seconds):
            self.clock.advance(seconds=1)
            await self.outbox.flush(self.clock)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(Rank), st.integers(1, 30), st.integers(0, 40)), max_size=6))
def test_no_minute_holds_twenty_messages_and_none_goes_stale(bursts):
    async def run():
        for rank, count, pause_s in bursts:
            for _ in range(count):
                await desk.post(rank)
            await desk.wait(pause_s)

    desk = Desk()
    asyncio.run(run())
    for start, _, stale_at in desk.sent:
        assert start < stale_at
        assert sum(start <= at <= start + timedelta(seconds=60) for at, _, _ in desk.sent) < 20


async def test_a_command_overtakes_waiting_corrections():
    desk = Desk()
    for rank in [Rank.UNASKED] * 30 + [Rank.COMMAND]:
        await desk.post(rank)
    await desk.wait(3)
    assert [rank for _, rank, _ in desk.sent[:4]] == [Rank.UNASKED] * 3 + [Rank.COMMAND]


async def test_a_busy_group_takes_nothing_from_another():
    desk = Desk()
    for _ in range(30):
        await desk.post(Rank.COMMAND)
    await desk.post(Rank.UNASKED, group_id=2)
    assert desk.sent[-1][1] is Rank.UNASKED
