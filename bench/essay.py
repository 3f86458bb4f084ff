"""The time from sending an essay to its last message, through the whole bot: without the rewriter, and with it.

    python -m bench.essay [FILE] [--show]

FILE is an essay; the default has 261 words and a fault in most sentences. --show prints the last run's messages.
"""

import argparse
import asyncio
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from bot.engines import load_checker, local_model_loader, model_cache
from bot.settings import Settings
from coach.engines.model_loader import ModelLoader, no_local_model
from coach.essays.style import count_words
from coach.lexicon.opening import open_lexicon
from tests.support.bot_api import BotApi
from tests.support.harness import Harness


async def mark(name: str, essay: str, local_model: ModelLoader, settings: Settings) -> list[str]:
    """With a checker of its own, since a checker remembers what it has read."""
    engines = {"checker": load_checker(settings), "lexicon": open_lexicon(model_cache(settings), settings.ecdict)}
    await local_model.get()
    with BotApi() as api, tempfile.TemporaryDirectory() as folder:
        bot = Harness(api, Path(folder), **engines)
        bot.local_model = local_model
        phone = await bot.start(llm_base_url=None)
        await phone.say("/score I like tea.")  # tables load on first use
        before, started = len(phone.shown), time.perf_counter()
        marking, shown_at = asyncio.create_task(phone.say(f"/essay 六级 {essay}")), [0.0]
        while not marking.done():
            await asyncio.wait([marking], timeout=0.1)
            shown_at += [time.perf_counter() - started] * (len(phone.shown) - before + 1 - len(shown_at))
        sightings = (await bot.export())["sightings"]
        await bot.stop()
    silence = max(later - earlier for earlier, later in pairwise(shown_at))
    print(
        f"{name:12} {shown_at[-1]:5.1f} s; first word after {shown_at[1]:.1f} s; longest silence {silence:.1f} s;"
        f" {len(sightings)} edits, {sum(one['complete'] for one in sightings)} in complete corrections"
    )
    return list(dict.fromkeys(message.html for message in marking.result()))


async def main(file: Path, *, show: bool) -> None:
    essay = "\n".join(line for line in file.read_text("utf-8").split("\n") if not line.startswith("#"))  # noqa: ASYNC240
    settings = Settings()
    print(f"{count_words(essay)} words")
    await mark("no rewriter", essay, no_local_model(), settings)
    messages = await mark("rewriter", essay, local_model_loader(settings), settings)
    if show:
        print(*messages, sep="\n\n----\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path, default=Path(__file__).with_name("essay.txt"))
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.file, show=arguments.show))
