from tests.support.phone import eventually

FAULTY = "He go to work by bus every day."


async def test_admin_shows_learners_waits_the_endpoint_and_disputes(bot, endpoint, database_url):
    admin = await bot.start(endpoint, admin_users="42", llm_uses="chat", database_url=database_url)
    await bot.phone(1).say("I have a cat.")
    bot.clock.advance(days=2)
    for learner in (2, 3, 4):
        await bot.phone(learner).say(FAULTY)
    await bot.phone(3).say("I have a apple.")
    endpoint.status = 500
    await bot.phone(2).press("我没写错")

    text = (await admin.one("/admin")).text
    assert "共 5 人，24 小时内练过的 3 人，7 天内 4 人" in text
    assert "没有待处理的消息" in text and "最近 6 条的等待" in text
    assert "今天调用 1 次（上限 5000），失败 1 次\n· HTTP 500：1 次" in text
    assert text.endswith("1/4（25%）\n· third-person-s：1/3（33%）")
    assert "bus" not in text


async def test_the_queue_is_what_still_waits_for_its_answer(bot):
    admin = await bot.start(admin_users="42")
    bot.replier.may_answer.clear()
    bot.phone(1).post("I have a cat.")
    await eventually(lambda: bot.replier.requests)
    bot.clock.advance(seconds=7)
    admin.post("/admin")
    await eventually(lambda: admin.shown)
    assert "1 条待处理，最早的已等 7 秒" in admin.texts[0] and "未设置" in admin.texts[0]


async def test_to_anyone_else_it_does_not_exist_and_an_admin_is_always_let_in(bot):
    other = await bot.start(admin_users="7", allowed_users="42")
    assert (await other.one("/admin")).text.startswith("没有「admin」这个命令")
    assert "学员" not in (await other.press(data="admin:"))[0].text
    assert (await bot.phone(7).one("/admin")).text.startswith("学员")
