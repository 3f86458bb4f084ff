import asyncio
import io
import wave
from dataclasses import replace
from functools import cache

import pytest

from bot import media as wiring_of_media
from coach.engines.whisper import Decoded
from coach.media import hearing
from coach.media.pace import speaking_pace
from coach.media.station import MOST_WAITING_FROM_ONE
from domain.cards import Item
from domain.errors import SetupError
from domain.questions import Format, Question
from store import rounds
from tests.support.media import Models, sound
from tests.support.phone import eventually
from tests.support.telegram_rules import Refusal

FORWARDED = {"type": "hidden_user", "date": 1, "sender_user_name": "Tom"}
COMMUTE = Item("commute", "通勤", part_of_speech="n", example="My commute takes an hour.")
RELUCTANT = Item("reluctant", "不情愿的", part_of_speech="adj", example="She was reluctant to leave.")
sound = cache(sound)


@pytest.fixture
def models(monkeypatch):
    stand_in = Models()
    monkeypatch.setattr("bot.wiring.build_media", stand_in.media)
    yield stand_in
    stand_in.may_work.set()


@pytest.fixture
async def phone(bot, models):
    return await bot.start()


@pytest.fixture
def note(api, models):
    def fields(*heard, content=None, duration=2):
        models.to_hear += heard
        return {"voice": api.keep_file(sound(2) if content is None else content) | {"duration": duration}}

    return fields


async def pace(bot):
    return await speaking_pace((await bot.runtime.coach).turn(42, "test"))


async def ask(bot, phone, kind):
    """Opens a round whose question is about "commute"."""
    await bot.give_cards([COMMUTE], due_in_days=-1)
    await bot.give_cards([RELUCTANT])
    await phone.say("/review")
    async with bot.database.write() as tx:
        round_ = await rounds.find_open(tx, 42)
        question = Question(kind, "task", "prompt", "commute" if kind is Format.TO_ENGLISH else "通勤")
        question = replace(question, accepted=(question.solution,))
        await rounds.save_open(tx, 42, replace(round_, current=replace(round_.current, question=question)))


async def test_a_correction_comes_in_one_message_with_its_transcript(bot, phone, note):
    block = await phone.one(**note("He like tea."))
    assert block.text.startswith("🎤 He like tea.\n\nCorrection: He likes tea.")
    assert {"继续聊", "听错了"} <= set(block.buttons) and bot.replier.requests == []


async def test_the_transcribers_spelling_and_punctuation_are_not_the_learners(phone, note):
    text = "I recieve many letters,and i read them."
    assert (await phone.one(**note(text))).text == f"🎤 {text}\n\nReply to: {text}"
    assert (await phone.one(text)).text.startswith("Correction")


@pytest.mark.parametrize("said", ["He like green tea.", "He likes green tea."])
async def test_misheard_words_leave_every_record(bot, phone, note, said):
    answer = await phone.one(**note(said))
    assert len(await bot.events()) == 1 and await pace(bot)
    await phone.press("听错了")
    assert "已撤回" in answer.text and not answer.buttons
    stored = await bot.everything_stored()
    assert not {"events", "exchanges", "sightings", "mistakes", "voice_notes"} & set(stored)


async def test_pace_and_pauses_come_from_the_sound(bot, phone, note):
    await phone.say(**note("I went to the park with my sister.", content=sound(0, 1, 1, 0.3, 1, 0.7, 1, 2)))
    found = await pace(bot)
    assert found.words_per_minute == pytest.approx(120, abs=4) and found.pauses_per_minute == pytest.approx(15, abs=1)


async def test_a_replay_neither_transcribes_nor_grades_again(bot, phone, note, api):
    api.faults["sendMessage"] = [Refusal("Internal Server Error", 500)]
    assert (await phone.one(**note("He like green tea."))).text.startswith("🎤 He like green tea.\n\nCorrection")
    stored = await bot.everything_stored()
    assert len(stored["events"]) == len(stored["voice_notes"]) == 1


