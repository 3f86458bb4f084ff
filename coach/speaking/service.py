"""The speaking tracker, as the handlers call it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from coach.assessment.worker import CheckWorker
from coach.checker.checker import CheckRequest
from coach.patterns import describe
from coach.scheduling.study_day import study_day
from coach.speaking import changes, history
from coach.speaking.amending import DELETE, Request, amended
from coach.speaking.data_line import Faulty, data_line
from coach.speaking.focus import focus_block
from coach.speaking.identity import fingerprint
from coach.speaking.intake import HELD_FOR, Partial, Refused, Whole, rest_of_last, take_in
from coach.speaking.layout import clean
from coach.speaking.ledger import ledger_of
from coach.speaking.outcomes import Changed, Held, Recorded, Rejected, Unchanged
from coach.speaking.pasting import Likeness, likeness
from coach.speaking.prompt import practice_prompt
from coach.speaking.report import prose_scores
from coach.speaking.slip_keys import NOT_SPOKEN, Keyer, sentences_to_check
from coach.turn import Turn
from domain.findings import Strictness
from domain.speaking import SpeakingPreferences, SpeakingSession
from store import learners, mistakes, speaking_drafts, speaking_preferences
from store.database import Tx

AMEND = "amend"
Pasted = Recorded | Held | Rejected
_MOST_TYPED_HABITS, _MOST_CHECKED = 2, 60


@dataclass(frozen=True)
class Briefing:
    prompt: str
    focus: str
    sessions: int


class Speaking:
    def __init__(self, worker: CheckWorker) -> None:
        self._worker = worker

    async def sessions(self, turn: Turn) -> list[SpeakingSession]:
        async with turn.read() as tx:
            return await history.all_sessions(tx, turn.learner_id)

    async def preferences(self, turn: Turn) -> SpeakingPreferences:
        async with turn.read() as tx:
            return await speaking_preferences.get(tx, turn.learner_id)

    async def prefer(self, turn: Turn, **fields: Any) -> None:
        async with turn.database.write() as tx:
            chosen = replace(await speaking_preferences.get(tx, turn.learner_id), **fields)
            await speaking_preferences.save(tx, turn.learner_id, chosen)

    async def briefing(self, turn: Turn) -> Briefing:
        learner, sessions = await turn.learner(), await self.sessions(turn)
        async with turn.read() as tx:
            active = await mistakes.active(tx, turn.learner_id)
        spoken = {entry.pattern for entry in ledger_of(sessions).active}
        typed = (describe(row.pattern) for row in active if row.is_recurring and row.pattern not in spoken)
        habits = [one.english_title for one in typed if one.is_structural and one.category not in NOT_SPOKEN]
        prompt = practice_prompt(await self.preferences(turn), study_day(turn.now, learner.timezone))
        return Briefing(prompt, focus_block(sessions, habits[:_MOST_TYPED_HABITS]), len(sessions))

    async def paste(self, turn: Turn, text: str) -> Pasted | None:
        """None if the text is no part of a report. Ordinary chat gets that answer without a visit to the store."""
        looks = likeness(text)
        if looks is Likeness.NONE:
            return None
        recalled: Pasted | None = await turn.recall("paste", Pasted)
        if recalled:
            return recalled
        text, learner = clean(text), await turn.learner()
        held, stored = await self._draft(turn), await self.sessions(turn)
        if (learner.awaited_command or "").startswith(f"{AMEND} ") and looks is not Likeness.SCORED:
            return None
        if looks is Likeness.FRAGMENT and not held and not rest_of_last(text, stored, turn.now):
            return None
        return await self._settle(turn, await asyncio.to_thread(take_in, text, held, stored, turn.now), stored)

    async def confirm_prose(self, turn: Turn, scores: str) -> Pasted | None:
        """Record the held report under the scores of its sentences, if they are still those that were shown."""
        recalled: Pasted | None = await turn.recall("paste", Pasted)
        held, stored = await self._draft(turn), await self.sessions(turn)
        found = prose_scores(held, study_day(turn.now, (await turn.learner()).timezone)) if held else None
        if recalled or not found or fingerprint(found) != scores:
            return recalled
        text = f"{held}\n\nDATA BLOCK\n{data_line(found)}"
        return await self._settle(turn, await asyncio.to_thread(take_in, text, None, stored, turn.now), stored)

    async def discard_draft(self, turn: Turn) -> None:
        async with turn.database.write() as tx:
            await speaking_drafts.remove(tx, turn.learner_id)

    async def amend(self, turn: Turn, request: Request) -> Changed | Unchanged | Rejected:
        recalled: Changed | None = await turn.recall(AMEND, Changed)
        if recalled:
            return recalled
        stored, after = await self.sessions(turn), None
        if not 1 <= request.number <= len(stored):
            return Rejected((f"没有第 {request.number} 次，现在一共 {len(stored)} 次",))
        if request.field == DELETE and request.value:
            return Rejected(
                (f"删一条错误请写 /amend {request.number} G1 删除，删整次请写 /amend {request.number} 删除",)
            )
        if request.field != DELETE:
            try:
                after = amended(stored[request.number - 1], request.field, request.value)
            except Faulty as fault:
                return Rejected(fault.problems)
            if after == stored[request.number - 1]:
                return Unchanged()
            (after,) = await self._keyed([after], stored)

        async def write(tx: Tx) -> Changed:
            return await changes.amend(tx, await learners.get(tx, turn.learner_id), request.number, after, turn.now)

        return await turn.once(AMEND, Changed, write)

    async def undo(self, turn: Turn, amendment_id: int | None) -> Changed | Rejected | None:
        async def write(tx: Tx) -> Changed | Rejected | None:
            return await changes.undo(tx, await learners.get(tx, turn.learner_id), amendment_id, turn.now)

        return await turn.once("undo amendment", Changed | Rejected | None, write)

    async def _draft(self, turn: Turn) -> str | None:
        async with turn.read() as tx:
            return await speaking_drafts.find(tx, turn.learner_id, turn.now - HELD_FOR)

    async def _settle(self, turn: Turn, taken: Whole | Partial | Refused, stored: Sequence[SpeakingSession]) -> Pasted:
        sessions = await self._keyed(taken.sessions, stored) if isinstance(taken, Whole) else []

        async def write(tx: Tx) -> Pasted:
            learner = await learners.change(
                tx, turn.learner_id, awaited_command=None, awaited_since=None, digressed_at=turn.now
            )
            if isinstance(taken, Whole):
                return await changes.record(tx, learner, sessions, turn.now)
            if taken.draft:
                await speaking_drafts.save(tx, learner.id, taken.draft, turn.now)
            if isinstance(taken, Refused):
                return Rejected(taken.problems, taken.is_template, bool(taken.draft))
            return Held(prose_scores(taken.draft, study_day(turn.now, learner.timezone)))

        return await turn.once("paste", Pasted, write)

    async def _keyed(
        self, sessions: Sequence[SpeakingSession], stored: Sequence[SpeakingSession]
    ) -> list[SpeakingSession]:
        sentences = [sentence for session in sessions for sentence in sentences_to_check(session)][:_MOST_CHECKED]
        # One at a time, so that other learners' messages are checked in between.
        checked = [await self._worker.check(CheckRequest(sentence, Strictness.EXAM)) for sentence in sentences]
        found = {one.verdict.text: one.verdict.findings for one in checked}

        def key_all() -> list[SpeakingSession]:
            keyer = Keyer(stored)
            return [keyer.keyed(session, found) for session in sessions]

        return await asyncio.to_thread(key_all)
