"""List the people and groups that use the bot, for its admins, and remove or readmit them."""

from dataclasses import dataclass
from datetime import datetime

from coach.groups import lifecycle
from coach.operations.access import Access, Right, first_id
from domain.access import Admission, Standing, fingerprint
from store import admissions, groups, learners


@dataclass(frozen=True)
class Entry:
    key: int  # a fingerprint
    chat_id: int | None  # None after /forget
    name: str
    right: Right

    @property
    def is_group(self) -> bool:
        return self.chat_id is not None and self.chat_id < 0


async def roster(access: Access) -> list[Entry]:
    """List the groups and then the people, each with their right of access, the newest first."""
    entries = []
    async with access.database.read() as tx:
        for group in reversed(await groups.everything(tx)):
            right = await access.group_right(tx, group.chat_id, group)
            if right is Right.SHOWN_OUT or not group.removed_at:
                entries.append(Entry(fingerprint(first_id(group.chat_id, group)), group.chat_id, group.title, right))
        people = {one.fingerprint: one for one in await admissions.everyone(tx) if (one.chat_id or 0) >= 0}
        for person in sorted(people.values(), key=lambda one: one.since, reverse=True):
            right = await access.person_right(tx, person.chat_id, person)
            entries.append(Entry(person.fingerprint, person.chat_id, person.name, right))
        for user_id in reversed(await learners.ids(tx, limit=None)):
            if fingerprint(user_id) not in people:
                entries.append(Entry(fingerprint(user_id), user_id, "", await access.person_right(tx, user_id, None)))
    return entries


async def show_out(access: Access, entry: Entry, now: datetime) -> None:
    """Take away a person's or a group's access. Their records stay, and are there again if they are let back in."""
    await _set_standing(access, entry, Standing.OUT, now)
    if entry.chat_id and entry.is_group:
        await lifecycle.note_removed(access.database, entry.chat_id, now)


async def let_in(access: Access, entry: Entry, now: datetime) -> None:
    await _set_standing(access, entry, Standing.INVITED, now)


async def _set_standing(access: Access, entry: Entry, standing: Standing, now: datetime) -> None:
    async with access.database.write() as tx:
        await admissions.add_if_new(tx, Admission(entry.key, standing, now, entry.chat_id))
        await admissions.change(tx, entry.key, standing=standing, since=now)
