"""What the heads are shown: of each word, how well it was said, and of the whole, whether it is this sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, Levenshtein

from coach.clarity.alignment import GAP, WordSpan, best_path, free_spelling, shortfall, spelling, word_spans
from coach.clarity.sounds import SILENCE, Array, best_shares, sounds_of

_POOR_LETTER, _POOR_SOUND = 1.0, 1.5  # losses, in nats


@dataclass(frozen=True)
class Alignment:
    words: Sequence[str]
    letters: Array  # the model's log-probabilities
    path: NDArray[np.int_]
    loss: Array  # of each frame on that path
    spans: list[WordSpan]


def align(letters: Array, words: Sequence[str]) -> Alignment | None:
    """None if the sound is too short to hold the words."""
    states = spelling(words)
    path = best_path(letters, states)
    if path is None:
        return None
    return Alignment(words, letters, path, shortfall(letters, states[path]), word_spans(path, words))


def word_features(aligned: Alignment, sounds: Array) -> Array:
    """A row a word: its own measures, then their mean over the sentence. `sounds` is what the probes give."""
    rows = np.array(
        [
            [*_of_letters(aligned, word, span), *_of_sounds(sounds[:, span.sound][:, :, sounds_of(word)])]
            for word, span in zip(aligned.words, aligned.spans, strict=True)
        ],
        np.float32,
    )
    return np.concatenate([rows, np.broadcast_to(rows.mean(axis=0), rows.shape)], axis=1)


def match_features(aligned: Alignment, sounds: Array) -> Array:
    """A poor reading fits its sentence badly too, but still far better than it fits that sentence backwards."""
    words, heard = aligned.words, sounds.mean(axis=0)
    backwards = align(aligned.letters, [word[::-1] for word in reversed(words)]) or aligned
    expected, spelt = "".join(words).upper(), free_spelling(aligned.letters).replace(" ", "")
    said = heard[heard.argmax(axis=1) != SILENCE] if (heard.argmax(axis=1) != SILENCE).any() else heard
    wanted = np.concatenate([sounds_of(word) for word in words])
    forth, back = (_loss_in_order(said, order) for order in (wanted, wanted[::-1]))
    return np.array(
        [
            np.log1p(aligned.loss.sum() / len(expected)),
            np.log1p(backwards.loss.sum() / len(expected)),
            Indel.normalized_similarity(expected, spelt),
            abs(np.log((len(spelt) + 1) / (len(expected) + 1))),
            np.log1p(_doubt(aligned.letters).sum() / (len(spelt) + 1)),
            np.log1p(forth),
            np.log1p(back),
            np.log(len(said) / len(wanted)),
        ],
        np.float32,
    )


def _loss_in_order(heard: Array, order: NDArray[np.int_]) -> float:
    return float(shortfall(heard, order[best_shares(heard[:, order])]).mean())


def _of_letters(aligned: Alignment, word: str, span: WordSpan) -> list[float]:
    size, heard = len(word), aligned.letters[span.with_gaps]
    own, wide = aligned.loss[span.letters], aligned.loss[span.with_gaps]
    each = np.array([aligned.loss[aligned.path == span.first_state + 2 * at].min() for at in range(size)])
    doubt, letters_heard = _doubt(heard), np.exp(heard[:, GAP + 1 :]).sum()
    per_letter = np.array([own.sum(), wide.sum(), each.sum(), doubt.sum(), letters_heard]) / size
    return [
        *np.log1p([*per_letter, wide.sum(), each.max(), each.min(), each[0], each[-1], doubt.max()]),
        float(np.mean(each > _POOR_LETTER)),
        Levenshtein.normalized_distance(word.upper(), free_spelling(heard).replace(" ", "")),
        *np.log([len(own) / size, size]),
    ]


def _of_sounds(log_chances: Array) -> list[float]:
    """Given layers × the word's frames × its sounds."""
    _, frames, sounds = log_chances.shape
    shares = best_shares(log_chances.mean(axis=0))
    loss = -log_chances[:, np.arange(frames), shares]
    parts = np.split(loss, np.flatnonzero(np.diff(shares)) + 1, axis=1)
    means, bests = np.array([part.mean(axis=1) for part in parts]), np.array([part.min(axis=1) for part in parts])
    losses = [loss.mean(axis=1), means.mean(axis=0), means.max(axis=0), bests.mean(axis=0), bests.max(axis=0)]
    return [
        *np.log1p(losses).ravel(),
        *np.log1p(bests).mean(axis=0),
        *np.mean(bests > _POOR_SOUND, axis=0),
        np.mean([part.shape[1] == 1 for part in parts]),  # a sound that was left out still gets its one frame
        *np.log([sounds, frames / sounds]),
    ]


def _doubt(letters: Array) -> Array:
    return np.asarray(-(np.exp(letters) * letters).sum(axis=1))
