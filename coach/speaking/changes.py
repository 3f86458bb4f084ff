"""Writing a paste, an amendment or an undo. Each runs inside the turn's one write."""

from collections.abc import Sequence
from datetime import datetime

from coach.speaking import history
from coach.speaking.focus import focus_block
from coach.speaking.identity import is_same
from coach.speaking.ledger import Entry, ledger_of
from coach.speaking.outcomes import Changed, Recorded, Rejected, Shift, Standing
from domain.learner import Learner
from domain.speaking import SpeakingSession
from store import speaking_drafts, speaking_sessions
from store.database import Tx


async def record(tx: Tx, learner: Learner, sessions: Sequence[SpeakingSession], now: datetime) -> Recorded:
    stored = await history.all_sessions(tx, learner.id)
    wanted, added, completed, repeated, amendment_id = list(stored), [], [], [], None
    for session in sessions:
        if session.number:
            before, wanted[session.number - 1] = wanted[session.number - 1], session
            amendment_id = await speaking_sessions.add_amendment(tx, learner.id, before, was_removal=False)
            completed.append(session.number)
        elif twins := [number for number, known in enumerate(wanted, start=1) if is_same(known, session)]:
            repeated.append(twins[-1])
        else:
            wanted.append(session)
            added.append(len(wanted))
    if added or completed:
        await history.save(tx, learner, stored, wanted, now)
    await speaking_drafts.remove(tx, learner.id)
    return Recorded(tuple(added), tuple(completed), tuple(repeated), amendment_id)


async def amend(tx: Tx, learner: Learner, number: int, after: SpeakingSession | None, now: datetime) -> Changed:
    """With no `after`, the session is removed and those after it move up."""
    stored = await history.all_sessions(tx, learner.id)
    before = stored[number - 1]
    amendment_id = await speaking_sessions.add_amendment(tx, learner.id, before, was_removal=after is None)
    wanted = [*stored[: number - 1], *([after] if after else []), *stored[number:]]
    return Changed(before, after, *_effects(stored, await history.save(tx, learner, stored, wanted, now)), amendment_id)


async def undo(tx: Tx, learner: Learner, amendment_id: int | None, now: datetime) -> Changed | Rejected | None:
    """Only the last amendment can be undone, and then the one before it. None if there is no such amendment."""
    last = await speaking_sessions.last_amendment(tx, learner.id)
    if last is None:
        return None
    if amendment_id not in (None, last.id):
        is_waiting = await speaking_sessions.has_amendment(tx, learner.id, amendment_id or 0)
        return Rejected(("这之后还有别的修改，要从最近的一次开始撤销",)) if is_waiting else None
    stored, index = await history.all_sessions(tx, learner.id), last.before.number - 1
    wanted = [*stored[:index], last.before, *stored[index if last.was_removal else index + 1 :]]
    await speaking_sessions.remove_amendment(tx, last.id)
    effects = _effects(stored, await history.save(tx, learner, stored, wanted, now))
    return Changed(None if last.was_removal else stored[index], last.before, *effects, amendment_id=None)


def _effects(old: Sequence[SpeakingSession], new: Sequence[SpeakingSession]) -> tuple[tuple[Shift, ...], bool]:
    before, after = ledger_of(old).entries, ledger_of(new).entries
    shifts = tuple(
        Shift(entry.slip, *_standing(after.get(key)))
        for key, entry in (before | after).items()
        if _standing(before.get(key)) != _standing(after.get(key))
    )
    return shifts, focus_block(old) != focus_block(new)


def _standing(entry: Entry | None) -> tuple[Standing, int]:
    if entry is None:
        return Standing.ABSENT, 0
    if not entry.is_promoted:
        return Standing.SEEN_ONCE, entry.sessions
    return Standing.RESOLVED if entry.is_resolved else Standing.ACTIVE, entry.sessions
