"""`peilian setup`."""

import sys

from bot.engines import CHAT_MODEL_NAME, fetch_chat_model, fetch_sense_model, load_engines, missing_models
from bot.folders import writable_folder
from bot.media import fetch_voice_models, missing_voice_models
from bot.settings import Settings


def announce_downloads(settings: Settings) -> None:
    if missing := missing_models(settings):
        print(f"第一次运行要准备：{'、'.join(missing)}。中断后会接着下载。", file=sys.stderr)
        if CHAT_MODEL_NAME in missing:
            print("聊天模型最后下载，这期间纠错、查词和复习已经能用。", file=sys.stderr)


def setup(settings: Settings) -> None:
    announce_downloads(settings)
    load_engines(settings)
    fetch_sense_model(settings)
    fetch_chat_model(settings)
    if missing := missing_voice_models(settings):
        print(f"语音功能还要准备：{'、'.join(missing)}。", file=sys.stderr)
        writable_folder(settings.cache_dir, "CACHE_DIR")
        fetch_voice_models(settings)
    print(f"模型都已就绪，在 {settings.cache_dir}")
