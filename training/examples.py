"""An endless, seeded stream of tagged messages."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from spacy.language import Language

from coach.patterns.naming.words import split_words, windows
from coach.text.plain import plain
from training import corpus
from training.align import align
from training.chat_style import Tagged, fragment, restyle, run_on
from training.corpus import Pair, Sentence
from training.errors import spoil

_ERROR_TRIES = (0, 1, 1, 1, 1, 2, 2, 3)
_SHORT_WORDS = 7


@dataclass(frozen=True)
class Material:
    everyday: list[Sentence]  # correct sentences from Tatoeba
    chatty: list[Sentence]  # correct chat, and the word bank's examples
    marked: list[Tagged]  # chat written with its errors
    real: list[Tagged]  # learners' turns


def gather(data: Path, nlp: Language) -> Material:
    marked = corpus.marked_chat(held_out=False)
    return Material(
        corpus.parse(nlp, corpus.tatoeba(data)),
        corpus.parse(nlp, [*corpus.bank_examples(), *(pair.corrected for pair in marked)]),
        _tag_pairs(marked, nlp),
        _tag_pairs(corpus.learner_chat(data), nlp),
    )


class Examples:
    def __init__(self, material: Material, rng: Random) -> None:
        self._rng = rng
        longer = [sentence for sentence in material.everyday if len(sentence) > _SHORT_WORDS]
        self._everyday = _shuffled(material.everyday + longer, rng)
        self._chatty = _shuffled(material.chatty, rng)
        self._marked = _shuffled(material.marked, rng)
        self._real = _shuffled(material.real, rng)

    def draw(self, written_share: float) -> Tagged:
        """One message. `written_share` of them have errors that no rule made."""
        rng = self._rng
        if rng.random() < written_share:
            return next(self._real) if rng.random() < 0.06 else restyle(next(self._marked), rng)
        message = self._made()
        while len(message) < 30 and rng.random() < 0.24:
            message = run_on(message, self._made(), rng)
        return message

    def _made(self) -> Tagged:
        rng = self._rng
        sentence = next(self._chatty if rng.random() < 0.36 else self._everyday)
        if rng.random() < 0.05 and (phrase := fragment(sentence, rng)):
            return restyle(phrase, rng)
        tries = rng.choice(_ERROR_TRIES)
        words = split_words(spoil(sentence, min(tries, 1 + len(sentence) // _SHORT_WORDS), rng))
        return restyle(list(zip(words, align(words, sentence), strict=True)), rng) if words else self._made()


def _tag_pairs(pairs: list[Pair], nlp: Language) -> list[Tagged]:
    tagged = []
    for pair, corrected in zip(pairs, corpus.parse(nlp, (pair.corrected for pair in pairs)), strict=True):
        words = split_words(plain(pair.typed))
        tags = dict(zip(words, align(words, corrected), strict=True))
        tagged += [[(word, tags[word]) for word in window] for window in windows(words)]
    return tagged


def _shuffled(items: list, rng: Random) -> Iterator:
    while True:
        yield from rng.sample(items, len(items))
