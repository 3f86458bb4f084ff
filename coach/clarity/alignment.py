"""Where each letter of a sentence was said: the likeliest CTC path that spells it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from coach.engines.wav2vec import LETTERS

BLANK, GAP = LETTERS.index("_"), LETTERS.index(" ")
_EDGE = 2  # frames of a word that lie outside its first and last letters


@dataclass(frozen=True)
class WordSpan:
    first_state: int
    letters: slice  # this and the next two are frames
    sound: slice
    with_gaps: slice  # and half of what lies on either side, so that an added sound counts against its neighbours


def spelling(words: Sequence[str]) -> NDArray[np.int_]:
    """The states of a path: each letter, and the gap after each word, between blanks."""
    letters = [LETTERS.index(letter) for word in words for letter in f"{word.upper()} "]
    states = np.full(2 * len(letters) + 1, BLANK)
    states[1::2] = letters
    return states


def best_path(log_chances: NDArray[np.float32], states: NDArray[np.int_]) -> NDArray[np.int_] | None:
    """For each frame, its index in `states`. None if there are too few frames to spell them."""
    emitted = log_chances[:, states]
    no_skip = np.where(states[2:] == states[:-2], -np.inf, 0)  # only a blank between two different letters is optional
    best, options = np.full(len(states), -np.inf), np.full((3, len(states)), -np.inf)
    best[:2] = emitted[0, :2]
    steps = np.zeros(emitted.shape, np.int8)
    for frame in range(1, len(emitted)):
        options[0], options[1, 1:], options[2, 2:] = best, best[:-1], best[:-2] + no_skip
        steps[frame] = options.argmax(axis=0)
        best = options.max(axis=0) + emitted[frame]
    last_letter = len(states) - 4  # the model may leave out the last gap
    state = last_letter + int(best[last_letter:].argmax())
    if best[state] == -np.inf:
        return None
    path = np.empty(len(emitted), np.int_)
    for frame in reversed(range(len(emitted))):
        path[frame] = state
        state -= int(steps[frame, state])
    return path


def shortfall(log_chances: NDArray[np.float32], symbols: NDArray[np.int_]) -> NDArray[np.float32]:
    """For each frame, how much less likely its symbol is than the one that the model would choose."""
    return np.asarray(log_chances.max(axis=1) - log_chances[np.arange(len(symbols)), symbols])


def free_spelling(log_chances: NDArray[np.float32]) -> str:
    """What the model hears when it is not told the sentence."""
    best = log_chances.argmax(axis=1)
    return "".join(LETTERS[symbol] for symbol in best[np.diff(best, prepend=BLANK) != 0] if symbol >= GAP).strip()


def word_spans(path: NDArray[np.int_], words: Sequence[str]) -> list[WordSpan]:
    firsts = np.cumsum([1, *(2 * len(word) + 2 for word in words)]).tolist()
    starts = np.searchsorted(path, firsts[:-1]).tolist()
    ends = np.searchsorted(path, [first - 4 for first in firsts[1:]], "right").tolist()
    borders = [0, *((end + start) // 2 for end, start in zip(ends, starts[1:], strict=False)), len(path)]
    return [
        WordSpan(first, slice(start, end), slice(max(start - _EDGE, left), min(end + _EDGE, right)), slice(left, right))
        for first, start, end, left, right in zip(firsts, starts, ends, borders, borders[1:], strict=False)
    ]
