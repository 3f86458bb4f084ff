"""From a recording and its sentence to a score for each word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate, pairwise
from statistics import fmean

from coach.clarity.alignment import free_spelling
from coach.clarity.features import align, match_features, word_features
from coach.clarity.head import Head
from coach.engines.mel import Samples
from coach.engines.wav2vec import Frames, Wav2Vec
from coach.text.numbers import with_numbers_in_words
from coach.text.wording import tokens

LONGEST_READING_S = 60
CLEAR_WORD = 88  # a word that scores less is worth another try
LEAST_MATCH = 0.2  # low, since turning away a poor reading of the right sentence is the worse mistake
_SPELT = re.compile(r"[a-z']+")
_EDGE_MARKS = "\"'“”‘’()[]«»,.;:!?…—–-，。；：！？"


class Unrated(StrEnum):
    """Why there is no score. `peilian pronounce` prints these."""

    NO_SPEECH = "no speech"
    OTHER_WORDS = "other words"
    TOO_LONG = "too long"
    BROKEN = "broken"


@dataclass(frozen=True)
class WordClarity:
    word: str  # as it is written in the sentence
    score: int


@dataclass(frozen=True)
class Clarity:
    score: int  # 0–100
    words: tuple[WordClarity, ...]


class Rater:
    def __init__(self, model: Wav2Vec, head: Head) -> None:
        self._model, self._head = model, head

    def rate(self, samples: Samples, sentences: Sequence[str]) -> list[Clarity | Unrated]:
        """As a reading of each of `sentences`, which costs hardly more than of one."""
        frames = self._model.frames(samples)
        return [rate_frames(self._head, frames, sentence) for sentence in sentences]


def rate_frames(head: Head, frames: Frames, sentence: str, least_match: float = LEAST_MATCH) -> Clarity | Unrated:
    if not free_spelling(frames.letters):
        return Unrated.NO_SPEECH
    written = said_words(sentence)
    aligned = align(frames.letters, [word for _, said in written for word in said]) if written else None
    sounds = head.probes.log_chances(frames.states)
    if aligned is None or head.match(match_features(aligned, sounds)[None])[0] < least_match:
        return Unrated.OTHER_WORDS
    scores = (100 * head.clarity(word_features(aligned, sounds))).tolist()
    places = pairwise(accumulate((len(said) for _, said in written), initial=0))
    words = (WordClarity(word, round(fmean(scores[a:b]))) for (word, _), (a, b) in zip(written, places, strict=True))
    return Clarity(round(fmean(scores)), tuple(words))


def said_words(sentence: str) -> list[tuple[str, list[str]]]:
    """Each written word with the words that are said for it, in the letters that the model knows."""
    written = (word.strip(_EDGE_MARKS) for word in re.split(r"[\s—]+", sentence))
    said = ((word, _SPELT.findall(" ".join(tokens(with_numbers_in_words(word))))) for word in written)
    return [(word, parts) for word, parts in said if parts]
