import pytest

from coach.speaking.amending import parse_request
from coach.speaking.history import all_sessions
from domain.findings import Strictness
from store import mistakes, sightings
from tests.support.phone import eventually
from tests.support.speaking_reports import FLAWLESS, LEND, LEND_AGAIN, PAST, PAST_AGAIN, UMS, report

REPORT = report()
TRANSCRIPT, SCORES = REPORT[: REPORT.index("SESSION REPORT")], REPORT[REPORT.index("SESSION REPORT") :]
HEAD, DATA = REPORT.rsplit("\n", 1)


async def record(bot):
    """All that a report adds to."""
    async with bot.database.read() as tx:
        return await all_sessions(tx, 42), await sightings.everything(tx, 42), await mistakes.everything(tx, 42)


async def sessions(bot):
    return (await record(bot))[0]


async def bank(bot):
    return {row.pattern: row for row in (await record(bot))[2]}


async def test_speak_gives_the_prompt_and_the_focus_each_in_a_block_to_copy(phone):
    prompt, focus = await phone.say("口语练习")
    assert "再切到语音" in prompt.text and "整份报告" in prompt.text and "Today is 2027-03-01" in prompt.text
    assert "first session" in focus.text
    assert prompt.html.count("<pre>") == focus.html.count("<pre>") == 1
    await phone.say(REPORT)
    await phone.say(report(PAST_AGAIN, LEND_AGAIN, date="2027-02-21"))
    _, focus = await phone.press("下次的提示词")
    for wanted in ("move → moved", '"lent"', "Ease grammar (last score 4/10)", "Push listening (last score 8/10)"):
        assert wanted in focus.text


async def test_style_topics_and_language_are_kept(bot, phone):
    await phone.say("/speak")
    await phone.press("风格和话题")
    await phone.press("考官")
    await phone.press("英文诊断")
    await phone.press("改话题")
    assert "最多" in (await phone.one("长" * 201)).text
    assert "面试 & <b>AI</b>" in (await phone.one("面试 & <b>AI</b>")).text
    await bot.start()
    prompt, _ = await phone.say("/speak")
    assert "IELTS examiner" in prompt.text and "Topics I want: 面试 & <b>AI</b>." in prompt.text
    answers = [await phone.one(REPORT), (await phone.say("/trend"))[1]]
    assert "The one thing to fix" in answers[0].text and "Work on next" in answers[1].text
    assert not any("\u3400" <= letter <= "\u9fff" for answer in answers for letter in answer.text)


async def test_the_reply_compares_with_last_time(bot, database_url):
    phone = await bot.start(database_url=database_url)
    first = await phone.one(report(PAST, UMS, focus="none given."))
    assert "第 1 次" in first.text and "起点" in first.text and "没有用上" not in first.text
    second = await phone.one(report(PAST_AGAIN, native="50/100", grammar=5, fluency=4, focus="none given."))
    for wanted in (
        "47 → 50",
        "语法 4 → 5",
        "比上次低：流利度 5 → 4",
        "2 次练习里都有",
        "先改这一个",
        "听力 8/10",
        "没有用上",
    ):
        assert wanted in second.text
    assert "已经改掉：um" in (await phone.one(report(FLAWLESS))).text
    fourth = await phone.one(report(UMS, date="2027-02-23"))
    assert "又出现了" in fourth.text and "看趋势" not in fourth.buttons
    assert "看趋势" in (await phone.one(report(LEND, date="2027-02-24"))).buttons
    assert await bot.events() == [] and bot.replier.requests == []


async def test_a_spoken_mistake_is_in_the_bank_under_its_typed_key_and_is_due(bot, phone, checker):
    await phone.say(report(PAST, date="2027-03-01"))
    (typed,) = checker.check("Last night my aunt tell us a story.", Strictness.EXAM).findings
    _, (seen,), (row,) = await record(bot)
    assert (row.pattern, str(row.due), seen.reason) == (typed.pattern, "2027-03-01", typed.reason)
    assert (seen.wrong, seen.right) == ("Last night my aunt tell us a story.", "Last night my aunt told us a story.")
    assert "reminders" in await bot.everything_stored()


async def test_a_faulty_report_adds_nothing_and_the_fault_is_named(bot, phone):
    prompt, _ = await phone.say("/speak")
    faulty = {report(lexis=None): "lexis", report(grammar=14): "grammar=14", report(v=3): "v=3", HEAD: "DATA BLOCK"}
    for text, named in (faulty | {prompt.text: "模板"}).items():
        assert named in (await phone.one(text)).text
        assert await record(bot) == ([], [], []) and await bot.events() == []


