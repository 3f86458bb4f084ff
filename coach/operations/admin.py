"""Report on how the whole bot is doing, for its admins."""

from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from coach.engines.metered import EndpointUsage, MeteredEndpoint
from coach.turn import Turn
from store import inbox, operations

_REMEMBERED_WAITS = 1000
_LATEST_CORRECTIONS = 5000


@dataclass(frozen=True)
class Waits:
    """Response times, from an update's arrival to the first thing said in answer."""

    count: int
    median_s: float
    p95_s: float
    longest_s: float


@dataclass(frozen=True)
class Disputes:
    shown: int
    disputed: int


@dataclass(frozen=True)
class Report:
    learners: int
    active_in_a_day: int
    active_in_a_week: int
    queued: int
    oldest_queued_s: float
    waits: Waits | None
    set_aside: int  # since the start, like the waits
    endpoint: EndpointUsage | None
    disputes: Disputes
    disputes_by_pattern: dict[str, Disputes]  # those with any, the most disputed first


class Admin:
    def __init__(self, endpoint: MeteredEndpoint) -> None:
        self._endpoint = endpoint
        self._waits_s: deque[float] = deque(maxlen=_REMEMBERED_WAITS)
        self._set_aside = 0

    def note_wait(self, seconds: float) -> None:
        self._waits_s.append(seconds)

    def note_set_aside(self) -> None:
        self._set_aside += 1

    async def report(self, turn: Turn) -> Report:
        endpoint = await self._endpoint.usage(turn)
        async with turn.read() as tx:
            open_updates, oldest = await inbox.waiting(tx)
            corrections = await operations.latest_corrections(tx, _LATEST_CORRECTIONS)
            return Report(
                learners=await operations.learner_count(tx),
                active_in_a_day=await operations.learner_count(tx, turn.now - timedelta(days=1)),
                active_in_a_week=await operations.learner_count(tx, turn.now - timedelta(days=7)),
                queued=max(open_updates - 1, 0),  # one is this request
                oldest_queued_s=(turn.now - (oldest or turn.now)).total_seconds(),
                waits=summary_of(self._waits_s),
                set_aside=self._set_aside,
                endpoint=endpoint,
                disputes=Disputes(len(corrections), sum(disputed for _, disputed in corrections)),
                disputes_by_pattern=_by_pattern(corrections),
            )


def summary_of(waits_s: Iterable[float]) -> Waits | None:
    ranked = sorted(waits_s)
    if not ranked:
        return None
    median_s, p95_s = (ranked[ceil(share * len(ranked)) - 1] for share in (0.5, 0.95))
    return Waits(len(ranked), median_s, p95_s, ranked[-1])


def _by_pattern(corrections: list[tuple[frozenset[str], bool]]) -> dict[str, Disputes]:
    shown = Counter(pattern for patterns, _ in corrections for pattern in patterns)
    disputed = Counter(pattern for patterns, is_disputed in corrections if is_disputed for pattern in patterns)
    worst_first = sorted(disputed, key=lambda pattern: (-disputed[pattern], shown[pattern], pattern))
    return {pattern: Disputes(shown[pattern], disputed[pattern]) for pattern in worst_first}
