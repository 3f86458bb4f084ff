"""No update may end the process or hold up the others."""

import pytest

from coach.turn import offers
from store import inbox
from tests.support.group_chat import US
from tests.support.phone import eventually
from tests.support.speaking_reports import report
from tests.support.telegram_rules import Refusal

FAULTY = "He go to work by bus every day."


def paragraph(*parts):
    return {"type": "paragraph", "text": list(parts)}


async def test_a_pin_of_a_message_that_telegram_cannot_fetch_is_harmless(bot, phone, group):
    pin = {"pinned_message": {"chat": phone.chat, "message_id": 5, "date": 0}}
    assert await phone.say(**pin) == []
    notice = {"message_id": 6, "date": 1, "chat": group.chat, "from": group.teacher.user, **pin}
    assert (await group.member().one(f"{US} {FAULTY}", to=notice)).text.startswith("Correction")
    assert (await phone.one(FAULTY, reply_to_message=notice | {"chat": phone.chat})).text.startswith("Correction")


@pytest.mark.parametrize(
    "odd",
    [
        {"message": {"message_id": 1}},
        {"message": None},
        {"callback_query": {"id": "1"}},
        {"poll_answer": {"poll_id": "1"}},
        {"kind_of_next_year": {"id": 1}},
    ],
    ids=lambda odd: str(odd)[:30],
)
async def test_an_update_that_the_library_cannot_read_is_skipped(bot, phone, odd):
    (answer,) = await phone.after(lambda: (bot.api.push(**odd), phone.post(FAULTY)))
    assert answer.text.startswith("Correction")


async def test_a_stored_update_that_cannot_be_read_does_not_stop_the_start(bot, phone):
    async with bot.database.write() as tx:
        await inbox.add(tx, "123456", "123456:1", '{"update_id": 1, "message": {}}', bot.clock())
    await bot.start()
    assert (await phone.one(FAULTY)).text.startswith("Correction")
    async with bot.database.read() as tx:
        assert await inbox.waiting(tx) == (0, None)


async def test_an_error_before_an_attempt_begins_is_logged_and_the_update_is_kept(bot, phone, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(inbox, "count_attempt", lambda *_: 1 / 0)
        assert await phone.say(FAULTY) == []
    assert [record.exc_info[0] for record in caplog.records if record.exc_info] == [ZeroDivisionError]
    await bot.start()
    await bot.settle()
    assert phone.texts[0].startswith("Correction")


@pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")
async def test_a_429_on_the_menu_does_not_keep_the_bot_from_answering(bot):
    bot.api.faults["setMyCommands"] = [Refusal("Too Many Requests: retry after 490", 429, retry_after=490)]
    async with bot.serving():
        bot.phone().post("/level")
        await eventually(lambda: bot.api.shown, 30)
        assert not bot.api.commands


async def test_the_menu_is_published_once_telegram_takes_it(bot, monkeypatch):
    monkeypatch.setattr("bot.commands.serve._MENU_RETRY_S", 0)
    bot.api.faults["setMyCommands"] = [Refusal("Bad Gateway", 502)]
    async with bot.serving():
        await eventually(lambda: len(bot.api.menus) == 3)


async def test_two_offers_of_one_type_in_a_turn_are_both_kept_and_a_replay_adds_none(bot, phone):
    await phone.say("/level")
    values = [offers.HeldText("one", 1), offers.HeldText("two", 2)]
    first, again = (bot.runtime.coach.result().turn(42, "a key") for _ in range(2))
    ids = [await offers.keep(first, value) for value in values]
    assert [await offers.look(first, each, offers.HeldText) for each in ids] == values
    assert await offers.keep(again, values[1]) == ids[1]


async def test_a_rich_message_is_read_as_its_text(bot, phone, group):
    rich = {"blocks": [paragraph("He ", {"type": "bold", "text": ["go ", {"type": "italic", "text": "to"}]}, " work.")]}
    assert (await phone.one(rich_message=rich)).text.startswith("Correction: He goes to work.")
    mention = {"type": "mention", "text": US, "username": US[1:]}
    asked = await group.member(43).one(rich_message={"blocks": [paragraph("😀 She have a cat. ", mention)]})
    assert "She has a cat." in asked.text
    assert "看不了" in (await phone.one(rich_message={"blocks": [{"type": "divider"}]})).text


async def test_a_speaking_report_pasted_with_its_formatting_is_stored(bot, phone):
    def block(line):
        if line.startswith("- "):
            return {"type": "list", "items": [{"label": "•", "blocks": [paragraph(line[2:])]}]}
        return {"type": "heading", "text": line, "size": 2} if line[:4].isupper() else paragraph(line)

    await phone.say(rich_message={"blocks": [block(line) for line in report().split("\n") if line]})
    (session,) = (await bot.export())["sessions"]
    assert (session["grammar"], session["listening"]) == (4, 8)


async def test_a_poll_that_closed_early_does_not_stop_a_quiz(group):
    member = group.member()
    first = await member.one("/quiz")
    first.poll["is_closed"] = True
    (second,) = await member.press("下一题", first)
    assert second.poll
