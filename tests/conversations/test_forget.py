import asyncio
import tempfile

import pytest

from store import inbox
from tests.support.phone import eventually

OWN = (b"zanzibar", b"quokka", b"xylophone", b"li_lei")


@pytest.fixture
def traces(tmp_path, monkeypatch):
    """In the store's files and in temporary ones."""
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))

    def found():
        stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()).lower()
        return [word for word in OWN if word in stored]

    return found


async def forget(phone):
    await phone.say("/forget")
    return await phone.press("确认删除")


async def test_nothing_of_the_learner_is_left_and_others_lose_nothing(bot, database_url, traces):
    phone = await bot.start(database_url=database_url)
    other = bot.phone(43, "han_meimei")
    await other.say("I like green tea.")
    for text in ("He go to Zanzibar.", "I saw a quokka there.", "I play the xylophone every day. " * 20):
        await phone.say(text)
    await phone.send_file("".join(f"the quokka {n},短尾矮袋鼠\n" for n in range(500)).encode(), "zanzibar.csv")
    await phone.press("导入")
    await phone.send_file((await phone.one("/export anki")).file[2], "xylophone.apkg")
    async with bot.database.write() as tx:  # left unanswered by another bot on this store
        await inbox.add(tx, "7", "7:1", '{"message": {"from": {"id": 42}, "text": "Zanzibar"}}', bot.clock())
    theirs = await bot.export(43)
    assert database_url or traces() == list(OWN)

    (done,) = await forget(phone)
    stored = await bot.everything_stored()
    assert "已经全部删除" in done.text and "备份" in done.text
    assert [row.id for row in stored["learners"]] == [43]
    assert not any(getattr(row, "learner_id", None) == 42 for rows in stored.values() for row in rows)
    assert traces() == [] and not any(word.decode() in str(stored).lower() for word in OWN)
    assert await bot.export(43) == theirs
    assert (await phone.one("Hello again.")).text == "Reply to: Hello again."


async def test_a_reply_that_is_still_being_written_does_not_bring_the_message_back(bot, phone, traces):
    await phone.say("/forget")
    bot.replier.may_answer.clear()
    phone.post("I saw a quokka there.")
    await eventually(lambda: bot.replier.requests)
    phone.tap("确认删除")
    await eventually(lambda: not bot.api.open_queries)
    await asyncio.sleep(0.05)
    bot.replier.may_answer.set()
    await bot.settle()
    assert set(await bot.everything_stored()) == {"erasures", "inbox"} and traces() == []


async def test_a_double_tap_leaves_no_learner(bot, phone):
    asked = await phone.one("/forget")
    phone.tap("确认删除")
    await phone.press("确认删除", on=asked)
    assert set(await bot.everything_stored()) == {"erasures", "inbox"}


async def test_nothing_is_erased_without_a_fresh_confirmation(bot, phone):
    await phone.say("/add deadline")
    await phone.say("/forget")
    await phone.press("取消")
    await phone.say("/forget")
    bot.clock.advance(hours=1)
    (late,) = await phone.press("确认删除")
    assert "过期" in late.text and list(await bot.cards()) == ["deadline"]


async def test_it_does_not_reset_the_days_cap_on_the_endpoint(bot, endpoint):
    phone = await bot.start(endpoint, llm_uses="chat", daily_llm_calls=1)
    for _ in range(3):
        await phone.say("I have a cat.")
        await forget(phone)
    assert len(endpoint.requests) == 1
    assert [row.learner_id != 42 for row in (await bot.everything_stored())["endpoint_calls"]] == [True]


async def test_it_says_when_the_last_automatic_backup_goes(bot):
    phone = await bot.start(database_url=None)
    assert "3 月 9 日" in (await forget(phone))[0].text
