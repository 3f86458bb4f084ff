"""The sounds of English, and how much each frame is like each of them.

wav2vec 2.0 writes letters, and will spell a familiar word rightly however it was said. Linear probes on its middle
layers tell the sounds themselves apart.
"""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from coach.engines.piper_voice import american_ipa

Array = NDArray[np.float32]

SILENCE = 0
SOUNDS = "_ aɪ aʊ eɪ oʊ ɔɪ tʃ dʒ b d f h i j k l m n p s t u v w z æ ð ŋ ɑ ɔ ə ɚ ɛ ɜ ɡ ɪ ɹ ʃ ʊ ʌ ʒ θ".split()
_SOUND = re.compile("|".join(SOUNDS[1:]))
_VARIANTS = str.maketrans("ᵻɐɾʔorx", "ɪəttɔɹk")
_SOFTENING = 0.3  # the probes are far surer than they are right


@dataclass(frozen=True)
class Probes:
    weights: Array  # layers × 768 × SOUNDS
    biases: Array  # layers × 1 × SOUNDS

    def log_chances(self, states: Array) -> Array:
        """Layers × frames × SOUNDS."""
        scores = _SOFTENING * (states @ self.weights + self.biases)
        scores -= scores.max(axis=2, keepdims=True)
        return np.asarray(scores - np.log(np.exp(scores).sum(axis=2, keepdims=True)))


def sounds_of(word: str) -> NDArray[np.int_]:
    """Indices into SOUNDS; at least one."""
    ipa = "ə" if word == "a" else american_ipa(word).translate(_VARIANTS).replace("ɔʊ", "oʊ")
    return np.array([SOUNDS.index(sound) for sound in _SOUND.findall(ipa) or ["ə"]])


def even_shares(frames: int, sounds: int) -> NDArray[np.int_]:
    return np.arange(frames) * sounds // frames


def best_shares(log_chances: Array) -> NDArray[np.int_]:
    """Given frames × a word's sounds, the sound of each frame: in order, and each at least once if there is room."""
    frames, sounds = log_chances.shape
    if frames < sounds:
        return even_shares(frames, sounds)
    totals = np.cumsum(log_chances, axis=0)
    best, gains = totals[:, 0], []
    for sound in range(1, sounds):
        gains.append(best - totals[:, sound])  # of ending the sound before at each frame
        best = np.concatenate([[-np.inf], np.maximum.accumulate(gains[-1])[:-1] + totals[1:, sound]])
    shares, last = np.zeros(frames, np.int_), frames - 1
    for sound in range(sounds - 1, 0, -1):
        before = int(gains[sound - 1][:last].argmax())
        shares[before + 1 : last + 1], last = sound, before
    return shares
