"""Sound files to samples and back."""

import io
from itertools import chain

import numpy as np

from coach.engines.mel import HEARING_RATE, Samples

_OPUS_RATE, _OPUS_BITS_PER_S = 48_000, 32_000
# FFmpeg also knows formats that only point at other files or hosts.
_CONTAINERS = "ogg,mp3,mov,wav,flac,aac,amr,matroska,aiff,caf,asf"


class BrokenSound(Exception):
    pass


class LongSound(Exception):
    pass


def decode(content: bytes, longest_s: float) -> Samples:
    """At `HEARING_RATE`. The length is counted while decoding, since a header can say anything."""
    import av

    # Before version 19, which dropped this option, a tag that is not UTF-8 is an error.
    lenient = {"metadata_errors": "ignore"} if int(av.__version__.partition(".")[0]) < 19 else {}
    resampler, parts, count = av.AudioResampler("flt", "mono", HEARING_RATE), [], 0
    try:
        with av.open(io.BytesIO(content), "r", options={"format_whitelist": _CONTAINERS}, **lenient) as file:
            for frame in chain(file.decode(audio=0), [None]):
                for resampled in resampler.resample(frame):
                    parts.append(resampled.to_ndarray()[0])
                    if (count := count + resampled.samples) > longest_s * HEARING_RATE:
                        raise LongSound
    except (av.FFmpegError, ValueError, IndexError, OSError) as error:
        raise BrokenSound from error
    if not parts:
        raise BrokenSound
    samples: Samples = np.nan_to_num(np.concatenate(parts)).clip(-1, 1)
    return samples


def encode_voice_note(samples: Samples, rate: int) -> bytes:
    """OGG/Opus, which Telegram shows as a voice note."""
    import av

    frame = av.AudioFrame.from_ndarray(samples[np.newaxis], "flt", "mono")
    frame.sample_rate, frame.pts = rate, 0
    buffer = io.BytesIO()
    with av.open(buffer, "w", "ogg") as file:
        stream = file.add_stream("libopus", _OPUS_RATE, layout="mono", bit_rate=_OPUS_BITS_PER_S)
        file.mux(stream.encode(frame))
        file.mux(stream.encode(None))
    return buffer.getvalue()
