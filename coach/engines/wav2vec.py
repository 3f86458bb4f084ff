"""wav2vec 2.0 on onnxruntime: which letter each 20 ms of speech sounds like, and the states behind that."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from coach.engines.batching import threads
from coach.engines.mel import HEARING_RATE, Samples

# In the order of the model's outputs: the blank, three that it never writes, the gap between words, the letters.
LETTERS = "_<>? ETAONIHSRDLUMWCFGYPBVK'XJQZ"
STATE_LAYERS = (3, 5, 9)  # of 12. The last ones know spelling, and have forgotten much of the sound
_LEVEL_FRAME = HEARING_RATE // 10
_QUIET_BELOW_PEAK = 0.07  # 23 dB
_MARGIN = HEARING_RATE // 4


@dataclass(frozen=True)
class Frames:
    letters: NDArray[np.float32]  # frames × LETTERS, as log-probabilities
    states: NDArray[np.float32]  # STATE_LAYERS × frames × 768


class Wav2Vec:
    def __init__(self, graph: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # other models need the cores
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

    def frames(self, samples: Samples) -> Frames:
        speech = trimmed(samples)
        levelled = (speech - speech.mean()) / np.sqrt(speech.var() + np.float32(1e-7))
        letters, states = self._session.run(None, {"samples": levelled[np.newaxis, np.newaxis]})
        return Frames(letters[0], states)


def trimmed(samples: Samples) -> Samples:
    """Without the quiet at both ends, which costs as much time as speech. At least a quarter of a second is left."""
    filled = np.pad(samples, (0, max(-len(samples) % _LEVEL_FRAME, _MARGIN - len(samples))))
    levels = filled[: len(filled) // _LEVEL_FRAME * _LEVEL_FRAME].reshape(-1, _LEVEL_FRAME).std(axis=1)
    loud = np.flatnonzero(levels >= _QUIET_BELOW_PEAK * np.quantile(levels, 0.95))
    return filled[max(loud[0] * _LEVEL_FRAME - _MARGIN, 0) : (loud[-1] + 1) * _LEVEL_FRAME + _MARGIN]
