"""One learner's first month, on a clock that the test moves."""

from itertools import product

from domain.cards import Item
from domain.levels import Band
from store import learners, mistakes

THIRD_PERSON = "third-person-s"
# Model-written, and put together so that no two messages are alike.
OPENINGS = (
    "Although the proposal seemed ambitious at first",
    "Having weighed the alternatives rather carefully",
    "Since our budget had been drastically reduced",
    "Whereas my colleagues remained deeply sceptical",
    "Despite the considerable uncertainty surrounding the merger",
    "If the negotiations had collapsed as everyone predicted",
    "While the evidence was admittedly inconclusive",
    "Once the initial enthusiasm had faded",
    "Given how rapidly the circumstances were evolving",
    "Because the regulations had become increasingly restrictive",
)
ENDINGS = (
    "we would have been obliged to reconsider assumptions that nobody had questioned.",
    "I was reluctant to undermine a compromise which had taken months to achieve.",
    "they could hardly justify an approach whose drawbacks were so conspicuous.",
    "we were persuaded that a gradual transition would prove more sustainable.",
    "I had to acknowledge how profoundly my priorities had shifted.",
    "the committee might have overlooked implications that were far from trivial.",
    "nobody was prepared to speculate about what the outcome would entail.",
    "I would rather have postponed a commitment that struck me as premature.",
    "we had little choice but to delegate whatever could be handled elsewhere.",
    "they were compelled to scrutinise every expense, however negligible it appeared.",
)


async def pattern(bot):
    async with bot.database.read() as tx:
        return await mistakes.find(tx, 42, THIRD_PERSON)


async def band(bot):
    async with bot.database.read() as tx:
        return (await learners.get(tx, 42)).band


async def pass_the_retest(bot, phone):
    question = (await bot.open_question()).question
    await (phone.press(question.solution) if question.options else phone.say(question.solution))
    return question


async def test_a_month_from_a_mistake_to_mastery(bot, phone):
    def next_day():
        bot.clock.advance(days=1)

    # Days 1 and 2: it appears, and recurs. A correction typed back proves nothing.
    await phone.say("My brother live in Hangzhou.")
    await phone.say("My brother lives in Hangzhou.")
    first = await pattern(bot)
    assert (first.occurrences, first.is_recurring, first.due) == (1, False, bot.clock().date())
    next_day()
    await phone.say("He go to work by bus every day.")
    assert (await pattern(bot)).is_recurring

    # Day 3: the reminder calls, and review lists it and asks something new.
    next_day()
    bot.clock.advance(hours=10, minutes=1)
    await bot.tick()
    assert "项到期" in phone.texts[-1]
    listing, _ = await phone.press("开始复习")
    assert "He go to work by bus every day." in listing.text
    question = await pass_the_retest(bot, phone)
    assert "by bus" not in question.prompt and "Hangzhou" not in question.prompt
    assert ((await pattern(bot)).clean_streak, (await pattern(bot)).box) == (1, 2)
    bot.clock.advance(hours=-10, minutes=-1)

    # Days 4 and 5: chat without the structure is no evidence. Using it rightly resolves it.
    next_day()
    await phone.say("I had noodles for lunch.")
    assert not (await pattern(bot)).is_resolved
    next_day()
    await phone.say("My sister teaches maths at a primary school.")
    assert (await pattern(bot)).is_resolved
    assert "已改掉的（1）" in (await phone.one("/mistakes")).buttons

    # Day 6: it reopens.
    next_day()
    await phone.say("She work in a bank.")
    assert ((await pattern(bot)).is_resolved, (await pattern(bot)).occurrences) == (False, 3)

    # Days 7 to 9: a due word counts when it is the learner's own, and once.
    next_day()
    await bot.give_cards([Item("commute", "通勤"), Item("deadline", "截止日期")])
    await phone.say("My commute take two hours.")
    await phone.say("My commute takes two hours.")
    assert await bot.ratings() == []
    next_day()
    bot.replier.script = ["Is the deadline close for you?"]
    await phone.say("We are very busy this week.")
    await phone.say("Yes, we will miss the deadline again.")
    assert await bot.ratings() == []
    next_day()
    await phone.say("I commuted by train last year.")
    await phone.say("I don't like to commute in winter.")
    assert [(row["format"], row["rating"]) for row in (await bot.export())["reviews"]] == [("chat", 4)]
    assert "commute" in (await phone.one("/summary")).text

    # Days 10 to 30: the level rises a band at a time, and "too hard" holds for twenty messages.
    pairs = sorted(product(range(10), repeat=2), key=lambda pair: (pair[1] - pair[0]) % 10)
    messages = (f"{OPENINGS[first]}, {ENDINGS[second]}" for first, second in pairs)
    bands = [await band(bot)]
    for day in range(10, 31):
        next_day()
        if day == 24:
            await phone.say("太难了")
        for _ in range(4):
            bot.clock.advance(minutes=1)
            await phone.say(next(messages))
        bands.append(await band(bot))
    assert list(dict.fromkeys(bands)) == [Band.A2_B1, Band.B1_B2, Band.B2_C1]
    assert bands[14:19] == [Band.B2_C1, *[Band.B1_B2] * 4] and bands[-1] is Band.B2_C1
    assert "连续学习 30 天" in (await phone.say("/stats"))[-1].text
