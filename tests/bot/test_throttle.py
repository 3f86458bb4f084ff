import asyncio

from bot.throttle import Throttle


async def test_typing_is_dropped_only_while_sends_are_queueing():
    throttle, released, made = Throttle(), asyncio.Event(), []

    async def call(method):
        async def request():
            made.append(method)
            await released.wait()

        await throttle.process_request(request, (), {}, method, {"chat_id": 1}, None)

    sends = [asyncio.create_task(call("sendMessage")) for _ in range(5)]
    await asyncio.sleep(0)
    await call("sendChatAction")
    released.set()
    await asyncio.gather(*sends)
    await call("sendChatAction")
    assert made == ["sendMessage"] * 5 + ["sendChatAction"]
