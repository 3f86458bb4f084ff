"""`peilian import`."""

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from pathlib import Path

from bot.folders import writable_folder
from bot.opening import open_database, system_clock
from bot.settings import Settings
from coach.collector import seldom_collecting
from coach.lexicon.lexicon import Lexicon
from coach.scheduling.study_day import study_day
from coach.transfer.format import Setting, Unreadable
from coach.transfer.pipeline import storing
from coach.transfer.pipeline.meanings import Meanings
from coach.transfer.pipeline.reading import read_path
from coach.transfer.pipeline.summary import Summary
from coach.transfer.pipeline.wording import result_lines
from domain.errors import SetupError
from domain.learner import Learner
from store import learners

_COUNTED = ("cards", "reviews", "events", "sessions", "mistakes")


async def import_(settings: Settings, learner_id: int, source: Path, *, as_json: bool, swap: bool = False) -> None:
    now, meanings = system_clock(), Meanings(_lexicon_when_needed(settings))
    async with open_database(settings) as database:
        async with database.read() as tx:
            learner = await learners.find(tx, learner_id) or Learner(learner_id, now, settings.timezone)
        with seldom_collecting():
            try:
                today = study_day(now, learner.timezone)
                bundle = read_path(source, Setting(learner, now, today, swap, settings.small_host))
            except Unreadable as error:
                raise SetupError(f"没有导入。{error}") from error
            prepared = await storing.prepare(database, learner_id, bundle, meanings.fill, meanings.find)
            async with database.write() as tx:
                summary = await storing.store(tx, learner, prepared, now)
    print(_as_json(summary) if as_json else "\n".join(result_lines(summary, most_skipped=None)))


def _lexicon_when_needed(settings: Settings) -> Callable[[], Lexicon]:
    """A loader of the dictionary. Most files bring their own meanings, and then it is neither fetched nor opened."""

    @cache
    def lexicon() -> Lexicon:
        from coach.engines.cache import ModelCache
        from coach.lexicon.opening import lexicon_is_ready, open_lexicon

        models = ModelCache(settings.cache_dir, settings.hf_endpoint, settings.proxy_url)
        if not lexicon_is_ready(models, settings.ecdict):
            writable_folder(settings.cache_dir, "CACHE_DIR")
        return open_lexicon(models, settings.ecdict)

    return lexicon


def _as_json(summary: Summary) -> str:
    added = {kind: getattr(summary, kind) for kind in _COUNTED}
    return json.dumps({"added": added, "skipped": [asdict(one) for one in summary.skipped]}, ensure_ascii=False)
