"""Which message 什么意思 explains."""

CAT = "I have a small white cat."
WRONG, RIGHT = "She like green tea very much.", "She likes green tea very much."


async def explained(phone, **more):
    return (await phone.one("什么意思", **more)).text.splitlines()[0]


async def test_it_is_the_correction_until_the_chat_goes_on(phone):
    await phone.say(CAT)
    await phone.say(WRONG)
    assert await explained(phone) == RIGHT
    await phone.say(RIGHT)
    assert await explained(phone) == f"Reply to: {RIGHT}"


async def test_it_is_the_simpler_wording_until_something_newer_comes(bot, phone):
    await phone.say(CAT)
    await phone.say(WRONG)
    simpler = await phone.one("太难了")
    assert await explained(phone) == simpler.text
    await phone.say(WRONG)
    assert await explained(phone) == RIGHT
    await phone.say(CAT)
    assert await explained(phone) == f"Reply to: {CAT}"


async def test_of_a_quoted_correction_it_is_the_english(phone):
    block = await phone.one(WRONG)
    await phone.say(CAT)
    quoted = {"message_id": 1, "date": 0, "chat": phone.chat, "text": block.text}
    assert await explained(phone, reply_to_message=quoted) == RIGHT
