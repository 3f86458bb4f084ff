"""A correction is right English, or says that it is not."""

import asyncio
import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from sqlalchemy import update

from coach.patterns.own_words import wordings
from coach.practice.reasons import MAY_BE_INCOMPLETE
from domain.findings import Strictness
from domain.mistakes import Evidence, Origin, Sighting
from store.tables import metadata
from tests.support.doubting import doubting_checker
from tests.support.group_chat import GroupChat
from tests.support.phone import eventually

TYPED = "She like it, so her phone was no power."
HALF = "She likes it, so her phone was no power."
WHOLE = "She likes it, so her phone had no power."


@pytest.fixture
def checker(nlp):
    return doubting_checker(nlp, {"was no power": 0.8, "the purple of sleeps": 0.9})


async def test_the_local_model_finishes_a_correction(bot, phone):
    bot.model.script["rewrite"] = [f" {WHOLE}\n\nOriginal: more"]
    block = await phone.one(TYPED)
    assert block.text.startswith(f"Correction: {WHOLE}\nReason: ") and MAY_BE_INCOMPLETE not in block.text
    assert "had" in block.text.partition("Reason")[2]
    assert [event["complete"] for event in await bot.events()] == [True]
    assert f"✓ {WHOLE}" in (await phone.one("/mistakes")).text
    assert (await phone.one(WHOLE)).text == f"Reply to: {WHOLE}"


async def test_no_model_is_asked_where_no_doubt_is_left(bot, phone):
    await phone.say("She like tea.")
    await phone.say("I adopted a small dog last week.")
    assert bot.model.prompts("rewrite") == []


async def test_an_incomplete_correction_says_so_gets_no_tick_and_still_lets_the_chat_go_on(bot, phone):
    block = await phone.one(TYPED)
    assert block.text.startswith(f"Correction: {HALF}\n") and block.text.endswith(MAY_BE_INCOMPLETE)
    for command in ("/mistakes", "/summary"):
        shown = (await phone.one(command)).text
        assert f"✗ {TYPED}" in shown and f"→ {HALF}" in shown and "✓" not in shown
    assert (await phone.one(HALF)).text == f"Reply to: {HALF}"
    first, sent_back = await bot.events()
    assert (first["complete"], sent_back["complete"]) == (False, False) and sent_back["scores"]["total"] < 80


async def test_a_doubted_message_passes_scores_lower_and_shows_no_right_use(bot, phone):
    await phone.say("She like tea.")
    bot.clock.advance(days=1)
    assert (await phone.one(HALF)).text == f"Reply to: {HALF}"
    export = await bot.export()
    assert export["events"][-1]["scores"]["total"] < 80 and "power" not in export["events"][-1]["lemmas"]
    assert '"clean"' not in json.dumps(export)
    await phone.say("My brother likes green tea.")
    assert '"clean"' in json.dumps(await bot.export())


async def test_nonsense_scores_low_and_is_not_called_faultless(phone):
    report = (await phone.one("/score Banana the purple of sleeps quickly table.")).text
    assert int(report.partition("总分 ")[2].split()[0]) < 50 and "没有发现问题" not in report


async def test_a_slow_rewrite_holds_up_no_other_learner_and_gives_way(bot, phone, monkeypatch):
    monkeypatch.setattr("coach.assessment.mender.LIMIT_S", 3.0)
    bot.model.script["rewrite"], bot.model.pause_s = [WHOLE], 60
    phone.post(TYPED)
    await eventually(lambda: bot.model.prompts("rewrite"))
    other = bot.phone(43, "han_meimei")
    other.post("She like tea.")
    await eventually(lambda: other.texts)
    assert not phone.texts
    await eventually(lambda: phone.texts)
    assert phone.texts[0].endswith(MAY_BE_INCOMPLETE)


async def test_an_endpoint_that_only_chats_leaves_the_correction_incomplete(bot, endpoint):
    phone = await bot.start(endpoint, llm_uses="chat")
    bot.model.script["rewrite"] = [WHOLE]
    assert (await phone.one(TYPED)).text.endswith(MAY_BE_INCOMPLETE)
    assert bot.model.prompts("rewrite") == [] and not endpoint.requests


async def test_a_group_is_told_too(bot, phone):
    group = GroupChat(bot)
    (greeting,) = await group.add_bot()
    for sender in (group.member(), group.anonymous_admin()):
        assert (await sender.one(TYPED, to=greeting)).text.endswith(MAY_BE_INCOMPLETE)


async def test_corrections_that_were_never_judged_are_judged_before_they_are_shown(bot, phone):
    await phone.say(TYPED)
    await phone.say("I have two brother.")
    async with bot.database.write() as tx:
        for table in ("events", "sightings"):
            await tx.execute(update(metadata.tables[table]).values(complete=None))
    shown = (await phone.one("/mistakes")).text
    assert "✓ I have two brothers." in shown and f"→ {HALF}" in shown


@pytest.mark.parametrize("has_key", [True, False])
async def test_an_import_does_not_make_a_correction_complete(bot, phone, has_key):
    await phone.say(TYPED)
    content = json.dumps(await bot.export())
    content = content if has_key else content.replace('"complete"', '"unknown"')
    other = bot.phone(43, "han_meimei")
    await other.send_file(content.encode(), "peilian.json")
    await other.press("导入")
    assert f"→ {HALF}" in (await other.one("/mistakes")).text


async def test_an_essay_is_mended_within_one_limit_the_most_doubted_sentence_first(bot, phone):
    await phone.say("Hello there.")
    coach = await bot.runtime.coach
    sentences = [TYPED, "It is cold.", "She like the purple of sleeps."]

    async def assessed(limit_s):
        readings = await coach.gate.assess_sentences(coach.turn(42, "essay"), sentences, Strictness.EXAM, limit_s)
        return [reading.verdict.complete for reading in readings]

    bot.model.script["rewrite"] = ["She likes the purple sleeves.", WHOLE]
    assert await assessed(0) == [False, True, False]
    assert await asyncio.wait_for(assessed(60), 30) == [True, True, True]


async def test_the_endpoint_rewrites_when_it_does_the_checks(bot, endpoint):
    endpoint.chat = lambda request: f"Corrected: {WHOLE}"
    phone = await bot.start(endpoint)
    assert (await phone.one(TYPED)).text.startswith(f"Correction: {WHOLE}\n")
    assert bot.model.prompts("rewrite") == []


async def test_an_incomplete_correction_is_not_offered_as_a_card(phone):
    assert list((await phone.one(f"/add {TYPED}")).buttons) == ["存原句"]


@pytest.mark.parametrize("complete", [True, False, None])
def test_only_a_complete_correction_gives_words_to_drill(complete):
    now = datetime.now(UTC)
    example = Sighting(
        "verb-choice", Evidence.MISTAKE, Origin.CHAT, "", now, now.date(), "I join exams.", "I take exams."
    )
    assert bool(wordings("verb-choice", [replace(example, complete=complete)])) == bool(complete)
