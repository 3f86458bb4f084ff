from functools import cache

import pytest

from coach.engines.whisper import Decoded
from coach.exercises.mock_sets import mock_sets
from tests.support.media import Models, sound
from tests.support.speaking_reports import report
from tests.support.telegram_rules import Refusal

ANSWERS = [
    "I grew up in a small town which is famous for its tea.",
    "My father like the quiet streets, and so do I.",
    "It has changed a lot because many young people have moved away.",
    "I would go back if I could find a good job there.",
    "There is a library near my home. She have a cafe on the top floor, where I often read.",
    "They want better salaries and a more exciting life.",
    "I think we should protect them, although it is expensive.",
    "Cities will probably be greener than they are today.",
]
QUESTIONS = [question.text for question in mock_sets()["hometown"].questions]
sound = cache(sound)


@pytest.fixture
def models(monkeypatch):
    stand_in = Models()
    monkeypatch.setattr("bot.wiring.build_media", stand_in.media)
    return stand_in


@pytest.fixture
async def phone(bot, models):
    return await bot.start()


@pytest.fixture
def note(api, models):
    def fields(*heard, seconds=(6,)):
        models.to_hear += heard
        return {"voice": api.keep_file(sound(*seconds)) | {"duration": sum(seconds)}}

    return fields


async def answer(phone, note, answers):
    for text in answers:
        shown = await phone.say(**note(text))
        if "tell me a little more" in shown[-1].text:
            shown = await phone.press("跳过")
    return shown


async def sessions(bot):
    return (await bot.export())["sessions"]


def test_there_are_twenty_whole_sets_and_no_question_comes_twice():
    sets = mock_sets().values()
    assert len(sets) >= 20 and {tuple(question.part for question in one.questions) for one in sets} == {
        (1, 1, 1, 1, 2, 3, 3, 3)
    }
    texts = [question.text for one in sets for question in one.questions]
    assert len(set(texts)) == len(texts)


async def test_a_test_corrects_only_at_its_end_and_becomes_a_session(bot, phone, models, note):
    await phone.say("/mock 家乡")
    await answer(phone, note, ANSWERS[:-1])
    assert not any("Correction" in text for text in phone.texts) and await sessions(bot) == []
    *_, corrections, debrief = await answer(phone, note, ANSWERS[-1:])
    assert [text for text, _ in models.said if text in QUESTIONS] == QUESTIONS
    assert "My father likes the quiet streets" in corrections.text and "估计" in debrief.text
    (session,) = await sessions(bot)
    assert {name for name in ("fluency", "lexis", "grammar", "ielts") if session[name]} == {
        "fluency",
        "lexis",
        "grammar",
        "ielts",
    }
    assert [session[name] for name in ("native", "pronunciation", "discourse", "interaction", "listening")] == [
        None
    ] * 5
    assert "like[G1]" in session["transcript"] and "pronunciation=NA" in session["report"]
    assert [(one["key"], one["occurrences"]) for one in (await bot.export())["mistakes"]] == [("third-person-s", 2)]
    assert await bot.events() == [] and bot.replier.requests == []
    assert "口语模考 1 次" in (await phone.one("/summary")).text
    stats = (await phone.say("/stats"))[-1].text
    assert "连续学习 1 天" in stats and "口语模考 1 次" in stats
    assert "1 次" in (await phone.say("/trend"))[-1].text
    await phone.say("/amend 1 grammar 9")
    assert (await sessions(bot))[0]["grammar"] == 9


async def test_a_test_survives_a_restart_and_a_replay(bot, phone, note, api):
    await phone.say("/mock hometown")
    await answer(phone, note, ANSWERS[:3])
    phone = await bot.start()
    await answer(phone, note, ANSWERS[3:-1])
    api.faults["sendMessage"] = [Refusal("Internal Server Error", 500)]
    await answer(phone, note, ANSWERS[-1:])
    (session,) = await sessions(bot)
    assert session["transcript"].count("Me: ") == len(ANSWERS) and "模考讲评" in phone.texts[-1]


async def test_a_debrief_that_could_not_be_sent_is_sent_again(bot, phone, note, api):
    await phone.say("/mock hometown")
    await answer(phone, note, ANSWERS[:-1])
    api.faults["sendMessage"] = [lambda: None, lambda: None, Refusal("Internal Server Error", 500)]
    await answer(phone, note, ANSWERS[-1:])
    assert len(await sessions(bot)) == 1 and "模考讲评" in phone.texts[-1]


async def test_a_stopped_test_stores_nothing(bot, phone, note):
    await phone.say("/mock")
    await answer(phone, note, ANSWERS[:6])
    assert "没有留下记录" in (await phone.one("/stop")).text
    assert set(await bot.everything_stored()) <= {"learners", "inbox"}


async def test_a_test_left_idle_stores_no_session_and_can_be_taken_up(bot, phone, note):
    await phone.say("/mock hometown")
    await answer(phone, note, ANSWERS[:2])
    bot.clock.advance(hours=2)
    assert "Reply to" in (await phone.one(**note("I like tea."))).text and await sessions(bot) == []
    assert QUESTIONS[2] in (await phone.say("/mock"))[-1].text
    bot.clock.advance(days=2)
    assert "1/8" in (await phone.say("/mock"))[-1].text and await sessions(bot) == []


async def test_too_little_speech_gets_no_score(bot, phone, note):
    await phone.say("/mock")
    await answer(phone, note, ["Yes, I do."])
    for _ in range(7):
        await phone.say("跳过")
    assert "没法评分" in phone.texts[-1] and await sessions(bot) == []


async def test_silence_and_typing_leave_the_question_open_and_a_mishearing_can_be_redone(bot, phone, note):
    await phone.say("/mock hometown")
    assert "没有听到" in (await phone.one(**note(seconds=(0, 2)))).text
    assert "语音回答" in (await phone.one("I grew up in Wuhan.")).text
    await phone.say(**note("I blew up in a small town."))
    assert QUESTIONS[0] in (await phone.press("听错了"))[-1].text
    await answer(phone, note, ANSWERS)
    assert "blew" not in (await sessions(bot))[0]["transcript"]


async def test_what_may_be_misheard_is_no_mistake(bot, phone, note):
    answers = list(ANSWERS)
    answers[1] = Decoded(answers[1], -0.2, 0.01, 0.9, (1, 1, 0.3, 1, 1, 1, 1, 1, 1, 1))
    answers[4] = Decoded(answers[4], -0.8, 0.01, 0.9)
    await phone.say("/mock hometown")
    debrief = (await answer(phone, note, answers))[-1]
    assert "2 句没太听清" in debrief.text and (await bot.export())["mistakes"] == []


async def test_a_test_does_not_clear_a_fault_that_it_cannot_hear(bot, phone, note):
    lisp = ("I sink[P1] so.", "P1  sink -> think (th sound)")
    for date in ("2027-02-20", "2027-02-21"):
        await phone.say(report(lisp, date=date))
    await phone.say("/mock hometown")
    await answer(phone, note, ANSWERS)
    streaks = {one["key"]: one["clean_streak"] for one in (await bot.export())["mistakes"]}
    assert streaks["pronunciation-th"] == 0
