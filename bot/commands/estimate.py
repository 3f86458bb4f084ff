"""`peilian estimate`."""

from pathlib import Path

from bot.settings import Settings


def estimate(settings: Settings, files: list[Path], *, as_json: bool) -> None:
    pass
