"""`peilian import`."""

from pathlib import Path

from bot.settings import Settings


async def import_(settings: Settings, learner_id: int, source: Path, *, as_json: bool) -> None:
    pass
