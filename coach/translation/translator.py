"""Whole sentences from Chinese to English and back: by the endpoint, else by the local model."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from coach.conversation.proofreading import Proofread
from coach.engines.completions import Completion, Completions, complete_locally
from coach.text.language import english_words, sentences
from coach.translation.prompts import LIMIT_S, into_chinese, into_english, read_chinese, read_english, with_one_choice
from coach.translation.terms import Terms
from coach.turn import Turn
from domain.cards import CardType, Item

LONGEST_CHINESE, LONGEST_ENGLISH = 300, 1000  # characters; the local model needs over a minute for so many
_CHINESE_PIECE, _ENGLISH_PIECE = 60, 240  # given more at once, the local model leaves sentences out
_LONGEST_PHRASE_WORDS = 4
_MIXED_LIMIT_S = 30.0  # a correction is waiting, and the dictionary can stand in


class Translator:
    """Each method gives None when no model gave a translation, or the text is too long."""

    def __init__(self, completions: Completions, terms: Terms, proofread: Proofread) -> None:
        self.terms = terms
        self._completions = completions
        self._proofread = proofread

    async def warm_up(self) -> None:
        """Have the local model read the fixed part of the prompt while it is idle."""
        await self._completions.read_ahead(into_english("", ()))

    async def to_english(self, turn: Turn, chinese: str) -> str | None:
        """The answer has been through the checker."""
        if len(chinese) > LONGEST_CHINESE:
            return None
        english = await self._english_by_endpoint(turn, chinese)
        english = english or await _in_pieces(chinese, _CHINESE_PIECE, self._english_locally, " ")
        return english and await self._proofread(english)

    async def to_chinese(self, turn: Turn, english: str) -> str | None:
        if len(english) > LONGEST_ENGLISH:
            return None
        chinese = await self._completions.ask_endpoint(turn, into_chinese(english), partial(read_chinese, english))
        return chinese or await self.to_chinese_locally(english)

    async def to_chinese_locally(self, english: str) -> str | None:
        """For a caller that has asked the endpoint in its own way, or may not."""

        def translate(piece: str) -> Awaitable[str | None]:
            return self._locally(into_chinese(piece), partial(read_chinese, piece))

        return await _in_pieces(english, _ENGLISH_PIECE, translate, "") if len(english) <= LONGEST_ENGLISH else None

    async def all_in_english(self, turn: Turn | None, mixed: str) -> str | None:
        """A model's version of an English sentence with Chinese in it. It has not been checked.

        The endpoint is asked only with a `turn`.
        """
        if len(mixed) > _ENGLISH_PIECE:
            return None
        english = await self._english_by_endpoint(turn, mixed) if turn else None
        return english or await self._english_locally(mixed, _MIXED_LIMIT_S)

    async def _english_by_endpoint(self, turn: Turn, chinese: str) -> str | None:
        asked = into_english(chinese, await asyncio.to_thread(self.terms.hints, chinese))
        return await self._completions.ask_endpoint(turn, asked, partial(read_english, chinese))

    async def _english_locally(self, chinese: str, limit_s: float = LIMIT_S) -> str | None:
        """If the model leaves out a noun, it is told that noun's English and tries once more."""
        hints = await asyncio.to_thread(self.terms.hints, chinese)

        def read(answer: str) -> str:
            return read_english(chinese, with_one_choice(answer, hints))

        first = await self._locally(into_english(chinese, hints, limit_s), read)
        if first is None or not (lacking := await asyncio.to_thread(self.terms.left_out, chinese, first)):
            return first
        second = await self._locally(into_english(chinese, [*hints, *lacking], limit_s), read)
        is_fuller = second and len(await asyncio.to_thread(self.terms.left_out, chinese, second)) < len(lacking)
        return second if is_fuller else first

    async def _locally(self, completion: Completion, read: Callable[[str], str]) -> str | None:
        answer = await complete_locally(self._completions.local, completion)
        try:
            return None if answer is None else read(answer)
        except ValueError:
            return None


def card_for(english: str, chinese: str) -> Item:
    is_sentence = english.endswith((".", "?", "!")) or len(english_words(english)) > _LONGEST_PHRASE_WORDS
    return Item(english, chinese, CardType.SENTENCE if is_sentence else CardType.WORD)


async def _in_pieces(text: str, size: int, translate: Callable[[str], Awaitable[str | None]], gap: str) -> str | None:
    """A few sentences at a time. All of them or None, since a part would pass for the whole."""
    pieces: list[str] = []
    for sentence in sentences(text):
        if pieces and len(pieces[-1]) + len(sentence) <= size:
            pieces[-1] += f" {sentence}"
        else:
            pieces.append(sentence)
    translated = []
    for piece in pieces:
        if (translation := await translate(piece)) is None:
            return None
        translated.append(translation)
    return gap.join(translated) or None
