"""Making and accepting invitations. A code goes into a `t.me/<bot>?start=<code>` link."""

import hashlib
import re
import secrets
from dataclasses import replace
from datetime import datetime, timedelta

from coach.operations.access import Access, Right
from coach.turn import Turn
from domain.access import Admission, Invitation, Standing
from store import admissions, invitations
from store.database import Database, Tx

VALID_FOR = timedelta(days=7)
CLASS_PLACES, MOST_PLACES = 60, 1000
_CODE = re.compile(r"(?:owner|invited)-[0-9a-f]{32}")


def is_code(text: str) -> bool:
    return bool(_CODE.fullmatch(text))


async def invite(tx: Tx, places: int, now: datetime, standing: Standing = Standing.INVITED) -> str:
    """Make an invitation, and give its code."""
    code = f"{standing}-{secrets.token_hex(16)}"
    await invitations.add(tx, Invitation(_hashed(code), standing, places, now, now + VALID_FOR))
    return code


async def invite_once(turn: Turn, places: int) -> str:
    return await turn.once("invite", str, lambda tx: invite(tx, places, turn.now))


async def invite_owner(access: Access, now: datetime) -> str | None:
    """A code that makes its user the owner, or None if the bot has an admin already."""
    async with access.database.write() as tx:
        if access.rules.admins or await admissions.owners(tx):
            await invitations.remove_all(tx, Standing.OWNER)
            return None
        return await invite(tx, 1, now, Standing.OWNER)


async def accept(access: Access, code: str, visitor: Admission) -> bool:
    """Let the visitor in by a code. False if it is unknown, expired, used up, or older than their being shown out."""
    async with access.database.write() as tx:
        invitation = await invitations.find(tx, _hashed(code), visitor.since)
        known = await admissions.find(tx, visitor.fingerprint)
        right = await access.person_right(tx, visitor.chat_id, known)
        if invitation is None or (known and right is Right.SHOWN_OUT and invitation.created_at <= known.since):
            return False
        if invitation.standing is Standing.INVITED and right in (Right.ADMIN, Right.INVITED):
            return True  # trying the link before passing it on uses no place
        if not await invitations.take_place(tx, invitation.code_hash):
            return False
        await admissions.save(tx, replace(visitor, standing=invitation.standing))
        if invitation.standing is Standing.OWNER:
            await invitations.remove_all(tx, Standing.OWNER)
        return True


async def withdraw_all(database: Database) -> None:
    async with database.write() as tx:
        await invitations.remove_all(tx, Standing.INVITED)


def _hashed(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()
