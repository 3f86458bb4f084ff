"""`peilian setup`."""

import sys

from bot.engines import load_engines, missing_models
from bot.settings import Settings


def announce_downloads(settings: Settings) -> None:
    if missing := missing_models(settings):
        print(f"第一次运行要准备：{'、'.join(missing)}。中断后会接着下载。", file=sys.stderr)


def setup(settings: Settings) -> None:
    announce_downloads(settings)
    load_engines(settings)
    print(f"模型都已就绪，在 {settings.cache_dir}")