@pytest.mark.parametrize(
    ("heard", "fields", "answer"),
    [
        ((), {"content": sound(0, 3)}, "没有听到"),
        ((Decoded("Thank you.", -0.7, 0.7, 0.5),), {}, "没有听到"),
        ((Decoded("...", -0.2, 0.1, 0.5),), {}, "没有听到"),
        ((Decoded("The weather is good today.", -0.3, 0.1, 0.001),), {}, "不是英语"),
        ((), {"duration": 301}, "5 分钟"),
        ((), {"content": b"OggS" + bytes(500)}, "打不开"),
        ((), {"content": b""}, "打不开"),
    ],
    ids=["silence", "noise", "no words", "Chinese", "too long", "broken", "empty"],
)
async def test_what_cannot_be_heard_is_said_and_stores_nothing(bot, phone, note, heard, fields, answer):
    assert answer in (await phone.one(**note(*heard, **fields))).text
    assert set(await bot.everything_stored()) <= {"learners", "inbox"}


async def test_a_note_that_lies_about_its_length_is_refused_before_any_download(phone, note, models):
    models.megabytes, content = 970, io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(302 * 8000))
    assert "5 分钟" in (await phone.one(**note(content=content.getvalue()))).text


async def test_a_long_note_is_practice_and_its_transcript_is_folded(bot, phone, note):
    part = " ".join(["We walked along the river and talked about our plans."] * 6)
    answer = await phone.one(**note(part, part, content=sound(20, 1, 20), duration=41))
    assert answer.html.startswith("<blockquote expandable>🎤") and len(await bot.events()) == 1


def doubting(text, *unsure, log_probability=-0.2):
    return Decoded(text, log_probability, 0.01, 0.9, tuple(0.3 if word in unsure else 0.95 for word in text.split()))


async def test_an_unsure_word_is_never_a_mistake_and_a_clear_fault_beside_it_is(bot, phone, note):
    said = "He like green tea very much. She have two brothers."
    block = await phone.one(**note(doubting(said, "have")))
    assert "Correction: He likes green tea very much. She have two brothers." in block.text
    assert [one["occurrences"] for one in (await bot.export())["mistakes"]] == [1]


async def test_an_unsure_transcript_counts_only_once_it_is_confirmed(bot, phone, note):
    asked = await phone.one(**note(doubting("He like green tea.", log_probability=-0.8)))
    assert "没太听清" in asked.text and "Correction" not in asked.text
    assert set(await bot.everything_stored()) <= {"learners", "inbox", "offers"}
    confirm = asked.buttons["对，就是这句"]["callback_data"]
    assert "Correction: He likes green tea." in (await phone.press(on=asked, data=confirm))[-1].text
    assert await phone.press(on=asked, data=confirm) == [] and len(await bot.events()) == 1 and await pace(bot)
    await phone.press("听错了")
    assert await bot.events() == [] and await pace(bot) is None


async def test_confirming_does_not_make_unsure_words_a_mistake(bot, phone, note):
    await phone.one(**note(doubting("She have two brother.", "have", "brother.")))
    assert "Reply to: She have two brother." in (await phone.press("就是这句"))[-1].text
    assert (await bot.export())["mistakes"] == []


async def test_a_denied_transcript_leaves_nothing(bot, phone, note):
    asked = await phone.one(**note(doubting("Two best shoulders but missed.", "Two", "best", "shoulders")))
    await phone.press("听错了")
    assert "不算" in asked.text and set(await bot.everything_stored()) <= {"learners", "inbox"}


async def test_an_unsure_answer_fails_no_card_unless_it_is_confirmed(bot, phone, note):
    await ask(bot, phone, Format.TO_ENGLISH)
    asked = await phone.one(**note(doubting("Compute.", "Compute.")))
    assert "没太听清" in asked.text and await bot.ratings() == []
    await phone.say(**note(doubting("Commute.", "Commute.")))
    assert await bot.ratings() == [4]
    assert "已经过去了" in (await phone.press("就是这句"))[-1].text and await bot.ratings() == [4]


