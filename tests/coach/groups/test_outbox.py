import asyncio
from datetime import timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from coach.groups.outbox import Outbox, QueuedSend, Rank
from tests.support.harness import Clock


class Recorder:
    def __init__(self):
        self.outbox, self.clock, self.sent = Outbox(), Clock(), []

    async def post(self, rank, fresh_s=90, group_id=1):
        stale_at = self.clock() + timedelta(seconds=fresh_s)

        async def send():
            self.sent.append((self.clock(), rank, stale_at))

        await self.outbox.post(group_id, QueuedSend(rank, stale_at, send), self.clock())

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
                await recorder.post(rank)
            await recorder.wait(pause_s)

    recorder = Recorder()
    asyncio.run(run())
    for start, _, stale_at in recorder.sent:
        assert start < stale_at
        assert sum(start <= at <= start + timedelta(seconds=60) for at, _, _ in recorder.sent) < 20


async def test_a_command_overtakes_waiting_corrections():
    recorder = Recorder()
    for rank in [Rank.UNASKED] * 30 + [Rank.COMMAND]:
        await recorder.post(rank)
    await recorder.wait(3)
    assert [rank for _, rank, _ in recorder.sent[:4]] == [Rank.UNASKED] * 3 + [Rank.COMMAND]


async def test_a_busy_group_takes_nothing_from_another():
    recorder = Recorder()
    for _ in range(30):
        await recorder.post(Rank.COMMAND)
    await recorder.post(Rank.UNASKED, group_id=2)
    assert recorder.sent[-1][1] is Rank.UNASKED
