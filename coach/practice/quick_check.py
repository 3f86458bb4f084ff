"""Check text as the learner types it, for inline mode. It asks no language model, and writes nothing."""

from coach.assessment.worker import CheckWorker
from coach.checker.checker import CheckRequest
from coach.checker.legibility import is_legible
from coach.practice.glossing import Glosser
from domain.findings import Finding, Strictness, Verdict
from store import learners, waivers
from store.database import Database


class QuickCheck:
    def __init__(self, worker: CheckWorker, glosser: Glosser) -> None:
        self._worker = worker
        self._glosser = glosser

    async def check(self, database: Database, user_id: int, text: str) -> tuple[Verdict, list[Finding]] | None:
        """Check a text at the user's profile, if they have one, and gloss any Chinese words. None for gibberish."""
        async with database.read() as tx:
            learner, waived = await learners.find(tx, user_id), await waivers.of(tx, user_id)
        glosses = await self._glosser.from_dictionary(text)
        request = CheckRequest(text, learner.strictness if learner else Strictness.EXAM, waived, glosses=glosses)
        verdict = (await self._worker.check(request)).verdict
        return (verdict, glosses) if is_legible(verdict) else None
