"""English read aloud by Piper, in a voice trained on the public-domain LJ Speech recordings."""

import shutil
import threading
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from coach.engines.cache import ModelCache, Workshop
from coach.engines.sound import encode_voice_note

_REPO, _REVISION = "rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413"
_FOLDER, _MODEL = "en/en_US/ljspeech/medium", "en_US-ljspeech-medium.onnx"
_SHA256 = {
    _MODEL: "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
    f"{_MODEL}.json": "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
}
PIPER_ENTRY = f"piper-ljspeech-medium-{_REVISION[:12]}"
PIPER_DOWNLOAD_MB = 64
_SENTENCE_GAP_S = 0.35
_LEAD_IN_S = 0.2  # earphones that wake up lose the start
_VOLUME = 0.8  # room for Opus to overshoot
_ESPEAK = threading.Lock()  # it has one voice setting for the whole process


def fetch_voice(cache: ModelCache) -> Path:
    def make(shop: Workshop) -> None:
        for name, sha256 in _SHA256.items():
            shutil.copy(shop.fetch_from_hub(_REPO, f"{_FOLDER}/{name}", _REVISION, sha256), shop.output / name)

    return cache.entry(PIPER_ENTRY, make) / _MODEL


class PiperReader:
    def __init__(self, cache: ModelCache) -> None:
        from piper import PiperVoice

        self._voice = PiperVoice.load(fetch_voice(cache))

    def read_aloud(self, text: str, slowness: float) -> tuple[bytes, float]:
        """A voice note and its length in seconds."""
        from piper import SynthesisConfig

        rate = self._voice.config.sample_rate
        parts = [np.zeros(int(_LEAD_IN_S * rate), np.float32)]
        # Piper's random variation now and then garbles a word, and a learner would copy that.
        manner = SynthesisConfig(length_scale=slowness, volume=_VOLUME, noise_scale=0.0, noise_w_scale=0.0)
        with _ESPEAK:
            sentences = list(self._voice.synthesize(text, manner))
        for sentence in sentences:
            parts += [sentence.audio_float_array, np.zeros(int(_SENTENCE_GAP_S * rate), np.float32)]
        samples = np.concatenate(parts)
        return encode_voice_note(samples, rate), len(samples) / rate


@lru_cache(maxsize=5000)
def american_ipa(word: str) -> str:
    """By eSpeak NG, which comes with Piper and can read any spelling."""
    with _ESPEAK:
        return "".join(symbol for clause in _espeak().phonemize("en-us", word) for symbol in clause)


@lru_cache(maxsize=1)
def _espeak() -> Any:
    from piper.phonemize_espeak import EspeakPhonemizer

    return EspeakPhonemizer()
