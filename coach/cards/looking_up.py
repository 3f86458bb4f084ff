"""Looking things up without saving them."""

import asyncio
from dataclasses import dataclass

from coach.cards.adding import in_sense
from coach.cards.writer import CardWriter
from coach.lexicon.lexicon import Entry, Lexicon
from coach.practice.glossing import Glosser
from coach.text.language import CHINESE
from coach.turn import Turn
from domain.cards import CardType, Item
from domain.findings import Finding
from domain.levels import Cefr
from store import exchanges, learners

_LONGEST_CHINESE_WORD = 4
_MOST_WORDS_OFFERED = 4
# Too plain to be what a learner is stuck on.
_PLAIN_CHINESE = frozenset(
    "今天 明天 昨天 我们 你们 他们 这个 那个 什么 怎么 可以 没有 一个 一下 一点 现在 但是 就是 不是".split()
)


@dataclass(frozen=True)
class Explanation:
    text: str
    translation: str
    hard_words: tuple[Item, ...]


class LookUp:
    def __init__(self, lexicon: Lexicon, writer: CardWriter, glosser: Glosser) -> None:
        self._lexicon = lexicon
        self._writer = writer
        self._glosser = glosser

    async def english(self, word: str) -> Entry | None:
        return await asyncio.to_thread(self._lexicon.look_up, word)

    async def chinese(self, turn: Turn, chinese: str) -> list[Item]:
        if found := await asyncio.to_thread(self._lexicon.from_chinese, chinese):
            return found
        english = (await self._glosser.from_endpoint(turn, chinese, [chinese])).get(chinese)
        kind = CardType.SENTENCE if english and english.endswith((".", "?", "!")) else CardType.WORD
        return [Item(english, chinese, kind)] if english else []

    async def glossed(self, gloss: Finding) -> Item:
        """The card for a Chinese word that a correction put into English."""
        entry = await self.english(gloss.fix)
        return in_sense(entry.item, gloss.span) if entry else Item(gloss.fix.strip(), gloss.span)

    async def chinese_words_in(self, text: str) -> list[str]:
        return await asyncio.to_thread(self._segment, text[:200])

    async def explain(self, turn: Turn, quoted: str) -> Explanation | None:
        """The quoted message, or else the coach's last reply."""
        async with turn.read() as tx:
            learner = await learners.get(tx, turn.learner_id)
            history = await exchanges.since(tx, learner.id, learner.history_from)
        text = quoted or next((exchange.reply for exchange in reversed(history.values())), "")
        if not text:
            return None
        (sentence,) = await self._writer.complete(turn, [Item(text, type=CardType.SENTENCE)])
        hard: list[Item] = []
        # The coach speaks within the band, so the word that puzzled them may be below it.
        for level in sorted((level for level in Cefr if level <= learner.level), reverse=True):
            hard = hard or await asyncio.to_thread(self._lexicon.hard_words_in, text, level)
        return Explanation(text, sentence.chinese, tuple(hard))

    def _segment(self, text: str) -> list[str]:
        """The longest word that the dictionary knows at each place."""
        words: list[str] = []
        for run in CHINESE.findall(text):
            while len(run) > 1 and len(words) < _MOST_WORDS_OFFERED:
                starts = (run[:length] for length in range(min(_LONGEST_CHINESE_WORD, len(run)), 1, -1))
                word = next((start for start in starts if self._lexicon.from_chinese(start)), run[0])
                words += [word] if len(word) > 1 and word not in _PLAIN_CHINESE and word not in words else []
                run = run[len(word) :]
        return words
