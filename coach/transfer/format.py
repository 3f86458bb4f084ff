"""Defines the interface of the readers and writers in `formats/`.

A reader is `read(files, setting) -> Bundle | None`, and gives None when the files are not in its format.
A writer is `write(bundle, setting) -> Written`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from zoneinfo import ZoneInfo

from domain.cards import SchedulerName
from domain.learner import Learner

Files = Mapping[str, bytes]  # by path, with forward slashes; each is read when it is asked for
Written = dict[str, bytes]


class Unreadable(Exception):
    """Nothing can be imported. The message is Chinese, names the cause, and says what to do."""


@dataclass(frozen=True)
class Setting:
    learner: Learner
    now: datetime
    today: date  # the study day
    is_swapped: bool = False  # the learner has asked to swap the sides of a file's cards
    is_small_host: bool = False

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.learner.timezone)

    @property
    def scheduler(self) -> SchedulerName:
        return self.learner.scheduler
