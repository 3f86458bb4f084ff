"""What a maker of errors sees and gives."""

from collections.abc import Callable
from dataclasses import dataclass

from coach.patterns.naming.forms import forms
from training.corpus import Sentence, Token

_NOTHING = Token("", "", True, "", "", "", "", -1)


@dataclass(frozen=True, slots=True)
class Site:
    """One word of a correct sentence."""

    sentence: Sentence
    index: int
    before: Sentence  # the turn before, if the tagger will read it too

    @property
    def word(self) -> Token:
        return self.sentence[self.index]

    @property
    def head(self) -> Token:
        return self.sentence[self.word.head]

    def at(self, offset: int) -> Token:
        index = self.index + offset
        return self.sentence[index] if 0 <= index < len(self.sentence) else _NOTHING

    def next(self) -> "Site":
        return Site(self.sentence, self.index + 1, self.before)

    def children(self, *deps: str) -> list[Token]:
        return [token for token in self.sentence if token.head == self.index and token.dep in deps]

    def form(self, name: str) -> str:
        """The word in that form, or as it is when it has none."""
        return next(iter(forms(self.word.lower, name)), self.word.lower)


@dataclass(frozen=True, slots=True)
class Slip:
    """Write `text` in place of `width` words. `odds` weighs it against every other slip in the sentence."""

    text: str
    odds: float
    width: int = 1


Maker = Callable[[Site], list[Slip]]


def confusions(table: str) -> dict[str, list[str]]:
    """Reads `right: wrong wrong; right: wrong`. A wrong word given twice is twice as likely."""
    rows = (row.split(":") for row in table.split(";"))
    return {right.strip(): wrong.split() for right, wrong in rows}


def any_of(texts: list[str], odds: float) -> list[Slip]:
    return [Slip(text.replace("_", " "), odds / len(texts)) for text in texts]
