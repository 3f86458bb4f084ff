import asyncio

from coach.engines.slots import Slots


async def test_a_key_gets_its_last_slot_and_a_new_key_the_one_used_last():
    slots = Slots([0, 1, 2])
    async with slots.hold("lei") as first, slots.hold("mei") as second:
        assert first != second
    async with slots.hold("mei") as again:
        assert again == second
    async with slots.hold("hua") as new:
        assert new == second


async def test_waiters_are_served_in_order_and_one_who_gives_up_loses_no_slot():
    slots, served = Slots([0]), []

    async def use(key):
        async with slots.hold(key):
            served.append(key)

    async with slots.hold("first"):
        tasks = {key: asyncio.create_task(use(key)) for key in "abcd"}
        await asyncio.sleep(0)
        tasks["c"].cancel()
    tasks["a"].cancel()  # in the instant that the slot is passed to it
    await asyncio.wait(tasks.values())
    assert served == ["b", "d"]
