"""Who may use the bot, and the invitations that let them in."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class Standing(StrEnum):
    OWNER = "owner"
    INVITED = "invited"
    KNOWN = "known"  # listed once, or in the store before the bot was private: in while ALLOWED_USERS is empty
    GUEST = "guest"  # no right of their own: a person who came through a group, or a group that a person used us in
    OUT = "out"  # shown out by an admin


@dataclass(frozen=True)
class Admission:
    """The standing of one person or group. /forget clears `chat_id` and `name`, and leaves the right to come back."""

    fingerprint: int
    standing: Standing
    since: datetime
    chat_id: int | None = None  # a person's id, or a group's, which is negative
    name: str = ""
    seen_in: int | None = None  # the admitted group in which this person last spoke to the bot


@dataclass(frozen=True)
class Invitation:
    """The code itself is not stored, so a backup admits nobody."""

    code_hash: str
    standing: Standing
    places: int
    created_at: datetime
    expires_at: datetime


def fingerprint(identity: int | str) -> int:
    """Hash an id or a name, so that it can be recognised again without being stored."""
    digest = hashlib.blake2b(str(identity).encode(), digest_size=8, person=b"peilian").digest()
    return int.from_bytes(digest) >> 5  # 18 digits at most, which a button can carry
