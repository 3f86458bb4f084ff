"""Chinese inside English, where the local model is not there to translate it."""


async def test_an_endpoint_that_only_chats_fits_the_english_to_the_sentence(bot, endpoint):
    endpoint.chat = lambda request: "My teacher is very strict, she always takes attendance."
    phone = await bot.start(endpoint, llm_uses="chat")
    assert "she always takes attendance." in (await phone.one("My teacher is very 严格, she always 点名.")).text
    assert bot.model.asked == []


async def test_a_correction_that_still_holds_chinese_is_incomplete(bot, phone):
    block = await phone.one("She think he 老给自己找台阶下 every day.")
    assert "She thinks he 老给自己找台阶下" in block.text and "没有把握改全" in block.text
    assert [event["complete"] for event in await bot.events()] == [False]
