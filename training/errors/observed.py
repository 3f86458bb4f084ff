"""Errors as real learners made them, each with the odds that the corpora show for it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from training.errors.base import Site, Slip

Words = tuple[str, ...]
Swap = tuple[Words, Words]  # the right words, and what the learner wrote for them

_LONGEST = 3
_PRIOR = 12  # uses without the error that every phrase is granted, so that one sighting gives no high odds
_SCALE = 25  # brings a sentence's total near that of the errors made by rule


def swaps_in(typed: Sequence[str], right: Sequence[str], unsure: set[int]) -> Iterator[Swap]:
    """Each short difference, alone and with the word on either side. None touches the typed words in `unsure`."""
    for kind, start, end, first, last in SequenceMatcher(None, typed, right, autojunk=False).get_opcodes():
        if kind == "equal" or max(end - start, last - first) >= _LONGEST or unsure & {*range(start, end + 1)}:
            continue
        for left, after in ((0, 0), (1, 0), (0, 1)):
            wanted, written = tuple(right[first - left : last + after]), tuple(typed[start - left : end + after])
            is_whole = min(start, first) >= left and last + after <= len(right)
            if wanted and is_whole and all(word.replace("'", "").isalpha() for word in (*wanted, *written)):
                yield wanted, written


class ObservedErrors:
    """A maker of errors."""

    def __init__(self, swaps: Counter[Swap], right_texts: Sequence[Words]) -> None:
        uses = Counter(
            text[start : start + size]
            for text in right_texts
            for size in range(1, _LONGEST + 1)
            for start in range(len(text) - size + 1)
        )
        self._odds: dict[Words, list[tuple[Words, float]]] = defaultdict(list)
        for (right, written), count in sorted(swaps.items()):
            if count > 1:
                self._odds[right].append((written, _SCALE * min((count - 1) / (uses[right] + _PRIOR), 0.2)))

    def __call__(self, site: Site) -> list[Slip]:
        slips = []
        for size in range(1, _LONGEST + 1):
            tokens = [site.at(ahead) for ahead in range(size)]
            spelt = {"i": "I"} | {token.lower: token.text for token in tokens if site.index or token is not site.word}
            for written, odds in self._odds.get(tuple(token.lower for token in tokens), ()):
                slips.append(Slip(" ".join(spelt.get(word, word) for word in written), odds, size))
        return slips