async def test_a_faulty_value_is_mended_by_sending_it_alone_or_by_an_edit(bot, phone):
    await phone.say(report(grammar=14))
    assert "第 1 次" in (await phone.one("grammar=4")).text
    await phone.say(report(UMS, lexis=None))
    assert "第 2 次" in (await phone.edit(report(UMS)))[0].text
    assert [(one.scores["grammar"], len(one.slips)) for one in await sessions(bot)] == [(4, 2), (4, 3)]


async def test_the_same_report_twice_is_one_session_even_after_an_amendment(bot, phone):
    await phone.say(REPORT)
    await phone.say("/amend 1 grammar 6")
    await phone.say("/amend 1 transcript aunt -> uncle")
    before = await record(bot)
    for again in (REPORT, f"Here you go!\n```\n{REPORT}\n```".replace("\n", "\r\n"), DATA):
        assert "已经记过了" in (await phone.one(again)).text
    assert await record(bot) == before
    assert "第 2 次" in (await phone.one(report(UMS))).text  # the same day and scores, and another talk


@pytest.mark.parametrize("parts", [(TRANSCRIPT, SCORES), (SCORES, TRANSCRIPT), (HEAD, DATA), (DATA, REPORT)])
async def test_parts_make_one_session_across_a_restart_and_other_chat(bot, phone, parts):
    await phone.say(parts[0])
    await bot.start()
    assert (await phone.one("I like green tea.")).text == "Reply to: I like green tea."
    assert "第 1 次" in (await phone.one(parts[1])).text
    (session,) = await sessions(bot)
    assert "aunt" in session.transcript and session.did_well and len(await bank(bot)) == 2


async def test_a_report_that_telegram_cuts_in_the_middle_of_the_transcript(bot, phone):
    turns = [(f"On day {n} we walk[G{n}] to the old town and back.", f"G{n}  walk -> walked") for n in range(1, 100)]
    text = report(*turns)
    await phone.after(lambda: [phone.post(text[start : start + 4096]) for start in range(0, len(text), 4096)])
    await eventually(lambda: phone.texts)
    (session,) = await sessions(bot)
    assert len(session.slips) == 99 and (await bank(bot))["past-tense"].occurrences == 99


async def test_a_held_part_lapses_or_is_discarded(bot, phone):
    await phone.say(TRANSCRIPT)
    bot.clock.advance(hours=3)
    await phone.say(DATA)
    assert (await sessions(bot))[0].transcript == ""
    bot.clock.advance(hours=1)
    await phone.say(TRANSCRIPT)
    await phone.press("不要这份了")
    assert "speaking_drafts" not in await bot.everything_stored()


async def test_scores_in_the_prose_are_offered_for_confirmation(bot, phone):
    offer = await phone.one(HEAD)
    assert "语法 4" in offer.text and await sessions(bot) == []
    await phone.press("就按这些分数记录")
    assert "已经记过了" in (await phone.one(REPORT)).text
    assert len(await sessions(bot)) == 1


async def test_chat_that_looks_a_little_like_a_report_is_chat(phone):
    assert (await phone.one("Did well: my sister, not me.")).text.startswith(("Reply to", "Correction"))


async def test_expressions_become_cards(bot, phone):
    await phone.say(REPORT)
    await phone.press("把表达存成卡片")
    assert {"run out of", "by the way"} <= set(await bot.cards())


