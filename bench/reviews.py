"""Does review slow down with a big deck, or the reminder tick with many learners?

    python -m bench.reviews

Each size is measured in the same run as a tenth of it, on a real SQLite file.
"""

import asyncio
import itertools
import statistics
import tempfile
import time
from collections.abc import Awaitable
from datetime import UTC, datetime, timedelta
from datetime import time as time_of_day
from pathlib import Path
from random import Random

from sqlalchemy import event, insert

from bot.engines import Engines, load_assessor, model_cache
from bot.settings import Settings
from bot.wiring import build_coach, open_database, open_endpoint
from coach.lexicon.opening import open_lexicon
from coach.reminders.tick import Sending, send_due_reminders
from coach.review.outcomes import Asked, Began, Moved
from coach.review.rounds import Press
from coach.services import Coach
from domain.cards import Card, Item, Progress, Rating
from domain.learner import Learner
from domain.rounds import RoundKind
from store import cards, learners, tables
from store.database import Database

NOW = datetime(2027, 3, 1, 12, tzinfo=UTC)
TODAY = NOW.date()
CARDS, REVIEWS_A_CARD, LEARNERS, DUE_LEARNERS = 20_000, 10, 100_000, 100
QUESTIONS = 200


async def fill_deck(database: Database, items: tuple[Item, ...], count: int) -> None:
    """A third of the cards are due. The bank is used again and again, each time under another key."""
    rng, rows = Random(0), []
    for index in range(count):
        due = TODAY + timedelta(rng.randint(-30, 60))
        progress = Progress(due, due - timedelta(9), rng.randint(0, 10), 1, 9.0, 5.0, 9, rng.uniform(1.3, 3), 4, 3)
        rows.append(cards.row_of(1, str(index), Card(0, items[index % len(items)], progress, TODAY)))
    review = {"learner_id": 1, "created_at": NOW, "day": TODAY, "rating": 4, "scheduler": "fsrs", "format": "blank"}
    async with database.write() as tx:
        await learners.add_if_new(tx, Learner(1, NOW, "Asia/Shanghai"))
        await tx.execute(insert(tables.cards), rows)
        log = [review | {"card_id": index % count + 1, "answer": "x"} for index in range(count * REVIEWS_A_CARD)]
        await tx.execute(insert(tables.reviews), log)


async def time_questions(coach: Coach, kind: RoundKind) -> dict[str, list[float]]:
    """Saving an answer and making the next question is one step, and so is starting a round."""
    times: dict[str, list[float]] = {"first question": [], "next question": []}
    keys = (f"{kind}:{number}" for number in itertools.count())

    async def timed(name: str, step: Awaitable[object]) -> object:
        started = time.perf_counter()
        outcome = await step
        times[name].append(1000 * (time.perf_counter() - started))
        return outcome

    while len(times["next question"]) < QUESTIONS:
        began = await timed("first question", coach.rounds.start(coach.turn(1, next(keys)), kind))
        assert isinstance(began, Began)
        asked = began.asked
        for _ in range(10):
            press = Press(asked.round_id, asked.step)
            moved = await timed("next question", coach.rounds.rate(coach.turn(1, next(keys)), press, Rating.GOOD))
            assert isinstance(moved, Moved) and isinstance(moved.next, Asked)
            asked = moved.next
        await coach.rounds.stop(coach.turn(1, next(keys)))
    return times


async def bench_deck(engines: Engines, folder: Path, count: int) -> None:
    settings = Settings(data_dir=folder, database_url=None, llm_base_url=None)
    async with open_database(settings) as database, open_endpoint(settings) as endpoint:
        await fill_deck(database, engines.lexicon.bank.items, count)
        coach = build_coach(settings, database, engines, endpoint, lambda: NOW)
        for kind in (RoundKind.REVIEW, RoundKind.FAST):
            for name, times in (await time_questions(coach, kind)).items():
                median = statistics.median(times)
                p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
                print(f"{count:>7} cards  {kind:<7}{name:<15} median {median:5.1f} ms  p95 {p95:5.1f} ms")


async def bench_tick(folder: Path, count: int) -> None:
    async with open_database(Settings(data_dir=folder, database_url=None)) as database:
        person = {"created_at": NOW, "timezone": "Asia/Shanghai", "strictness": "exam", "band": "A2-B1"}
        person |= {"band_is_fixed": False, "history_from": 0}
        ids, card = range(1, count + 1), Card(0, Item("brisk"), Progress(TODAY), TODAY)
        hours = [0 if id_ % (count // DUE_LEARNERS) == 0 else 1 for id_ in ids]
        async with database.write() as tx:
            await tx.execute(insert(tables.learners), [person | {"id": id_} for id_ in ids])
            await tx.execute(insert(tables.cards), [cards.row_of(id_, "brisk", card) for id_ in ids])
            times = [
                {"local_time": time_of_day(20 + later), "next_at": NOW + timedelta(hours=later)} for later in hours
            ]
            await tx.execute(
                insert(tables.reminders),
                [at | {"learner_id": id_, "ignored": 0} for id_, at in zip(ids, times, strict=True)],
            )
            connection = tx.sync_engine
        steps, sent = [0], []

        def count_step() -> int:
            steps[0] += 1
            return 0

        # SQLite's own instruction count: a scan of the table would show here even if it returned no row.
        @event.listens_for(connection, "checkout")
        def watch(driver: object, *_: object) -> None:
            driver.run_async(lambda raw: raw.set_progress_handler(count_step, 10))  # type: ignore[attr-defined]

        async def send(learner_id: int, _due: object) -> Sending:
            sent.append(learner_id)
            return Sending.SENT

        for name in (f"{DUE_LEARNERS} due", "none due"):
            steps[0], started = 0, time.perf_counter()
            sent.clear()
            await send_due_reminders(database, lambda: NOW, send)
            took = 1000 * (time.perf_counter() - started)
            print(f"{count:>7} learners  {name:<9} {took:6.1f} ms  {10 * steps[0]:>6} SQLite steps  {len(sent)} sent")


async def main() -> None:
    settings = Settings()
    engines = Engines(load_assessor(settings), open_lexicon(model_cache(settings), settings.ecdict))
    with tempfile.TemporaryDirectory() as folder:
        for count in (CARDS // 10, CARDS):
            await bench_deck(engines, Path(folder, f"deck-{count}"), count)
        for count in (LEARNERS // 10, LEARNERS):
            await bench_tick(Path(folder, f"tick-{count}"), count)


if __name__ == "__main__":
    asyncio.run(main())
