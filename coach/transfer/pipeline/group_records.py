"""Builds the JSON export's records of a learner's own part in their groups."""

from dataclasses import asdict
from typing import Any

from store import group_exchanges, group_members, group_votes, groups
from store.database import Tx


async def group_records(tx: Tx, learner_id: int) -> list[dict[str, Any]]:
    return [
        {
            "title": group.title,
            "name": member.name,
            "joined": member.has_joined,
            "shares_progress": member.shares_progress,
            "answers": [
                {"timestamp": at.isoformat(timespec="seconds"), "right": is_right}
                for at, is_right in await group_votes.of_learner(tx, group.id, learner_id)
            ],
            "conversation": [asdict(one) for one in await group_exchanges.of_learner(tx, group.id, learner_id)],
        }
        for group in await groups.of_learner(tx, learner_id)
        if (member := await group_members.find(tx, group.id, learner_id))
    ]
