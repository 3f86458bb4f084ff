"""Late replies, drafts, what the partner remembers, and role-plays."""

import threading

from coach.conversation.local_reply import LocalReplier
from coach.conversation.stock_lines import NO_MORE_QUESTIONS
from coach.conversation.topics import TOPICS
from coach.engines.model_loader import ModelLoader
from domain.cards import Item
from domain.errors import SetupError
from tests.support.phone import eventually

HOTEL = TOPICS["hotel"]


async def test_a_reply_is_drafted_a_sentence_at_a_time_and_then_sent(bot):
    bot.make_replier = LocalReplier
    bot.model.script["chat"] = ["Wow! Cats & dogs are fun. How old is she?"]
    phone = await bot.start()
    assert (await phone.one("I have a cat.")).text == "Wow! Cats & dogs are fun. How old is she?"
    assert [text for *_, text in bot.api.drafts] == ["Wow!", "Wow! Cats & dogs are fun."]
    assert len({draft_id for _, draft_id, _ in bot.api.drafts}) == 1


async def test_a_whole_class_is_answered_however_slow_the_model(bot, phone):
    bot.replier.may_answer.clear()
    phones = [bot.phone(100 + number) for number in range(20)]
    for one in phones:
        one.post("I have a cat.")
    await eventually(lambda: len(bot.replier.requests) == 20)
    bot.replier.may_answer.set()
    await bot.settle()
    assert [one.texts for one in phones] == [["Reply to: I have a cat."]] * 20


async def test_past_the_limit_a_button_tries_again_once(bot, monkeypatch):
    monkeypatch.setattr("coach.conversation.repliers.LONGEST_WAIT_S", 0.05)
    phone = await bot.start()
    bot.replier.may_answer.clear()
    assert "写不出回复" in (await phone.one("I have a cat.")).text
    monkeypatch.setattr("coach.conversation.repliers.LONGEST_WAIT_S", 60)
    bot.replier.may_answer.set()
    assert (await phone.press("再试一次"))[-1].text == "Reply to: I have a cat."
    stored = await bot.export()
    assert len(stored["events"]) == len(stored["conversation"]) == 1


async def test_while_the_model_downloads_corrections_work_and_replies_wait(bot):
    arrived = threading.Event()
    bot.local_model = ModelLoader(lambda: bot.model, arrived.is_set, lambda: arrived.wait(60))
    phone = await bot.start()
    for text in ("I have a cat.", "She is white.", "She like fish."):
        phone.post(text)
    await eventually(lambda: any("She likes fish." in text for text in phone.texts))
    assert "还在下载" in phone.texts[0] and len(phone.texts) == 2
    arrived.set()
    await bot.settle()
    assert phone.texts[2:] == ["Reply to: I have a cat.", "Reply to: She is white."]


async def test_a_download_that_failed_is_tried_again_by_the_button(bot):
    online = threading.Event()

    def fetch():
        if not online.is_set():
            raise SetupError("no network")
        return "model.gguf"

    bot.local_model = ModelLoader(lambda: bot.model, online.is_set, fetch)
    phone = await bot.start()
    assert "再试一次" in (await phone.say("I have a cat."))[-1].buttons
    online.set()
    assert (await phone.press("再试一次"))[-1].text == "Reply to: I have a cat."


async def test_facts_outlast_the_day_and_a_plan_shows_its_age_until_it_lapses(bot, phone):
    await phone.say("I live in Wuhan. I have an exam tomorrow.")
    await phone.say("I moved to Xiamen.")
    for days in (3, 30):
        bot.clock.advance(days=days)
        await phone.say("Good morning!")
    assert [request.facts for request in bot.replier.requests[2:]] == [
        ('"I have an exam tomorrow." (said 3 days ago)', '"I moved to Xiamen."'),
        ('"I moved to Xiamen."',),
    ]


async def test_each_fact_of_a_run_on_message_is_kept_though_it_was_only_corrected(bot, phone):
    assert (await phone.one("My name is Lin, I live in Hefei and I have two cat.")).text.startswith("Correction")
    await phone.say("Good morning!")
    assert bot.replier.requests[-1].facts == ('"My name is Lin"', '"I live in Hefei"', '"I have two cats."')


async def test_a_clause_that_is_only_supposed_or_reported_is_no_fact(bot, phone):
    await phone.say("If I get the job, I will move to Shanghai. She said, I have a cat.")
    assert (await bot.export())["facts"] == []


async def test_going_on_can_be_typed(phone):
    await phone.say("She like tea.")
    assert (await phone.one("继续吧")).text == "Reply to: She likes tea."


