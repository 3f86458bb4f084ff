"""The real runtimes, on their smallest models."""

import re
from importlib.util import find_spec

import numpy as np
import pytest

from coach.engines.convert.whisper import whisper_folder
from coach.engines.mel import HEARING_RATE
from coach.engines.piper_voice import PiperReader, fetch_voice
from coach.engines.sound import decode, encode_voice_note
from tests.support.screenshots import screenshot

TINY = "openai/whisper-tiny"
needs_onnxruntime = pytest.mark.skipif(not find_spec("onnxruntime"), reason="it has no wheel for this Python")


@pytest.fixture
async def phone(bot, model_cache):
    return await bot.start(speech_model=TINY, cache_dir=model_cache.root)


@needs_onnxruntime
async def test_the_bot_understands_its_own_voice(phone, api, model_cache):
    whisper_folder(model_cache, TINY)
    fetch_voice(model_cache)
    await phone.say("My sister likes music and she plays the piano every morning.")
    (voice,) = await phone.press("🔊")
    assert voice.file[2].startswith(b"OggS") and b"OpusHead" in voice.file[2]
    answer = await phone.one(voice=api.keep_file(voice.file[2]) | {"duration": 5})
    heard = set(re.findall("[a-z]+", answer.text.partition("\n")[0].lower()))
    # The smallest Whisper may slip on a word, and on which one depends on the processor.
    assert len(heard & {"sister", "likes", "music", "plays", "piano", "every", "morning"}) >= 5


@needs_onnxruntime
def test_a_text_sounds_the_same_each_time(model_cache):
    reader = PiperReader(model_cache)
    first, second = (decode(reader.read_aloud("She plays the piano.", 1.0)[0], 60) for _ in range(2))
    assert first.shape == second.shape and np.allclose(first, second, atol=0.05)


@pytest.mark.parametrize("volume", [0, 0.2], ids=["silence", "noise"])
async def test_the_detector_hears_no_speech(bot, phone, api, volume):
    hiss = np.random.default_rng(0).normal(0, volume, 3 * HEARING_RATE).astype(np.float32)
    answer = await phone.one(voice=api.keep_file(encode_voice_note(hiss, HEARING_RATE)) | {"duration": 3})
    assert "没有听到" in answer.text and await bot.events() == []


@needs_onnxruntime
@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
async def test_a_screenshot_of_an_article(phone, api, dark):
    offer = await phone.one(photo=[api.keep_file(screenshot(dark=dark)) | {"width": 720, "height": 1560}])
    assert {"存 alleviate", "存 reluctant", "存 ubiquitous", "存 mitigate"} <= set(offer.buttons)
    assert "\nA well-known study found that car parks are ubiquitous, yet half of them stand empty.\n" in offer.text
    assert "\nWalking can also mitigate the effects of stress, the researchers said." in offer.text
    assert "subscribe" not in offer.text.lower()
