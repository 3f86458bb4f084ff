import pytest

from coach.text.language import CHINESE

FILE = {"file_id": "f", "file_unique_id": "f"}
STICKER = FILE | {"type": "regular", "width": 1, "height": 1, "is_animated": False, "is_video": False}
FORWARDED = {"type": "hidden_user", "date": 1, "sender_user_name": "Tom"}


@pytest.mark.parametrize(
    "message",
    [
        {"sticker": STICKER},
        {"voice": FILE | {"duration": 2}},
        {"video_note": FILE | {"duration": 2, "length": 240}},
        {"audio": FILE | {"duration": 2, "file_size": 30_000_000}},
        {"photo": [FILE | {"width": 1, "height": 1}]},
        {"location": {"latitude": 1, "longitude": 2}},
        {"text": "He go to school.", "forward_origin": FORWARDED},
        *(
            {"text": text}
            for text in (
                "😀",
                "？？？",
                "https://example.com/a_b",
                "asdfgh qwrtzp xcvbn",
                "Привет, как дела?",
                "今天天气不错",
                "/nope",
                "/<b>",
                "/level Z9",
                "/level <b>&",
                "/strictness brutal",
                "/topic <i>",
                "/score 你好",
            )
        ),
        pytest.param({"text": "a" * 3400}, id="one endless word"),
    ],
    ids=lambda message: message.get("text") or next(iter(message)),
)
async def test_it_is_answered_in_chinese_and_nothing_is_recorded(bot, phone, api, message):
    api.files[FILE["file_id"]] = b"neither sound nor picture"
    assert CHINESE.search((await phone.one(**message)).text)
    stored = await bot.export()
    assert stored["events"] == [] and bot.replier.requests == []
    assert (stored["learner"]["output_level"], stored["learner"]["strictness_profile"]) == ("A2-B1", "exam")


async def test_markup_characters_stay_text(bot, phone):
    block = await phone.one("He like <b>R&D</b> and my_file because 1 < 2.")
    assert block.text.startswith("Correction: He likes <b>R&D</b> and my_file because 1 < 2.\n")
    fine = "I think 1 < 2 & 3 > 2'; DROP TABLE events; --"
    await phone.say("/strictness lenient")
    assert (await phone.one(fine)).text == f"Reply to: {fine}"
    assert (await bot.events())[-1]["input"] == fine


async def test_full_width_punctuation_passes_below_exam(phone):
    await phone.say("/strictness natural")
    assert (await phone.one("I like tea，but I don’t like coffee。Do you？")).text.startswith("Reply")
    assert (await phone.one("It is late。He like tea！")).text.startswith("Correction: It is late。He likes tea！")


async def test_the_longest_message_is_corrected_whole(bot, phone):
    text = " ".join(f"He like {number} wonderful neighbours & colleagues." for number in range(2, 300))[:4096]
    phone.post(text)
    await phone.say("/help")  # anything that is not more of the paste lets it go on at once
    parts = await phone.press("我写的")
    assert "改后全文" in parts[-1].buttons
    assert sum(part.text.count("He like likes ") for part in parts) >= text.count("He like ") - 1


@pytest.mark.parametrize("data", ["go_on:x", "dispute:", "mine:99", "gone:1", "first:?", "go_on:" + "9" * 40])
async def test_a_button_that_means_nothing_stops_spinning(phone, data):
    await phone.say("/help")
    assert await phone.press(data=data) == []