@pytest.mark.parametrize(
    ("request_", "said", "check"),
    [
        ("session 2's grammar should be 5", "语法：4 → 5", lambda s, bank: "accuracy & range: 5" in s[1].report),
        ("/amend 2 听力 NA", "听力：8 → NA", lambda s, bank: s[1].scores["listening"] is None),
        ("/amend 2 date 2027/2/25", "2027-02-25", lambda s, bank: bank["past-tense"].last_seen.day == 25),
        ("/amend 2 G1 删除", "只出现过一次", lambda s, bank: not bank["past-tense"].is_recurring),
        ("/amend 2 g1 move -> moves", "move -> moves", lambda s, bank: "third-person-s" in bank),
        ("/amend 3 G1 enjoy -> enjoyed", "3 次练习里有", lambda s, bank: not bank["past-tense"].is_resolved),
        ("/amend 2 transcript Chengdu -> Xi'an", "转写已更新", lambda s, bank: "Xi'an" in s[1].report),
        ("/amend 2 transcript We moved.", "G1", lambda s, bank: bank["past-tense"].sessions == 1),
        ("/amend 1 delete", "已删除", lambda s, bank: [one.number for one in s] == [1, 2, 3] and len(bank) == 1),
    ],
)
async def test_an_amendment_recomputes_what_follows_and_undo_restores_it_exactly(bot, phone, request_, said, check):
    for day, faults in enumerate([(PAST, LEND), (PAST_AGAIN,), (FLAWLESS,), (FLAWLESS,)], start=1):
        await phone.say(report(*faults, date=f"2027-02-0{day}"))
    before = await record(bot)
    assert (await bank(bot))["past-tense"].is_resolved
    bot.clock.advance(days=1)
    answer = await phone.one(request_)
    assert said in answer.text and check(await sessions(bot), await bank(bot))
    assert "已撤销" in (await phone.press("撤销"))[0].text
    assert await record(bot) == before


async def test_amendments_are_undone_from_the_last(bot, database_url):
    phone = await bot.start(database_url=database_url)
    await phone.say(REPORT)
    before = await record(bot)
    first = await phone.one("/amend 1 grammar 8")
    assert "Push grammar" in (await phone.say("/speak"))[1].text
    await phone.say("/amend 1 V1 delete")
    assert "最近的一次" in (await phone.press("撤销", on=first))[0].text
    await phone.say("/amend undo")
    await phone.say("/amend 撤销")
    assert await record(bot) == before
    assert "没有可以撤销" in (await phone.one("/amend undo")).text
    await phone.say("/amend 1 lexis 9")
    assert await phone.press("撤销", on=first) == [] and (await sessions(bot))[0].scores["lexis"] == 9


async def test_a_bad_amendment_changes_nothing(bot, phone):
    assert "还没有口语记录" in (await phone.one("/amend")).text
    await phone.say(REPORT)
    before = await record(bot)
    for argument, named in {
        "1 grammar 11": "1–10",
        "7 grammar 5": "没有第 7 次",
        "0 delete": "没有第 0 次",
        "1 date soon": "日期",
        "1 charm 5": "没看懂",
        "1 G9 删除": "没有 G9",
        "1 delete G1": "G1 删除",
        "1 transcript zebra -> horse": "找不到",
        "1 grammar 4": "本来就是",
    }.items():
        assert named in (await phone.one(f"/amend {argument}")).text
    assert await record(bot) == before and "speaking_amendments" not in await bot.everything_stored()


async def test_amending_by_buttons(bot, phone):
    await phone.say(REPORT)
    await phone.say("/amend")
    await phone.press("第 1 次")
    await phone.press("语法")
    await phone.press("7")
    await phone.press("转写")
    await phone.say("Me: My aunt tell[G1] us a joke.")
    (session,) = await sessions(bot)
    assert (session.scores["grammar"], session.transcript) == (7, "Me: My aunt tell[G1] us a joke.")
    assert [slip.label for slip in session.slips] == ["G1"]


async def test_trend(phone):
    assert "还没有口语记录" in (await phone.one("/trend")).text
    for day, fluency in enumerate((4, "NA", 6), start=1):
        await phone.say(report(PAST, date=f"2027-02-0{day}", fluency=fluency, native=f"{40 + day}/100"))
        picture, words = await phone.say("看趋势")
        assert picture.file[2].startswith(b"\x89PNG") and ("次数还少" in words.text) == (day < 3)
    for wanted in ("41 → 43", "在上升：流利度 4 → 6", "卡住了：词汇 6、语法 4", "下一步练：语法", "tell → told"):
        assert wanted in words.text
    assert "发音" not in words.text


async def test_a_replayed_paste_or_amendment_is_answered_again_and_done_once(bot, phone):
    await phone.say("/start")
    coach = await bot.runtime.coach
    key = (await bot.everything_stored())["inbox"][0].key
    turn = coach.turn(42, key)
    assert (await coach.speaking.paste(turn, REPORT)).added == (await coach.speaking.paste(turn, REPORT)).added == (1,)
    await phone.say(report(UMS, date="2027-02-21"))
    removals = [await coach.speaking.amend(turn, parse_request("1 delete")) for _ in range(2)]
    assert removals[0] == removals[1] and len(await sessions(bot)) == 1
