"""Conversations that leave rows in every table but `outcomes`, which is empty once all are answered."""

import json
from unittest.mock import patch

from coach.operations.inviting import invite
from domain.access import Admission, Standing, fingerprint
from domain.cards import Item
from domain.exercises import Drill, ExerciseKind, ExerciseResult, Sentence
from store import admissions, exercises
from tests.support.group_chat import GroupChat
from tests.support.media import Models, sound
from tests.support.speaking_reports import LEND, PAST, report


async def take_the_tour(bot, endpoint):
    models = Models()
    with patch("bot.wiring.build_media", models.media):
        phone = await bot.start(endpoint, llm_uses="chat")
    await _chat(phone, endpoint)
    await _use_voice(phone, models)
    await _import(bot, phone)
    await _practise_speaking(phone)
    await _join_a_group(GroupChat(bot))
    await _manage_access(bot)
    await _try_a_book(phone)
    await _study(phone)
    await _begin_a_dictation(bot)
    return phone


async def _chat(phone, endpoint):
    await phone.say("I adopted a small dog last week.")
    await phone.say("He go to work by bus every day.")
    await phone.say("I have a apple.")
    endpoint.status = 500
    await phone.press("我没写错")
    endpoint.status = 200
    await phone.say("resilient 是什么意思")


async def _use_voice(phone, models):
    models.to_hear.append("I like green tea in the morning.")
    await phone.say(voice=phone.api.keep_file(sound(2)) | {"duration": 2})
    await phone.say("/voice")
    await phone.press("关闭")


async def _begin_a_dictation(bot):
    kind, now = ExerciseKind.DICTATION, bot.clock()
    drill = Drill(1, (Sentence("I like tea."), Sentence("It is late.")), step=1, scores=(100,))
    async with bot.database.write() as tx:
        await exercises.add_results(tx, 42, [ExerciseResult(kind, now, now.date(), "I like tea.", 100)])
        await exercises.save(tx, 42, kind, drill, now)


async def _import(bot, phone):
    await bot.give_cards([Item("brisk", "轻快的")], learner_id=7, deck="四级")
    export = await bot.export(7)
    export["cards"][0]["tags"] = ["形容词"]
    export["kept_records"] = [{"kind": "checkpoint", "timestamp": "2027-02-01T00:00:00Z", "record": {"score": 2}}]
    await phone.send_file(json.dumps(export).encode(), "peilian.json")
    await phone.press("导入")


async def _practise_speaking(phone):
    await phone.say("/speak")
    await phone.press("风格和话题")
    await phone.press("考官")
    await phone.say(report(PAST))
    await phone.say("/amend 1 grammar 6")
    await phone.say(report(LEND, date="2027-02-25").partition("SESSION REPORT")[0])


async def _join_a_group(group):
    member = group.member()
    added = await group.teacher.one("/add commute")
    await member.say("/join")
    await member.say("I like this word.", to=added)
    await member.vote(await group.teacher.one("/quiz 2"))


async def _manage_access(bot):
    async with bot.database.write() as tx:
        await invite(tx, 1, bot.clock())
        await admissions.save(tx, Admission(fingerprint(7), Standing.OWNER, bot.clock(), 7, "王老师"))
        await admissions.tie_name(tx, fingerprint("@li_lei"), fingerprint(42))
    leaver = bot.phone(44)
    await leaver.say("/forget")
    await leaver.press("确认删除")


async def _try_a_book(phone):
    await phone.say("/book 六级")
    await phone.press("学新词")
    await phone.press("认识")
    await phone.say("/book")
    await phone.press("换一本")
    await phone.press("先不背了")


async def _study(phone):
    await phone.say("/new")
    await phone.say("/quiz")
    for _ in range(3):
        await phone.press("不会")
    await phone.say("/review 3")
    await phone.press("不会")
    await phone.press("不会")
    await phone.press("眼熟")