async def test_a_confirmed_answer_is_marked_and_can_be_taken_back(bot, phone, note):
    await ask(bot, phone, Format.TO_ENGLISH)
    await phone.say(**note(doubting("Banana.", "Banana.")))
    await phone.press("就是这句")
    assert await bot.ratings() == [1]
    await phone.press("听错了")
    assert await bot.ratings() == []


async def test_a_forwarded_note_is_not_the_learners(bot, phone, note):
    answer = await phone.one(**note("She was reluctant to leave."), forward_origin=FORWARDED)
    assert "存 reluctant" in answer.buttons and "听错了" not in answer.buttons
    assert await bot.events() == [] and await pace(bot) is None


async def test_a_spoken_phrase_or_word_is_routed_like_a_typed_one(bot, phone, note):
    assert "存为卡片" in (await phone.one(**note("Reluctant."))).buttons
    await bot.give_cards([COMMUTE])
    await phone.say(**note("Quiz me."))
    assert await bot.open_question() and await bot.events() == []


async def test_a_spoken_answer_is_marked(bot, phone, note):
    await ask(bot, phone, Format.TO_ENGLISH)
    mark, *_ = await phone.say(**note("Commute."))
    assert mark.text.startswith("🎤") and await bot.ratings() == [4]


async def test_a_question_that_wants_chinese_is_not_failed_by_voice(bot, phone, note):
    await ask(bot, phone, Format.TO_CHINESE)
    assert "中文" in (await phone.one(**note("Tong chin."))).text and await bot.ratings() == []
    await phone.say(**note("Stop."))
    assert await bot.open_question() is None


async def test_nothing_waits_for_a_transcription_and_it_answers_no_later_question(bot, phone, note, models):
    await bot.give_cards([COMMUTE])
    models.may_work.clear()
    phone.post(**note("I like tea."))
    await eventually(lambda: models.is_working)
    other = bot.phone(7, "han_meimei")
    other.post("I like coffee.")
    phone.post("/review")
    await eventually(lambda: other.texts and phone.texts)
    await phone.after(models.may_work.set)
    assert phone.texts[-1].endswith("Reply to: I like tea.") and await bot.ratings() == []


async def test_a_spoken_question_about_english_gets_its_lesson_though_a_round_began(bot, phone, note, models):
    await bot.give_cards([COMMUTE])
    models.may_work.clear()
    phone.post(**note("What is the difference between borrow and lend?"))
    await eventually(lambda: models.is_working)
    phone.post("/review")
    await eventually(lambda: phone.texts)
    await phone.after(models.may_work.set)
    assert "借" in phone.texts[-1] and "Reply to" not in phone.texts[-1] and await bot.ratings() == []


async def test_an_answer_to_a_question_that_has_passed_does_not_fail_the_next(bot, phone, note, models):
    await ask(bot, phone, Format.TO_ENGLISH)
    models.may_work.clear()
    phone.post(**note("Commute."))
    await eventually(lambda: models.is_working)
    shown = len(phone.shown)
    phone.post("不会")
    await eventually(lambda: len(phone.shown) > shown)
    await phone.after(models.may_work.set)
    assert "已经过去了" in phone.texts[-1] and await bot.ratings() == [1]


async def test_the_queue_is_bounded_and_keeps_its_order(phone, note, models):
    models.may_work.clear()
    said = [f"I like {food}." for food in ("tea", "rice", "fish", "milk", "bread", "soup")]
    for text in said:
        phone.post(**note(text))
    await eventually(lambda: phone.texts)
    await phone.after(models.may_work.set)
    assert "排队" in phone.texts[0]
    assert [text.rpartition(": ")[2] for text in phone.texts[1:]] == said[:MOST_WAITING_FROM_ONE]


@pytest.mark.parametrize("first", ["I like tea.", "He like tea."])
async def test_a_note_that_is_held_up_once_heard_is_not_overtaken(bot, phone, note, models, monkeypatch, first):
    real_hear = hearing.hear

    async def hear_and_dawdle(*arguments):
        heard = await real_hear(*arguments)
        if heard.text == first:
            await eventually(lambda: not models.to_hear)
            await asyncio.sleep(0.3)
        return heard

    monkeypatch.setattr(hearing, "hear", hear_and_dawdle)
    await phone.after(lambda: (phone.post(**note(first)), phone.post(**note("I like rice."))))
    assert [text.split("\n")[0] for text in phone.texts] == [f"🎤 {first}", "🎤 I like rice."]


