"""Defines `Edit`: the new words that an edit tag gives at one place in a message."""

from collections.abc import Sequence
from dataclasses import dataclass

from spacy.lang.en.stop_words import STOP_WORDS

from coach.english.nominals import NATIONALITIES
from coach.lexicon.inflection import listed_lemmas
from coach.patterns.naming.tags import width
from coach.patterns.naming.words import Word

CONTEXT_BEFORE = 11
CONTEXT_AFTER = 6
_CAPITAL_I = {word.lower(): word for word in ("I", "I'm", "I've", "I'd", "I'll")}
_ENOUGH_BEFORE = 3  # with fewer words before it, an edit is read with the sentence before


@dataclass(frozen=True)
class Edit:
    words: Sequence[Word]
    index: int
    tag: str
    new: tuple[str, ...]  # in lower case

    @property
    def template(self) -> str:
        return self.tag[2:]

    @property
    def replaced(self) -> Sequence[Word]:
        return self.words[self.index : self.index + width(self.tag)]

    @property
    def start(self) -> int:
        return self.replaced[0].start

    @property
    def end(self) -> int:
        return self.replaced[-1].end

    @property
    def old(self) -> tuple[str, ...]:
        return tuple(word.lower for word in self.replaced)

    @property
    def growth(self) -> int:
        return len(self.new) - len(self.replaced)

    @property
    def added(self) -> str:
        """The word that goes before or after an unchanged one, if that is the whole edit."""
        slots = self.template.split()
        return self.new[1 - slots.index("1")] if len(slots) == 2 and "1" in slots and width(self.tag) == 1 else ""

    @property
    def opens_sentence(self) -> bool:
        before = self.words[max(self.index - 2, 0) : self.index]
        if before and before[-1].text == '"':
            return before[-1].spaced
        return not before or before[-1].ends_sentence

    def at(self, offset: int) -> str:
        """A neighbour in lower case; nothing past either end."""
        return self.words[self.index + offset].lower if 0 <= self.index + offset < len(self.words) else ""

    def earlier(self, reach: int) -> list[str]:
        """The words before this one in its clause, nearest first."""
        found = []
        for word in reversed(self.words[max(self.index - reach, 0) : self.index]):
            if word.is_mark:
                break
            found.append(word.lower)
        return found

    def sentence(self) -> Sequence[Word]:
        stops = [index + 1 for index, word in enumerate(self.words) if word.ends_sentence]
        start = max((stop for stop in stops if stop <= self.index), default=0)
        return self.words[start : min((stop for stop in stops if stop > self.index), default=len(self.words))]

    def fix(self) -> str:
        """The new words, written as the learner writes."""
        first = self.replaced[0].typed
        if self.words[self.index].text.islower() and first.isupper():
            return " ".join(self.new).upper()
        as_typed = {word.lower: word.typed for word in self.replaced} | _CAPITAL_I
        moves_capital = self.opens_sentence and first[0].isupper() and self.old[0].partition("'")[0] != "i"
        if moves_capital and first[1:] == first[1:].lower() and not _may_be_name(self.old[0]):
            as_typed[self.old[0]] = first.lower()
        fix = " ".join(as_typed.get(word, word) for word in self.new)
        return fix[:1].upper() + fix[1:] if self.opens_sentence and first[0].isupper() else fix

    def readings(self) -> tuple[str, str]:
        """The text around the edit, without it and with it, for the verifier."""
        sentence = self.sentence()
        start, end = self.words.index(sentence[0]), self.words.index(sentence[-1]) + 1
        if self.index - start < _ENOUGH_BEFORE and self.old[0] in ("he", "she", "his", "her", "it", "they"):
            start = 0
        after = self.index + len(self.replaced)
        before = [word.piece for word in self.words[max(start, self.index - CONTEXT_BEFORE) : self.index]]
        rest = [word.piece for word in self.words[after : min(end, after + CONTEXT_AFTER)]]
        if end <= after + CONTEXT_AFTER and not sentence[-1].is_mark:
            rest.append(".")
        spelt = {word.lower: word.text for word in self.replaced if not self.opens_sentence} | _CAPITAL_I
        without, edited = ([f" {spelt.get(word, word)}" for word in words] for words in (self.old, self.new))
        return as_prose([*before, *without, *rest]), as_prose([*before, *edited, *rest])


def _may_be_name(word: str) -> bool:
    is_ordinary = listed_lemmas(word) or word.partition("'")[0] in STOP_WORDS or word.endswith("n't")
    return word.title() in NATIONALITIES or not is_ordinary


def as_prose(pieces: list[str]) -> str:
    text = "".join(pieces).strip()
    return text[:1].upper() + text[1:]
