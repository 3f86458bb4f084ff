"""Looking things up without saving them."""

import asyncio

from coach.cards.adding import in_sense
from coach.cards.picking import WordPicker
from coach.conversation.last_message import last_english
from coach.lexicon.lexicon import Entry, Lexicon
from coach.lexicon.locate import locate
from coach.text.language import CHINESE
from coach.translation.terms import Terms
from coach.turn import Turn
from domain.cards import Item
from domain.findings import Finding
from domain.levels import Cefr


class LookUp:
    def __init__(self, lexicon: Lexicon, terms: Terms, picker: WordPicker) -> None:
        self._picker = picker
        self._lexicon = lexicon
        self._terms = terms

    async def english(self, word: str) -> Entry | None:
        return await asyncio.to_thread(self._lexicon.look_up, word)

    async def glossed(self, gloss: Finding) -> Item:
        """The card for a Chinese word that a correction put into English, in its dictionary form if that is known."""
        chinese, *others = CHINESE.findall(gloss.span)
        known = () if others else await asyncio.to_thread(self._terms.english_for, chinese)
        english = next((english for english in known if locate(english, gloss.fix)), None)
        if english is None and gloss.span != chinese:  # the learner's own words changed with it
            return Item(gloss.fix.strip(), gloss.span)
        entry = await self.english(english or gloss.fix)
        return in_sense(entry.item, chinese) if entry else Item(english or gloss.fix.strip(), chinese)

    async def last_message(self, turn: Turn) -> str:
        async with turn.read() as tx:
            return await last_english(tx, turn.learner_id)

    async def hardest_words(self, turn: Turn, text: str) -> list[Item]:
        """The coach speaks within the band, so the word that puzzled the learner may be below it."""
        own = (await turn.learner()).level
        for level in sorted((level for level in Cefr if level <= own), reverse=True):
            if hard := await self._picker.hard_words(text, level):
                return hard
        return []
