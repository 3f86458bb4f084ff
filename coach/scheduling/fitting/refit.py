"""Refit each learner's FSRS weights now and then. No due date moves, so new weights cause no backlog."""

import asyncio
import json
import logging
import sys
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

from coach.scheduling.fitting import optimiser
from coach.scheduling.fitting.histories import whole_histories
from coach.scheduling.fitting.optimiser import Fit, History
from coach.turn import Clock
from store import card_stats, fitting, learners
from store.database import Database

log = logging.getLogger(__name__)

_REVIEWS_BETWEEN_FITS = 300
_ACTIVE_WITHIN = timedelta(days=2)
_CARDS_A_WRITE = 500
_PACKAGES = Path(__file__).parents[3]


async def refit_active_learners(database: Database, clock: Clock) -> None:
    async with database.read() as tx:
        learner_ids = await fitting.active_since(tx, clock().date() - _ACTIVE_WITHIN)
    for learner_id in learner_ids:
        await refit_if_due(database, learner_id)


async def refit_if_due(database: Database, learner_id: int) -> None:
    """Refit a learner's weights after enough new reviews. A fit that fails is tried again only after more reviews."""
    async with database.read() as tx:
        if await fitting.count_unfitted(tx, learner_id) < _REVIEWS_BETWEEN_FITS:
            return
    async with database.write() as tx:
        if not await fitting.claim(tx, learner_id):
            return
    async with database.read() as tx:
        answers = await card_stats.answers_since(tx, learner_id, date.min)
    histories = await asyncio.to_thread(whole_histories, answers)
    if len(answers) < optimiser.FEWEST_TESTS or (fit := await fit_apart(list(histories.values()))) is None:
        return
    async with database.write() as tx:
        learner = await learners.find(tx, learner_id)
        if learner is None or learner.fsrs_weights == fit.kept:
            return
        await learners.change(tx, learner_id, fsrs_weights=fit.kept)
    memories = zip(histories, fit.memories, strict=True)
    while batch := dict(islice(memories, _CARDS_A_WRITE)):
        async with database.write() as tx:
            await fitting.set_memories(tx, batch)


async def fit_apart(histories: Sequence[History]) -> Fit | None:
    """Run `optimiser.fit` in a process of its own. None if that fails."""
    request, pipe = await asyncio.to_thread(json.dumps, histories), asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", optimiser.__name__, stdin=pipe, stdout=pipe, cwd=_PACKAGES
    )
    try:
        output, _ = await process.communicate(request.encode())
    finally:
        if process.returncode is None:
            process.kill()
    if process.returncode:
        log.warning("FSRS 拟合失败（退出码 %s），先沿用原来的参数", process.returncode)
        return None
    fields = json.loads(output)
    return Fit(*fields) if fields else None
