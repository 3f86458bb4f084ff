"""Splits a message for the tagger: into words in their standard spelling, and windows of bounded length."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from coach.text.plain import is_shouted

_WORD = re.compile(r"[^\W_\u3400-\u9fff]+(?:'[A-Za-z]{1,2}\b)?|[\u3400-\u9fff]+|([^\w\s])\1*")
_APOSTROPHES = """I'm I've don't doesn't didn't isn't aren't wasn't weren't haven't hasn't hadn't can't couldn't won't
wouldn't shouldn't that's there's what's here's who's he's she's you're they're you've we've they've you'll they'll
it'll you'd they'd"""
# Both models know the standard spelling far better, and a casual spelling is never the error.
_STANDARD = {word.lower().replace("'", ""): word for word in _APOSTROPHES.split()}
_STANDARD |= {word.lower(): word for word in ("I", "I'm", "I've", "I'd", "I'll")}
_STANDARD |= {"u": "you", "r": "are", "pls": "please", "plz": "please", "ppl": "people", "bc": "because"}
_WINDOW_WORDS = 48
_BEFORE_WORDS = 14


@dataclass(frozen=True)
class Word:
    start: int
    typed: str
    text: str  # what the models read
    spaced: bool  # follows a space or opens the message

    @property
    def end(self) -> int:
        return self.start + len(self.typed)

    @property
    def lower(self) -> str:
        return self.text.lower()

    @property
    def is_mark(self) -> bool:
        return not self.text[0].isalnum()

    @property
    def ends_sentence(self) -> bool:
        return self.text[0] in ".!?"

    @property
    def piece(self) -> str:
        """The word as a tokenizer should see it."""
        return f" {self.text}" if self.spaced or not self.is_mark else self.text


def listed(text: str, separator: str | None = None) -> tuple[str, ...]:
    """A list of words or phrases that is written as one string."""
    return tuple(part.strip() for part in text.split(separator))


def split_words(text: str) -> list[Word]:
    shouted = is_shouted(text)
    words = []
    for match in _WORD.finditer(text):
        start, typed = match.start(), match[0]
        read = _standard(typed.lower() if shouted else typed)
        words.append(Word(start, typed, read, not start or text[start - 1].isspace()))
    return words


def _standard(word: str) -> str:
    standard = _STANDARD.get(word.lower())
    if standard is None or (word.isupper() and len(word) < 3):
        return word
    return standard[0].upper() + standard[1:] if word[0].isupper() else standard


def windows(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """Cuts words into runs of whole sentences. A sentence too long for a window is cut, at a comma if it has one."""
    start = 0
    while len(words) - start > _WINDOW_WORDS:
        ends = range(start + _WINDOW_WORDS, start + _WINDOW_WORDS // 4, -1)
        stops = [end for end in ends if words[end - 1].ends_sentence] or [end for end in ends if words[end - 1].is_mark]
        end = stops[0] if stops else ends[0]
        yield words[start:end]
        start = end
    if words:
        yield words[start:]


def end_of_turn(before: str) -> list[Word]:
    """As much of the turn before as the tagger reads: its last sentence, which is most often the question."""
    words = split_words(before)
    last = max((index for index, word in enumerate(words) if not word.is_mark), default=0)
    start = max((index + 1 for index, word in enumerate(words[:last]) if word.ends_sentence), default=0)
    return words[start : last + 2][:_BEFORE_WORDS]
