"""Whisper on CTranslate2, one window of sound at a time."""

import math
import re
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from coach.engines.batching import threads
from coach.engines.mel import HEARING_RATE, WINDOW_S, Samples, log_mel
from coach.engines.published import TOKENIZER_FILE

_SURE = 0.5
_SAYABLE = re.compile(r"[A-Za-z .,?!'-]+")
_MOST_TOKENS_PER_S, _SPARE_TOKENS, _LONGEST_SEQUENCE = 7, 12, 448
_PEAK = 0.9
_SPARE_S, _SHORTEST_WINDOW_S = 4, 8  # it was trained on 30 s, and needs some silence to know that the speech is over
_LONGEST_SHORT_WINDOW_S = 15  # past this, a first try saves less than a second one costs
_LOOP_BREAKER = 3  # tokens in a row that may not come twice


@dataclass(frozen=True)
class Decoded:
    text: str
    log_probability: float  # the mean of its tokens
    no_speech: float  # this and the next are probabilities
    english: float
    chances: tuple[float, ...] = ()  # that each of `text.split()` is the word that was said

    def unsure_stretches(self) -> list[str]:
        """Each word with its two neighbours, where a mishearing among them is likelier than not.

        Several half-sure words together are as doubtful as one unsure word, which makes its neighbours look wrong too.
        """
        words, stretches = self.text.split(), []
        sentence_of = list(accumulate((word.endswith((".", "?", "!")) for word in words), initial=0))
        for at in range(len(self.chances)):
            near = [i for i in (at - 1, at, at + 1) if 0 <= i < len(words) and sentence_of[i] == sentence_of[at]]
            if math.prod(self.chances[i] for i in near) < _SURE:
                stretches.append(" ".join(words[i] for i in near).rstrip(".?!"))
        return list(dict.fromkeys(stretches))


class Whisper:
    """It gets no prompt and no beam search, which both pull what was said towards likelier English."""

    def __init__(self, folder: Path, *, shortens: bool = True) -> None:
        self._shortens = shortens
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads())
        self._tokenizer = tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        task = ["<|en|>", "<|transcribe|>"] if self._model.is_multilingual else []
        self._start = [tokenizer.token_to_id(token) for token in ("<|startoftranscript|>", *task, "<|notimestamps|>")]
        # With no digits, brackets or other scripts to use, it writes words as they were said, and never "[Music]".
        end = tokenizer.token_to_id("<|endoftext|>")
        pieces = [tokenizer.decode([token]) for token in range(tokenizer.get_vocab_size())]
        self._unsayable = [at for at, piece in enumerate(pieces) if at != end and not _SAYABLE.fullmatch(piece)]
        # A number for each token, which those with the same letters share. 0 is for those with none.
        letters = (re.sub("[^a-z]", "", piece.lower()) if _SAYABLE.fullmatch(piece) else "" for piece in pieces)
        self._spellings = np.unique(list(letters), return_inverse=True)[1]

    def decode(self, samples: Samples) -> Decoded:
        """`samples` are one window at most. A short sound gets a short window, and a whole one only if in doubt."""
        levelled = samples * np.float32(_PEAK / max(np.abs(samples).max(), 1e-4))
        seconds = max(math.ceil(len(samples) / HEARING_RATE) + _SPARE_S, _SHORTEST_WINDOW_S)
        if self._shortens and seconds <= _LONGEST_SHORT_WINDOW_S:
            decoded = self._decode(levelled, seconds)
            if decoded.text and not decoded.unsure_stretches():
                return decoded
        return self._decode(levelled, WINDOW_S)

    def _decode(self, samples: Samples, window_s: int) -> Decoded:
        features = log_mel(samples, self._model.n_mels, window_s)[np.newaxis]
        encoded = self._model.encode(ctranslate2.StorageView.from_array(features))
        most_tokens = min(int(_MOST_TOKENS_PER_S * len(samples) / HEARING_RATE) + _SPARE_TOKENS, _LONGEST_SEQUENCE // 2)
        result = self._generate(encoded, most_tokens)
        is_looping = len(result.sequences_ids[0]) >= most_tokens  # nobody speaks that fast
        if is_looping:
            result = self._generate(encoded, most_tokens, no_repeat_ngram_size=_LOOP_BREAKER)
        english = dict(self._model.detect_language(encoded)[0])["<|en|>"] if self._model.is_multilingual else 1.0
        words = self._words(result.sequences_ids[0], result.logits[0])
        chances = tuple(0.0 if is_looping and window_s < WINDOW_S else chance for _, chance in words)
        return Decoded(" ".join(word for word, _ in words), result.scores[0], result.no_speech_prob, english, chances)

    def _words(self, tokens: list[int], logits: list[Any]) -> list[tuple[str, float]]:
        """Each with its chance, whatever its case and the punctuation around it, which are anyone's guess."""
        words: list[tuple[str, float]] = []
        for token, step in zip(tokens, logits, strict=False):
            piece, chance = self._tokenizer.decode([token]), 1.0
            if self._spellings[token]:
                scores = np.asarray(step).ravel()[: len(self._spellings)]
                odds = np.exp(scores - scores.max())
                chance = float(odds[self._spellings == self._spellings[token]].sum() / odds[self._spellings > 0].sum())
            earlier, so_far = words.pop() if words and not piece.startswith(" ") else ("", 1.0)
            words.append((earlier + piece.strip(), so_far * chance))
        return [(word, chance) for word, chance in words if word]

    def _generate(self, encoded: Any, most_tokens: int, **options: int) -> Any:
        return self._model.generate(
            encoded,
            [self._start],
            beam_size=1,
            max_length=2 * most_tokens,  # half of it is set aside for a prompt
            suppress_tokens=self._unsayable,
            return_scores=True,
            return_logits_vocab=True,
            return_no_speech_prob=True,
            **options,
        )[0]
