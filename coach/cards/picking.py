"""The hard words of a text, each in the sense of its sentence."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace

from coach.assessment.worker import CheckWorker
from coach.engines.meaning import MeaningModel
from coach.engines.model_loader import BackgroundLoader
from coach.lexicon.lexicon import Lexicon
from coach.lexicon.locate import card_key
from coach.lexicon.sense_choice import in_context
from domain.cards import Item
from domain.levels import Cefr


class WordPicker:
    def __init__(self, lexicon: Lexicon, worker: CheckWorker, meaning: BackgroundLoader[MeaningModel]) -> None:
        self._lexicon = lexicon
        self._worker = worker
        self._meaning = meaning

    async def hard_words(self, text: str, above: Cefr) -> list[Item]:
        """In order, once each, with their sentence as the example. Never waits for a download."""
        items = await asyncio.to_thread(self._lexicon.hard_words_in, text, above)
        if not items:
            return []
        self._meaning.start()
        sentences = list(dict.fromkeys(item.example for item in items))
        tags = dict(zip(sentences, await self._worker.parts_of_speech(sentences), strict=True))
        return await asyncio.to_thread(self._as_used, items, tags, await self._meaning.get())

    def _as_used(
        self, items: Sequence[Item], tags: Mapping[str, Mapping[int, str]], model: MeaningModel | None
    ) -> list[Item]:
        found: dict[str, Item] = {}
        for item in items:
            if sense := in_context(item, tags[item.example], self._lexicon, model):
                sense = replace(sense, example=item.example, example_chinese="", faulty="")
                found.setdefault(card_key(sense.english), sense)
        return list(found.values())
