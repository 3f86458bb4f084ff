"""Looks up a token's neighbours, and the parts of speech that the dictionary allows a word."""

from collections.abc import Mapping
from functools import lru_cache

from spacy.tokens import Token

from coach.lexicon.inflection import listed_lemmas

CACHED_WORDS = 20_000
# The dictionary knows these as verbs alone ("to shanghai a sailor"), and chat drops the capital.
_ONLY_NAMES = ("shanghai", "japan", "canton")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def word_at(token: Token, offset: int) -> str:
    """A neighbour in lower case; empty past either end of the text."""
    index = token.i + offset
    return token.doc[index].lower_ if 0 <= index < len(token.doc) else ""


def tag_at(token: Token, offset: int) -> str:
    index = token.i + offset
    return token.doc[index].tag_ if 0 <= index < len(token.doc) else ""


@lru_cache(CACHED_WORDS)
def parts_of_speech(word: str) -> Mapping[str, tuple[str, ...]]:
    """The word's lemmas by part of speech. Unlike the parse, they are not misled by a faulty sentence."""
    return {} if word in _ONLY_NAMES else listed_lemmas(word)


def can_be(word: str, part_of_speech: str) -> bool:
    """Whether the dictionary has this form as a NOUN, VERB, ADJ or ADV."""
    return part_of_speech in parts_of_speech(word)


def is_only(word: str, part_of_speech: str) -> bool:
    return set(parts_of_speech(word)) - {"AUX"} == {part_of_speech}
