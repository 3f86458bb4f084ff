"""Stand-ins for the voice and picture models, and sounds for them to hear."""

import threading

import numpy as np

from coach.clarity.rating import Clarity, Unrated, WordClarity, said_words
from coach.engines.mel import HEARING_RATE
from coach.engines.sound import encode_voice_note
from coach.engines.text_reader import TextLine
from coach.engines.whisper import Decoded
from coach.media.albums import Albums
from coach.media.service import Media
from coach.media.station import Station, Supply
from coach.media.transcribing import Transcriber


def sound(*seconds):
    """A tone and a silence by turns. The stand-in detector takes the tone for speech."""
    parts = [(1 - index % 2) * 0.3 * np.sin(np.arange(int(s * HEARING_RATE)) / 8) for index, s in enumerate(seconds)]
    return encode_voice_note(np.concatenate(parts).astype(np.float32), HEARING_RATE)


def loudness(samples):
    return (np.abs(samples[: len(samples) // 512 * 512]).reshape(-1, 512).mean(axis=1) > 0.05).tolist()


class Models:
    """Ear, mouth and eye in one. It hears what is in `to_hear` and sees what is in `to_see`, once each."""

    def __init__(self):
        self.to_hear, self.to_see, self.to_rate, self.said = [], [], [], []
        self.megabytes, self.failure, self.is_working = 0, None, False
        self.may_work = threading.Event()
        self.may_work.set()

    def media(self, _settings):
        supply = Supply(self._load, lambda: self.megabytes)
        ear, mouth, judge, eye = (Station(name, supply) for name in ("ear", "mouth", "judge", "eye"))
        return Media(Transcriber(ear, loudness), mouth, judge, eye, Albums(pause_s=0.5))

    def decode(self, _samples):
        self.is_working = True
        self.may_work.wait(60)
        heard = self.to_hear.pop(0)
        return heard if isinstance(heard, Decoded) else Decoded(heard, -0.1, 0.01, 0.9)

    def read_aloud(self, text, slowness):
        self.said.append((text, slowness))
        return b"OggS", 1.0

    def rate(self, _samples, sentences):
        """`to_rate` holds what was said, and the scores of the words that were not clear."""
        said, unclear = self.to_rate.pop(0)

        def rating(sentence):
            words = tuple(WordClarity(word, unclear.get(word, 98)) for word, _ in said_words(sentence))
            return Clarity(round(np.mean([word.score for word in words])), words)

        other = Unrated.OTHER_WORDS if said else Unrated.NO_SPEECH
        return [rating(sentence) if sentence == said else other for sentence in sentences]

    def read_strip(self, _image, _top):
        return lines_of(self.to_see.pop(0))

    def _load(self):
        if self.failure:
            raise self.failure
        return self


def lines_of(text, top=300, left=30):
    rows = enumerate(text.splitlines())
    return [TextLine(row, left, top + 46 * at, left + 16 * len(row), top + 46 * at + 32) for at, row in rows if row]
