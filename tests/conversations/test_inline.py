"""`@bot text` in any chat, and the bot's description."""

import pytest

from tests.support.phone import eventually


def type_inline(phone, text):
    query_id = str(next(phone.api.ids))
    phone.api.push(inline_query={"id": query_id, "from": phone.user, "query": text, "offset": ""})
    return query_id


async def offered(phone, text):
    query_id = type_inline(phone, text)
    await eventually(lambda: query_id in phone.api.inline_answers)
    answer = phone.api.inline_answers[query_id]
    assert answer["is_personal"] and answer["cache_time"] == 0
    return answer


def sent_by(answer):
    return [result["input_message_content"]["message_text"] for result in answer["results"]]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("She have a cat.", "She has a cat."),
        ("I think 3 < 5 & you agree.", "I think 3 &lt; 5 &amp; you agree."),
        ("I have to 加班 today.", "I have to work overtime today."),
        ("点名", "take attendance"),
    ],
)
async def test_it_offers_the_english_to_send(phone, typed, first):
    assert sent_by(await offered(phone, typed))[0] == first


async def test_a_word_gets_its_meaning(phone):
    (result,) = (await offered(phone, "commute"))["results"]
    assert "通勤" in result["description"] and "通勤" in result["input_message_content"]["message_text"]


@pytest.mark.parametrize("typed", ["", "🙂", "asdfgh qwrtzp xcvbn", "我今天不想去上班了", "She have a cat. " * 16])
async def test_with_nothing_to_offer_a_line_says_why(phone, typed):
    answer = await offered(phone, typed)
    assert answer["results"] == [] and answer["button"]["text"]


async def test_nothing_is_stored_and_no_model_is_asked(bot, endpoint):
    phone = await bot.start(endpoint)
    before = await bot.everything_stored()
    assert sent_by(await offered(phone, "She have a cat."))
    assert await bot.everything_stored() == before
    assert endpoint.requests == bot.model.asked == []


async def test_a_stranger_is_offered_nothing(bot, api):
    friend = await bot.start(allowed_users="42")
    before = await bot.everything_stored()
    answer = await offered(bot.phone(7, "stranger"), "She have a cat.")
    assert answer["results"] == [] and "私人" in answer["button"]["text"]
    assert sent_by(await offered(friend, "She have a cat."))
    assert await bot.everything_stored() == before and "inline_query" in api.allowed_updates


async def test_only_the_latest_of_a_burst_of_keys_is_answered(phone, api):
    with api._arrived:  # so that they come in one batch
        ids = [type_inline(phone, "She have a cat."[:length]) for length in range(1, 16)]
    await eventually(lambda: ids[-1] in api.inline_answers)
    assert list(api.inline_answers) == ids[-1:]


async def test_the_bot_describes_itself_unless_its_owner_has(bot, api):
    api.short_description = "三班的英语老师"
    await bot.start()
    assert "英语陪练" in api.description and api.short_description == "三班的英语老师"
