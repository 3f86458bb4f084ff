from urllib.parse import parse_qs, urlsplit

from sqlalchemy import delete

from coach.transfer.pipeline.group_records import group_records
from domain.cards import Item
from handlers.groups import dispatch
from handlers.kit.routes import all_routes
from store import events, tables
from tests.support.group_chat import US


def link_in(message):
    url = urlsplit(message.buttons["私聊我"]["url"])
    assert (url.netloc, url.path) == ("t.me", f"/{US[1:]}")
    return parse_qs(url.query)["start"][0]


async def test_no_command_or_phrase_brings_anything_private_into_a_group(bot, any_group, phone):
    await bot.give_cards([Item("zeppelin", "齐柏林飞艇")])
    await phone.say("My aunt have a walrus.")
    await phone.say("I keep a narwhal at home.")
    (greeting,), lei = await any_group.add_bot(), any_group.member()
    private_before, record_before = len(phone.shown), await bot.export()
    personal = all_routes().commands.keys() - dispatch.COMMANDS.keys()
    assert {"review", "words", "score", "settings", "daily"} <= personal
    for name in sorted(personal):
        assert link_in(await lei.one(f"/{name}{US}")) == name
    for phrase in ("复习", "看看我存了什么", "今天总结", "progress", "打分 I have a cat."):
        assert link_in(await lei.one(phrase, to=greeting))
    assert await bot.export() == record_before
    for name in dispatch.COMMANDS:
        await lei.say(f"/{name}{US}")
    said = " ".join(f"{message.text} {message.markup}" for message in any_group.shown).lower()
    assert not any(secret in said for secret in ("zeppelin", "齐柏林", "walrus", "narwhal", "总分"))
    assert not any(message.file for message in any_group.shown) and len(phone.shown) == private_before


async def test_the_link_runs_the_command_in_private_and_carries_no_argument(bot, group, phone):
    await bot.give_cards([Item("zeppelin", "齐柏林飞艇")])
    assert "zeppelin" in (await phone.one(f"/start {link_in(await group.member().one('/words'))}")).text
    await phone.say("/start remind_off")
    assert (await bot.export())["learner"]["reminder"] == "20:00"


async def test_a_private_button_does_nothing_in_a_group(bot, group, phone):
    await phone.say("My aunt have a walrus.")
    async with bot.database.read() as tx:
        (event,) = await events.recent(tx, 42, 1)
    (greeting,) = await group.add_bot()
    for data in ("words", f"go_on:{event.id}", f"g_go_on:42:{event.id}", f"g_dispute:42:{event.id}:1", "g_next:x"):
        assert await group.member().press("", greeting, data) == []
    assert len(bot.api.toasts) == 5 and not bot.replier.requests
    assert (await bot.events())[0]["verdict"] == "corrected"


async def test_the_models_history_in_a_group_and_in_private_are_apart(bot, any_group, phone):
    await phone.say("I keep a narwhal at home.")
    (greeting,) = await any_group.add_bot()
    await any_group.member(43).say("I like tea.", to=greeting)
    await any_group.member().say("I like milk.", to=greeting)
    in_group = bot.replier.requests[-1]
    assert [exchange.said for exchange in in_group.history] == ["I like tea."] and "narwhal" not in repr(in_group)
    await phone.say("It is very big.")
    assert [exchange.said for exchange in bot.replier.requests[-1].history] == ["I keep a narwhal at home."]


async def test_class_shows_only_those_who_agreed_and_only_to_an_admin(bot, any_group, phone):
    teacher = bot.phone(7)
    lei, mei, bo, an = (any_group.member(id, name) for id, name in enumerate(["<Lei>", "Mei", "Bo", "An"], start=42))
    await any_group.add_bot()
    assert "还没有同学同意" in (await teacher.one("/class")).text
    await phone.say("I keep a narwhal at home.")
    bot.clock.advance(days=1)
    await lei.press("同意", await lei.one("/join"))
    await mei.press("不给看", await mei.one("/join"))
    await bo.say("/join")
    poll = await lei.one("/quiz 1")
    await lei.vote(poll)
    for member in (mei, bo, an):
        await member.vote(poll, rightly=False)
    report = (await teacher.one("/class")).text
    assert report.splitlines() == [
        "高二 <3> 班：1 位同学同意公开",
        "",
        "<Lei>",
        "近 7 天学了 2 天，近 30 天学了 2 天",
        "近 7 天群小测：答对 1/1",
    ]
    link = link_in(await lei.one("/class"))
    assert (await teacher.one(f"/start {link}")).text == report
    assert "只给群管理员看" in (await phone.one(f"/start {link}")).text
    await lei.say("/leave")
    await lei.say("/join")
    assert "Lei" not in (await teacher.one("/class")).text
    any_group.admins.clear()
    assert "只给群管理员看" in (await teacher.one("/class")).text


async def test_leaving_the_chat_withdraws_what_was_agreed(bot, group):
    lei = group.member()
    await group.add_bot()
    await lei.press("同意", await lei.one("/join"))
    await group.teacher.say(left_chat_member=lei.user)
    assert "Lei" not in (await bot.phone(7).one("/class")).text


async def test_a_learners_export_holds_their_own_part_in_the_group(bot, group):
    await group.member(43).say(f"{US} I like tea.")
    await group.member().say(f"{US} I like milk.")
    await group.member().vote(await group.member().one("/quiz 1"))
    async with bot.database.read() as tx:
        (record,) = await group_records(tx, 42)
    assert record["conversation"] == [{"said": "I like milk.", "reply": "Reply to: I like milk."}]
    assert [answer["right"] for answer in record["answers"]] == [True]


async def test_erasing_a_learner_erases_their_part_in_the_group(bot, group):
    lei = group.member(424242)
    await lei.say("/join")
    await lei.say(f"{US} I keep a narwhal at home.")
    await lei.vote(await lei.one("/quiz 1"))
    async with bot.database.write() as tx:
        await tx.execute(delete(tables.learners))
    left = str(await bot.everything_stored())
    assert not any(trace in left for trace in ("424242", "narwhal", "'Lei'"))
    assert "还没有人作答" in (await group.wait(seconds=40))[0].text


async def test_group_commands_in_private_offer_to_join_a_group(phone):
    for command in ("/group coach", "/join", "/leave", "/leaderboard", "/wordlist"):
        assert "startgroup" in (await phone.one(command)).buttons["把我加进群"]["url"]
