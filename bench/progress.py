"""Do a turn, /summary and /stats slow down as messages pile up?

    python -m bench.progress

One learner has 10,000 stored messages and then 100,000, a hundred a day, a third of them faulty. The messages are
the bank's examples and faulty sentences, really checked once and then repeated.
"""

import asyncio
import itertools
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import update

from bot.engines import Engines, load_assessor, model_cache
from bot.settings import Settings
from bot.wiring import build_coach, open_database, open_endpoint
from coach.assessment.signals import Reading
from coach.checker.checker import CheckRequest
from coach.engines.model_loader import ModelLoader
from coach.lexicon.opening import open_lexicon
from coach.practice.gate import Passed
from coach.progress.recording import record_imported
from coach.progress.stats import stats_of
from coach.progress.stats_chart import stats_chart
from coach.progress.summary import summary_of_today
from coach.turn import Turn
from domain.events import Event
from domain.findings import Strictness
from domain.learner import Learner
from store import learners
from store.codec import to_json
from store.database import Database
from store.tables.progress import samples

NOW = datetime(2027, 3, 1, 12, tzinfo=UTC)
LEARNER = Learner(1, NOW, "Asia/Shanghai")
SIZES, MESSAGES_A_DAY, TURNS, REPORTS = (10_000, 100_000), 100, 150, 20


class InstantReplier:
    async def reply(self, _request: object, _show: object) -> str:
        return "I see. What happened next?"


async def fill(database: Database, readings: list[Reading], count: int) -> None:
    step = timedelta(days=1) / MESSAGES_A_DAY
    history = [
        Event(1, index, NOW - (count - index) * step, reading, LEARNER.band, None, True)
        for index, reading in zip(range(count), itertools.cycle(readings))
    ]
    async with database.write() as tx:
        await learners.add_if_new(tx, LEARNER)
        await record_imported(tx, LEARNER, history)
        for index in range(count - 300, count):  # an import brings no samples for the estimate to work on
            content = to_json(readings[index % len(readings)].sample)
            await tx.execute(update(samples).where(samples.c.event_id == index + 1).values(content=content))


async def measure(engines: Engines, folder: Path, readings: list[Reading], count: int) -> dict[str, float]:
    settings = Settings(data_dir=folder, database_url=None, llm_base_url=None)
    async with open_database(settings) as database, open_endpoint(settings) as endpoint:
        await fill(database, readings, count)
        coach = build_coach(settings, database, engines, endpoint, lambda: NOW)
        keys, texts = itertools.count(), itertools.cycle(reading.verdict.text for reading in readings)

        async def a_turn(turn: Turn) -> None:
            outcome = await coach.gate.check(turn, next(texts), count + next(keys))
            if isinstance(outcome, Passed):
                await coach.conversation.answer(turn, outcome.text)

        async def stats_with_chart(turn: Turn) -> None:
            stats_chart(await stats_of(turn))

        async def mean_ms(act: Callable[[Turn], Awaitable[object]], times: int) -> float:
            taken = []
            for _ in range(times + 1):
                started = time.perf_counter()
                await act(coach.turn(1, str(next(keys))))
                taken.append(1000 * (time.perf_counter() - started))
            return statistics.mean(taken[1:])

        return {
            "a turn": await mean_ms(a_turn, TURNS),
            "/summary": await mean_ms(summary_of_today, REPORTS),
            "/stats": await mean_ms(stats_with_chart, REPORTS),
            "/stats without its chart": await mean_ms(stats_of, REPORTS),
        }


def main() -> None:
    settings = Settings(ecdict="off")
    lexicon = open_lexicon(model_cache(settings), "off")
    engines = Engines(load_assessor(settings), lexicon, ModelLoader(object), lambda *_: InstantReplier())
    faulty = [item.faulty for item in lexicon.bank.items if item.faulty]
    right = [item.example for item in lexicon.bank.items if not item.faulty][::5]
    texts = [text for three in zip(faulty, right[::2], right[1::2], strict=False) for text in three]
    readings = engines.assessor.assess_all([CheckRequest(text, Strictness.EXAM) for text in texts])
    with tempfile.TemporaryDirectory() as folder:
        small, big = (asyncio.run(measure(engines, Path(folder, str(size)), readings, size)) for size in SIZES)
    print(f"| Mean time | {SIZES[0]:,} messages | {SIZES[1]:,} | Ratio |")
    for name in small:
        print(f"| {name} | {small[name]:.0f} ms | {big[name]:.0f} ms | {big[name] / small[name]:.2f} |")


if __name__ == "__main__":
    main()
