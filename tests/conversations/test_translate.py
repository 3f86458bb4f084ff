"""/translate."""

import json

import pytest

from coach.exercises.same_meaning import surely_same
from coach.patterns import drills
from domain.cards import Item
from domain.exercises import Sentence

ENGLISH, CHINESE = "My commute takes an hour every day.", "我每天通勤要一小时。"
COMMUTE = Item("commute", "通勤", example=ENGLISH, example_chinese=CHINESE)
OTHER_WORDING = "I spend an hour getting to work and back every day."


async def scores(bot):
    return [one["score"] for one in (await bot.export())["exercises"]]


async def begin(bot, phone):
    await bot.give_cards([COMMUTE])
    assert CHINESE in (await phone.one("/translate 1")).text


@pytest.mark.parametrize(
    ("english", "chinese", "answer", "is_sure"),
    [
        ("I don't like the colour.", "我不喜欢这个颜色。", "i do not like the color", True),
        ("We will stay home if it rains.", "如果下雨我们就待在家。", "If it rains, we'll stay home.", True),
        ("Yesterday I bought two books.", "昨天我买了两本书。", "I bought 2 books yesterday.", True),
        ("The meeting starts at nine.", "会议九点开始。", "The meeting begins at nine.", True),
        ("The meeting starts at nine.", "会议九点开始。", "The meeting began at nine.", False),
        ("The meeting starts at nine.", "会议九点开始。", "The meeting starts at ten.", False),
        ("The meeting starts at nine.", "会议九点开始。", "The meeting ends at nine.", False),
        ("The dog bit the man.", "狗咬了那个人。", "The man bit the dog.", False),
        ("I can come today.", "我今天能来。", "I can't come today.", False),
        ("She lent a pen.", "她借出一支笔。", "She borrowed a pen.", False),
        ("He left before I came.", "我来之前他就走了。", "He left after I came.", False),
    ],
)
def test_code_is_sure_only_of_what_says_the_same(lexicon, english, chinese, answer, is_sure):
    assert surely_same(answer, Sentence(english, chinese), lexicon) is is_sure


async def test_a_round_needs_no_cards_and_ends_with_its_tally(bot, phone):
    asked = [await phone.one("翻译练习")]
    stale = asked[0].buttons["不会"]["callback_data"]
    assert "💡" in (await phone.one("提示")).text
    for _ in range(5):
        shown, upcoming = await phone.press("不会")
        asked.append(upcoming)
        assert "参考译文" in shown.text
    assert "5 句里译对 0 句" in upcoming.text and len({one.text.split("\n")[1] for one in asked[:5]}) == 5
    assert await phone.press(data=stale) == [] and await scores(bot) == [0] * 5
    assert (await phone.one("I like tea.")).text == "Reply to: I like tea."


async def test_a_due_words_sentence_comes_first_and_a_model_answer_follows(bot, phone):
    await begin(bot, phone)
    mark, _ = await phone.say("Every day my commute takes an hour")
    assert "译对了" in mark.text and ENGLISH in mark.text
    assert await scores(bot) == [100] and await bot.events() == []
    assert CHINESE not in (await phone.one("/translate 1")).text


async def test_a_fault_is_corrected_banked_and_can_be_disputed(bot, phone):
    await begin(bot, phone)
    mark, _ = await phone.say("It take an hour every day.")
    assert mark.text.startswith("Correction: It takes an hour") and ENGLISH in mark.text and await scores(bot) == [0]
    assert [one["origin"] for one in (await bot.export())["sightings"]] == ["translation"]
    await phone.press("我没写错")
    assert (await bot.export())["mistakes"] == []


@pytest.mark.parametrize(("judgement", "score"), [("算对", 100), ("算错", 0)])
@pytest.mark.parametrize("typed", [True, False])
async def test_where_code_cannot_tell_the_learner_judges(bot, phone, judgement, score, typed):
    await begin(bot, phone)
    asked = await phone.one(OTHER_WORDING)
    assert "判断不了" in asked.text and ENGLISH in asked.text and await scores(bot) == []
    assert OTHER_WORDING in (await phone.one(ENGLISH)).text  # copying the model answer earns nothing
    await (phone.say(judgement) if typed else phone.press(judgement))
    assert await scores(bot) == [score]


@pytest.mark.parametrize(("is_same", "shown"), [(True, "译对了"), (False, "意思有出入：漏了每天")])
async def test_the_endpoint_tells_where_code_cannot(bot, endpoint, is_same, shown):
    endpoint.chat = lambda request: json.dumps({"is_same": is_same, "reason": "漏了每天"})
    phone = await bot.start(endpoint)
    await begin(bot, phone)
    assert shown in (await phone.say(OTHER_WORDING))[0].text


async def test_an_active_pattern_is_drawn_out_and_passes_its_retest(bot, phone):
    await phone.say("He go to work by bus every day.")
    bot.clock.advance(days=2)
    asked = await phone.one("/translate 1")
    drill = next(drill for drill in drills("third-person-s") if drill.chinese in asked.text)
    assert "易错点" in (await phone.say(drill.right))[0].text
    assert [one["evidence"] for one in (await bot.export())["sightings"]] == ["mistake", "passed"]


async def test_what_is_no_answer_leaves_the_sentence_open(bot, phone):
    assert "1 到 20" in (await phone.one("/translate 99")).text
    await begin(bot, phone)
    assert "不要夹中文" in (await phone.one("My 通勤 takes an hour.")).text
    assert "没看懂" in (await phone.one("asdfgh qwrtzp xcvbn")).text
    assert "没有作答" in (await phone.one("停")).text and await scores(bot) == []
