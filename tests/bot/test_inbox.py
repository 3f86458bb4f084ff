from bot.engines import missing_models
from coach.operations.housekeeping import tidy
from handlers.kit import notices
from store import inbox
from store.outage import StoreAway
from tests.support.phone import eventually
from tests.support.telegram_rules import Refusal

FAULTY = "He go to work by bus every day."


async def test_an_update_is_committed_before_telegram_is_told(bot, phone, monkeypatch):
    real_add, tries = inbox.add, []

    async def add_once_the_disk_has_room(*arguments):
        tries.append(len(bot.api.unconfirmed))
        if len(tries) < 3:
            raise StoreAway("disk full")
        return await real_add(*arguments)

    monkeypatch.setattr(inbox, "add", add_once_the_disk_has_room)
    monkeypatch.setattr("store.outage.FIRST_PAUSE_S", 0.02)
    assert (await phone.one(FAULTY)).text.startswith("Correction")
    assert tries == [1, 1, 1]


async def test_an_update_sent_again_is_handled_once(bot, database_url):
    phone = await bot.start(database_url=database_url)
    update = phone.post(FAULTY)
    await bot.settle()
    await bot.stop()
    bot.api.resend(update)
    await bot.start()
    await bot.settle()
    assert len(phone.shown) == len(await bot.events()) == 1


async def test_each_learners_messages_keep_their_order(bot, database_url):
    await bot.start(database_url=database_url)
    phones = [bot.phone(user_id) for user_id in range(1, 9)]
    for number in range(2, 7):
        for phone in phones:
            phone.post(f"He have {number} cats.")
    await bot.settle()
    for phone in phones:
        assert [text.split("\n")[0] for text in phone.texts] == [f"Correction: He has {n} cats." for n in range(2, 7)]


async def test_a_failed_send_is_sent_again_and_not_graded_again(bot, phone):
    bot.api.faults["sendMessage"] = [Refusal("Bad Gateway", 502)] * 2 + [Refusal("odd")]
    assert (await phone.one("I have a cat.")).text == "Reply to: I have a cat."
    assert len(await bot.events()) == len(bot.replier.requests) == len((await bot.export())["conversation"]) == 1


async def test_an_update_that_fails_three_times_is_set_aside(bot, phone):
    bot.api.faults["sendMessage"] = [Refusal("odd")] * 3
    answers = await phone.after(lambda: (phone.post(FAULTY), phone.post("/level")))
    assert answers[0].text == notices.SET_ASIDE and "难度" in answers[1].text


async def test_an_update_that_killed_the_process_three_times_is_set_aside(bot):
    bot.models_loaded.clear()
    phone = await bot.start()
    update = phone.post(FAULTY)
    await eventually(lambda: not bot.api.unconfirmed)
    async with bot.database.write() as tx:
        await inbox.count_attempt(tx, f"123456:{update['update_id']}", 3)
    await bot.stop()
    bot.models_loaded.set()
    await bot.start()
    await bot.settle()
    assert phone.texts == [notices.SET_ASIDE]


async def test_messages_during_a_download_are_acknowledged_once_and_checked_afterwards(bot, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.runtime.missing_models", missing_models)
    bot.models_loaded.clear()
    phone = await bot.start(cache_dir=tmp_path / "empty")
    phone.post(FAULTY)
    phone.post("I have a cat.")
    await eventually(lambda: phone.shown and not bot.api.unconfirmed)
    bot.models_loaded.set()
    await bot.settle()
    assert [text[:10] for text in phone.texts] == [notices.WARMING_UP[:10], "Correction", "Reply to: "]


async def test_stopping_in_a_download_costs_no_attempt(bot):
    bot.models_loaded.clear()
    phone = await bot.start()
    phone.post(FAULTY)
    await eventually(lambda: not bot.api.unconfirmed)
    for _ in range(3):
        await bot.start()
    bot.models_loaded.set()
    await bot.settle()
    assert phone.texts[-1].startswith("Correction")


async def test_a_split_paste_is_one_message(bot, phone):
    first = ("I have a small dog. " * 200).strip()
    (question,) = await phone.after(lambda: (phone.post(first), phone.post(FAULTY)))
    (refusal,) = await phone.press("我写的", on=question)
    assert f"有 {len(first.split()) + len(FAULTY.split())} 个词" in refusal.text


async def test_a_handled_update_keeps_only_its_key_and_then_nothing(bot, database_url):
    phone = await bot.start(database_url=database_url)
    await phone.say("/score My secret sentence is here.")
    stored = await bot.everything_stored()
    assert set(stored) == {"learners", "inbox"} and "secret" not in str(stored)
    bot.clock.advance(days=4)
    await tidy(bot.database, bot.clock())
    assert set(await bot.everything_stored()) == {"learners"}


async def test_a_learner_who_blocked_the_bot_holds_nothing_up(bot, phone):
    bot.api.blocked_by.add(phone.id)
    assert await phone.say(FAULTY) == []
    assert bot.api.calls.count("sendMessage") == 1
