"""Bring a restored backup up to date, so that it undoes no /forget or change of access, and repeats no update."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from coach.groups.schedule import next_daily_at
from coach.reminders.timing import rescheduled
from domain.access import Admission, Invitation, Standing
from store import admissions, erasure, forgotten, group_rounds, groups, inbox, invitations, learners, reminders
from store.database import Tx

_AT_ONCE = 500


@dataclass(frozen=True)
class Present:
    """What a restore must not undo of the store that it replaces. Empty if that store cannot be read."""

    handled: Sequence[tuple[str, str, datetime]] = ()
    erased: forgotten.Forgotten = field(default_factory=dict)
    admissions: Sequence[Admission] = ()
    name_holders: dict[int, int] = field(default_factory=dict)
    invitations: Sequence[Invitation] = ()


async def read_present(tx: Tx) -> Present:
    return Present(
        await inbox.known(tx),
        await forgotten.everyone(tx),
        await admissions.everyone(tx),
        await admissions.name_holders_by_name(tx),
        await invitations.everything(tx),
    )


async def catch_up(tx: Tx, present: Present | None, also_erased: forgotten.Forgotten, now: datetime) -> int:
    """Bring a restored copy up to now. Returns the number of learners erased because they have sent /forget since."""
    erased = await erasure.erase_again(tx, also_erased)
    await inbox.close_all(tx)
    await _pass_over_what_fell_due(tx, now)
    if present:
        erased += await erasure.erase_again(tx, present.erased)
        for channel, key, received_at in present.handled:
            await inbox.add(tx, channel, key, None, received_at)
        await _keep_access(tx, present)
    return erased


async def _keep_access(tx: Tx, present: Present) -> None:
    """Whoever was shown out stays out, and a link that was used stays used."""
    for admission in present.admissions:
        await admissions.save(tx, admission)
    for name, holder in present.name_holders.items():
        await admissions.tie_name(tx, name, holder)
    await invitations.remove_all(tx, *Standing)
    for invitation in present.invitations:
        await invitations.add(tx, invitation)


async def _pass_over_what_fell_due(tx: Tx, now: datetime) -> None:
    while due := await reminders.due(tx, now, _AT_ONCE):
        for reminder in due:
            zone = ZoneInfo((await learners.get(tx, reminder.learner_id)).timezone)
            await reminders.save(tx, rescheduled(reminder, now, zone))
    for group in await groups.with_daily_due(tx, now):
        await groups.change(tx, group.id, daily_next_at=next_daily_at(group, now))
    for round_id in await group_rounds.due(tx, now):
        await group_rounds.change(tx, round_id, next_at=None)
