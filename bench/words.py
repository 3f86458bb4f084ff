"""The written entries, the choice of a sense, and the wait for a word book.

    python -m bench.words ecdict.csv

The baseline for senses is the commonest one.
"""

import argparse
import asyncio
import csv
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from random import Random

from bot.engines import model_cache
from bot.opening import open_database, system_clock
from bot.settings import Settings
from coach.cards.books import lessons, plans
from coach.engines.meaning import MeaningModel
from coach.engines.parser import load_parser
from coach.lexicon.glosses import glosses_in, split_glosses, stem_of
from coach.lexicon.lexicon import Lexicon
from coach.lexicon.opening import open_lexicon
from coach.lexicon.sense_choice import in_context
from coach.text import data_files
from coach.turn import Turn
from domain.learner import Learner
from store import learners

SAMPLE = 1000


def meanings(lexicon: Lexicon, ecdict: Path) -> None:
    with ecdict.open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if "cet6" in row["tag"].split()]
    examples = first = any_gloss = 0
    for row in Random(0).sample(rows, SAMPLE):
        if entry := lexicon.look_up(row["word"]):
            published = {stem_of(gloss.chinese) for gloss in glosses_in(row["translation"])}
            ours = [stem_of(gloss) for gloss in split_glosses(entry.item.chinese)]
            examples += bool(entry.item.example)
            first += ours[0] in published
            any_gloss += not published.isdisjoint(ours)
    print(f"Of {SAMPLE} CET-6 words, {examples} have an example.")
    print(f"ECDICT gives the first gloss of {first}, and some gloss of the first sense of {any_gloss}.")


def senses(lexicon: Lexicon, settings: Settings) -> None:
    cache = model_cache(settings)
    nlp, model = load_parser(cache), MeaningModel(cache)
    rows = list(data_files.rows("bench", "sense_sentences.txt"))
    for name, is_parsed, judge in ("commonest", False, None), ("part of speech", True, None), ("both", True, model):
        right, started = 0, time.process_time()
        for word, pieces, sentence in rows:
            entry, tags = lexicon.look_up(word), {token.idx: token.pos_ for token in nlp(sentence) if is_parsed}
            sense = entry and in_context(replace(entry.item, example=sentence), tags, lexicon, judge)
            right += bool(sense and any(piece in sense.chinese for piece in pieces.split(",")))
        print(
            f"{name:<15} {right}/{len(rows)} right, {1000 * (time.process_time() - started) / len(rows):.0f} ms a word"
        )


async def books(lexicon: Lexicon, settings: Settings) -> None:
    async with open_database(settings) as database:
        async with database.write() as tx:
            await learners.add_if_new(tx, Learner(1, system_clock(), "Asia/Shanghai"))
        for book in "cet6", "toefl":
            turn, started, used = Turn(database, 1, book, system_clock()), time.perf_counter(), time.process_time()
            await plans.change_plan(turn, book=book)
            overview = await plans.overview(turn, lexicon)
            took, used = time.perf_counter() - started, time.process_time() - used
            assert overview
            print(f"Choosing {book}, {overview.standing.total} words: {took:.2f} s ({used:.2f} s of processor)", end="")
            started = time.perf_counter()
            await lessons.teach(turn, lexicon)
            print(f"; its first lesson: {time.perf_counter() - started:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ecdict", type=Path)
    ecdict = parser.parse_args().ecdict
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(data_dir=Path(folder), database_url=None)
        lexicon = open_lexicon(model_cache(settings), str(ecdict))
        asyncio.run(books(lexicon, settings))
        meanings(lexicon, ecdict)
        senses(lexicon, settings)


if __name__ == "__main__":
    main()
