"""From settings to the voice and screenshot models."""

from bot.settings import Settings
from coach.media.service import Media


def build_media(settings: Settings) -> Media:
    return Media()
