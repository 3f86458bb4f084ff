"""Builds a card, schedule included, from a row's fields."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from coach.transfer.formats.common.items import Fields
from coach.transfer.formats.common.pile import Pile
from coach.transfer.formats.common.progress import Memory, progress_from
from coach.transfer.formats.common.roles import Role
from coach.transfer.formats.common.values import BadValue, Dates, UnclearDate, is_yes, read_number
from domain.cards import Item
from domain.reviews import Review

DATE_ROLES = (Role.CREATED, Role.DUE, Role.LAST_REVIEWED)


class CardRow:
    """Reads one row into a card, and reports to the pile each value that it has to leave out."""

    def __init__(self, fields: Fields, where: str, pile: Pile, dates: Dates) -> None:
        self._fields, self._where, self._pile, self._dates = fields, where, pile, dates

    def add(self, item: Item, tags: Sequence[str], reviews: Sequence[Review] = ()) -> None:
        memory = Memory(
            due=self.day(Role.DUE),
            last_reviewed=self.day(Role.LAST_REVIEWED),
            review_count=self.whole(Role.REVIEW_COUNT),
            difficulty=self.whole(Role.DIFFICULTY) if self._fields.get(Role.DIFFICULTY, "")[:1].isdigit() else None,
            interval_days=self.whole(Role.INTERVAL),
            ease=_ease(self.number(Role.EASE)),
            level=self.whole(Role.EBBINGHAUS_LEVEL),
            box=self.whole(Role.BOX),
            stability_days=self.number(Role.STABILITY),
            fsrs_difficulty=self.number(Role.FSRS_DIFFICULTY),
            history=[(review.day, review.rating) for review in reviews],
        )
        if memory.due and memory.review_count and memory.interval_days and not (memory.last_reviewed or reviews):
            last = memory.due - timedelta(min(memory.interval_days, 36_500))
            memory = replace(memory, last_reviewed=min(last, self._pile.setting.today))
        self._pile.add(
            item,
            progress_from(memory, self._pile.setting),
            created=self.day(Role.CREATED),
            deck=self._fields.get(Role.DECK, ""),
            tags=tags,
            suspended=is_yes(self._fields.get(Role.SUSPENDED, "")),
            reviews=reviews,
        )

    def day(self, role: Role) -> date | None:
        try:
            return self._dates.read(self._fields[role]) if role in self._fields else None
        except UnclearDate:
            raise
        except BadValue as fault:
            self._pile.leave_out(self._where, fault)
            return None

    def number(self, role: Role, *, is_whole: bool = False) -> float | None:
        try:
            return read_number(self._fields[role], is_whole=is_whole) if role in self._fields else None
        except BadValue as fault:
            self._pile.leave_out(self._where, fault)
            return None

    def whole(self, role: Role) -> int | None:
        number = self.number(role, is_whole=True)
        return None if number is None else int(number + 0.5)


def loose_tags(text: str) -> list[str]:
    """Split a cell into tags: at commas and their like where there are any, and at spaces otherwise."""
    separator = r"[,，;；、|\n]" if re.search(r"[,，;；、|\n]", text) else r"\s"
    return [tag.strip().lstrip("#") for tag in re.split(separator, text)]


def _ease(stated: float | None) -> float | None:
    """Anki shows 2.5 as 250 and stores it as 2500."""
    if stated is None or stated < 100:
        return stated
    return stated / (100 if stated < 1000 else 1000)
