"""Decide who may use the bot, from the settings and the store. Group membership is left to the Telegram layer."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto

from domain.access import Admission, Standing, fingerprint
from domain.groups import Group
from store import admissions, groups, learners
from store.database import Database, Tx


@dataclass(frozen=True)
class AccessRules:
    allowed: frozenset[str] = frozenset()  # ids, lower-case @names and groups' ids
    admins: frozenset[int] = frozenset()
    open_to_all: bool = False

    @property
    def names(self) -> set[int]:
        """The fingerprints of the listed @names."""
        return {fingerprint(entry) for entry in self.allowed if entry.startswith("@")}


class Right(Enum):
    """Why a person or a group is let in, or is not."""

    ADMIN = auto()
    LISTED = auto()
    INVITED = auto()
    KNOWN = auto()  # the store holds them, and nobody is listed
    OPEN = auto()
    NONE = auto()  # a person may still come through a group, and a group serve those who have a right of their own
    SHOWN_OUT = auto()

    @property
    def lets_in(self) -> bool:
        return self not in (Right.NONE, Right.SHOWN_OUT)


class Access:
    def __init__(self, database: Database, rules: AccessRules) -> None:
        self.database = database
        self.rules = rules

    async def is_admin(self, user_id: int) -> bool:
        return await self.right_of_person(user_id) is Right.ADMIN

    async def admin_ids(self) -> set[int]:
        async with self.database.read() as tx:
            return {*self.rules.admins, *(owner.chat_id for owner in await admissions.owners(tx) if owner.chat_id)}

    async def right_of_person(self, user_id: int, username: str | None = None) -> Right:
        """Decide why a person is let in or not. A listed @name that nobody has claimed becomes this person's."""
        name = f"@{username or ''}".lower()
        if name in self.rules.allowed and fingerprint(name) in await self.unclaimed_names():
            async with self.database.write() as tx:
                await admissions.tie_name(tx, fingerprint(name), fingerprint(user_id))
        async with self.database.read() as tx:
            return await self.person_right(tx, user_id, await admissions.of(tx, user_id))

    async def right_of_group(self, chat_id: int) -> Right:
        async with self.database.read() as tx:
            return await self.group_right(tx, chat_id, await groups.of_chat(tx, chat_id))

    async def person_right(self, tx: Tx, user_id: int | None, admission: Admission | None) -> Right:
        """Decide a person's right from their admission. `user_id` is None if /forget has cleared the admission's id."""
        standing = admission.standing if admission else None
        if user_id in self.rules.admins or standing is Standing.OWNER:
            return Right.ADMIN
        is_listed = str(user_id) in self.rules.allowed or await self._holds_listed_name(tx, user_id)
        if standing is None and user_id and not self.rules.open_to_all and await learners.find(tx, user_id):
            standing = Standing.KNOWN
        return self._right(standing, is_listed=is_listed)

    async def group_right(self, tx: Tx, chat_id: int, group: Group | None) -> Right:
        admission = await admissions.of(tx, first_id(chat_id, group))
        standing = admission.standing if admission else Standing.KNOWN if group else None
        ids = {chat_id, group.chat_id, group.former_chat_id} if group else {chat_id}
        return self._right(standing, is_listed=any(str(one) in self.rules.allowed for one in ids))

    async def holds_records_of(self, user_id: int) -> bool:
        async with self.database.read() as tx:
            return await learners.find(tx, user_id) is not None

    async def unclaimed_names(self) -> set[int]:
        async with self.database.read() as tx:
            return self.rules.names - (await admissions.name_holders_by_name(tx)).keys()

    async def groups_to_ask_about(self, user_id: int) -> dict[int, bool]:
        """The admitted groups that could let this person in, each with whether we have seen them there."""
        listed = [int(entry) for entry in self.rules.allowed if entry.startswith("-")]
        found: dict[int, bool] = {}
        async with self.database.read() as tx:
            admission = await admissions.of(tx, user_id)
            seen = [group.chat_id for group in await groups.of_learner(tx, user_id)]
            seen += [admission.seen_in] if admission and admission.seen_in else []
            for chat_id in (*listed, *await admissions.invited_groups(tx), *seen):
                group = await groups.of_chat(tx, chat_id)
                is_current = not group.removed_at if group else chat_id in listed
                if is_current and (await self.group_right(tx, chat_id, group)).lets_in:
                    found[group.chat_id if group else chat_id] = chat_id in seen
        return found

    async def note_person(self, visitor: Admission, *, renames: bool) -> None:
        """Record someone who was let in. Without that, a guest would count as one of those whom the store holds."""
        async with self.database.read() as tx:
            known = await admissions.find(tx, visitor.fingerprint)
        if known is None and self.rules.open_to_all:
            return
        news = {"chat_id": visitor.chat_id, "name": visitor.name} if renames else {}
        news |= {"seen_in": visitor.seen_in} if visitor.seen_in else {}
        if known is None or any(getattr(known, field) != value for field, value in news.items()):
            async with self.database.write(synced=False) as tx:
                await admissions.add_if_new(tx, visitor)
                if news:
                    await admissions.change(tx, visitor.fingerprint, **news)

    async def note_left(self, user_id: int, chat_id: int) -> None:
        async with self.database.read() as tx:
            admission, group = await admissions.of(tx, user_id), await groups.of_chat(tx, chat_id)
        if admission and admission.seen_in in (chat_id, first_id(chat_id, group)):
            async with self.database.write() as tx:
                await admissions.change(tx, admission.fingerprint, seen_in=None)

    async def note_group(self, chat_id: int, now: datetime, *, is_invited: bool) -> None:
        """Record a group that an admin brought us to, or one that must gain no right by being stored."""
        async with self.database.write(synced=is_invited) as tx:
            first = first_id(chat_id, await groups.of_chat(tx, chat_id))
            guest = Admission(fingerprint(first), Standing.GUEST, now, first)
            if is_invited:
                await admissions.save(tx, replace(guest, standing=Standing.INVITED))
            else:
                await admissions.add_if_new(tx, guest)

    async def _holds_listed_name(self, tx: Tx, user_id: int | None) -> bool:
        if not (user_id and (names := self.rules.names)):
            return False
        holders = await admissions.name_holders_by_name(tx)
        return any(holders.get(name) == fingerprint(user_id) for name in names)

    def _right(self, standing: Standing | None, *, is_listed: bool) -> Right:
        if standing is Standing.OUT:
            return Right.SHOWN_OUT
        if is_listed:
            return Right.LISTED
        if standing is Standing.INVITED:
            return Right.INVITED
        if self.rules.open_to_all:
            return Right.OPEN
        return Right.KNOWN if standing is Standing.KNOWN and not self.rules.allowed else Right.NONE


def first_id(chat_id: int, group: Group | None) -> int:
    """The id under which a group's standing is kept, which its move to a supergroup does not change."""
    return (group.former_chat_id or group.chat_id) if group else chat_id
