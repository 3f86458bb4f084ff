"""Reads and parses the correct text that errors are put into."""

import json
import lzma
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

from spacy.language import Language

from coach.patterns.naming.words import split_words
from coach.text.plain import plain

ROOT = Path(__file__).parent.parent
_SHORT_WORDS = 7
_PLACEHOLDER = re.compile(r"[\[(]")  # my name is [name]


@dataclass(frozen=True, slots=True)
class Token:
    """A word of correct text, with its parse. A contraction is one word, parsed as its first part."""

    text: str
    lower: str
    spaced: bool
    lemma: str
    pos: str
    tag: str
    dep: str
    head: int


Sentence = list[Token]


@dataclass(frozen=True)
class Turn:
    text: str
    before: str = ""


def parse(nlp: Language, texts: Iterable[str]) -> list[Sentence]:
    sentences = []
    for doc in nlp.pipe(map(plain, texts), batch_size=256):
        words = split_words(doc.text)
        index_at = {offset: index for index, word in enumerate(words) for offset in range(word.start, word.end)}
        token_at = {offset: token for token in doc for offset in range(token.idx, token.idx + len(token))}
        sentence = []
        for index, word in enumerate(words):
            token = token_at[word.start]
            facts = token.lemma_.lower(), token.pos_, token.tag_, token.dep_, index_at.get(token.head.idx, index)
            sentence.append(Token(word.text, word.lower, word.spaced, *facts))
        sentences.append(sentence)
    return sentences


def tatoeba(data: Path, rng: Random) -> list[Turn]:
    """About a third of the sentences: fewer of the short ones, and fewer of the many that name Tom."""
    return [
        Turn(line)
        for line in lines(data / "clean" / "sentences.txt.xz")
        if rng.random() < (0.7 if line.count(" ") >= _SHORT_WORDS else 0.3) * (0.5 if "Tom" in line else 1)
    ]


def dialogue_turns(path: Path) -> list[Turn]:
    """Each distinct turn, with a turn that came before it."""
    found = {text: before for turns in rows(path) for before, text in pairwise(["", *turns]) if text.strip()}
    return [Turn(text, before) for text, before in found.items() if not _PLACEHOLDER.search(text)]


def rows(path: Path) -> list[Any]:
    return [json.loads(line) for line in lines(path)]


def lines(path: Path) -> list[str]:
    content = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    return [line for line in content.decode("utf-8").split("\n") if line.strip()]
