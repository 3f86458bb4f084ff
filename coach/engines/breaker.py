"""Skipping an endpoint that keeps failing, without letting one learner's messages turn it off for the rest."""

from collections import Counter
from datetime import datetime, timedelta

FAILURES_TO_TRIP = 5
_REST = timedelta(minutes=1)


class Breaker:
    """Five failures running rest it for a minute: for everyone, or if all were one learner's, for that learner."""

    def __init__(self) -> None:
        self._failures: Counter[int] = Counter()  # by learner, since the last answer
        self._resting_until: datetime | None = None

    def succeeded(self) -> None:
        self._failures.clear()
        self._resting_until = None

    def failed(self, learner_id: int, now: datetime) -> None:
        self._failures[learner_id] += 1
        if self._failures.total() >= FAILURES_TO_TRIP:
            self._resting_until = now + _REST

    def is_resting(self, now: datetime) -> bool:
        """For anyone."""
        return self._resting_until is not None and now < self._resting_until

    def allows(self, learner_id: int, now: datetime) -> bool:
        return not self.is_resting(now) or (len(self._failures) == 1 and learner_id not in self._failures)
