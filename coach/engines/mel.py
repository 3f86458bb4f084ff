"""The log-mel spectrogram that Whisper was trained on."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

HEARING_RATE = 16_000
WINDOW_S = 30
Samples = NDArray[np.float32]  # one channel

_FFT, _HOP = 400, 160
_DYNAMIC_RANGE = 8  # in powers of ten


def log_mel(samples: Samples, bands: int, seconds: int = WINDOW_S) -> NDArray[np.float32]:
    """Bands by frames, of `samples` filled up with silence to `seconds`."""
    filled = np.pad(samples, (0, seconds * HEARING_RATE - len(samples)))
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(filled, _FFT // 2, "reflect"), _FFT)[::_HOP][:-1]
    power = np.abs(np.fft.rfft(frames * np.hanning(_FFT + 1)[:-1])) ** 2
    logs = np.log10(np.maximum(_filters(bands) @ power.T, 1e-10))
    return np.ascontiguousarray((np.maximum(logs, logs.max() - _DYNAMIC_RANGE) + 4) / 4, np.float32)


@cache
def _filters(bands: int) -> NDArray[np.float64]:
    """Triangles of equal area on Slaney's scale: 15 even steps up to 1 kHz, then 27 for each factor of 6.4."""
    mels = np.linspace(0, 15 + 27 * np.log(HEARING_RATE / 2000) / np.log(6.4), bands + 2)
    corners = np.where(mels < 15, 1000 * mels / 15, 1000 * 6.4 ** ((mels - 15) / 27))
    bins = np.fft.rfftfreq(_FFT, 1 / HEARING_RATE)
    triangles = (corners[band : band + 3] for band in range(bands))
    return np.array([np.interp(bins, three, (0, 2 / (three[2] - three[0]), 0)) for three in triangles])
