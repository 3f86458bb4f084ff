import io

import pytest
from PIL import Image

from tests.support.media import Models
from tests.support.telegram_rules import Refusal

TEXT = "Some mayors remain reluctant to act, and\nLondon is one of their cities."
SENTENCE = TEXT.replace("\n", " ")


def blank(size=(720, 1560), mode="RGB"):
    content = io.BytesIO()
    Image.new(mode, size).save(content, "PNG")
    return content.getvalue()


@pytest.fixture
def models(monkeypatch):
    stand_in = Models()
    monkeypatch.setattr("bot.wiring.build_media", stand_in.media)
    return stand_in


@pytest.fixture
async def phone(bot, models):
    return await bot.start()


@pytest.fixture
def photo(api, models):
    def fields(*seen, content=None):
        models.to_see += seen
        thumbnail = api.keep_file(b"not this one") | {"width": 42, "height": 90}
        return {"photo": [thumbnail, api.keep_file(content or blank()) | {"width": 720, "height": 1560}]}

    return fields


async def test_hard_words_are_offered_with_their_sentences_and_saved_by_a_tap(bot, phone, photo):
    offer = await phone.one(**photo(TEXT))
    assert SENTENCE in offer.text and "<b>reluctant</b> to act" in offer.html
    assert await bot.cards() == {} and await bot.events() == []
    await phone.press("存 reluctant")
    assert (await bot.cards())["reluctant"]["context"] == SENTENCE


async def test_add_as_the_caption_gives_its_tags_to_what_is_chosen(bot, phone, photo):
    await phone.say(caption="/add #news", **photo(TEXT))
    assert await bot.cards() == {}
    await phone.press("存 reluctant")
    assert (await bot.cards())["reluctant"]["tags"] == ["news"]


async def test_a_picture_answers_a_bare_add_and_ends_the_wait(bot, phone, photo):
    await phone.say("/add")
    assert "存 reluctant" in (await phone.one(**photo(TEXT))).buttons
    assert (await phone.one("I like tea.")).text.startswith("Reply")


async def test_a_word_from_a_list_gets_a_real_example(bot, phone, photo):
    await phone.say(caption="/add", **photo("reluctant adj. 不情愿的\nmitigate v. 减轻"))
    await phone.press("全部保存")
    assert len((await bot.cards())["reluctant"]["context"].split()) > 3


@pytest.mark.parametrize(
    ("seen", "answer"),
    [("", "没有找到英文"), ("请连接 WiFi 后打开 App", "没有找到英文"), ("I like my cat and my dog.", "没有超出你水平")],
)
async def test_a_picture_with_nothing_to_learn_says_why(phone, photo, seen, answer):
    assert answer in (await phone.one(**photo(seen))).text


@pytest.mark.parametrize(
    ("content", "answer"),
    [
        (b"<svg/>", "打不开"),
        (blank()[:200], "打不开"),
        (blank((7000, 7000), "1"), "太大"),
        (blank((20_000, 20_000), "1"), "太大"),
        (blank((10, 100_000), "1"), "太大"),
    ],
    ids=["no picture", "cut short", "huge", "a bomb", "endless"],
)
async def test_a_bad_file_is_refused(phone, api, content, answer):
    refusal = await phone.one(document=api.keep_file(content) | {"mime_type": "image/png"})
    assert answer in refusal.text


async def test_an_album_gets_one_answer_that_names_its_broken_picture(phone, photo):
    album = [photo(TEXT), photo(content=b"?"), photo("Walking can mitigate the effects of stress.")]
    (offer,) = await phone.after(lambda: [phone.post(media_group_id="1", **fields) for fields in album])
    assert offer.text.startswith("第 2 张图打不开") and {"存 reluctant", "存 mitigate"} <= set(offer.buttons)


async def test_a_replay_does_not_read_the_picture_again(phone, photo, api):
    api.faults["sendMessage"] = [Refusal("Internal Server Error", 500)]
    assert SENTENCE in (await phone.one(**photo(TEXT))).text
