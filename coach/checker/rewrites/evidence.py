"""Asks the encoder and the verifier what one part of a rewrite adds to the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from coach.checker.completeness import most_doubt
from coach.checker.doubt import Doubt
from coach.engines.verifier import Verifier
from coach.patterns.naming.differences import Comparison, Difference
from coach.patterns.naming.edit import as_prose
from coach.patterns.naming.words import Word

_WORD_COST = 1.0  # in nats: the verifier finds any longer text less likely


@dataclass(frozen=True)
class Evidence:
    need: float = 0.0  # the encoder's doubt of the place, when all is mended but this
    left: float = 0.0  # its doubt there when this is mended too
    gain: float = 0.0  # in nats, by the verifier


@dataclass(frozen=True)
class Judges:
    doubts: Callable[[Sequence[str]], list[list[Doubt]]]
    verifier: Verifier

    def evidence(
        self, comparison: Comparison, made: Sequence[Difference], parts: Sequence[Sequence[Difference]]
    ) -> list[Evidence]:
        """For each part, when the rest of `made` is made, since a fault that is left would mislead both models."""
        whole = _Version(comparison, made)
        lacking = [_Version(comparison, [one for one in made if one not in part]) for part in parts]
        texts = [version.text for version in (whole, *lacking)] if parts else []
        doubts, likelihood = dict(zip(texts, self.doubts(texts), strict=True)), self.verifier.log_probabilities(texts)
        return [
            Evidence(
                most_doubt(doubts[other.text], *other.place_of(part)),
                most_doubt(doubts[whole.text], *whole.place_of(part)),
                likelihood[whole.text] - likelihood[other.text] + _WORD_COST * (whole.size - other.size),
            )
            for part, other in zip(parts, lacking, strict=True)
        ]


class _Version:
    """The sentence with some differences made, in standard spelling and with a final stop, as the models know best."""

    def __init__(self, comparison: Comparison, made: Sequence[Difference]) -> None:
        self._made = made
        self._words: list[Word] = list(comparison.old)
        for one in reversed(made):
            self._words[one.old.start : one.old.stop] = comparison.new[one.new.start : one.new.stop]
        self.text = self._up_to(len(self._words)) + "." * bool(self._words and not self._words[-1].is_mark)
        self.size = len(self.text.split())

    def place_of(self, part: Sequence[Difference]) -> tuple[int, int]:
        """Where the part stands, made or not, with a word on either side: a missing word shows at its neighbours."""
        first = part[0].old.start + self._growth([one for one in self._made if one.old.start < part[0].old.start])
        end = part[-1].old.stop + self._growth([one for one in self._made if one.old.start <= part[-1].old.start])
        return len(self._up_to(max(first - 1, 0))), len(self._up_to(end + 1))

    def _up_to(self, count: int) -> str:
        return as_prose([word.piece for word in self._words[:count]])

    @staticmethod
    def _growth(made: Sequence[Difference]) -> int:
        return sum(len(one.new) - len(one.old) for one in made)