async def test_notes_that_were_in_hand_at_two_crashes_do_not_wait_for_each_other(bot, phone, note, monkeypatch):
    monkeypatch.setattr("bot.inbox.locks._LONGEST_WAIT_TO_STEP_BACK_S", 0.05)
    said = ["I like tea.", "I like rice."]
    for text in said:
        update = phone.post(**note(text))
        bot.runtime.processor.suspects[f"123456:{update['update_id']}"] = 2
    await eventually(lambda: len(phone.texts) == 2)
    assert [text.rpartition(": ")[2] for text in phone.texts] == said and not bot.runtime.processor.suspects


async def test_a_download_is_announced_and_tried_again_after_a_failure(bot, phone, note, models):
    models.megabytes, models.failure = 970, SetupError("no network")
    notice, failure = await phone.say(**note())
    assert "970 MB" in notice.text and "没能下载" in failure.text and await bot.events() == []
    models.failure = None
    assert (await phone.say(**note("I like tea.")))[-1].text.endswith("Reply to: I like tea.")
    assert len(await phone.say(**note("I like rice."))) == 1


async def test_a_reply_can_be_heard_and_then_more_slowly(phone, models):
    await phone.say("I like tea.")
    assert (await phone.press("🔊"))[0].file[0] == "voice"
    await phone.press("慢一点")
    (text, speed), (again, slower) = models.said
    assert text == again == "Reply to: I like tea." and slower > speed


async def test_the_transcript_is_not_read_back_and_a_card_is_read_with_its_example(bot, phone, note, models):
    await phone.say(**note("I like tea."))
    await phone.press("🔊")
    await bot.give_cards([COMMUTE])
    await phone.say("/words")
    await phone.press("commute")
    await phone.press("🔊")
    assert [text for text, _ in models.said] == ["Reply to: I like tea.", "commute. My commute takes an hour."]


@pytest.mark.parametrize(("label", "typed", "spoken"), [("关闭", 1, 1), ("我发语音时", 1, 2), ("总是", 2, 2)])
async def test_replies_come_as_voice_when_the_learner_wants(bot, phone, note, label, typed, spoken):
    await phone.say("/voice")
    await phone.press(label)
    phone = await bot.start()
    assert len(await phone.say("I like tea.")) == typed
    assert len(await phone.say(**note("I like rice."))) == spoken
    assert len(await phone.say(**note("He like fish."))) == 1


async def test_a_learner_who_forbids_voice_notes_is_told(phone, api):
    await phone.say("I like tea.")
    api.faults["sendVoice"] = [Refusal("VOICE_MESSAGES_FORBIDDEN")]
    assert "隐私" in (await phone.press("🔊"))[0].text


@pytest.mark.parametrize(
    ("settings", "ways"), [({}, ("'.[voice]'", "'.[ocr]'")), ({"small_host": True}, ("PEILIAN_SMALL_HOST",) * 2)]
)
async def test_without_the_models_the_bot_says_how_to_get_them(bot, monkeypatch, api, settings, ways):
    if not settings:
        monkeypatch.setattr(wiring_of_media, "find_spec", lambda _name: None)
        monkeypatch.setattr(wiring_of_media, "_FIRST_PYTHON_WITHOUT_ONNXRUNTIME", (4, 0))
    phone, file = await bot.start(**settings), api.keep_file(b"?")
    assert ways[0] in (await phone.one(voice=file | {"duration": 2})).text
    assert ways[0] in (await phone.one("/voice")).text
    assert ways[1] in (await phone.one(photo=[file | {"width": 9, "height": 9}])).text
    assert "🔊" not in (await phone.one("I like tea.")).buttons and "getFile" not in api.calls
