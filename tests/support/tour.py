"""Conversations that leave rows in every table."""

from coach.engines.metered import Use


async def take_the_tour(bot, endpoint):
    phone = await bot.start(endpoint, llm_uses=[Use.CHAT])
    await phone.say("I adopted a small dog last week.")
    await phone.say("He go to work by bus every day.")
    await phone.say("I have a apple.")
    endpoint.status = 500
    await phone.press("我没写错")
    endpoint.status = 200
    await phone.say("/new")
    await phone.say("/add brisk = 轻快的")
    await phone.say("/review 2")
    await phone.press("不会")
    await phone.say("/stop")
    await phone.say("/quiz")
    for _ in range(3):
        await phone.press("不会")
    await phone.say("/review 2")
    await phone.say("resilient 是什么意思")
    return phone
