from dataclasses import dataclass
from datetime import datetime, time

DEFAULT_TIME = time(20, 0)


@dataclass(frozen=True)
class Reminder:
    learner_id: int
    local_time: time | None = DEFAULT_TIME  # None is off
    next_at: datetime | None = None  # None while off or blocked
    last_slot: datetime | None = None  # when the last one sent was meant for
    ignored: int = 0  # sent since the learner last showed up
