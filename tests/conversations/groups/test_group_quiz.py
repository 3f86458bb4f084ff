from coach.patterns import drills
from coach.progress import mistake_bank
from coach.text.language import CHINESE
from domain.cards import Item
from domain.mistakes import Evidence, Origin, Sighting
from store import sightings
from tests.support.group_chat import GroupChat
from tests.support.telegram_rules import Refusal

PATTERN = "third-person-s"


async def give_mistake(bot, member):
    await member.say("/join")
    now = bot.clock()
    seen = Sighting(PATTERN, Evidence.MISTAKE, Origin.CHAT, "s", now, now.date(), "My walrus sing.", "My walrus sings.")
    async with bot.database.write() as tx:
        await mistake_bank.record(tx, member.id, [seen])


async def play(group, size, *votes):
    """`votes` are members and whether they answer rightly. Gives the polls and the result."""
    shown = [await group.teacher.one(f"/quiz {size}")]
    while shown[-1].poll:
        for member, rightly in votes:
            await member.vote(shown[-1], rightly=rightly)
        shown += await group.wait(seconds=33)
    return shown[:-1], shown[-1]


def on_pattern(polls):
    return [poll for poll in polls if any(drill.reason in poll.poll["explanation"] for drill in drills(PATTERN))]


async def test_a_round_of_timed_polls_ends_in_a_result_that_names_no_miss(bot, group, database_url):
    await bot.start(database_url=database_url)
    polls, result = await play(group, 3, (group.member(42, "<Lei>"), True), (group.member(43, "Mei"), False))
    assert [poll.text[:5] for poll in polls] == ["[1/3]", "[2/3]", "[3/3]"]
    assert all((poll.poll["type"], poll.poll["open_period"]) == ("quiz", 30) for poll in polls)
    assert all(CHINESE.search(poll.poll["explanation"]) for poll in polls)
    assert "3 道题，2 人参加" in result.text and "🥇 <Lei>：答对 3 题" in result.text and "Mei" not in result.text
    attempts = [(await bot.export(id))["attempts"] for id in (42, 43)]
    assert [(one["kind"], one["score"], one["max"]) for (one,) in attempts] == [("group", 3, 3), ("group", 0, 3)]
    assert (await group.member().press("再来一轮", result))[0].text.startswith("[1/5]")


async def test_a_question_waits_out_its_time_and_a_second_round_waits_for_the_first(group):
    await group.member().say("/quiz")
    assert "还没结束" in (await group.member(43).one("/quiz")).text
    assert await group.wait(seconds=20) == []
    assert len(await group.wait(seconds=7)) == 1
    assert "题数要在" in (await group.member().one("/quiz 99")).text


async def test_a_round_that_nobody_answers_ends_early(group):
    polls, result = await play(group, 10)
    assert len(polls) == 2 and "还没有人作答" in result.text


async def test_only_the_starter_or_an_admin_skips_or_stops(bot, group):
    lei, mei = group.member(), group.member(43)
    first = await lei.one("/quiz")
    await mei.vote(first)
    assert await mei.press("下一题", first) == [] and "只有发起" in bot.api.toasts[-1]
    assert "只有发起" in (await mei.one("/stop")).text
    (second,) = await group.after(lambda: [lei.tap("下一题", first) for _ in range(2)])
    assert first.poll["is_closed"] and second.text.startswith("[2/5]")
    assert "小测结束" in (await group.teacher.one("/stop")).text and second.poll["is_closed"]
    assert await group.wait(minutes=1) == []


async def test_a_round_survives_a_restart(bot, group):
    lei = group.member()
    first = await lei.one("/quiz 2")
    await bot.start()
    await lei.vote(first)
    (second,) = await group.wait(seconds=40)
    await lei.vote(second)
    await bot.start()
    assert "Lei：答对 2 题" in (await group.wait(seconds=40))[0].text


async def test_after_hours_of_downtime_a_round_gives_its_result_and_no_more_questions(group):
    await group.member().vote(await group.member().one("/quiz"))
    assert ["小测结束" in message.text for message in await group.wait(hours=3)] == [True]


async def test_an_answer_reviews_the_members_own_card_once(bot, group):
    await bot.give_cards([Item("commute", "通勤")])
    await group.teacher.say("/add commute")
    poll = await group.member().one("/quiz 1")
    for member in (group.member(), group.member(), group.member(43)):
        await member.vote(poll, rightly=False)
    assert await bot.ratings() == [1]
    assert (await bot.export(43))["reviews"] == []


async def test_a_pattern_that_members_share_is_asked_in_a_fresh_sentence_and_recorded(bot, group):
    lei, mei = group.member(42, "Xuanyi"), group.member(43, "Zhiruo")  # names that no sentence of the bank has
    await give_mistake(bot, lei)
    assert on_pattern((await play(group, 3, (lei, True)))[0]) == []
    await give_mistake(bot, mei)
    polls, _ = await play(group, 3, (lei, True), (mei, False))
    (asked,) = on_pattern(polls)
    assert not any(private in poll.text for poll in polls for private in ("walrus", "Xuanyi", "Zhiruo"))
    async with bot.database.read() as tx:
        passed, missed = [(await sightings.everything(tx, id))[-1] for id in (42, 43)]
    assert (passed.evidence, missed.evidence, missed.origin) == (Evidence.PASSED, Evidence.MISTAKE, Origin.GROUP)
    assert missed.right in [drill.right for drill in drills(PATTERN)] and missed.wrong != missed.right
    (again,) = on_pattern((await play(group, 3, (lei, True)))[0])
    assert (
        again.poll["explanation"] != asked.poll["explanation"]
        or again.poll["question"][5:] != asked.poll["question"][5:]
    )


async def test_the_leaderboard_is_weekly_and_counts_this_groups_polls_only(bot, group, phone):
    lei, mei, bo = group.member(), group.member(43, "Mei"), group.member(44, "Bo")
    other = GroupChat(bot, -1002)
    await play(other, 1, (other.member(), True))
    assert "还空着" in (await lei.one("/leaderboard")).text
    await play(group, 2, (lei, True), (mei, True), (bo, False))
    bot.clock.advance(days=6)
    board = (await lei.one("/leaderboard")).text
    assert "3 月 1 日起，3 人参加" in board and "🥇 Lei、Mei：答对 2 题" in board and "Bo" not in board
    bot.clock.advance(days=1)
    assert "还空着" in (await lei.one("/leaderboard")).text


async def test_a_poll_that_could_not_be_sent_is_tried_again(bot, group):
    bot.api.faults["sendPoll"] = [Refusal("Bad Gateway", 502)]
    assert await group.member().say("/quiz") == []
    assert [poll.text[:5] for poll in await group.wait(seconds=31)] == ["[1/5]"]


async def test_a_group_that_forbids_polls_is_told_what_to_allow(bot, group):
    bot.api.faults["sendPoll"] = [Refusal("not enough rights to send polls to the chat")]
    assert "允许我发投票" in (await group.member().one("/quiz")).text
    assert (await group.member().one("/quiz")).poll
