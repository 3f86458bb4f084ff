"""How much memory does an import add on a small host?

    python -m bench.import_memory

Each file is previewed and imported into an empty SQLite store, in a process of its own, with PEILIAN_SMALL_HOST's
limits. The figure is the peak resident size less the size just before. A list of 20 words is the baseline. Linux only.
"""

import asyncio
import io
import json
import os
import string
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from itertools import islice, product
from pathlib import Path
from typing import cast

import openpyxl

from bench.card_files import NOW, SETTING, deck_of, workbook
from bot.opening import open_database
from bot.settings import Settings
from coach.lexicon.lexicon import Lexicon
from coach.reception import Reception
from coach.transfer import limits
from coach.transfer.format import Unreadable
from coach.transfer.formats import anki
from coach.transfer.importer import HeldFile, Importer
from coach.turn import Turn

MOST = limits.SMALL_HOST


def words(count: int) -> list[str]:
    return ["pre" + "".join(letters) for letters in islice(product(string.ascii_lowercase, repeat=4), count)]


def word_list(count: int) -> bytes:
    return "".join(f"{word} [prɪˈfɪks] n.意思；释义{at}\n" for at, word in enumerate(words(count))).encode()


def json_list(count: int) -> bytes:
    return json.dumps([{"name": word, "trans": ["意思；释义" * 9], "usphone": "prɪ"} for word in words(count)]).encode()


def packed(parts: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def swollen_workbook() -> bytes:
    """One row of millions of empty cells."""
    openpyxl.Workbook().save(content := io.BytesIO())
    with zipfile.ZipFile(content) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = b"<worksheet><sheetData><row>" + b"<c/>" * 2_900_000 + b"</row></sheetData></worksheet>"
    return packed(parts | {"xl/worksheets/sheet1.xml": sheet})


FILES: dict[str, Callable[[], bytes]] = {
    "20 words.txt": lambda: word_list(20),
    "most words.txt": lambda: word_list(MOST.rows),
    "12,000 words.json": lambda: json_list(12_000),
    "10,000 words.xlsx": lambda: workbook(deck_of(10_000), SETTING)["file"],
    "most reviews.apkg": lambda: next(iter(anki.write(deck_of(MOST.reviews * 2 // 3), SETTING).values())),
    "longest text.txt": lambda: ("😀" + "word " * 99_000 + "\n").encode() * (MOST.text // 500_000),
    "99,000 words.txt": lambda: word_list(99_000),
    "110 MB of text.zip": lambda: packed({"a.txt": b"word " * 22_000_000}),
    "one endless row.xlsx": swollen_workbook,
}


def resident_mb(key: str) -> int:
    return int(Path("/proc/self/status").read_text().partition(f"{key}:")[2].split()[0]) // 1024


async def measure(file: Path, content: bytes) -> None:
    importer = Importer(cast(Lexicon, None), is_small_host=True)  # every card here has its meaning
    async with open_database(Settings(data_dir=file.with_name(f"{file.name} store"), database_url=None)) as database:
        turn = Turn(database, 1, "import", NOW)
        await Reception("Asia/Shanghai").welcome(turn)
        before, started = resident_mb("VmRSS") - len(content) // limits.MEGABYTE, time.process_time()
        try:
            await importer.preview(turn, file.name, content)
            outcome = f"{(await importer.accept(turn, 0, HeldFile.of('', file.name, content), content)).cards} cards"
        except Unreadable:
            outcome = "refused"
        added, took_s = resident_mb("VmHWM") - before, time.process_time() - started
    print(
        f"{file.name:22}{len(content) // 1024:6} KB  {outcome:12}{added:5} MB more {took_s:6.1f} s of CPU", flush=True
    )


def in_a_new_process(job: Callable[[], object]) -> None:
    """So that no job finds memory that another has freed."""
    if pid := os.fork():
        os.waitpid(pid, 0)
        return
    try:
        job()
    except Exception as error:
        print(repr(error), flush=True)
    finally:
        os._exit(0)


def main(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in names or FILES:
            file = Path(folder, name)
            in_a_new_process(lambda: file.write_bytes(FILES[file.name]()))  # noqa: B023
            in_a_new_process(lambda: asyncio.run(measure(file, file.read_bytes())))  # noqa: B023


if __name__ == "__main__":
    main(sys.argv[1:])
