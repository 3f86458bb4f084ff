"""Texts as samples, with the slow steps kept on disk so that a run can be resumed."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from bot.engines import load_checker, model_cache
from bot.settings import Settings
from coach.assessment.cefr import Sample
from coach.assessment.cefr.writing import doubt_of_each, samples_of_messages
from coach.checker.assembly import rule_checker
from coach.checker.checker import Checker
from coach.engines.parser import load_parser
from coach.lexicon.bank import load_bank
from coach.lexicon.word_levels import WordLevels
from store.codec import decode, to_json

WORK = Path("build/levels")


class Sampler:
    """Delete `doubts.jsonl` in the folder after training the encoder, and `samples.jsonl` after changing the rules."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._samples = _Kept(folder / "samples.jsonl")
        self._doubts = _Kept(folder / "doubts.jsonl")

    def by_rules(self, parts: Sequence[str]) -> list[Sample]:
        """As on a small host."""
        kept = self._samples.get(parts, lambda: list(map(to_json, samples_of_messages(parts, *self._rules))))
        return [decode(Sample, fields) for fields in kept]

    def with_doubt(self, parts: Sequence[str]) -> list[Sample]:
        doubts = self._doubts.get(parts, lambda: doubt_of_each(parts, self._encoder))
        return [replace(sample, doubt=doubt) for sample, doubt in zip(self.by_rules(parts), doubts, strict=True)]

    @cached_property
    def _rules(self) -> tuple[Checker, WordLevels]:
        return rule_checker(load_parser(model_cache(Settings()))), WordLevels(load_bank().levels())

    @cached_property
    def _encoder(self) -> Checker:
        return load_checker(Settings(small_host=False))


class _Kept:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._known = dict(map(json.loads, file.read_bytes().splitlines())) if file.exists() else {}

    def get(self, parts: Sequence[str], make: Callable[[], list[Any]]) -> list[Any]:
        key = "\n".join(parts)
        if key not in self._known:
            self._known[key] = make()
            with self._file.open("a", encoding="utf-8") as out:
                out.write(json.dumps([key, self._known[key]]) + "\n")
        return list(self._known[key])
