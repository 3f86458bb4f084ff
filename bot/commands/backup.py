"""`peilian backup` and `peilian restore`."""

from pathlib import Path

from bot.settings import Settings


async def backup(settings: Settings, target: Path) -> None:
    pass


async def restore(settings: Settings, source: Path) -> None:
    pass