async def test_settings_show_and_erase_facts_and_the_partner_no_longer_reads_them(bot, phone):
    await phone.say("My name is Lei. I work at B&Q.")
    assert [fact["kind"] for fact in (await bot.export())["facts"]] == ["name", "work"]
    await phone.say("/settings")
    assert "2. I work at B&Q." in (await phone.press("我记得的事"))[-1].text
    assert "Lei" not in (await phone.press("忘掉 1"))[-1].text
    await phone.say("Good morning!")
    request = bot.replier.requests[-1]
    assert (request.facts, request.history) == (('"I work at B&Q."',), ())
    await phone.press("全部忘掉")
    assert (await bot.export())["facts"] == []


async def test_a_role_play_runs_to_a_debrief_with_goals_mistakes_and_phrases(bot, phone):
    await phone.say("She like tea.")
    bot.clock.advance(minutes=1)
    heading, _ = await phone.say("/topic hotel")
    assert all(goal.title in heading.text for goal in HOTEL.play.goals)
    await phone.say("I have a reservation. My name is Wang.")
    await phone.say("My wife want two nights.")
    await phone.press("继续聊")
    await phone.say("A quiet room, please.")
    closing, debrief = await phone.say("No, thank you.")
    assert closing.text.endswith(HOTEL.play.closing)
    assert "2/3" in debrief.text and f"○ {HOTEL.play.goals[2].title}" in debrief.text
    assert "My wife wants two nights." in debrief.text and "tea" not in debrief.text
    await phone.press("存第 3 句")
    assert (await bot.cards())["What time is check-out?"]["chinese"] == "几点退房？"
    stored = await bot.export()
    assert (stored["learner"]["topic"], stored["facts"]) == (None, [])


async def test_stop_gives_the_debrief_only_if_the_learner_has_spoken(bot, phone):
    await phone.say("/topic hotel")
    assert "小结" not in (await phone.one("/stop")).text
    await phone.say("/topic hotel")
    await phone.say("I have a reservation.")
    assert "1/3" in (await phone.one("/stop")).text
    heading, opener = await phone.press("再来一次")
    assert "你的目标" in heading.text and opener.text == HOTEL.opening.easy


async def test_a_request_for_no_questions_lapses_overnight(bot):
    bot.make_replier = LocalReplier
    bot.model.script["chat"] = ["OK. How are you?"] * 3
    phone = await bot.start()
    replies = [await phone.one("No more questions, please."), await phone.one("I am tired.")]
    bot.clock.advance(days=1)
    replies.append(await phone.one("Good morning!"))
    assert [reply.text for reply in replies] == [NO_MORE_QUESTIONS, "OK.", "OK. How are you?"]


async def test_an_invitation_waits_until_it_fits_or_the_topic_has_run_out(bot, phone):
    await bot.give_cards([Item("cause", "原因")])  # its question is about traffic jams
    for text in ("We use Kafka for messaging.", "It is very fast and stable.", "The traffic was bad today."):
        await phone.say(text)
    for text in ("Yes.", "Maybe.", "No more questions, please.", "The traffic is still bad."):
        await phone.say(text)
    assert [any(one.question for one in request.invitations) for request in bot.replier.requests] == [
        0,
        0,
        1,
        0,
        1,
        0,
        0,
    ]


async def test_no_more_questions_is_an_answer_in_a_role_play(bot):
    bot.make_replier = LocalReplier
    bot.model.script["chat"] = ["That is fine with me."] * 3
    phone = await bot.start()
    await phone.say("/topic hotel")
    await phone.say("My name is Wang. I booked a quiet room for two nights.")
    closing, debrief = await phone.say("No more questions, thank you.")
    assert closing.text == f"That is fine with me. {HOTEL.play.closing}" and "2/3" in debrief.text


async def test_a_role_play_that_lapses_gets_its_debrief_once_without_the_new_days_mistakes(bot, phone):
    await phone.say("/topic hotel")
    await phone.say("I have a reservation.")
    bot.clock.advance(hours=7)
    await phone.say("She like tea.")
    debrief, reply = await phone.press("继续聊")
    assert "1/3" in debrief.text and "tea" not in debrief.text and reply.text == "Reply to: She likes tea."
    await phone.one("Good morning!")


async def test_one_more_joke_is_not_cut_short_by_an_invitation(bot, phone):
    await bot.give_cards([Item("cause", "原因")])
    for text in ("Another joke!", "One more!"):
        await phone.say(text)
    assert [request.invitations for request in bot.replier.requests] == [(), ()]
