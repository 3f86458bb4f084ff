"""Where a pattern stands, given its sessions."""

from collections.abc import Sequence
from datetime import timedelta

from domain.mistakes import Mistake, SessionTally, Sighting

CLEAN_SESSIONS_TO_RESOLVE = 2
_SESSIONS_TO_RECUR, _TIMES_IN_ONE_TO_RECUR = 2, 3
_DAYS_BY_BOX = (0, 1, 3, 7, 30)


def standing(
    pattern: str, title: str, tallies: Sequence[SessionTally], carried: Sighting | None = None
) -> Mistake | None:
    """None if it was never a mistake. Each mistake starts the streak and the boxes again."""
    faulty = [tally for tally in tallies if tally.last_mistake_at]
    if not faulty:
        return None
    last_at, last_day = max((tally.last_mistake_at or tally.began_at, tally.day) for tally in faulty)
    box, due, scheduled_at = 1, last_day, last_at
    if carried and carried.at >= last_at:
        box, due, scheduled_at = carried.box or 1, carried.due or last_day, carried.at
    for tally in tallies:
        if tally.last_passed_at and tally.last_passed_at >= scheduled_at:
            box = min(box + 1, len(_DAYS_BY_BOX))
            due = tally.day + timedelta(_DAYS_BY_BOX[box - 1])
    streak = sum(_is_clean(tally) and tally.began_at >= last_at for tally in tallies)
    return Mistake(
        pattern=pattern,
        title=title,
        occurrences=sum(tally.mistakes for tally in faulty),
        sessions=len(faulty),
        first_seen=min(tally.day for tally in faulty),
        last_seen=max(tally.day for tally in faulty),
        is_recurring=len(faulty) >= _SESSIONS_TO_RECUR or faulty[0].mistakes >= _TIMES_IN_ONE_TO_RECUR,
        clean_streak=min(streak, CLEAN_SESSIONS_TO_RESOLVE),
        box=box,
        due=None if streak >= CLEAN_SESSIONS_TO_RESOLVE else due,
    )


def _is_clean(tally: SessionTally) -> bool:
    return not tally.mistakes and (tally.was_clean or tally.last_passed_at is not None)
