"""Whisper on CTranslate2, one window of sound at a time."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from coach.engines.batching import threads
from coach.engines.mel import HEARING_RATE, Samples, log_mel
from coach.engines.published import TOKENIZER_FILE

_SAYABLE = re.compile(r"[A-Za-z .,?!'-]+")
_MOST_TOKENS_PER_S, _SPARE_TOKENS, _LONGEST_SEQUENCE = 7, 12, 448
_PEAK = 0.9
_LOOP_BREAKER = 3  # tokens in a row that may not come twice


@dataclass(frozen=True)
class Decoded:
    text: str
    log_probability: float  # the mean of its tokens
    no_speech: float  # this and the next are probabilities
    english: float


class Whisper:
    """It gets no prompt and no beam search, which both pull what was said towards likelier English."""

    def __init__(self, folder: Path) -> None:
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads())
        self._tokenizer = tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        task = ["<|en|>", "<|transcribe|>"] if self._model.is_multilingual else []
        self._start = [tokenizer.token_to_id(token) for token in ("<|startoftranscript|>", *task, "<|notimestamps|>")]
        # With no digits, brackets or other scripts to use, it writes words as they were said, and never "[Music]".
        end = tokenizer.token_to_id("<|endoftext|>")
        pieces = enumerate(tokenizer.decode([token]) for token in range(tokenizer.get_vocab_size()))
        self._unsayable = [token for token, piece in pieces if token != end and not _SAYABLE.fullmatch(piece)]

    def decode(self, samples: Samples) -> Decoded:
        """`samples` are one window at most."""
        levelled = samples * np.float32(_PEAK / max(np.abs(samples).max(), 1e-4))
        features = log_mel(levelled, self._model.n_mels)[np.newaxis]
        encoded = self._model.encode(ctranslate2.StorageView.from_array(features))
        most_tokens = min(int(_MOST_TOKENS_PER_S * len(samples) / HEARING_RATE) + _SPARE_TOKENS, _LONGEST_SEQUENCE // 2)
        result = self._generate(encoded, most_tokens)
        if len(result.sequences_ids[0]) >= most_tokens:  # nobody speaks that fast: it is going round in a loop
            result = self._generate(encoded, most_tokens, no_repeat_ngram_size=_LOOP_BREAKER)
        english = dict(self._model.detect_language(encoded)[0])["<|en|>"] if self._model.is_multilingual else 1.0
        text = self._tokenizer.decode(result.sequences_ids[0]).strip()
        return Decoded(text, result.scores[0], result.no_speech_prob, english)

    def _generate(self, encoded: Any, most_tokens: int, **options: int) -> Any:
        return self._model.generate(
            encoded,
            [self._start],
            beam_size=1,
            max_length=2 * most_tokens,  # half of it is set aside for a prompt
            suppress_tokens=self._unsayable,
            return_scores=True,
            return_no_speech_prob=True,
            **options,
        )[0]
