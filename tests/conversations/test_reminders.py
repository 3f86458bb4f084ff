from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.throttle import _MOST_TRIES
from domain.cards import Item
from tests.support.bot_api import BOT
from tests.support.telegram_rules import Refusal


@pytest.fixture
async def phone(bot):
    phone = await bot.start()
    await bot.give_cards([Item("brisk", "轻快的"), Item("calm", "平静的")])
    return phone


async def run(bot, phone, *, zone="Asia/Shanghai", every_minutes=30, **span):
    """Tick through a span of time, and give the local times at which reminders came."""
    sent, end = [], bot.clock() + timedelta(**span)
    while bot.clock() < end:
        bot.clock.advance(minutes=every_minutes)
        before = len(phone.shown)
        await bot.tick()
        sent += [f"{bot.clock().astimezone(ZoneInfo(zone)):%m-%d %H:%M}"] * (len(phone.shown) - before)
    return sent


async def test_one_a_day_across_a_restart_with_the_count_and_a_button(bot, database_url):
    phone = await bot.start(database_url=database_url)
    await bot.give_cards([Item("brisk", "轻快的"), Item("calm", "平静的")])
    assert await run(bot, phone, hours=10) == ["03-01 20:00"]
    await bot.start()
    await bot.tick()
    assert await run(bot, phone, days=2) == ["03-02 20:00", "03-03 20:00"]
    assert len(phone.shown) == 3 and "2 项到期" in phone.texts[-1]
    assert (await phone.press("开始复习"))[0].text.startswith("1/2")


async def test_none_when_nothing_is_due(bot):
    phone = await bot.start()
    await bot.give_cards([Item("brisk", "轻快的")], due_in_days=2)
    assert await run(bot, phone, days=3) == ["03-03 20:00"]


async def test_after_downtime_it_comes_late_the_same_day_and_not_the_next(bot, phone):
    bot.clock.advance(days=3, hours=12)
    assert await run(bot, phone, hours=3) == ["03-04 22:30"]
    bot.clock.advance(days=1, hours=6)
    assert await run(bot, phone, hours=20) == ["03-06 20:00"]


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        (datetime(2027, 3, 26, 12, tzinfo=UTC), ["03-27 02:30", "03-28 03:30", "03-29 02:30"]),
        (datetime(2027, 10, 29, 12, tzinfo=UTC), ["10-30 02:30", "10-31 02:30", "11-01 02:30"]),
    ],
    ids=["spring", "autumn"],
)
async def test_one_a_day_across_a_clock_change(bot, phone, start, expected):
    bot.clock.now = start
    await phone.say("/timezone 慕尼黑")
    await phone.say("/remind 2:30")
    assert await run(bot, phone, zone="Europe/Berlin", days=3) == expected


async def test_one_a_day_across_a_move_west_and_back(bot, phone):
    assert await run(bot, phone, hours=11) == ["03-01 20:00"]
    await phone.say("/timezone Los Angeles")
    assert await run(bot, phone, zone="America/Los_Angeles", hours=40) == ["03-02 20:00"]
    await phone.say("/timezone 深圳")
    assert await run(bot, phone, hours=40) == ["03-04 20:00"]


async def test_a_later_time_chosen_after_todays_reminder_starts_tomorrow(bot, phone):
    await run(bot, phone, hours=10)
    await phone.press("改提醒时间")
    await phone.press("22:00")
    assert await run(bot, phone, hours=30) == ["03-02 22:00"]


async def test_off_is_off_and_bad_input_changes_nothing(bot, phone):
    assert "没有改" in (await phone.one("/remind 25:00")).text
    assert "没有改" in (await phone.one("/timezone <Atlantis>")).text
    assert await run(bot, phone, days=1) == ["03-01 20:00"]
    await phone.say("/remind off")
    assert await run(bot, phone, days=2) == []


async def test_ignored_for_a_week_they_thin_out_until_the_learner_is_back(bot, phone):
    sent = await run(bot, phone, every_minutes=120, days=25)
    assert [int(moment[3:5]) for moment in sent] == [1, 2, 3, 4, 5, 6, 7, 10, 13, 16, 23]
    await phone.say("I have a cat.")
    assert len(await run(bot, phone, days=2)) == 2


async def test_they_stop_when_the_bot_is_blocked_and_resume_when_the_learner_writes(bot, phone):
    bot.api.blocked_by.add(phone.id)
    await run(bot, phone, days=3)
    assert bot.api.calls.count("sendMessage") == 1
    bot.api.blocked_by.clear()
    await phone.say("/start")
    assert await run(bot, phone, days=1) == ["03-04 20:00"]
    statuses = {"old_chat_member": {"status": "member"}, "new_chat_member": {"status": "kicked", "until_date": 0}}
    change = {name: status | {"user": BOT} for name, status in statuses.items()}
    await phone.after(lambda: bot.api.push(my_chat_member=change | {"chat": phone.chat, "from": phone.user, "date": 1}))
    assert await run(bot, phone, days=2) == []


async def test_a_send_that_may_have_arrived_is_not_repeated_and_one_that_did_not_is(bot, phone):
    bot.api.faults["sendMessage"] = [Refusal("Gateway Timeout", 504)]
    assert await run(bot, phone, days=1) == []
    bot.api.faults["sendMessage"] = [Refusal("Too Many Requests: retry after 1", 429, retry_after=1)] * _MOST_TRIES
    assert await run(bot, phone, days=1) == ["03-02 20:30"]
