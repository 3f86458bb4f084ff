"""Does an import grow in step with its size, and are other learners answered meanwhile?

    python -m bench.imports [FORMAT...]

Each format is imported into an empty SQLite store, at two sizes in the same run, the way the chat's button does it:
read, plan, write. Meanwhile another learner takes a step every 50 ms, each a read and a committed write.
"""

import asyncio
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from wordfreq import top_n_list

from bot.engines import model_cache
from bot.opening import open_database
from bot.settings import Settings
from coach.collector import keep_what_is_loaded
from coach.lexicon.inflection import lemmas_by_part
from coach.lexicon.opening import open_lexicon
from coach.operations.forgetting import forget
from coach.reception import Reception
from coach.transfer.format import Setting
from coach.transfer.importer import HeldFile, Importer
from coach.transfer.pipeline.exporting import Export
from coach.transfer.pipeline.saving import as_one_file
from coach.transfer.registry import TARGETS
from coach.turn import Turn
from domain.bundle import Bundle
from domain.cards import Card, Item, Progress, Rating, SchedulerName
from domain.learner import Learner
from domain.reviews import Review
from store import inbox
from store.database import Database

NOW = datetime(2027, 3, 1, 4, tzinfo=UTC)
SETTING = Setting(Learner(1, NOW, "Asia/Shanghai"), NOW, NOW.date())
CARDS, REVIEWS_A_CARD = 20_000, 3
FORMATS = ("list", "csv", "json", "anki", "obsidian", "review-log", "bare-list", "headwords")
PAUSE_S, IDLE_S = 0.05, 1.0
# It tells its own peak, since getrusage would count the memory that it was forked with.
COMMAND = "import sys, bot.cli; code = bot.cli.main(); print(open('/proc/self/status').read()); sys.exit(code)"


def deck(count: int) -> Bundle:
    """The commonest English words, each with a meaning, an example and its reviews."""
    rng, bundle = Random(0), Bundle()
    words = [word for word in top_n_list("en", 2 * CARDS) if word.isascii() and word.isalpha() and len(word) > 2]
    for number, word in enumerate(words[:count], start=1):
        moments = [NOW - timedelta(days, rng.randrange(3600)) for days in range(9 * REVIEWS_A_CARD, 0, -9)]
        due = NOW.date() + timedelta(rng.randint(0, 30))
        progress = Progress(due, moments[-1].date(), len(moments), 1, 9.0, 5.0, 9, 2.5, 4, 3)
        item = Item(word, f"第{number}个意思", example=f"This sentence has {word} in it.")
        bundle.cards.append(Card(number, item, progress, moments[0].date(), "四级", ("bench",)))
        bundle.reviews += [Review(number, at, at.date(), Rating.GOOD, SchedulerName.FSRS, "blank") for at in moments]
    return bundle


def _is_headword(word: str) -> bool:
    return word.isalpha() and any(word in lemmas for lemmas in lemmas_by_part(word).values())


def upload(format_name: str, count: int) -> tuple[str, bytes]:
    bundle = deck(count)
    if format_name == "list":
        return "list.csv", "".join(f"{card.item.english},{card.item.chinese}\n" for card in bundle.cards).encode()
    if format_name == "bare-list":  # every meaning is looked up
        return "list.txt", "".join(f"{card.item.english}\n" for card in bundle.cards).encode()
    if format_name == "headwords":  # and no two share a look-up
        words = (word for word in top_n_list("en", 15 * CARDS) if len(word) > 2 and _is_headword(word))
        return "list.txt", "".join(f"{word}\n" for word in itertools.islice(words, count)).encode()
    target = TARGETS[format_name]
    suffix, content = as_one_file(Export(target, target.write(bundle, SETTING), False, SETTING))
    return f"deck{suffix}", content


@asynccontextmanager
async def another_learner(database: Database) -> AsyncIterator[list[float]]:
    """Gives the time of each of their steps, counted from when it was due."""
    waits_ms: list[float] = []
    reception, is_over = Reception("Asia/Shanghai"), False

    async def keep_going() -> None:
        for number in itertools.count():
            due = time.perf_counter() + PAUSE_S
            await asyncio.sleep(PAUSE_S)
            turn = Turn(database, 2, f"{due}:{number}", NOW)
            await reception.welcome(turn)
            await reception.route(turn, "I like green tea.", NOW, forwarded=False, spoken=False)
            waits_ms.append(1000 * (time.perf_counter() - due))
            if is_over:
                return

    task = asyncio.create_task(keep_going())
    yield waits_ms
    is_over = True
    await task


async def time_import(importer: Importer, folder: Path, format_name: str, count: int) -> float:
    name, content = upload(format_name, count)
    async with open_database(Settings(data_dir=folder, database_url=None)) as database:
        turn = Turn(database, 1, "import", NOW)
        await Reception("Asia/Shanghai").welcome(turn)
        async with another_learner(database) as waits_ms:
            started = time.perf_counter()
            summary = await importer.accept(turn, 0, HeldFile.of("", name, content), content)
            took_s = time.perf_counter() - started
    print(
        f"{format_name:<11}{summary.cards:>6} cards {summary.reviews:>6} reviews {took_s:6.2f} s   other learner: "
        f"median {statistics.median(waits_ms):4.0f} ms, longest {max(waits_ms):5.0f} ms"
    )
    return took_s


async def time_idle_and_forget(folder: Path) -> None:
    async with open_database(Settings(data_dir=folder, database_url=None)) as database:
        async with another_learner(database) as waits_ms:
            await asyncio.sleep(IDLE_S)
        print(f"no import: other learner median {statistics.median(waits_ms):.0f} ms, longest {max(waits_ms):.0f} ms")
        async with database.write() as tx:
            await inbox.add(tx, "bench", "forget", "{}", NOW)
        started = time.perf_counter()
        await forget(Turn(database, 1, "forget", NOW))
        print(f"/forget of {CARDS} cards: {time.perf_counter() - started:.2f} s")


def time_command(folder: Path, format_name: str) -> None:
    """With Python's start and the making of the store."""
    name, content = upload(format_name, CARDS)
    (folder / name).write_bytes(content)
    own_store = {"PEILIAN_DATA_DIR": str(folder / "command")}
    started = time.perf_counter()
    command = [sys.executable, "-c", COMMAND, "import", str(folder / name), "--learner", "1"]
    output = subprocess.check_output(command, env=os.environ | own_store, text=True)
    took_s, peak = time.perf_counter() - started, int(output.partition("VmHWM:")[2].split()[0])
    print(f"peilian import, {format_name}, {CARDS} cards: {took_s:.2f} s, at most {peak // 1024} MB")


async def main(formats: list[str]) -> None:
    settings = Settings()
    if settings.database_url:
        raise SystemExit("Unset PEILIAN_DATABASE_URL: this makes stores of its own.")
    importer = Importer(open_lexicon(model_cache(settings), settings.ecdict))
    keep_what_is_loaded()  # as the bot does
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for format_name in formats:
            await time_import(importer, folder / f"{format_name}-warm-up", format_name, 20)
            small, big = [
                await time_import(importer, folder / f"{format_name}-{count}", format_name, count)
                for count in (CARDS // 10, CARDS)
            ]
            print(f"{format_name:<11}ten times the cards take {big / small:.1f} times as long")
        await time_idle_and_forget(folder / f"{formats[0]}-{CARDS}")
        time_command(folder, formats[0])


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(FORMATS):
        sys.exit(f"{__doc__}\nFormats: {', '.join(FORMATS)}")
    asyncio.run(main(sys.argv[1:] or list(FORMATS)))
